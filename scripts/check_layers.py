"""Check that each part of the package imports only those that come before it."""

import ast
import sys
from collections.abc import Iterator
from pathlib import Path

PACKAGE = "allennlp_extractive"
LAYERS = [
    "errors",
    "text",
    "selection",
    "data",
    "modules",
    "training",
    "models",
    "predictors",
    "reports",
    "commands",
]
NOT_IN_TEXT = ("allennlp", "spacy", "torch", "transformers")


def imports(path: Path, root: Path) -> Iterator[tuple[int, list[str]]]:
    """Yield the line and the full dotted name, in parts, of everything that a file imports."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from ((node.lineno, alias.name.split(".")) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = path.relative_to(root.parent).parts[: -node.level] if node.level else ()
            module = [*base, *(node.module.split(".") if node.module else [])]
            yield from ((node.lineno, [*module, alias.name]) for alias in node.names)


def violations(root: Path) -> Iterator[str]:
    for path in sorted(root.rglob("*.py")):
        layer = path.relative_to(root).parts[0].removesuffix(".py")
        if layer == "__init__":
            continue
        if layer not in LAYERS:
            yield f"{path}: '{layer}' is not a layer; add it to LAYERS"
            continue
        later = LAYERS[LAYERS.index(layer) + 1 :]
        for line, name in imports(path, root):
            if name[0] == PACKAGE and name[1:2] and name[1] in later:
                yield f"{path}:{line}: '{layer}' may not import '{name[1]}', which comes after it"
            elif layer == "text" and name[0] in NOT_IN_TEXT:
                yield f"{path}:{line}: 'text' is plain Python, and may not import {name[0]}"


if __name__ == "__main__":
    sys.exit("\n".join(violations(Path(__file__).parent.parent / PACKAGE)) or 0)
