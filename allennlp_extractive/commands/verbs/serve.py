"""Serve a model over HTTP: POST /summarize, GET /health, and a page at /.

There is no authentication. To reach it from other machines, put a proxy that has some in front.
"""

import argparse
import sys
from collections.abc import Sequence

from allennlp_extractive.commands.model_options import (
    add_model_options,
    add_tokenizer_option,
    starting_up,
)
from allennlp_extractive.commands.output import tell, writing_temporary_files
from allennlp_extractive.commands.values import positive_int
from allennlp_extractive.errors import InputError
from allennlp_extractive.inference.catalogue import model_name, short_name
from allennlp_extractive.reading.limits import MAX_SERVED_TOKENS, MAX_TOKENS

_SWITCH_SECONDS = 0.0005
"""A short request waits this long for Python's lock at each of its steps while a long one runs."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_model_options(parser, several=True)
    add_tokenizer_option(parser)
    parser.add_argument(
        "--host", type=_host, default="127.0.0.1", help="default: %(default)s, this machine only"
    )
    parser.add_argument(
        "--port", type=_port, default=8000, help="default: %(default)s; 0 takes any free port"
    )
    parser.add_argument(
        "--max-body",
        type=positive_int,
        default=5_000_000,
        metavar="BYTES",
        help="a larger request gets 413 (default: %(default)s)",
    )
    parser.add_argument(
        "--max-tokens",
        type=_tokens,
        default=MAX_SERVED_TOKENS,
        metavar="N",
        help="a longer document gets 422; this bounds the memory (default: %(default)s)",
    )
    parser.add_argument(
        "--max-queue",
        type=positive_int,
        default=64,
        metavar="N",
        help="requests in each queue; one more gets 503 (default: %(default)s)",
    )


def _host(text: str) -> str:
    if not text.strip():  # An unset shell variable would otherwise open every interface.
        raise argparse.ArgumentTypeError("it is empty; give an address, such as 127.0.0.1")
    return text


def _tokens(text: str) -> int:
    if positive_int(text) > MAX_TOKENS:
        raise argparse.ArgumentTypeError(f"{text} is over the {MAX_TOKENS:,} that a model is given")
    return int(text)


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)


def _by_name(models: Sequence[str | None]) -> dict[str, str | None]:
    """The last comes first, as the default. A client is told a name, and never a path."""
    named: dict[str, str | None] = {}
    for model in (models[-1], *models):
        name = model_name(model) or short_name(model or "")
        if named.setdefault(name, model) != model:
            raise InputError(f"{named[name]} and {model} would both be named {name}; rename one")
    return named


def run(args: argparse.Namespace) -> int:
    from allennlp_extractive.server.listening import (
        address,
        import_server,
        listen,
        make_server,
    )

    import_server()
    with listen(args.host, args.port) as listener:
        with starting_up():
            from allennlp_extractive.inference.pipeline import Pipeline
            from allennlp_extractive.server.app import create_app

            with writing_temporary_files():
                pipelines = {
                    name: Pipeline(model, tokenizer=args.tokenizer, cuda_device=args.cuda_device)
                    for name, model in _by_name(getattr(args, "models", [args.model])).items()
                }
            app = create_app(
                pipelines,
                max_body=args.max_body,
                max_queue=args.max_queue,
                max_tokens=args.max_tokens,
            )
        tell(f"Serving on {address(listener)} (Ctrl-C stops it)")
        sys.setswitchinterval(_SWITCH_SECONDS)
        make_server(app).run([listener])
    return 0
