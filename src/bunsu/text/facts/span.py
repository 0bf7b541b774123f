"""A stretch of Japanese whose English is settled by rule."""

import re
from typing import NamedTuple

KANJI = "々〆〇㐀-䶿一-鿿豈-\ufaff\U00020000-\U000323af"
_JAPANESE = re.compile(f"[ぁ-ゖァ-ヺｦ-ｯｱ-ﾝ{KANJI}]")
# One character for one, so offsets hold.
_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans("　−‐‑〜￥", " ---~¥")
_DASH = re.compile("(?<=[0-9日])[―–—─ー](?=[0-9])")
# Newspapers write 5・8%. The same dot also makes lists (20・21日, 1・2・3) and phone numbers.
_RAISED_POINT = re.compile(
    "(?<![0-9])(?<![0-9][・･])([0-9]+)[・･](?=[0-9]++(?![・･][0-9]|[日月年両号位代階期回章条区番面]))"
)


class Span(NamedTuple):
    start: int
    end: int
    kind: str  # one of placeholders.KINDS
    english: str
    spellings: tuple[str, ...] = ()  # other ways a translator may have written it
    cue: str = ""  # follows the placeholder in the source, to tell the model what sort of amount this is
    exact: bool = False  # from a glossary: never inflected or capitalised


def has_japanese(text: str) -> bool:
    return _JAPANESE.search(text) is not None


def narrow(text: str) -> str:
    """Full-width ASCII as ASCII and decimal points as full stops, at the same offsets."""
    text = _DASH.sub("-", text.translate(_NARROW))
    return _RAISED_POINT.sub(r"\1.", text) if "・" in text or "･" in text else text
