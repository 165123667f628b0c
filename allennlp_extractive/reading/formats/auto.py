"""Choose a format from a file's name and content."""

import pkgutil
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from pathlib import Path

from allennlp_extractive.reading import formats
from allennlp_extractive.reading.formats.document_format import DocumentFormat
from allennlp_extractive.reading.formats.plain_text import PlainTextFormat
from allennlp_extractive.reading.records import Record
from allennlp_extractive.reading.sources import Source


@cache
def _import_formats() -> None:
    for module in pkgutil.iter_modules(formats.__path__):
        import_module(f"{formats.__name__}.{module.name}")


def registered_formats() -> dict[str, type[DocumentFormat]]:
    """Every format by name, with or without AllenNLP's plugin discovery. Other packages' lead."""
    _import_formats()
    found = {
        name: DocumentFormat.resolve_class_name(name)[0] for name in DocumentFormat.list_available()
    }
    ours = f"{formats.__name__}."
    return dict(
        sorted(found.items(), key=lambda item: (item[1].__module__.startswith(ours), item[0]))
    )


@DocumentFormat.register("auto")
class AutoFormat(DocumentFormat):
    """Reads each file in the format that its ending shows, or else its content, or else as text.

    `.txt` is put on files of every kind, so there too the content decides.
    """

    def read(self, source: Source) -> Iterator[Record]:
        return (self._detect(source) or PlainTextFormat).with_options(**vars(self)).read(source)

    def claims(self, source: Source) -> bool:
        return self._detect(source) is not None

    def companions(self, path: Path) -> list[Path]:
        return [
            companion
            for kind in self._kinds()
            if kind.companions is not DocumentFormat.companions
            for companion in kind().companions(path)
        ]

    def _kinds(self) -> list[type[DocumentFormat]]:
        return [kind for kind in registered_formats().values() if not issubclass(kind, AutoFormat)]

    def _detect(self, source: Source) -> type[DocumentFormat] | None:
        kinds = self._kinds()
        by_name = [kind for kind in kinds if source.suffix in kind.suffixes]
        candidates = kinds if by_name in ([], [PlainTextFormat]) else by_name
        by_content = (kind for kind in candidates if kind.recognises(source))
        return next(by_content, by_name[0] if by_name else None)
