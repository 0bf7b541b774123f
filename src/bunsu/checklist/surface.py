"""The default rules that need no aligner."""

import re
from collections.abc import Iterator, Sequence

from bunsu.checklist.findings import Finding
from bunsu.checklist.keys import YEAR
from bunsu.checklist.repeats import Repeat, repeats
from bunsu.text.facts import Number, added_numbers, missing_numbers
from bunsu.text.words import JAPANESE, KANJI, Word

_SLACK = 10  # letters added to both lengths, because a greeting's translation may be any length
_CUT_SHORT = 0.75  # of the usual length, for a target that also lacks its final stop
_SMALL = 3
_CLOSERS = "\"'”’“»«」』）)] \u3000"
_STOPS = tuple(".!?。．｡！？…‥।؟")
_DANGLING = re.compile(r"(?:[,、]|\b(?:the|an?|of|and|or|but|to|with|by|from|its|their|which))$")
_LOWER_CASE_RUN = re.compile(r"\b[a-z]+(?:,? [a-z]+){4,}\b")
_JAPANESE_RUN = re.compile(f"{JAPANESE.pattern}(?:[、。・ ]?{JAPANESE.pattern})*")
_QUOTE = re.compile('[「」『』｢｣"＂“”„«»]')
_WEEKDAY = re.compile("(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day")
_DAY = re.compile("日(?!間)")
_RELATIVE_YEAR = re.compile("[今昨去来同翌前]年|ことし")
_DOLLARS = re.compile(r" (?:U\.?S\.? )?dollars")
_PARTNERS = {"」": "「", "』": "『", "｣": "｢"}


def length_ratio(source: str, target: str, usual: float) -> float:
    """The target's length as a share of what is usual for this source."""
    return (_length(target) + _SLACK) / (_length(source) * usual + _SLACK)


def _length(text: str) -> float:
    """In Latin letters' worth: a kanji says about as much as three, and a kana as one and a half."""
    length = len("".join(text.split()))
    if text.isascii():
        return length
    return length + 0.5 * len("".join(JAPANESE.findall(text))) + 1.5 * len("".join(KANJI.findall(text)))


def repetition(source: Sequence[Word], target: Sequence[Word], text: str) -> Iterator[Finding]:
    """Words that come again at once, unless the source repeats about as much. Case and punctuation are ignored."""
    target = [word for word in target if word.text[0].isalnum()]
    loops = [found for found in repeats([word.text.lower() for word in target], 1) if _is_loop(found, target, text)]
    if not loops:
        return
    in_source = list(repeats([word.text.lower() for word in source if word.text[0].isalnum()], 1))
    excused = max((found.end - found.second for found in in_source), default=0)
    for found in loops:
        extra = found.end - found.second
        # English may take a few words for one: はい、はい。 or ありがとう、ありがとう。
        if extra > 3 * excused or (excused and found.copies > 2 * max(other.copies for other in in_source)):
            message = f"the same words come {found.copies} times in a row"
            start, end = target[found.first].start, target[found.end - 1].end
            yield Finding("repetition", "target", start, end, round(1 - 0.5 / (extra + 1), 4), message)


def _is_loop(found: Repeat, words: Sequence[Word], text: str) -> bool:
    """Not "had had", "New York, New York", "6-4, 6-4", or "called the police. The police came"."""
    if found.length >= 5 or found.copies >= 5:
        return True
    if not any(word.text[0].isalpha() for word in words[found.first : found.second]):
        return False
    if found.copies >= 3:
        return True
    before, between, after = (_gap(words, index, text) for index in (found.first, found.second, found.end))
    if between.endswith(_STOPS):  # only a whole sentence, said twice
        is_sentence = (found.first == 0 or before.endswith(_STOPS)) and (found.end == len(words) or after in _STOPS)
        return is_sentence and len(words[found.second - 1].text) > 1
    return found.length >= (3 if between else 2)


def _gap(words: Sequence[Word], index: int, text: str) -> str:
    """The punctuation before a word."""
    start, end = words[index - 1].end if index else 0, words[index].start if index < len(words) else len(text)
    return text[start:end].strip(_CLOSERS)


