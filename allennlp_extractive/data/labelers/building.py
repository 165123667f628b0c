"""Build any registered labeler, for `prepare --labeler`."""

from typing import Any

from allennlp.common import Params
from allennlp.common.checks import ConfigurationError

from allennlp_extractive.data.labelers import rules  # noqa: F401 (it registers itself)
from allennlp_extractive.data.labelers.labeler import Labeler
from allennlp_extractive.errors import InputError


def build_labeler(settings: dict[str, Any]) -> Labeler:
    if settings.get("type", "given") not in Labeler.list_available():
        raise InputError(f"choose from {', '.join(Labeler.list_available())}")
    try:
        return Labeler.from_params(Params(settings))
    except ConfigurationError as error:
        raise InputError(str(error)) from None
