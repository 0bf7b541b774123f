"""English sentences: the one counter that training, search and evaluation share.

One regular expression finds each run of stops, and a few rules read the words beside it. No rule looks further than
`_REACH` characters, so time is linear. A placeholder is read as a word that may or may not be capitalised.
"""

import re
from collections.abc import Callable

from bunsu.errors import InputError
from bunsu.text import abbreviations
from bunsu.text.placeholders import PLACEHOLDER

_REACH = 240
_MASK = PLACEHOLDER.pattern[1:-1]
_MARKS = ".!?…"
_QUOTES = "\"'”’»"
_CLOSERS = _QUOTES + ")]*"

_STOP = re.compile(
    rf"""
    (?P<stop> [.!?…] (?: \[\d{{1,3}}\] | [^\w\s{_MASK}] | [ ][.!?…](?!\d) )*+ )  # with its closers and footnotes
    (?P<gap> [^\w{_MASK}]*+ )
    (?= (?P<next> [\w{_MASK}]{{1,40}} ) )?
    """,
    re.VERBOSE,
)
_WORD = re.compile(rf"[\w{_MASK}]")
_FOOTNOTE = re.compile(r"\[\d+\]")
_LIST_NUMBER = re.compile(
    rf"(?:^\W*(?:(?:Step )?\d{{1,2}}(?:\.\d{{1,2}})*"
    rf"|[A-Za-z]|[IVX]{{2,4}}|[ivx]{{2,4}}|{abbreviations.NUMBER_MASK})|: \d|; \d{{1,2}})$"
)
# A smiley, or a credit such as (Kyodo), belongs to the sentence before it.
_TAIL = re.compile(r"(?:[:;]|(?<=[:;])-)\w\b|\([\w-]+(?: [\w-]+){0,2}\)(?![.!?]| *\w)")
_INTRODUCED_QUOTE = re.compile(r"\w[,:]? ?[\"“][^\"“”]*$")
_SPEECH_VERB = (
    "(?:said|says|asked|asks|told|tells|added|adds|replied|replies|wrote|writes|shouted|shouts|cried|cries|yelled"
    "|exclaimed|exclaims|screamed|tweeted|posted|wondered|wonders|recalled|recalls|demanded|joked|laughed|answered"
    "|whispered|muttered|called|declared|insisted|continued|responded|commented|remarked|explained|quipped|thought"
    "|snapped|chanted|urged|warned|inquired|enquired|questioned|retorted|roared|pleaded|protested|complained|noted"
    "|cheered|sighed|repeated|gasped|begged|announced|countered|interjected|mused|fumed|barked|beamed|smiled|grinned|roars|jokes|laughs)"
)
_SPEECH = re.compile(rf"(?:s?he |they )?{_SPEECH_VERB}\b")
_REPORTING_CLAUSE = re.compile(
    rf"(?:(?:[\w{_MASK},'’-]++|(?:[A-Z][a-z]{{0,3}}\.)++) ){{1,7}}?"  # the speaker, with titles and initials
    rf"(?:(?<=, )[^,.!?]{{1,90}}, )?{_SPEECH_VERB}\b"
    # With a statement of its own, the verb does not report the quotation.
    r"(?!(?: \w+)? (?:that|whether|if|nothing)\b|(?<=said|says) (?:the|it|he|she|they|there|no)\b)(?P<last>\.)?"
)
_PERIOD = re.compile(r"\.(?<!\.\.)(?=[\"'”’)\]]*+(?:\s|$))")


def count_sentences(text: str, counter: str = "default") -> int:
    if counter not in COUNTERS:
        raise InputError(f"unknown counter {counter!r}: choose from {', '.join(COUNTERS)}")
    return COUNTERS[counter](text)


def split_english(text: str) -> list[str]:
    return [text[start:end] for start, end in sentence_spans(text)]


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """Half-open offsets of each sentence. Only white space lies outside them."""
    text = text.replace("\xa0", " ")  # text copied from a web page
    start, end = len(text) - len(text.lstrip()), len(text.rstrip())
    first_word = _WORD.search(text)
    spans = []
    for stop in _STOP.finditer(text, first_word.start() if first_word else end):
        if stop["next"] and _ends_sentence(stop, text[max(start, stop.start() - _REACH) : stop.start()]):
            spans.append((start, stop.end("stop")))
            start = stop.end() - len(stop["gap"].lstrip())
    if start < end:
        spans.append((start, end))
    return spans


def _ends_sentence(stop: re.Match[str], before: str) -> bool:
    """`before` is the sentence so far."""
    written, gap = stop["stop"], stop["gap"]
    after = stop.string[stop.end() : stop.end() + _REACH]
    if not gap:
        # A decimal, an address or a dotted name, unless a space was plainly left out.
        return (
            written in ".!?" and before[-3:].isalpha() and before[-3:].islower() and abbreviations.opens_sentence(after)
        )
    if gap != " " and _TAIL.match(stop.string, stop.end() - 1, stop.end() + _REACH):
        return False
    if "[" in written:
        written = _FOOTNOTE.sub("", written)
    marks = written.rstrip(_CLOSERS)
    closers = written[len(marks) :]
    if marks[-1] not in _MARKS or gap.lstrip().startswith((",", ";", "&")):
        return False
    if marks.endswith(("...", "…", ". . .")) and not marks.endswith(("....", ". . . .")):
        return "]" not in closers and ")" not in closers and stop["next"] != "I" and abbreviations.opens_sentence(after)
    if closers and not _ends_after_closers(marks[-1], closers, before, after):
        return False
    if marks == ".":
        return not _LIST_NUMBER.search(before[-12:]) and abbreviations.period_ends_sentence(
            before, closers + gap, after
        )
    if marks in ("!", "?") and not closers:
        is_unsure_date = marks == "?" and before.rfind("(") > before.rfind(")") and not before[-1].isalpha()
        return (
            not is_unsure_date and not _SPEECH.match(after) and abbreviations.mark_ends_sentence(before, marks, after)
        )
    return True


def _ends_after_closers(mark: str, closers: str, before: str, after: str) -> bool:
    """A stop inside a quotation or brackets may belong to them alone."""
    if abbreviations.is_lower_case(after):
        return False
    if closers[0] in ")]":
        is_aside = before.rfind("(") > 0 or before.rfind("[") > 0
        return mark == "." or not is_aside or abbreviations.opens_sentence(after)
    if _INTRODUCED_QUOTE.search(before) or (abbreviations.opens_sentence(after, nouns=False) and after[:2] != "I "):
        return True
    clause = _REPORTING_CLAUSE.match(after)
    return clause is None or (mark == "." and not clause["last"])


def _count_periods(text: str) -> int:
    """The paper's rule: the number of "." tokens. As in Moses, an abbreviation inside a line keeps its stop."""
    end = len(text.rstrip())
    return sum(
        stop.end() == end or not abbreviations.keeps_period(text[max(0, stop.start() - 20) : stop.start()])
        for stop in _PERIOD.finditer(text)
    )


COUNTERS: dict[str, Callable[[str], int]] = {
    "default": lambda text: len(sentence_spans(text)),
    "period": _count_periods,
}
