"""For each language, the words with which a sentence refers to the one before it."""

import re
from dataclasses import dataclass
from functools import cache

from allennlp_extractive.text.function_words import likely_language

# `openers` are pronouns, demonstratives and connectives; "_" joins the words of a phrase.
# `free` is a pattern for openings that look like these, but refer to nothing earlier.
_TABLES = {
    "en": {
        "openers": """he she they it him her them his their its this that these those such both
            either neither each_of others other another one_of_them some_of_them none_of_them
            the_latter the_former the_same the_other the_others the_two the_pair but and or nor yet
            so then also however still instead meanwhile moreover furthermore nevertheless
            nonetheless therefore thus hence consequently accordingly otherwise likewise similarly
            conversely besides additionally plus indeed finally lastly again later afterward
            afterwards thereafter subsequently here rather secondly thirdly in_addition in_fact
            in_contrast by_contrast in_turn in_response in_other_words in_that in_those in_these
            in_this in_both as_a_result as_such for_example for_instance for_this for_that
            on_the_other_hand on_the_contrary at_the_same_time at_the_time at_that even_so after_all
            after_that after_this before_that since_then by_then until_then despite_this
            despite_that because_of_this because_of_that all_this all_of_this all_of_these
            all_these what's_more which_is which_means""",
        "free": r"""(?:in\ )?this\ (?:year|month|week|weekend|morning|afternoon|evening|spring
                |summer|autumn|fall|winter|season|\w+day|paper|article|study|work|report|document|act
                |bill|section|chapter|book|guide|proposal|pep|rfc|eip|kep|agreement|license|licence
                |policy|page|post|tutorial|manual|thesis|essay|review|survey)\b
            |those\ who\b|here,?\ we\b|so\ (?:far|many|much|long)\b|rather\ than\b|other\ than\b
            |instead\ of\b|in\ (?:addition|contrast|response)\ to\b|as\ a\ result\ of\b
            |at\ the\ time\ of\b|later\ this\b|besides\ \w+ing\b
            |(?:both|either|neither)\ (?:[\w.'-]+\ ){1,4}(?:and|or|nor)\b""",
    },
    "de": {
        "openers": """er sie ihm ihn ihr ihre ihren ihrem ihrer seine seinen seinem seiner sein dies
            diese dieser dieses diesem diesen deren dessen beide solche das_ist das_war das_sei
            das_hat aber doch jedoch und oder denn auch allerdings außerdem zudem dabei dadurch
            dafür dagegen daher damit danach dann daran darauf daraufhin daraus darin darum davon
            dazu demnach dennoch deshalb deswegen trotzdem stattdessen dort damals zuvor später
            anschließend ebenso somit""",
        "free": r"dieses?[nr]?\ (?:jahr|woche|monat|artikel|arbeit|studie|gesetz)\b",
    },
    "es": {
        "openers": """él ella ellos ellas su sus este esta estos estas esto ese esa esos esas eso
            ello aquel aquella ambos ambas dicho dicha pero y sin_embargo no_obstante además
            también tampoco asimismo así entonces luego allí por_eso por_ello por_tanto
            por_lo_tanto por_su_parte por_otro_lado por_ejemplo en_cambio aun_así""",
        "free": r"est[ea]\ (?:año|mes|semana|artículo|trabajo|estudio|ley|\w+es|sábado|domingo)\b",
    },
    "fr": {
        "openers": """il elle ils elles lui son sa ses leur leurs ce cet cette ces cela ça ceci
            c'est c'était celui celle ceux celles mais et or car donc cependant pourtant toutefois
            néanmoins ainsi aussi alors puis ensuite en_outre en_effet en_revanche de_plus
            par_ailleurs par_exemple par_conséquent selon_lui selon_elle selon_eux de_l'autre
            d'autre_part""",
        "free": r"""il\ (?:y\ a|faut|fallait|existe|pleut|semble)\b|(?:celui|ceux)\ qui\b
            |ce(?:t|tte)?\ (?:\w+di|dimanche|matin|soir|année|semaine|week-end|article|étude)\b""",
    },
    "it": {
        "openers": """lui lei loro egli ella esso essa essi esse questo questa questi queste ciò
            quello quella tale tali entrambi il_suo la_sua i_suoi le_sue ma e però tuttavia inoltre
            anche quindi dunque perciò pertanto infatti invece poi così ad_esempio""",
        "free": r"quest[oa]\ (?:mese|settimana|mattina|sera|articolo|studio)\b",
    },
    "nl": {
        "openers": """hij zij ze hem haar hun zijn dit deze dat die beide maar en want ook toch
            echter bovendien daarom daardoor daarna daarbij daarnaast daarmee daar dus toen
            vervolgens""",
        "free": r"d(?:it|eze)\ (?:jaar|week|maand|artikel|onderzoek)\b",
    },
    "pt": {
        "openers": """ele ela eles elas seu sua seus suas este esta estes estas isto esse essa esses
            essas isso ambos ambas mas e porém contudo todavia entretanto no_entanto também assim
            portanto então além_disso por_isso por_exemplo""",
        "free": r"est[ea]\ (?:ano|mês|semana|artigo|trabalho|estudo)\b",
    },
    "ru": {
        "openers": """он она оно они его её ее их ему ей им это этот эта эти этого этой этим этих
            такой такая такое такие оба обе но а и однако зато также тоже поэтому затем потом тогда
            там например следовательно кроме_того при_этом тем_не_менее таким_образом
            по_его по_её по_ее по_их""",
        "free": r"эта\ (?:статья|работа)\b",
    },
    "ja": {
        "openers": """彼 それ その そこ これ この しかし だが でも また さらに そして
            だから したがって 一方 ただし ところが""",
    },
    "zh": {
        "openers": """他 她 它 这 這 那 其 该 該 此 但 可是 不过 不過 然而 而 因此 所以
            于是 於是 另外 同时 同時 然后 然後 并且""",
    },
}
_UNSPACED = ("ja", "zh")
_LONGEST_PHRASE = 4


@dataclass(frozen=True)
class Openers:
    """One language's tables."""

    code: str
    first_words: frozenset[str]
    phrases: frozenset[str]
    free: re.Pattern[str]

    def refer_back(self, opening: str) -> bool:
        """Whether a sentence that starts with this text, in lower case, leans on an earlier one."""
        if self.code in _UNSPACED:
            return opening.startswith(tuple(self.phrases))
        first = _WORD.match(opening)
        if not first or first[0] not in self.first_words:
            return False
        opening = opening.replace("’", "'")
        words = [word.rstrip(",;:") for word in opening.split()[:_LONGEST_PHRASE]]
        is_listed = first[0] in self.phrases or any(
            " ".join(words[:size]) in self.phrases for size in range(1, len(words) + 1)
        )
        return is_listed and not self.free.match(opening)


_WORD = re.compile(r"\w+(?![\w-]|\.\w)")


@cache
def _openers(code: str) -> Openers:
    table = _TABLES.get(code, {})
    phrases = frozenset(phrase.replace("_", " ") for phrase in table.get("openers", "").split())
    first_words = frozenset(re.split("[ ']", phrase)[0] for phrase in phrases)
    return Openers(code, first_words, phrases, re.compile(table.get("free", "(?!)"), re.VERBOSE))


def openers_for(text: str, language: str | None) -> Openers:
    """The tables of the language, or of the one that the text seems to be in. They may be empty."""
    return _openers(language or likely_language(text) or "en")
