"""Finds every date, time and amount in a sentence, and leaves numerals inside words and names alone."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator

from bunsu.text.facts.amounts import read_amount
from bunsu.text.facts.dates import ERA, OLD_ERA, read_date, read_time
from bunsu.text.facts.numerals import KANJI_DIGITS
from bunsu.text.facts.span import Span
from bunsu.text.facts.units import UNIT
from bunsu.text.morphemes import morphemes

_KANJI = KANJI_DIGITS + "十百千"
_START = re.compile(
    rf"[0-9{_KANJI}]|(?:{ERA}|西暦|午前|午後|第|(?:[時分秒]速|毎[時秒])(?:約|およそ)?|マイナス|氷点下|零下)"
    rf"(?= ?[0-9{_KANJI}元零])"
    r"|[$¥€£▲-](?=[0-9])|[数何](?=[十百千万億兆])|(?<![一-鿿])[数何](?=10+(?![0-9]))|正午|(?<=率)\."
)
_START_WITH_OLD_ERAS = re.compile(f"{OLD_ERA}|{_START.pattern}")
_NUMERAL = re.compile(f"[0-9{_KANJI}万億兆]+")
_COUNTER = re.compile(
    f"{UNIT}|[人名件個本台頭匹隻機棟戸軒冊枚回歳才つ社校票点勝敗倍割位月時度通発基羽階席株]|世[紀帯]|種類|[かカヵヶ箇][国所]|周年"
)
# English has no number in "per share", "one by one" or "twice a day".
_NO_NUMBER = re.compile(
    "[1一][^0-9]{1,4}?[あ当]たり|1[人つ][1一ひ]|(?<=1[人つ])1[人つ]|1(?:日|年|週間|[かカヵヶ]月)に?[0-9]+[回度食]|(?<=[従正]).位"
)
_IDIOM = re.compile(
    "十分(?![間後前の])|一[時分度日]|[一二三]人称|十二分|千秋|三日月|四六時|五月[雨晴]|八百[万長屋]|九十九[里折]|二度と|二分(?![間の後前])|"
    "(?<=第)(?:一(?![0-9回次弾章部話期号位四])|三[者国])|二人三脚|百人一首|十人十色|三日坊主|一人[前娘息暮]"
)


def find_quantities(original: str, text: str) -> Iterator[Span]:
    """`text` is `original` with widths folded and with whatever is already protected blanked out."""
    starts = _START_WITH_OLD_ERAS if "年(" in text else _START
    position = 0
    while match := starts.search(text, position):
        start = match.start()
        span = read_date(text, start) or read_time(text, start) or read_amount(text, start)
        if span and not _NO_NUMBER.match(text, start) and _is_quantity(original, text, span):
            yield span
            position = span.end
        else:
            numeral = _NUMERAL.match(text, start)
            is_mixed = numeral and not span and re.search("[0-9]", numeral[0])
            position = numeral.end() if numeral and not is_mixed else start + 1


def _is_quantity(original: str, text: str, span: Span) -> bool:
    """Figures always are. Kanji numerals also spell words and names: 一般, 九州, 五十嵐."""
    numeral = _NUMERAL.search(text, span.start, span.end)
    if not numeral or re.search("[0-9]", text[span.start : span.end]):
        return True
    start, end = numeral.span()
    if _IDIOM.match(text, start) or span.english in ("one", "1") or not numeral[0].strip("〇"):
        return False
    words = morphemes(original)
    first = bisect_right(words, start, key=lambda word: word.end)
    covering = words[first : bisect_left(words, end, key=lambda word: word.start)]
    if covering[0].start < span.start and text[span.start] not in "数何":
        return False
    counter = _COUNTER.match(text, end)
    is_counted = span.end > end or counter is not None
    if text[span.start] in "数何" or all(word.pos[1] == "数詞" for word in covering):
        has_scale = end - start > 1 and not set(numeral[0]) <= set(KANJI_DIGITS[1:])
        return is_counted or has_scale or span.start < start
    # The analyser takes some counts for words: 二人, 十人, 四月.
    limit = max(span.end, counter.end() if counter else end)
    is_name = covering[-1].pos[1] == "固有名詞" and not covering[-1].text.endswith(("人", "月", "日", "円"))
    return is_counted and covering[-1].end <= limit and not is_name
