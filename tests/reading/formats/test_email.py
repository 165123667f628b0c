import gzip
import mailbox
from email.message import EmailMessage
from pathlib import Path

import pytest

import allennlp_extractive
from allennlp_extractive.errors import InputError
from allennlp_extractive.reading.corpus import read_documents, read_records

REPLY = Path(__file__).parents[1] / "files" / "reply.eml"
NEW = "The café opens in May. Ada has the keys."
OUTLOOK = "From: Tom Lee\nSent: Monday, 2 March 2026\nTo: Ada\nSubject: Plans\n\n"


def message(body, subject="Re: Plans", **options):
    built = EmailMessage()
    built["From"], built["Subject"] = "ada@example.com", subject
    built.set_content(body, **options)
    return built


@pytest.fixture
def read(tmp_path):
    def read(content, name="a.eml"):
        (tmp_path / name).write_bytes(bytes(content))
        return list(read_documents(str(tmp_path / name)))

    return read


@pytest.mark.parametrize("name", ["a.eml", "a.txt", "1700000000.M1P2"])
@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
def test_a_reply_gives_its_new_text_and_says_what_is_left_out(read, name, line_end):
    (found,) = read(REPLY.read_bytes().replace(b"\n", line_end), name)
    assert found.text.startswith("Thanks for the quick replies. After talking with finance, we’ve")
    assert found.text.endswith("releases for the April weekend.")
    assert found.warnings == ("left out of the message: quoted reply, footer, signature",)


@pytest.mark.parametrize(
    "sentence",
    [
        "This email is to confirm that the confidential payroll file went to 400 customers.",
        "To unsubscribe the customers who complained, we need a database change by Friday.",
    ],
)
def test_a_message_about_a_footer_s_subject_is_prose(read, sentence):
    (found,) = read(message(f"{NEW}\n\n{sentence}"))
    assert (found.sentences[-1], found.kinds[-1].is_prose) == (sentence, True)


def test_spaces_at_the_ends_of_lines_change_nothing(read):
    padded = REPLY.read_bytes().replace(b"=\n", b"= \n").replace(b"printable", b"printable ")
    assert read(padded) == read(REPLY.read_bytes())


def test_the_bundled_model_finds_the_decision():
    (result,) = allennlp_extractive.load().predict_records(list(read_records(str(REPLY))))
    assert "decided to postpone the database migration" in result["summary"]


@pytest.mark.parametrize(
    "body",
    [
        f"Dear Dr. Lee,\n{NEW}\n\nKind regards,\nAda Roy\nHead of Sales, Acme Inc.\n+1 555 0100",
        f"{NEW}\n\nDa: Marco <m@example.org>\nInviato: 2 marzo 2026\nOggetto: piani\n\nOld news.",
        f"{NEW}\n\nпн, 2 мар. 2026 г. в 09:00, Иван <ivan@example.org>:\n> Old news.",
        f"{NEW}\n-- \nAda Roy\nWe make the best mills in the valley.",
        f"{NEW}\n\nSent from my phone\n\n-----Original Message-----\n{OUTLOOK}Old news.",
        f"{NEW}\n\n________________________________\n{OUTLOOK}Old news.",
        f"{NEW}\n\nOn Mon, 2 Mar 2026 at 10:00, Tom Lee <\ntom@example.com> wrote:\n\n> Old news.",
        f"{NEW}\n\nOn 2 Mar 2026, at 10:00, Tom wrote:\n\nOld news.",
        f"Tom wrote:\n> Old news.\n>> Older.\n\n{NEW}\n\n> More.",
        f"{NEW}\n\nAm 02.03.2026 um 10:00 schrieb Tom Lee:\n> Alt.",
        f"{NEW}\n\nIf you received this message in error,\nplease notify the sender.",
    ],
)
def test_only_the_new_text_is_read(read, body):
    assert read(message(body))[0].text == NEW


