"""What each module of a model returns, as JSON, for `Predictor.capture_model_internals`."""

import re
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import fields, is_dataclass
from functools import partial
from typing import Any

from allennlp.common.util import JsonDict, sanitize
from torch.nn import Module

from allennlp_extractive.data.tokenized_document import TokenizedDocument


@contextmanager
def capture_outputs(model: Module, module_regex: str) -> Iterator[dict[int, JsonDict]]:
    """Collect the last output of each module whose name matches, in AllenNLP's layout.

    AllenNLP's own version refuses the dataclasses that our modules return.
    """
    outputs: dict[int, JsonDict] = {}

    def record(index: int, module: Module, _inputs: Any, output: Any) -> None:
        outputs[index] = {"name": str(module), "output": _as_json(output)}

    with ExitStack() as hooks:
        for index, (name, module) in enumerate(model.named_modules()):
            if module is not model and re.fullmatch(module_regex, name):
                hooks.enter_context(module.register_forward_hook(partial(record, index)))
        yield outputs


def _as_json(value: Any) -> Any:
    if value is None:
        return None
    if isinstance(value, TokenizedDocument):
        return sanitize(value.words.tokens)
    if is_dataclass(value):
        return {field.name: _as_json(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, Mapping):
        return {key: _as_json(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_as_json(item) for item in value]
    return sanitize(value)
