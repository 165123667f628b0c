import pytest

from allennlp_extractive.text.rouge.porter import porter_stem
from allennlp_extractive.text.rouge.tokens import stem, unicode_tokens

# What the `stem` routine of ROUGE-1.5.5.pl returns.
PERL_STEMS = """
    caresses:caress ponies:poni agreed:agre feed:feed hopping:hop hoping:hope filing:file
    falling:fall happy:happi relational:relat conditional:condit hopefulness:hope
    electrical:electr environmental:environ professional:profess agreement:agreem
    parliament:parliam statement:statem adoption:adopt controlling:control
    generalizations:gener yelling:yell dying:dy 1990s:1990 sensibility:sensibl probate:probat
    cease:ceas archaeology:archaeolog
"""


def test_porter_stems_equal_those_of_the_perl_script():
    expected = dict(pair.split(":") for pair in PERL_STEMS.split())
    assert {word: porter_stem(word) for word in expected} == expected


def test_an_irregular_form_is_replaced_and_not_stemmed_further():
    assert [stem(word) for word in ("went", "geese", "goose")] == ["go", "goose", "goos"]


def test_short_and_foreign_words_are_not_stemmed():
    assert [stem(word) for word in ("was", "its", "cafés")] == ["was", "its", "cafés"]


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("Boats_sank, 3.5 km-out", ["boat", "sink", "3", "5", "km", "out"]),
        ("Boats_sank — 3.5 km-out", ["boat", "sink", "3", "5", "km", "out"]),
        ("Cafe\u0301 CAFÉ", ["café", "café"]),
        ("ＢＯＡＴＳ ﬁsh", ["boat", "fish"]),
        ("har\xadbour İzmir", ["harbour", "izmir"]),
        ("新iPad上市2天", ["新", "ipad", "上", "市", "2", "天"]),
        ("नई दिल्ली।", ["नई", "दिल्ली"]),
        ("서울 날씨", ["서울", "날씨"]),
        ("ที่นี่", ["ที่", "นี่"]),
        ("🎉 ❤️ \ud800", []),
    ],
)
def test_unicode_tokens(text, tokens):
    assert unicode_tokens(text) == tokens
