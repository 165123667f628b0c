import pytest

from allennlp_extractive import InputError

VTT = """WEBVTT

NOTE Checked twice.

00:01.000 --> 00:03.000 align:start
<v Ann>The café will <i>close</i>

00:03.000 --> 00:05.000
in May. [sighs] Fish &amp; chips stay.

01:05.500 --> 01:07.000
<v Bo>Nobody told the staff.
"""
SRT = """1
00:00:01,000 --> 00:00:03,000
ANN: The café will <i>close</i>

2
00:00:03,000 --> 00:00:05,000
in May. [sighs] Fish & chips stay.

3
00:01:05,500 --> 00:01:07,000
{\\an8}BO: Nobody told the staff.
"""
ROLLING = """WEBVTT

00:01.000 --> 00:02.000
The mill<00:00:01.500><c> will</c>

00:02.000 --> 00:03.000
The mill will
shut in May.

00:03.000 --> 00:04.000
shut in May.
No.

00:09.000 --> 00:10.000
No.
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("name", "text"), [("a.vtt", VTT), ("a.srt", SRT), ("a.txt", SRT)], ids=["vtt", "srt", "txt"]
)
def test_sentences_run_over_cues_and_keep_speaker_and_time(read, name, text, ending, encoding):
    result = read(name, text.replace("\n", ending).encode(encoding))
    assert [(s.text, s.speaker.title(), s.time) for s in result.sentences] == [
        ("The café will close in May.", "Ann", 1),
        ("Fish & chips stay.", "Ann", 3),
        ("Nobody told the staff.", "Bo", 65.5),
    ]


def test_a_rolling_caption_is_read_once_but_what_is_said_again_stays(read):
    said = [sentence.text for sentence in read("a.vtt", ROLLING).sentences]
    assert said == ["The mill will shut in May.", "No.", "No."]


def test_captions_without_stops_are_cut_into_passages(read):
    cues = (f"00:{n:02}.000 --> 00:{n + 1:02}.000\nand then we tried {n}\n" for n in range(20))
    result = read("a.vtt", "\n".join(["WEBVTT\n", *cues]))
    assert [sentence.time for sentence in result.sentences] == [0, 4, 8, 12, 16]
    assert "no punctuation" in result.warnings[0]


def test_a_bad_cue_or_start_is_reported(read):
    assert "1 cue(s)" in read("a.srt", SRT.replace("00:00:03,000 -->", "3 -->")).warnings[0]
    with pytest.raises(InputError, match="subtitles start with WEBVTT"):
        read("a.vtt", "Rain fell.")
