"""The names that a config may give as `type`, with their keys and the keys' defaults."""

from allennlp.common import Registrable
from allennlp.common.plugins import import_plugins

from tests.compatibility.offers import signatures
from tests.compatibility.offers.python import path_of, resolve


def _keys(cls, constructor):
    if constructor is None:
        return signatures.as_keywords(signatures.of_class(cls))
    return signatures.as_keywords(signatures.of_function(getattr(cls, constructor)))


def describe():
    import_plugins()
    entries = {
        f"{path_of(base)} {name}": _keys(cls, constructor)
        for base, classes in Registrable._registry.items()
        for name, (cls, constructor) in classes.items()
        if signatures.is_ours(cls)
    }
    return dict(sorted(entries.items()))


def breaks(recorded):
    import_plugins()
    # Read before any old path is imported, since importing it might be what registers a name.
    registry = {base: dict(classes) for base, classes in Registrable._registry.items()}
    for entry, keys in recorded.items():
        base, name = entry.split()
        try:
            cls, constructor = registry[resolve(base)][name]
        except (ImportError, AttributeError, KeyError):
            yield f"{entry}: is not registered"
        else:
            for problem in signatures.breaks(keys, _keys(cls, constructor)):
                yield f"{entry}: {problem}"
