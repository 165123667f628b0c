import gzip
import json

import pytest

from allennlp_extractive.commands.main import main

FERRY = "The night ferry from Karsholm ran aground on a sandbank shortly after two in the morning."
TUGS = "Tugs will refloat it."
CORPUS = [
    {"id": "ferry", "text": "Unread.", "summary": TUGS},
    {"id": 7, "summary": "Owls hunt at dusk.\nMice hide."},
]
# Unigrams: 4 of 20 are right in the first, with none missed; the second is the reference.
RECORDS = [
    {
        "id": "ferry",
        "summary": f"{FERRY}\n{TUGS}",
        "selected": [0, 2],
        "sentences": [{"score": 0.4}, {"score": 0.1}, {"score": 0.9}],
    },
    {"id": "7", "summary": "Mice hide.\nOwls hunt at dusk.", "selected": []},
]
ROUGE_1 = (33.333 + 100) / 2


def jsonl(records):
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(name, content):
        content = jsonl(content) if isinstance(content, list) else content
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    write("corpus.jsonl", CORPUS)
    write("a.jsonl", RECORDS)
    return write


@pytest.fixture
def score(write, capsys):
    def score(*arguments, references="corpus.jsonl", status=0):
        assert main(["score", *arguments, "--references", references]) == status
        out, err = capsys.readouterr()
        return err if status else json.loads(out) if "--json" in arguments else out

    return score


def test_json_has_unrounded_figures_under_the_name_as_given(score):
    ((name, result),) = score("./a.jsonl", "--json").items()
    assert name == "./a.jsonl"
    assert result["rouge1"] == result["rougeL"] == pytest.approx(ROUGE_1)
    assert (result["recall"]["rouge1"], result["precision"]["rouge1"]) == (100, 60)
    assert (result["words"], result["sentences"], result["documents"]) == (13, 2, 2)
    assert result["intervals"]["rouge1"] == pytest.approx([33.333, 100])
    assert result["references"] == {"words": 5, "sentences": 1.5}


def test_best_first_order_changes_what_a_limit_cuts_and_is_signed(score, caplog):
    limited = ["a.jsonl", "--json", "--protocol", "75-bytes"]
    given = score(*limited)["a.jsonl"]
    assert given["rouge1"] == 50
    assert "|measure:recall|order:given|" in given["signature"]
    best_first = score(*limited, "--order", "best-first")["a.jsonl"]
    assert best_first["rouge1"] == 100
    assert "|order:best-first|" in best_first["signature"]
    assert "1 of 2 summaries have no score" in caplog.text


def test_a_file_without_scores_is_not_signed_best_first(score, write):
    result = score(write("b.txt", "x\ny\n"), "--json", "--order", "best-first")
    assert "|order:given|" in result["b.txt"]["signature"]


LINES = f"{FERRY} {TUGS}\nMice hide. Owls hunt at dusk.\n"
FORMS = {
    "shuffled.jsonl": RECORDS[::-1],
    "records.txt": RECORDS,
    "array.json": json.dumps(RECORDS, indent=2),
    "packed.jsonl.gz": gzip.compress(jsonl(RECORDS).encode()),
    "windows.jsonl": jsonl(RECORDS).replace("\n", "\r\n").encode("utf-8-sig"),
    "lists.jsonl": [{"Summary": record["summary"].split("\n")} for record in RECORDS],
    "foreign.jsonl": [{"summary": "gold", "prediction": line} for line in LINES.splitlines()],
    "table.csv": "id,summary\n" + "".join(f'{r["id"]},"{r["summary"]}"\n' for r in RECORDS),
    "plain.txt": LINES,
    "padded.hyp": (LINES + "\n \n").encode("utf-16"),
    "separator.txt": LINES.replace("night ", "night\u2028"),
    "presumm.candidate": LINES.lower().replace(". ", "<q>"),
    "tags.txt": "".join(f"<t> {x.replace('. ', ' </t> <t> ')} </t>\n" for x in LINES.splitlines()),
}


@pytest.mark.parametrize("name", FORMS)
def test_every_form_of_predictions_gives_the_same_scores(score, write, name):
    result = score(write(name, FORMS[name]), "--json")[name]
    assert result["rouge1"] == result["rougeL"] == pytest.approx(ROUGE_1)


