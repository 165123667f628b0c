"""The pages on which people rank summaries: a file each, which loads nothing from elsewhere."""

import base64
import hashlib
from collections.abc import Iterator, Sequence

from jinja2 import Environment, PackageLoader, StrictUndefined

from allennlp_extractive.evaluation.study.articles import Article
from allennlp_extractive.evaluation.study.key import Key

_LOADER = PackageLoader("allennlp_extractive.evaluation.study")
_ENVIRONMENT = Environment(
    loader=_LOADER, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
)


def render_pages(key: Key, articles: Sequence[Article]) -> Iterator[tuple[str, str]]:
    """Yield each page's name and HTML. The template is never given a system's name."""
    style, script = (_LOADER.get_source(_ENVIRONMENT, name)[0] for name in ("page.css", "page.js"))
    template = _ENVIRONMENT.get_template("page.html")
    for name, tasks in key.pages.items():
        shown = []
        for task in tasks:
            article = articles[task.document]
            summaries = [article.summaries[systems[0]] for systems in task.summaries]
            shown.append({"text": article.text.strip(), "summaries": summaries})
        html = template.render(
            study=key.study,
            page=name,
            criteria=key.criteria,
            tasks=shown,
            style=style,
            script=script,
            style_hash=_hash(style),
            script_hash=_hash(script),
        )
        yield name, html


def _hash(content: str) -> str:
    return base64.b64encode(hashlib.sha256(content.encode()).digest()).decode()
