"""The function words of several languages, and which of those languages a text is in."""

from allennlp_extractive.text.rouge.tokens import unicode_words
from allennlp_extractive.text.stop_words import STOP_WORDS

_OTHERS = {
    "de": """
        aber alle allen als also am an auch auf aus bei beim bereits bis da dabei damit dann das
        dass dem den denn der deren des die dies diese diesem diesen dieser dieses doch dort durch
        ein eine einem einen einer eines er es etwa etwas für gegen gibt haben hat hatte hatten ich
        ihm ihn ihr ihre ihrem ihren ihrer im in ist jedoch kann kein keine können man mehr mit muss
        nach nicht noch nur ob oder ohne schon sehr sein seine seinem seinen seiner seit sich sie
        sind so soll sowie über um und uns unter vom von vor wann war waren warum was weil welche
        welcher welches wenn wer werden wie wieder wir wird wo worden wurde wurden zu zum zur
        zwischen""",
    "es": """
        a al algo ante antes aunque cada como cómo con contra cuál cuáles cuando cuándo cuánto de
        del desde después donde dónde durante e el él ella ellos en entre era eran es esa ese eso
        esta está están estas este esto estos fue fueron ha había han hasta hay la las le les lo los
        más me mi muy ni no nos o otra otro otros para pero por porque puede que qué quien quién se
        ser si sido sin sobre son su sus también tiene todo todos tras un una uno unos y ya yo""",
    "fr": """
        a à afin ainsi alors après au aussi autre autres aux avait avant avec avoir c ce cela ces
        cet cette chez combien comme comment contre d dans de depuis des donc dont du elle elles en
        encore entre est et était été être fait il ils j je l la le les leur leurs lors lui m mais
        même n ne nous on ont ou où par pas pendant peut plus pour pourquoi qu quand que quel quelle
        quelles quels qui quoi s sa sans se selon sera ses si son sont sous sur tous tout toute
        toutes très un une vers vous y""",
    "it": """
        a ad agli ai al all alla alle anche ancora che chi ci come con cosa cui d da dai dal dalla
        degli dei del dell della delle di dopo dove e è ed era essere fra gli ha hanno i il in l la
        le lo loro ma mi molto ne nei nel nell nella nelle non o ogni per perché più può qual quale
        quali quando quanto quella quello questa questo se senza si sono stata stato su sua sue sui
        sul sulla suo tra tutti tutto un una uno""",
    "nl": """
        aan al als bij dan dat de deze die dit door dus een en er geen haar had hebben heeft het hij
        hoe hun ik in is je kan kunnen maar meer met moet na naar niet nog nu of om omdat onder ook
        op over te tegen toen tot tussen uit van veel voor waar waarom wanneer waren was wat we wel
        welke werd werden wie wij worden wordt zal ze zich zij zijn zo zou""",
    "pt": """
        a à ainda ao aos após as às até com como da das de depois do dos e é ela ele eles em entre
        era essa esse esta está estão este eu foi foram há isso já mais mas mesmo muito na não nas
        no nos num numa o onde os ou para pela pelas pelo pelos pode por porque quais qual quando
        quanto que quem são se sem ser seu seus sobre sua suas também tem ter todos um uma""",
    "ru": """
        а без более будет бы был была были было быть в во вот все всех вы где да для до его ее её
        если есть еще ещё же за и из или им их к как какая какие какой когда которая которого
        которое которой которые который которых кто ли между может можно мы на над не нет но о об
        он она они оно от по под после почему при с сколько со так также такие таким то того только
        том у уже чем через что чтобы эта эти этих это этого этой этом этот я является являются""",
    "ar": """
        أن أو أي أين إذا إلى إن التي الذي الذين الى ان او بعد بين ثم حتى حيث ذلك على عن عند غير في
        فيه فيها قبل قد كان كانت كل كم كما كيف لا لم لماذا له لها ما ماذا متى مع من منذ هذا هذه هل
        هو هي و وفي وقد ومن وهو وهي""",
    "zh": """
        的 了 是 在 和 与 及 或 也 都 就 而 但 把 被 这 那 哪 些 个 我 你 他 她 它 们 吗 呢 吧 啊 呀
        什 么 怎 谁 很 还 又 没 不 有 给 让 从 之 其 這 個 們 嗎 麼 與 還""",
}

FUNCTION_WORDS: dict[str, frozenset[str]] = {
    "en": STOP_WORDS | {"d", "ll", "m", "re", "s", "t", "ve"},  # What an apostrophe leaves behind.
    **{language: frozenset(unicode_words(words)) for language, words in _OTHERS.items()},
    "ja": frozenset(map(chr, range(0x3041, 0x3097))),  # Hiragana: particles and endings.
}
"""As `unicode_words` gives them, so a word of Chinese or Japanese is a character."""

_LEAST_SHARE = 0.12
"""Prose has 30-50% of its own language's function words, and seldom 10% of another's."""
_SAMPLE = 3000
"""Characters from which a text's language is told."""
_THE_EVERY = 200
"""Characters. English has "the" about every 100, and another language only in a name or a title."""


def likely_language(text: str) -> str | None:
    """The language with most function words at the start of the text; None if all have few."""
    sample = text[:_SAMPLE]
    if sample.count(" the ") * _THE_EVERY >= len(sample):
        return "en"
    words = unicode_words(sample)
    found = {code: sum(map(own.__contains__, words)) for code, own in FUNCTION_WORDS.items()}
    best = max(found, key=found.__getitem__)
    return best if found[best] > _LEAST_SHARE * len(words) else None


def function_words(text: str, language: str | None = None) -> frozenset[str]:
    """Those of the language, or else of the one that the text starts in; failing both, English."""
    if language not in FUNCTION_WORDS:
        language = likely_language(text)
    return FUNCTION_WORDS[language or "en"]