def test_a_line_of_our_records_is_never_split(score, write):
    records = [{"summary": line, "selected": [0]} for line in LINES.splitlines()]
    result = score(write("b.jsonl", records), write("c.txt", LINES), "--json")
    assert (result["b.jsonl"]["sentences"], result["c.txt"]["sentences"]) == (1, 2)
    assert "|sentences:split|" in result["c.txt"]["signature"]


@pytest.mark.parametrize("line", ["{}\n", "<t> {} </t>\r\n"])
def test_references_may_be_plain_lines(score, write, caplog, line):
    write("gold.txt", line.format(TUGS) + line.format("Owls hunt at dusk. Mice hide.") + "\n")
    result = score("a.jsonl", "--json", references="gold.txt")["a.jsonl"]
    assert result["rougeL"] == pytest.approx(ROUGE_1)
    assert "pairing is by position" in caplog.text


def test_latex_is_no_sentence_mark(score, write):
    write("b.txt", "We bound $\\nabla f$ by $\\nu$.\nMice hide. Owls hunt.\n")
    write("c.txt", "tugs came\\nunder it\nmice hide\\nowls hunt\n")
    results = score("b.txt", "c.txt", "--json").values()
    assert [(one["sentences"], one["words"]) for one in results] == [(1.5, 5), (2, 4)]


@pytest.mark.parametrize(
    ("column", "options"),
    [("summary", []), ("gold", ["--summary-column", "gold", "--input-format", "csv"])],
)
def test_a_table_of_references_needs_no_text(score, write, column, options):
    write("gold.csv", f"id,{column}\n7,Owls hunt at dusk. Mice hide.\nferry,{TUGS}\n")
    result = score("a.jsonl", "--json", *options, references="gold.csv")["a.jsonl"]
    assert result["rougeL"] == pytest.approx(ROUGE_1)


def test_a_table_without_summaries_is_told_what_to_name_them(score, write):
    assert "name the column 'summary'" in score(write("b.csv", "id,output\n7,x\n"), status=1)
    assert "--summary-column" in score("a.jsonl", references="b.csv", status=1)


def test_by_position_ignores_ids(score, write):
    write("b.jsonl", [{**record, "id": "same"} for record in RECORDS])
    assert score("b.jsonl", "--json", "--by-position")["b.jsonl"]["rouge1"] == pytest.approx(
        ROUGE_1
    )


def test_errors_and_empty_summaries_score_zero_and_are_counted(score, write, caplog):
    write("b.jsonl", [{"id": "ferry", "error": "no text"}, RECORDS[1]])
    write("c.txt", "\nOwls hunt at dusk. Mice hide.")
    results = score("b.jsonl", "c.txt", "--json").values()
    assert [(one["rouge1"], one["errors"], one["empty"]) for one in results] == [
        (50, 1, 0),
        (50, 0, 1),
    ]
    assert "c.txt: scored 0 for 1 of 2 documents" in caplog.text
    assert "b.jsonl: scored 0 for error records (1)" in score("b.jsonl")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (RECORDS[:1], "documents without a prediction: 1 ('7')"),
        ([*RECORDS, RECORDS[0]], "repeated ids: 1 ('ferry')"),
        ([*RECORDS, *({"id": n, "summary": ""} for n in range(5))], "5 ('0', '1', '2', ...)"),
        ([RECORDS[0], {"summary": "x"}], "records without an id, by number: 1 (2)"),
        ("one\n", "1 summaries for 2 documents, so some have no partner (number 2)"),
        ("one\n\nthree\n", "3 summaries for 2 documents"),
        ([{"id": "ferry", "output": "x"}], "line 1: no summary among the keys ('id', 'output')"),
        ([{"id": "ferry", "summary": 3}], "line 1: 'summary' holds 3"),
        (jsonl(RECORDS)[:-9], "line 2: not valid JSON"),
        ("".join(f"{record}\n" for record in RECORDS), "line 1: not valid JSON"),
        ("", "no records found"),
    ],
)
def test_predictions_that_do_not_fit_are_one_line_of_error(score, write, content, message):
    error = score(write("b.out", content), status=1)
    assert "b.out" in error
    assert message in error
    assert error.count("\n") == 1
    assert "--input-format" not in error
    assert '{"text"' not in error


