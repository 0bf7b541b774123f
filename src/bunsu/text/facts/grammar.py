"""Puts spans' English into a translation and mends the words around them."""

import re
from collections.abc import Mapping

from bunsu.text.facts.span import Span
from bunsu.text.facts.units import DURATION, MEASURE, MONEY
from bunsu.text.placeholders import PLACEHOLDER

_SLOT = re.compile(rf"({PLACEHOLDER.pattern})(s\b)?")
_ARTICLE = re.compile(r"\b(an?|the) $", re.IGNORECASE)
_DETERMINER = re.compile(r"(?:['’]s|\b(?:[Ii]ts|[Tt]heir|[Hh]is|[Oo]ur|[Tt]his)) $")
_SENTENCE_START = re.compile(r"""(?:^|(?<!\b[A-Z])(?<!\b[ap]\.m)(?<!\bMr)(?<!\bMs)(?<!\bNo)[.!?]["”']? )["“'(]?$""")
_STRAY_UNIT = re.compile(
    r" ?%|[ -](?:yen|dollars?|percent|per cent|(?:kilo)?meters?|k?m|years?|days?|hours?|months?)\b"
)
_WORD_EDGE = re.compile(r"\b")
_NOUN_FOLLOWS = re.compile(r" (?!(?:of|in|on|at|to|for|from|and|or|ago|after|before|later|earlier|is|was)\b)[a-z]")
_VOWEL_SOUND = re.compile(
    r"(?i:(?!uni[^nm]|u[bkrst][aeiour]|eu|one\b|once)[aeiou]|hour|hono|hones|heir)|8|1[18](?![0-9])|1[18][0-9]{2}\b"
)
_SINGLE_QUOTE = re.compile(r"""(?P<opens>(?<![^ ("“])['‘](?![0-9]{2}|(?:em|n|til|tis)\b)(?=\w))|(?<=\S)['’](?!\w)""")
_IRREGULAR = {"person": "people", "child": "children", "man": "men", "woman": "women", "foot": "feet", "tooth": "teeth"}
_UNCOUNTED = re.compile(
    r"(?:[^su]s|ese|craft|ware|ment of|information|equipment|evidence|research|staff|personnel|police|people|"
    r"children|men|data|media|damage|fish|sheep|furniture|luggage|baggage|advice|money|ing)$"
)


def plural(noun: str) -> str:
    head, of, rest = noun.partition(" of ")
    front, space, last = head.rpartition(" ")
    if last in _IRREGULAR:
        last = _IRREGULAR[last]
    elif _UNCOUNTED.search(last) and not last.endswith(("building", "meeting", "warning", "ling", "hearing")):
        return noun
    elif re.search("[^aeiou]y$", last):
        last = last[:-1] + "ies"
    else:
        last += "es" if last.endswith(("s", "x", "z", "ch", "sh")) else "s"
    return front + space + last + of + rest


def _indefinite(english: str) -> str:
    if re.match(r"[A-Z](?:[A-Z]{1,2})?(?![A-Za-z])", english):  # spelled out letter by letter
        return "an" if english[0] in "AEFHILMNORSX" else "a"
    return "an" if _VOWEL_SOUND.match(english) else "a"


def restore(masked: str, spans: Mapping[str, Span]) -> str:
    first, *rest = _SLOT.split(masked)
    done = first
    for character, ending, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        span = spans.get(character)
        if span is None:
            done = done + after.lstrip(" ,") if not done.strip() else done.removesuffix(" ") + after
        else:
            done = _place(done, span, bool(ending), after)
    return done


def _place(before: str, span: Span, is_plural: bool, after: str) -> str:
    english = plural(span.english) if is_plural and span.kind == "term" and not span.exact else span.english
    if span.cue and (unit := _STRAY_UNIT.match(after)):
        after = after[unit.end() :]
    last = english.rsplit(" ")[-1].lower()
    if after.lower().startswith((f" {last}", f"-{last}")) and _WORD_EDGE.match(after, len(last) + 1):
        after = after[len(last) + 1 :]  # Kumamoto Prefecture Prefecture
    if english.endswith(" of") and not re.match(" [A-Za-z\ue000-\uf8ff]", after):
        english = english.removesuffix(" of")  # thousands of, with nothing to count
    if span.cue == MONEY:
        before = before.removesuffix("$")
    if article := _ARTICLE.search(before, max(0, len(before) - 4)):
        if span.cue in (DURATION, MEASURE) and article[1].lower() != "the" and _NOUN_FOLLOWS.match(after):
            english = english.removesuffix("s").replace(" ", "-")  # a three-day visit
        if english.lower().startswith("the "):
            before = before[: article.start()]
        elif article[1].lower() != "the":
            word = _indefinite(english)
            before = f"{before[: article.start()]}{word.capitalize() if article[1][0] == 'A' else word} "
    if not span.exact and _DETERMINER.search(before, max(0, len(before) - 7)):
        english = english.removeprefix("the ")
    is_fixed = span.exact or span.kind == "literal" or not english.split(" ")[0].islower()
    if not is_fixed and _SENTENCE_START.search(before, max(0, len(before) - 5)):
        english = english[0].upper() + english[1:]
    if english.endswith(".") and after.startswith(".") and not after.startswith(".."):
        after = after[1:]
    left = " " * (before[-1:].isalnum() or before.endswith("%"))
    return f"{before}{left}{english}{' ' * after[:1].isalnum()}{after}"


def _drop_lone_single_quotes(english: str) -> str:
    """Apostrophes look the same, so only a mark that clearly opens or clearly closes is judged."""
    opened: list[int] = []
    lone = []
    for mark in _SINGLE_QUOTE.finditer(english):
        if mark["opens"]:
            opened.append(mark.start())
        elif opened:
            opened.pop()
        elif english[mark.start() - 1] in ".,!?":
            lone.append(mark.start())
    dropped = {*opened, *lone}
    return "".join(character for index, character in enumerate(english) if index not in dropped) if dropped else english


def balance_quotes(english: str) -> str:
    """Close a double quotation that was left open, and drop a closing mark that nothing opened."""
    pieces = re.split('(["“”])', _drop_lone_single_quotes(english))
    opened: list[int] = []
    for index in range(1, len(pieces), 2):
        mark, before, after = pieces[index], pieces[index - 1][-1:], pieces[index + 1][:1]
        opens = mark == "“" or (
            mark == '"' and before in " ([:—" and after.strip() != "" and (before != "" or not opened)
        )
        if opens or (mark == '"' and not opened and after.isalnum()):
            opened.append(index)
        elif opened:
            opened.pop()
        else:
            pieces[index] = ""
    for index in opened[1:]:
        pieces[index] = ""
    text = "".join(pieces)
    return text.rstrip() + {'"': '"', "“": "”"}[pieces[opened[0]]] if opened else text
