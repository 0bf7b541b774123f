"""Finds a span in a human translation, however the translator spelled it.

Both are reduced to keys that ignore case, punctuation, long vowels and the way a number is written.
"""

import re
import unicodedata
from functools import lru_cache

from bunsu.text.facts.dates import MONTHS
from bunsu.text.facts.grammar import plural
from bunsu.text.facts.numerals import ENGLISH_NUMERAL, english_value
from bunsu.text.facts.span import Span

_TOKEN = re.compile(rf"({ENGLISH_NUMERAL})|[^\W\d_]+|[^\s,.-]")
_NUMBER_WORD = re.compile(ENGLISH_NUMERAL)
_LONG_VOWEL = re.compile(r"(?<=o)(?:[ou]|h(?![aiueoy]))|(?<=u)u|(?<=i)i|[\u0300-\u036f]")
_UNIT_WORD = re.compile(
    r"(.*(?:meter|liter|gram)|ton|year|month|week|day|hour|minute|second|mile|dollar|point|degree)s"
)
_SAME = {month[:3].lower(): month.lower() for month in MONTHS} | {
    "sept": "september",
    "tonnes": "ton",
    "seconds": "2.0th",
}
_HISSED = re.compile("t?ch|ts|th|c(?=[eiy])|[zj]|d?g(?=[ei])")
_UNHEARD = re.compile("[^a-z]|[aiueohwy]|(?<=[aiueo])r(?![aiueoy])")
_ALIKE = str.maketrans("cqvlm", "kkbrn")
_DOUBLED = re.compile(r"(.)(?=\1)")


@lru_cache(maxsize=1 << 17)
def _key(token: str) -> str:
    if _NUMBER_WORD.fullmatch(token):
        value, is_ordinal = english_value(token)
        return f"{float(value)}{'th' * is_ordinal}"
    token = _SAME.get(token, token).replace("metre", "meter").replace("litre", "liter")
    if unit := _UNIT_WORD.fullmatch(token):
        return _key(unit[1])
    return _LONG_VOWEL.sub("", unicodedata.normalize("NFKD", token)).replace("mb", "nb").replace("mp", "np")


@lru_cache(maxsize=1 << 16)
def _keys(text: str) -> list[str]:
    return [_key(token[0]) for token in _TOKEN.finditer(text.lower())]


@lru_cache(maxsize=1 << 16)
def consonants(word: str) -> str:
    """What survives a foreign name's trip through katakana."""
    word = unicodedata.normalize("NFKD", word.lower()).replace("ph", "f").replace("x", "ks")
    return _DOUBLED.sub("", _UNHEARD.sub("", _HISSED.sub("s", word)).translate(_ALIKE))


class Translation:
    """An English sentence from which spans are claimed, each stretch once."""

    def __init__(self, english: str) -> None:
        self._english = english
        self._tokens = list(_TOKEN.finditer(english.replace("İ", "I").lower()))
        self._keys = [_key(token[0]) for token in self._tokens]

    def claim(self, span: Span, *, by_sound: bool = False) -> tuple[int, int, str] | None:
        """Where the span's English stands, and the ending to keep after its placeholder."""
        for spelling in sorted((span.english, *span.spellings), key=len, reverse=True):
            if found := self._claim(_keys(spelling), span):
                return *found, ""
        if (
            span.kind == "term"
            and plural(span.english) != span.english
            and (found := self._claim(_keys(plural(span.english)), span))
        ):
            return *found, "s"
        if by_sound and (found := self._claim_by_sound(span.english)):
            return *found, ""
        return None

    def _claim(self, keys: list[str], span: Span) -> tuple[int, int] | None:
        if not keys or keys[0] not in self._keys:
            return None
        for first, key in enumerate(self._keys):
            if key == keys[0] and self._keys[first : first + len(keys)] == keys:
                start, end = self._tokens[first].start(), self._tokens[first + len(keys) - 1].end()
                if self._stands_alone(start, end, span):
                    self._keys[first : first + len(keys)] = [""] * len(keys)
                    is_abbreviated = self._english[end - 2 : end + 1 : 2] == ".." and end + 1 < len(self._english)
                    return start, end + is_abbreviated
        return None

    def _stands_alone(self, start: int, end: int, span: Span) -> bool:
        english = self._english
        if english[start - 1 : start].isalnum() or english[end : end + 1].isalnum():
            return False
        if span.kind == "term" and english[start].isupper() and span.english[0].islower() and start > 1:
            return False  # part of a name or a title
        if span.kind in ("person", "name", "period") and span.english[0].isupper() and english[start:end].islower():
            return False
        # Kiyomizu in Kiyomizu-dera, or 5 in 5:30, is part of something else.
        return not re.match(r":[0-9]" if span.kind not in ("person", "name") else "-[a-z]", english[end : end + 2])

    def _claim_by_sound(self, name: str) -> tuple[int, int] | None:
        sounds = [consonants(part) for part in name.split()]
        if len("".join(sounds)) < 3:
            return None
        for first in range(len(self._tokens) - len(sounds) + 1):
            tokens = self._tokens[first : first + len(sounds)]
            if not all(self._english[token.start()].isupper() for token in tokens):
                continue
            agreeing = sum(consonants(token[0]) == sound for token, sound in zip(tokens, sounds, strict=True))
            start, end = tokens[0].start(), tokens[-1].end()
            is_free = all(self._keys[first : first + len(sounds)]) and "," not in self._english[start:end]
            if is_free and agreeing == len(sounds):
                self._keys[first : first + len(sounds)] = [""] * len(sounds)
                return start, end
        return None
