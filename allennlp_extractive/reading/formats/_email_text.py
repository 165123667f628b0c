"""Tell what the sender of an email wrote from what came with it."""

import re
from itertools import groupby

_QUOTED, _SIGNATURE, _FOOTER = "quoted reply", "signature", "footer"

_WROTE = re.compile(
    r"(?:wrote|writes|schrieb.{0,200}|a écrit|escribió|ha scritto|schreef.{0,200}|escreveu) ?:$"
)
_DATED = re.compile(r"(?:On|Am|Le|El|Il|Op|Em) .*(?:\d{4}|\d:\d\d|\d/\d)")
_ORIGINAL = re.compile(
    r"-{2,} ?(?:original message|ursprüngliche nachricht|message d'origine|mensaje original)"
    r" ?-{2,}",
    re.I,
)
_FORWARDED = re.compile(r"-{2,} ?forwarded (?:message|by).*|begin forwarded message:", re.I)
_FROM = re.compile(r"\*?(?:From|Von|De|Da|Van|От) ?:")
_HEADER = re.compile(
    r"\*?(?:From|Sent|Date|To|Cc|Subject|Reply-To|Importance|Von|Gesendet|An|Betreff"
    r"|De|Envoyé|À|Objet|Enviado(?: el)?|Para|Asunto|Assunto|Da|Inviato|A|Oggetto"
    r"|Van|Verzonden|Aan|Onderwerp|От|Отправлено|Кому|Тема) ?:"
)
_DATE = re.compile(r"\*?(?:Sent|Date|Gesendet|Envoyé|Enviado|Inviato|Verzonden|Отправлено)")
_SUBJECT = re.compile(r"\*?(?:Subject|Betreff|Objet|Ass?unto|Oggetto|Onderwerp|Тема)")
_RULE = re.compile(r"[-_=*]{5,}")
_GREETING = re.compile(
    r"(?:hi|hello|hey|dear|good (?:morning|afternoon|evening)|hallo|bonjour|hola)"
    r"(?:,? [\w.'-]+){0,4} ?[,:!]?",
    re.I,
)
_SIGN_OFF = re.compile(
    r"(?:(?:(?:all the|with|very) )?(?:best|kind|kindest|warm|many) ?)?"
    r"(?:regards|wishes|thanks(?: again| (?:and|&) regards)?|thank you|cheers|best|sincerely"
    r"|yours(?: \w+)?|(?:mit freundlichen|viele|beste) grüßen?|cordialement|saludos)[,.!]?",
    re.I,
)
_DEVICE = re.compile(r"Sent from my [\w ]{1,30}|(?:Get|Sent from) (?:Outlook|Mail) for .{1,60}")
# A footer has two of these, so that a message about confidentiality or a mistake is kept.
_FOOTER_SIGNS = [
    re.compile(sign, re.I)
    for sign in (
        r"\b(?:this|the information (?:contained )?in this) (?:e-?mail|message|communication"
        r"|transmission)\b.{0,120}\b(?:confidential|privileged)",
        r"intended (?:recipient|addressee)|intended (?:solely|only|exclusively) for",
        r"received this .{0,30}(?:in error|by mistake)",
        r"notify (?:the sender|us immediately)|delete (?:this|the) (?:e-?mail|message)",
        r"strictly prohibited|legally privileged|^(?:disclaimer|confidentiality notice)",
    )
]
_PLAIN_FOOTER = re.compile(
    r"to unsubscribe(?:,| from\b| click| please| send| visit| reply| go\b| e-?mail|\W*$|\W+http)"
    r"|you (?:received|are receiving) this (?:message|e-?mail) because"
    r"|please consider the environment before printing",
    re.I,
)
_MOST_FORWARDS = 20  # Each costs a pass over the text, so later ones are kept as they are.
_SIGNATURE_LINES = 12
_IN_A_NAME = ("of", "and", "for", "the", "at", "de", "van", "von", "der")


def new_text(body: str, *, is_forward: bool) -> tuple[str, list[str]]:
    """The text without replies, signatures, footers or greeting; and which of them it had."""
    lines = [line.rstrip() for line in body.split("\n")]
    left_out: dict[str, None] = {}
    kept = []
    for message in _without_replies(lines, is_forward, left_out):
        paragraphs = [list(group) for filled, group in groupby(message, bool) if filled]
        prose = [paragraph for paragraph in paragraphs if not _is_footer(" ".join(paragraph))]
        if len(prose) < len(paragraphs):
            left_out[_FOOTER] = None
        message = [line for paragraph in prose for line in (*paragraph, "")]
        if any(message[1:]) and _GREETING.fullmatch(message[0].strip()):
            message = message[1:] if message[0].endswith(",") or not message[1] else message
        kept += _without_signature(message, left_out)
    return re.sub(r"\n{3,}", "\n\n", "\n".join(kept)).strip(), list(left_out)


