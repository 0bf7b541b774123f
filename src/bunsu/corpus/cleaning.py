"""Which pairs cannot be learned from, whatever else the corpus holds."""

import re

from bunsu.text.placeholders import PLACEHOLDER

MAX_CHARACTERS = 5000

_INVISIBLE = re.compile("\x1b\\[[\\d;]*m|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u2060\ufeff]")
_BREAK_IN_JAPANESE = re.compile(r"(?<=[^\x00-\x7f])[\r\n]+ *|[\r\n]+(?=[^\x00-\x7f])")
_JAPANESE = re.compile("[ぁ-ゖァ-ヺ㐀-鿿豈-﫿ｦ-ﾝ]")
_LATIN = re.compile("[A-Za-z0-9]")


def tidy(text: str) -> str:
    return " ".join(_INVISIBLE.sub("", text).split())


def tidy_japanese(text: str) -> str:
    """A line break inside a cell stands for no space in Japanese."""
    return tidy(_BREAK_IN_JAPANESE.sub("", text) if "\n" in text or "\r" in text else text)


def fault(source: str, target: str) -> str | None:
    if not source or not target:
        return "empty target" if source else "empty source"
    if max(len(source), len(target)) > MAX_CHARACTERS:
        return "too long"
    both = source + target
    if "\ufffd" in both or PLACEHOLDER.search(both):
        return "damaged or private-use character"
    if not _JAPANESE.search(source):
        return "no Japanese in the source"
    if _JAPANESE.search(target):
        return "Japanese in the target"
    if not _LATIN.search(target):
        return "no English in the target"
    # English runs to two or three times the characters. Far outside that, the lines are misaligned.
    if len(target) > 8 * len(source) + 40 or len(source) > 2 * len(target) + 20:
        return "lengths do not match"
    return None