@pytest.mark.parametrize(
    ("corpus", "message"),
    [
        ([CORPUS[0], {"id": 7, "text": "x"}], "1 of 2 documents have no reference (7)"),
        ([*CORPUS, CORPUS[1]], "ids repeated in the references: 1 ('7')"),
    ],
)
def test_a_corpus_that_does_not_fit_is_an_error(score, write, corpus, message):
    assert message in score("a.jsonl", references=write("bad.jsonl", corpus), status=1)


def test_other_scripts_warn_unless_the_dialect_is_unicode(score, write, caplog):
    write("ru.jsonl", [{"id": "r", "summary": "Мост закрыт до весны."}])
    arguments = ["ru.jsonl", "--json", "--dialect"]
    assert score(*arguments, "unicode", references="ru.jsonl")["ru.jsonl"]["rouge2"] == 100
    assert not caplog.text
    assert score(*arguments, "perl", references="ru.jsonl")["ru.jsonl"]["rouge2"] == 0
    assert "1 of 1 documents ('r'); use --dialect unicode" in caplog.text


def test_rouge_score_dialect_names_its_whole_text_rouge_l(score):
    result = score("a.jsonl", "--json", "--dialect", "rouge-score", "--measure", "recall")
    assert result["a.jsonl"]["rougeL"] == 100
    assert result["a.jsonl"]["rougeL_whole"] == pytest.approx((100 + 400 / 6) / 2)
    assert "ROUGE-L (whole text)" in score("a.jsonl", "--dialect", "rouge-score")


def test_later_files_are_compared_with_the_first(score):
    results = score("a.jsonl", "corpus.jsonl", "--json")
    assert "differences" not in results["a.jsonl"]
    assert results["corpus.jsonl"]["baseline"] == "a.jsonl"
    gain = results["corpus.jsonl"]["differences"]["rouge1"]
    assert gain["mean"] == pytest.approx(100 - ROUGE_1)
    # Half of the resamples hold one of the two documents twice.
    assert gain["p_value"] == pytest.approx(0.5, abs=0.05)


@pytest.mark.parametrize(
    ("style", "row"),
    [
        ("plain", "my_5%.jsonl 66.67 (33.33, 100.00) "),
        ("markdown", r"| my\_5%.jsonl | 66.67 (33.33, 100.00) | "),
        ("latex", r"my\_5\%.jsonl & 66.67 (33.33, 100.00) & "),
    ],
)
def test_tables_have_intervals_tests_and_the_signature(score, write, style, row):
    table = " ".join(score("a.jsonl", write("my_5%.jsonl", RECORDS), "--format", style).split())
    assert row in table
    assert "+0.00 (p=1.000)" in table
    assert "Signature: protocol:full" in table


def test_keyword_statistics_cover_the_references_too(score):
    result = score("a.jsonl", "--json", "--keywords")["a.jsonl"]
    assert (result["keyword_coverage"], result["sentences_with_keyword"]) == (100, 75)
    assert result["references"]["sentences_with_keyword"] == 100
    assert result["references"]["sentence_distance"] == 1
    assert "distance:tf-idf" in result["signature"]
    assert "Keyword coverage" in score("a.jsonl", "--keywords")


def test_writes_each_documents_scores_but_never_over_an_input(score, tmp_path):
    score("a.jsonl", "corpus.jsonl", "--per-document", "each.jsonl", "--keywords")
    records = list(map(json.loads, (tmp_path / "each.jsonl").read_text().splitlines()))
    assert [(record["file"], record["id"], record["rouge1"]) for record in records] == [
        ("a.jsonl", "ferry", pytest.approx(33.333)),
        ("a.jsonl", 7, 100),
        ("corpus.jsonl", "ferry", 100),
        ("corpus.jsonl", 7, 100),
    ]
    assert records[2]["sentence_distance"] is None
    assert "also an input" in score("a.jsonl", "--per-document", "corpus.jsonl", status=1)