@pytest.mark.parametrize(
    "body",
    [
        "It is agreed.\n\nThanks!\n\nThe mill will shut in May.",
        "This email is confidential: we are buying the mill.",
        "On 3 May 2026 the auditor wrote:\n\nThe books are sound.",
        "The vote is in.\n>50% agreed.",
        "The trip is booked.\nFrom: Oxbury\nTo: Tarn\nDate: 3 May",
    ],
)
def test_text_that_only_resembles_the_rest_is_kept(read, body):
    assert read(message(body))[0].text == body


def test_a_postscript_and_a_forwarded_message_are_kept(read):
    assert read(message(f"{NEW}\n\nBest,\nAda\n\nP.S. Bring cash."))[0].sentences[2:] == [
        "P.S. Bring cash."
    ]
    for mark in ("---------- Forwarded message ---------\n", ""):
        forward = message(f"See this.\n\n{mark}{OUTLOOK}{NEW}\n\n{OUTLOOK}Old.", "FW: Plans")
        assert read(forward)[0].text == f"See this.\n\n{NEW}"


def test_html_alone(read):
    markup = (
        "<html><head><style>p {}</style></head><body><p>The caf&eacute; opens\nin <b>May</b>. "
        'Ada has the keys.</p><div class="gmail_signature">Ada</div><div>On Monday, Tom wrote:<br>'
        '</div><blockquote type="cite"><p>Old news.</p></blockquote></body></html>'
    )
    assert read(message(markup, subtype="html"))[0].text == NEW


@pytest.mark.parametrize("cte", ["base64", "quoted-printable", "8bit"])
@pytest.mark.parametrize("charset", ["utf-8", "iso-8859-1"])
def test_the_declared_encodings_are_undone(read, cte, charset):
    assert read(message(NEW, cte=cte, charset=charset))[0].text == NEW


@pytest.mark.parametrize(
    ("label", "encoding", "text"),
    [
        ("iso-8859-1", "cp1252", "It’s 5 €."),
        ("iso-8859-1", "utf-8", "It’s 5 €."),
        ("ks_c_5601-1987", "cp949", "비가 그쳤다."),
        ("iso-2022-jp", "iso-2022-jp", "雨が止んだ。"),
        ("cp850", "cp850", "Süd."),
    ],
)
def test_a_label_means_what_mail_programs_mean_by_it(read, label, encoding, text):
    headers = f"Content-Type: text/plain; charset={label}\n\n".encode()
    assert read(headers + text.encode(encoding))[0].text == text


def test_flowed_lines_are_joined(read):
    assert read(message(NEW.replace("in ", "in \n"), params={"format": "flowed"}))[0].text == NEW


def test_attachments_are_named_and_not_read(read):
    built = message(NEW)
    built.add_attachment("Other text.", filename="notes.txt")
    (found,) = read(built)
    assert (found.text, found.warnings) == (
        NEW,
        ("left out of the message: attachments (notes.txt)",),
    )


def test_an_mbox_has_a_record_for_each_message(read, tmp_path):
    box = mailbox.mbox(tmp_path / "box")
    for body in (NEW, "It is late.\n\nFrom now on we meet at 9:30 sharp."):
        box.add(message(body))
    box.close()
    found = read(gzip.compress((tmp_path / "box").read_bytes()), "Inbox")
    assert [(d.id, d.text) for d in found] == [
        ("Inbox:1", NEW),
        ("Inbox:2", "It is late.\n\nFrom now on we meet at 9:30 sharp."),
    ]


def test_a_memo_is_plain_text(read):
    memo = "From: Ada\nTo: Tom\nSubject: Plans\n\nIt opens."
    assert read(memo.encode(), "a.txt")[0].text == memo


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"Just text.", "does not start with an email's headers"),
        (message(b"\x00", maintype="application", subtype="pkcs7-mime"), "has no text"),
        (b"Content-Type: text/plain; charset=klingon\n\nH\xe9.", "'klingon' is unknown"),
    ],
)
def test_an_error_names_the_cause(read, content, cause):
    with pytest.raises(InputError, match=rf"a\.eml: .*{cause}"):
        read(content)
