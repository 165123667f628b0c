"""What the sentence splitter knows of each language. All words are in lower case, without stops."""

import re
from dataclasses import dataclass

from allennlp_extractive.errors import InputError


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


@dataclass(frozen=True, slots=True)
class Language:
    """
    # Parameters

    titles : `frozenset[str]`
        Abbreviations that never end a sentence.
    also_words : `frozenset[str]`
        Titles that are ordinary words or units unless capitalised: "Ms." but "30 ms."
    before_numbers : `frozenset[str]`
        Words that are abbreviations only before a number, such as "No." and "Fig.".
    abbreviations : `frozenset[str]`
        Those that end a sentence only before one of the `openers`. Initials and dotted forms
        such as "U.S." are treated so in every language.
    openers : `frozenset[str]`
        Words that have a capital only at the start of a sentence.
    unfinished : `frozenset[str]`
        Words after which a sentence must go on, even across a line break.
    speech_verbs : `frozenset[str]`
        These keep the speaker with the question in `"Why?" Lund asked.`
    dotted_ordinals : `bool`
        Whether "3." can mean "third".
    """

    titles: frozenset[str] = frozenset()
    also_words: frozenset[str] = frozenset()
    before_numbers: frozenset[str] = frozenset()
    abbreviations: frozenset[str] = frozenset()
    openers: frozenset[str] = frozenset()
    unfinished: frozenset[str] = frozenset()
    speech_verbs: frozenset[str] = frozenset()
    dotted_ordinals: bool = False


_ENGLISH = Language(
    titles=_words(
        """mr mrs ms mx messrs mme mlle dr drs prof rev fr msgr hon pres gov govs sen sens rep reps
        atty amb supt insp det ofc gen maj col lt capt cpt cmdr cdr adm brig sgt cpl pvt pfc spc
        mt e.g i.e eg cf viz vs v approx"""
    ),
    also_words=_words("ms mx rev hon pres gov sen rep reps det gen col mt"),
    before_numbers=_words(
        """no nos fig figs eq eqs eqn sec sect ch chap vol vols pp art para tab ref refs ex op ca
        est ext tel apt ste rte rs jan feb mar apr jun jul aug sep sept oct nov dec mon tue wed
        thu fri sat sun max min"""
    ),
    abbreviations=_words(
        """st ft jr sr esq inc corp co ltd bros plc dept univ assn assoc asst govt ave blvd rd hwy
        etc al resp incl fig figs eq eqs jan feb aug sept oct nov dec oz lb lbs sq hr hrs ala ariz
        calif colo conn fla ga kan ky md mich minn mo mont neb nev okla tenn va vt wis wyo"""
    ),
    openers=_words(
        """a about according after again all also although an and another any are as at because
        before both but by can despite did do does during each earlier even every finally for from
        furthermore he her here his how however i if in instead is it its last later let many
        meanwhile more moreover most much my neither nevertheless no none nobody not nothing now on
        once one only other others our over perhaps several she since so some still such that the
        their then there therefore these they this those though thus to today two under unlike
        until was we what when where whether which while who why with yet you your"""
    ),
    unfinished=_words("the a an of and or nor than whose its their"),
    speech_verbs=_words(
        """said says asked asks wrote writes added adds replied replies told tells shouted shouts
        yelled yells cried cries exclaimed exclaims joked jokes wondered wonders tweeted tweets
        posted screamed screams responded responds demanded demands recalled recalls quipped"""
    ),
)

_GERMAN = Language(
    titles=_words(
        """dr prof hr hrn fr dipl ing st bzw ca vgl sog ggf evtl inkl exkl zzgl bspw z.b d.h u.a
        v.a z.t i.d.r geb gest lat griech engl frz franz ital span russ dt ehem bzgl gem lt"""
    ),
    before_numbers=_words(
        "nr abs art abb bd kap tab tel jan feb apr aug sep sept okt nov dez max min mind rd"
    ),
    abbreviations=_words("usw etc str mio mrd jh jhd chr co hrsg aufl std tsd ff al"),
    openers=_words(
        """aber allerdings als am an auch auf aus außerdem bei beim bis da dabei dadurch daher
        damals damit danach dann das dazu dem den denn der deshalb die dies diese dieser dieses
        doch dort durch ein eine einer einige er es für heute hier ich ihr ihre im in man mit nach
        noch nun nur seit sein seine sie so später trotzdem um und unter viele vom von vor während
        was weil wenn wer wie wir zu zum zur über"""
    ),
    unfinished=_words("der des dem den eine einer eines einem einen und oder von zum zur im"),
    dotted_ordinals=True,
)

LANGUAGES = {"en": _ENGLISH, "de": _GERMAN}

_ANY_OTHER = Language(titles=_words("dr dra prof mr mrs mme mlle sr sra srta sig dott st"))


_ISO_639_1 = _words(
    """aa ab ae af ak am an ar as av ay az ba be bg bi bm bn bo br bs ca ce ch co cr cs cu cv cy da
    de dv dz ee el en eo es et eu fa ff fi fj fo fr fy ga gd gl gn gu gv ha he hi ho hr ht hu hy hz
    ia id ie ig ii ik io is it iu ja jv ka kg ki kj kk kl km kn ko kr ks ku kv kw ky la lb lg li ln
    lo lt lu lv mg mh mi mk ml mn mr ms mt my na nb nd ne ng nl nn no nr nv ny oc oj om or os pa pi
    pl ps pt qu rm rn ro ru rw sa sc sd se sg si sk sl sm sn so sq sr ss st su sv sw ta te tg th ti
    tk tl tn to tr ts tt tw ty ug uk ur uz ve vi vo wa wo xh yi yo za zh zu"""
)
_CODE = re.compile(r"([a-z]{2})(?:[-_][^\W_]+)*")


def language_code(value: object) -> str | None:
    """The ISO 639-1 code in a value such as `"pt-BR"`, or None if it is no such tag."""
    match = _CODE.fullmatch(value.strip().lower()) if isinstance(value, str) else None
    return match[1] if match and match[1] in _ISO_639_1 else None


def find_language(code: str) -> Language:
    """The tables for a code such as `de` or `en-GB`; a language without any gets common titles."""
    match = _CODE.fullmatch(str(code).lower())
    if not match:
        raise InputError(f"the language is {code!r}; give a two-letter code, such as en or de")
    return LANGUAGES.get(match[1], _ANY_OTHER)
