"""The only way from the core into the plugin, which takes seconds to import and may be absent."""

import logging
import sys
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from os.path import expanduser, isfile
from pathlib import Path
from types import ModuleType

from allennlp_extractive.errors import ExtractiveError, is_light_install

logger = logging.getLogger(__name__)

_ALLENNLP = "pip install --no-deps allennlp==2.10.1"
_PLUGIN_LISTS = (".allennlp_plugins", "~/.allennlp/plugins")


class PluginMissing(ExtractiveError, ModuleNotFoundError):
    """Something needs AllenNLP, and this is the light install or only half of the full one."""


@cache
def require_one_version() -> None:
    """The full and the light distribution share their files, so two versions would be mixed."""
    found = sorted(Path(__file__).parent.parent.glob("allennlp_extractive*.dist-info"))
    if len({path.stem.rpartition("-")[2] for path in found}) > 1:
        raise ExtractiveError(
            f"{' and '.join(path.stem for path in found)} are both installed, and share their "
            "files. Run: pip uninstall allennlp-extractive allennlp-extractive-lite, "
            "then install one of them"
        )


def require_plugin(purpose: str) -> None:
    require_one_version()
    if is_light_install():
        raise PluginMissing(
            f"{purpose} needs the full install, with AllenNLP and torch. "
            f"In the project's checkout, run: pip install . && {_ALLENNLP}"
        )
    if find_spec("allennlp") is None:
        raise PluginMissing(
            f"{purpose} needs AllenNLP, which pip cannot resolve by itself on Python 3.11+. "
            f"Run: {_ALLENNLP}"
        )


def plugin_module(name: str, *, purpose: str) -> ModuleType:
    """Import one of the plugin's modules, or say how to install what it needs."""
    require_plugin(purpose)
    return import_module(f"allennlp_extractive.{name}")


def is_plugin_in_use() -> bool:
    """If not, nobody can have registered a class, and our own are all that there is."""
    return "allennlp" in sys.modules


def import_listed_plugins() -> None:
    """Import the packages that AllenNLP's own commands would, if the user has listed any."""
    files = [path for name in _PLUGIN_LISTS if _lists_others(path := Path(expanduser(name)))]
    if not files:
        return
    try:
        loading = plugin_module("predictors.loading", purpose=f"reading {files[0]}")
    except PluginMissing as error:
        logger.warning("%s", error)
    else:
        loading.register_everything()


def _lists_others(path: Path) -> bool:
    return isfile(path) and bool(set(path.read_bytes().split()) - {b"allennlp_extractive"})
