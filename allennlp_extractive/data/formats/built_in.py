"""Register a subclass of each of our formats, under its own class name, for configs to name."""

from typing import Any

from allennlp_extractive.data.formats.document_format import DocumentFormat
from allennlp_extractive.reading.formats.auto import OUR_FORMATS, OUTSIDE_FORMATS, Formats


def _register(name: str, plain: type) -> None:
    members = {"__module__": __name__, "__doc__": plain.__doc__}
    registrable: Any = type(plain.__name__, (plain, DocumentFormat), members)
    globals()[plain.__name__] = DocumentFormat.register(name)(registrable)


def _of_other_packages() -> Formats:
    kinds = {n: DocumentFormat.resolve_class_name(n)[0] for n in DocumentFormat.list_available()}
    return {name: kind for name, kind in kinds.items() if kind.__module__ != __name__}


for _name, _plain in OUR_FORMATS.items():
    _register(_name, _plain)
OUTSIDE_FORMATS.append(_of_other_packages)
