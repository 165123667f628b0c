"""Find mistyped keys in a config. AllenNLP's trainer takes any key, and ignores the unknown."""

import difflib
import inspect
from collections.abc import Collection, Iterable
from typing import Any, Union, get_args, get_origin

from allennlp.commands.train import TrainModel
from allennlp.common import FromParams, Lazy, Registrable
from allennlp.common.checks import ConfigurationError
from allennlp.training import Trainer
from allennlp.training.optimizers import MultiOptimizer, Optimizer

_TYPO_SIMILARITY = 0.75  # difflib's ratio for a word of four letters, two of them swapped.

_READ_BY_THE_COMMAND = {
    *("type", "distributed", "evaluation", "include_in_archive"),
    *("random_seed", "numpy_seed", "pytorch_seed"),
}
_DEPRECATED_TRAINER_KEYS = {"run_sanity_checks"}
_GROUP_OPTIONS = {"requires_grad", "name", "initial_lr"}
_NEVER_SUGGESTED = {
    *("self", "cls", "serialization_dir", "local_rank", "ddp_accelerator", "ddp_wrapped_model"),
    *("model_parameters", "params", "world_size", *_DEPRECATED_TRAINER_KEYS),
}


def likely_meant(key: str, known: Iterable[str]) -> str | None:
    """The known key that `key` looks like a mistyping of."""
    matches = difflib.get_close_matches(key.lower(), sorted(known), 1, _TYPO_SIMILARITY)
    return matches[0] if matches else None


def check_keys(config: dict[str, Any]) -> None:
    """Raise `ConfigurationError` for an unknown key at the top or anywhere under `trainer`."""
    known = {*inspect.signature(TrainModel.from_partial_objects).parameters, *_READ_BY_THE_COMMAND}
    for key in sorted(config.keys() - known):
        raise ConfigurationError(
            f"{_unknown_key('', key, known)} A hidden field cannot be overridden: set it with "
            f"two colons in a config, as in (import 'CONFIG') {{ {key}:: VALUE }}"
        )
    _check_value(config.get("trainer"), Trainer, "trainer")


def _check_value(value: Any, annotation: Any, path: str) -> None:
    """Follow a type annotation into the config, as `from_params` will."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Lazy or (origin is Union and arguments[1:] == (type(None),)):
        _check_value(value, arguments[0], path)
    elif origin is dict and arguments and isinstance(value, dict):
        for key, item in value.items():
            _check_value(item, arguments[1], f"{path}.{key}")
    elif origin in (list, tuple) and isinstance(value, list):
        kinds = arguments * len(value) if origin is list else arguments
        for index, (item, kind) in enumerate(zip(value, kinds, strict=False)):
            _check_value(item, kind, f"{path}.{index}")
    elif Registrable in getattr(annotation, "__mro__", ()) and isinstance(value, dict):
        _check_object(value, annotation, path)


def _check_object(settings: dict[str, Any], base: type[Registrable], path: str) -> None:
    name = settings.get("type", base.default_implementation)
    if not isinstance(name, str) or ("." not in name and name not in base.list_available()):
        return  # AllenNLP's own error lists the choices.
    kind, constructor = base.resolve_class_name(name)
    parameters, takes_any = _parameters(kind, constructor or "__init__")
    known = {"type", *parameters, *(_DEPRECATED_TRAINER_KEYS if base is Trainer else ())}
    # A user's own class may read keys from its **kwargs. AllenNLP's and ours do not.
    is_open = takes_any and not kind.__module__.startswith(("allennlp.", "allennlp_extractive."))
    _refuse_unknown(settings, known, f"{path}.", is_open)
    for key in settings.keys() & parameters.keys():
        _check_value(settings[key], parameters[key].annotation, f"{path}.{key}")
    if base is Optimizer:
        _check_groups(settings.get("parameter_groups") or [], kind, path)


def _check_groups(groups: list[Any], optimizer: type, path: str) -> None:
    """torch keeps any option of a parameter group, whether or not the optimizer reads it."""
    known = set(_GROUP_OPTIONS)
    for kind in optimizer.__mro__:
        known.update(inspect.signature(kind.__init__).parameters)  # type: ignore[misc]
    known -= {"args", "kwargs", "options", "defaults", "parameter_groups"}
    is_open = issubclass(optimizer, MultiOptimizer)  # Its options are those of the others.
    known |= {"optimizer_name", "lr", "weight_decay"} if is_open else set()
    for index, group in enumerate(groups):
        if isinstance(group, list) and len(group) == 2 and isinstance(group[1], dict):
            _refuse_unknown(group[1], known, f"{path}.parameter_groups.{index}.1.", is_open)


def _parameters(kind: type, constructor: str) -> tuple[dict[str, inspect.Parameter], bool]:
    """A constructor's named parameters, with those that its **kwargs pass up, and if it has any."""
    parameters: dict[str, inspect.Parameter] = {}
    takes_any = False
    for ancestor in kind.__mro__:
        if constructor in vars(ancestor) and issubclass(ancestor, FromParams):
            own = inspect.signature(getattr(ancestor, constructor)).parameters.values()
            named = [p for p in own if p.kind not in (p.VAR_KEYWORD, p.VAR_POSITIONAL)]
            parameters = {**{p.name: p for p in named}, **parameters}
            if not any(p.kind is p.VAR_KEYWORD for p in own):
                break
            takes_any = True
    return parameters, takes_any or not parameters


def _refuse_unknown(keys: Iterable[str], known: set[str], prefix: str, is_open: bool) -> None:
    for key in keys:
        if key not in known and (not is_open or likely_meant(key, known)):
            raise ConfigurationError(_unknown_key(prefix, key, known))


def _unknown_key(prefix: str, key: str, known: Collection[str]) -> str:
    offered = sorted(
        set(known) - _NEVER_SUGGESTED - ({"model", "data_loader"} if prefix else set())
    )
    if meant := likely_meant(key, offered):
        return f"'{prefix}{key}' is not a key of the config. Did you mean '{prefix}{meant}'?"
    return f"'{prefix}{key}' is not a key of the config. Remove it, or use: {', '.join(offered)}."
