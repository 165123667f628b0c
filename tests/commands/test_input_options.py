import argparse
import subprocess
import sys

import pytest

from allennlp_extractive.commands.input_options import (
    add_input_options,
    input_format,
    input_splitter,
)
from allennlp_extractive.errors import InputError
from allennlp_extractive.reading.corpus import read_documents
from allennlp_extractive.reading.formats.auto import registered_formats

PARSER = argparse.ArgumentParser()
add_input_options(PARSER)


def build(options):
    args = PARSER.parse_args(options.split())
    return {"document_format": input_format(args), "splitter": input_splitter(args)}


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("--text-column body --language de", ["Sog. Leute.", "Gut."]),
        ("--text-column body --input-format csv", ["Sog.", "Leute.", "Gut."]),
        ("--input-format text --splitter lines --encoding ascii", ["body", "Sog. Leute. Gut."]),
    ],
)
def test_the_options_reach_the_documents(tmp_path, options, expected):
    (tmp_path / "a.csv").write_text("body\nSog. Leute. Gut.")
    assert next(read_documents(str(tmp_path / "a.csv"), **build(options))).sentences == expected


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--input-format xls", "choose from auto, csv"),
        ("--splitter best", "choose from lines, rules"),
        ("--encoding rot13", "'rot13' is unknown"),
        ("--language german", "two-letter code"),
        ("--splitter lines --language de", "for the 'rules' splitter"),
    ],
)
def test_a_wrong_option_is_our_error(options, message):
    with pytest.raises(InputError, match=message):
        build(options)


def test_the_help_names_every_format():
    assert {name for name in registered_formats() if name not in PARSER.format_help()} <= {"auto"}


def test_importing_the_options_does_not_import_allennlp():
    code = (
        "import sys, allennlp_extractive.commands.input_options; print('allennlp' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