def termination(source: str, target: str, ratio: float, limit: float) -> Iterator[Finding]:
    """A target that is far too short, or that stops in the middle of a sentence which the source finishes."""
    if not target.strip():
        if source.strip():
            yield Finding("termination", "source", *stripped(source), 1.0, "the translation is empty")
    elif ratio <= limit:
        message = f"the translation has {ratio:.0%} of the usual length"
        yield Finding("termination", "target", *stripped(target), round(1 - 0.5 * ratio / limit, 4), message)
    elif source.rstrip(_CLOSERS).endswith(_STOPS[:-4]) and not target.rstrip(_CLOSERS).endswith((*_STOPS, ":", ";")):
        start, end = stripped(target)
        if ratio <= _CUT_SHORT or _DANGLING.search(target, max(end - 8, 0), end):
            start = max(start, target.rfind(" ", 0, end) + 1, end - 20)
            yield Finding("termination", "target", start, end, 0.75, "the translation stops in mid-sentence")


def numbers(source: str, target: str, is_japanese_source: bool) -> Iterator[Finding]:
    """Numbers whose value is on one side only."""
    if is_japanese_source:
        lost, invented = missing_numbers(source, target), added_numbers(source, target)
    else:
        lost, invented = added_numbers(target, source), missing_numbers(target, source)
    if is_japanese_source and (lost or invented):
        lost, invented = _without_news_habits(source, target, lost, invented)
    score = 0.9  # one of each is most likely a wrong value
    if not (lost and invented):  # translators drop and add small numbers freely: 2人 is "they", 2、3分 "a few minutes"
        score = 0.7
        lost, invented = ([number for number in side if max(number.values) > _SMALL] for side in (lost, invented))
    for start, end, _ in lost:
        yield Finding("number", "source", start, end, score, f"{source[start:end]} is not in the translation")
    for start, end, _ in invented:
        yield Finding("number", "target", start, end, score, f"{target[start:end]} is not in the source")


def _without_news_habits(
    japanese: str, english: str, lost: list[Number], invented: list[Number]
) -> tuple[list[Number], list[Number]]:
    """English news says "Tuesday" for 14日, names the year for 今年, and gives yen in dollars as well."""
    if _WEEKDAY.search(english):
        lost = [number for number in lost if not _DAY.match(japanese, number.end)]
    if _RELATIVE_YEAR.search(japanese):
        invented = [number for number in invented if not YEAR.fullmatch(english, number.start, number.end)]
    if not lost and "円" in japanese and "yen" in english:
        invented = [
            n for n in invented if "$" not in english[n.start - 1 : n.start] and not _DOLLARS.match(english, n.end)
        ]
    return lost, invented


def untranslated(source: str, target: str, is_japanese_source: bool) -> Iterator[Finding]:
    """Japanese left in a translation from Japanese; otherwise a run of ordinary words copied from the source."""
    if is_japanese_source:
        found = [] if target.isascii() else list(_JAPANESE_RUN.finditer(target))
    else:
        copied = {match[0] for match in _LOWER_CASE_RUN.finditer(source)}
        found = [match for match in _LOWER_CASE_RUN.finditer(target) if match[0] in copied]
    for match in found:
        yield Finding("untranslated", "target", *match.span(), 1.0, "this is still in the source's language")


def unbalanced_quote(source: str, target: str) -> Iterator[Finding]:
    """A quotation may run on from line to line, but then the source's is open too."""
    if (at := _lone_quote(target)) is not None and _lone_quote(source) is None:
        yield Finding("unbalanced-quote", "target", at, at + 1, 0.8, "this quotation mark has no partner")


def _lone_quote(text: str) -> int | None:
    """Languages disagree on which double mark opens, so those only have to come in twos."""
    corners: list[int] = []
    doubles: list[int] = []
    for match in _QUOTE.finditer(text):
        mark, at = match[0], match.start()
        if mark in _PARTNERS:
            if not corners or text[corners.pop()] != _PARTNERS[mark]:
                return at
        elif mark in _PARTNERS.values():
            corners.append(at)
        elif doubles:
            doubles.pop()
        elif not text[at - 1 : at].isdigit():  # inches
            doubles.append(at)
    return next(iter(corners + doubles), None)


def stripped(text: str) -> tuple[int, int]:
    """The span of the text without its outer white space."""
    return len(text) - len(text.lstrip()), len(text.rstrip())