def _without_replies(
    lines: list[str], is_forward: bool, left_out: dict[str, None]
) -> list[list[str]]:
    """The sender's lines, and then those of the message that was forwarded, if there is one."""
    messages: list[list[str]] = [[]]
    index = 0
    while index < len(lines):
        line = lines[index].strip()
        is_marked_forward = bool(_FORWARDED.fullmatch(line))
        if is_marked_forward or _ORIGINAL.fullmatch(line) or _opens_headers(lines, index):
            if not is_marked_forward and not (is_forward and len(messages) == 1):
                left_out[_QUOTED] = None
                break
            rest = _forwarded(lines[index + (not _FROM.match(line)) :])
            lines, index = rest, 0
            messages.append([])
            if len(messages) > _MOST_FORWARDS:
                return [*messages, rest]
        elif length := _attribution(lines, index):
            left_out[_QUOTED] = None
            index += length
            if not _is_quoted(_next_filled(lines, index)):
                break  # The old message follows without marks.
        else:
            if _is_quoted(line):
                left_out[_QUOTED] = None
            messages[-1].append("" if _is_quoted(line) or _RULE.fullmatch(line) else lines[index])
            index += 1
    return messages


def _is_quoted(line: str) -> bool:
    return line.startswith(">") and not re.match(r">=?\d", line)  # Not ">50% agreed".


def _next_filled(lines: list[str], index: int) -> str:
    return next((line.strip() for line in lines[index : index + 4] if line.strip()), "")


def _attribution(lines: list[str], index: int) -> int:
    """The number of lines of "On Monday, Ada wrote:", if that starts here."""
    first = lines[index].strip()[:300]
    if _is_quoted(first) or not first:
        return 0
    if _WROTE.search(first):
        is_by_program = _DATED.match(first) and re.search(r"@|\d:\d\d", first)
        return int(bool(is_by_program or _is_quoted(_next_filled(lines, index + 1))))
    if first.endswith(">:") and "@" in first and _is_quoted(_next_filled(lines, index + 1)):
        return 1  # In any language.
    second = "".join(lines[index + 1 : index + 2]).strip()[:300]
    is_wrapped = _DATED.match(first) and _WROTE.search(second) and not _DATED.match(second)
    return 2 if is_wrapped and "@" in first + second else 0


def _opens_headers(lines: list[str], index: int) -> bool:
    """Outlook puts the old message under "From:", "Sent:", "To:" and "Subject:", unmarked."""
    if not _FROM.match(lines[index].strip()):
        return False
    near = [line.strip() for line in lines[index : index + 7]]
    return any(map(_SUBJECT.match, near)) or (any(map(_DATE.match, near)) and "@" in near[0])


def _forwarded(lines: list[str]) -> list[str]:
    """A forwarded message without its headers, or the quotation marks that some programs add."""
    if _is_quoted(_next_filled(lines, 0)):
        lines = [re.sub(r"^> ?", "", line) for line in lines]
    start, in_headers = 0, False
    for start, line in enumerate(lines):  # noqa: B007
        is_header = bool(_HEADER.match(line.strip()))
        is_wrapped = in_headers and "@" in line
        if line and not is_header and not is_wrapped:
            break
        in_headers = bool(line)
    else:
        return []
    return lines[start:]


def _is_footer(paragraph: str) -> bool:
    paragraph = paragraph.strip()
    signs = sum(sign.search(paragraph) is not None for sign in _FOOTER_SIGNS)
    return signs > 1 or _PLAIN_FOOTER.match(paragraph) is not None


def _without_signature(lines: list[str], left_out: dict[str, None]) -> list[str]:
    """Cut at `--`, and at a sign-off that only a name and address follow. A postscript stays."""
    lines = [line for line in lines if not _DEVICE.fullmatch(line.strip())]
    end = next((i for i, line in enumerate(lines) if re.match(r"P\.?S\b", line)), len(lines))
    filled = [index for index in range(end) if lines[index]]
    cut, is_all_short = end, True
    for index in reversed(filled[1:][-2 * _SIGNATURE_LINES :]):
        line = lines[index].strip()
        if line == "--" and (is_all_short or len(filled) - filled.index(index) <= _SIGNATURE_LINES):
            cut, is_all_short = index, True
        elif is_all_short and _SIGN_OFF.fullmatch(line):
            cut = index
        else:
            is_all_short &= not _is_sentence(line)
    if cut < end:
        left_out[_SIGNATURE] = None
    return [*lines[:cut], "", *lines[end:], ""]


def _is_sentence(line: str) -> bool:
    """Whether a line says something, and is not a name, a post or an address."""
    words = [word.strip(".,!?") for word in line.split()]
    lower_case = sum(word.islower() and word.isalpha() and word not in _IN_A_NAME for word in words)
    if line.endswith((".", "!", "?")) or re.match(r"(?:[-*•]|\d+[.)]) ", line):
        return lower_case > 0 or line.endswith("?")
    return "。" in line or (lower_case > 1 and lower_case >= len(words) / 2)
