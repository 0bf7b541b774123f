"""Finds every date, time and amount in a sentence, and leaves numerals inside words and names alone."""

import re
from collections.abc import Iterator

from bunsu.text.facts.amounts import UNIT, read_amount
from bunsu.text.facts.dates import ERA, OLD_ERA, read_date, read_time
from bunsu.text.facts.numerals import KANJI_DIGITS
from bunsu.text.facts.span import Span
from bunsu.text.morphemes import morphemes

_KANJI = KANJI_DIGITS + "十百千"
_START = re.compile(
    rf"[0-9{_KANJI}]|(?:{ERA}|西暦|午前|午後|第|時速|秒速|風速|マイナス|氷点下)(?= ?[0-9{_KANJI}元零])|[$¥€£-](?=[0-9])"
)
_START_WITH_OLD_ERAS = re.compile(f"{OLD_ERA}|{_START.pattern}")
_NUMERAL = re.compile(f"[0-9{_KANJI}万億兆]+")
_COUNTER = re.compile(
    f"{UNIT}|[人名件個本台頭匹隻機棟軒冊枚回歳才つ社校票点勝敗倍割位月時度]|世[紀帯]|種類|[かカヵヶ箇][国所]|周年"
)
_PER_ONE = re.compile("[1一][^0-9]{1,4}?[あ当]たり|1[人つ][1一ひ]")
_IDIOM = re.compile(
    "十分(?![間後前の])|一[時分度日]|[一二]人称|十二分|百年の|千秋|三日月|四六時|五月[雨晴]|八百[万長屋]|九十九[里折]"
)


def find_quantities(original: str, text: str) -> Iterator[Span]:
    """`text` is `original` with widths folded and with whatever is already protected blanked out."""
    starts = _START_WITH_OLD_ERAS if "年(" in text else _START
    position = 0
    while match := starts.search(text, position):
        start = match.start()
        span = read_date(text, start) or read_time(text, start) or read_amount(text, start)
        if span and _is_quantity(original, text, span):
            yield span
            position = span.end
        else:
            numeral = _NUMERAL.match(text, start)
            position = numeral.end() if numeral else start + 1


def _is_quantity(original: str, text: str, span: Span) -> bool:
    if _PER_ONE.match(text, span.start):  # "per share" has no number
        return False
    if text[span.start - 1 : span.start] in ("従", "正") and text.startswith("位", span.end):  # a court rank
        return False
    numeral = _NUMERAL.search(text, span.start, span.end)
    if not numeral or re.search("[0-9]", text[span.start : span.end]):
        return True
    start, end = numeral.span()
    if (
        text[start - 1 : start] in ("数", "何", "幾")
        or text[end : end + 1] in ("数", "何")
        or _IDIOM.match(text, start)
    ):
        return False
    if span.english == "one" or numeral[0].strip("〇") == "":
        return False
    covering = [m for m in morphemes(original) if m.start < end and m.end > start]
    is_counted = span.end > end or _COUNTER.match(text, end) is not None
    if covering[0].start < span.start:
        return False
    if all(m.pos[1] == "数詞" for m in covering):
        return is_counted or span.kind == "ordinal" or end - start > 1
    # The analyser takes some counts for words: 二人, 十人, 四月.
    counter = _COUNTER.match(text, end)
    limit = max(span.end, counter.end() if counter else end)
    return is_counted and covering[-1].end <= limit and covering[-1].pos[2] != "人名"
