"""Compares the numbers of a source and of any translation by value: 3200億 is 320 billion, 令和6年 is 2024."""

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from bunsu.text.facts.dates import ERA, ERAS, MONTHS
from bunsu.text.facts.numerals import ENGLISH_NUMERAL, KANJI_DIGITS, NUMERAL, english_value, japanese_value
from bunsu.text.facts.quantities import find_quantities
from bunsu.text.facts.span import narrow


class Number(NamedTuple):
    start: int
    end: int
    values: frozenset[Decimal]  # any of these is a right rendering


_JAPANESE = re.compile(f"(?P<era>{ERA})? ?(?P<numeral>{NUMERAL}|(?<=[治正和成])元(?=年))")
_RANGE_SCALE = re.compile("[~、-][0-9.,]{1,12}([千百]?[万億兆]|[千百割])|、[1-9](0+)")
# 数100万, km2, and the tail of 3割2分5厘.
_NOT_A_NUMBER = re.compile(
    "(?<=[数何])(?:(?<![一-鿿].)10+(?![0-9])|[十百千])|(?<=m)[23](?![0-9])|(?<=割).分|(?<=割.分).厘"
)
_TENTHS = re.compile(f" ?割(?:([0-9{KANJI_DIGITS}])分(?:([0-9{KANJI_DIGITS}])厘)?)?")
_CENTS = re.compile(
    "([0-9][0-9,万]{0,12})(?:ドル|円|ユーロ)([0-9]{1,2})(?:セント|銭)|([0-9]{1,2})(?:メートル|秒)([0-9]{2})(?![0-9])"
)
_AND_A_HALF = re.compile("(?:年|時間|[かカヵヶ]月|日|週間)半")
_HOUR_AFTER = re.compile("(?:[~-][0-9]{1,2})? ?時(?!間)|:")
_ENGLISH = re.compile(ENGLISH_NUMERAL)
_ENGLISH_SCALE = re.compile(r"(?: to |[-–~]| or | and )\$?[0-9.,]{1,12}( ?[a-z]+illion)")
_LETTER_SCALES = {"k": 10**3, "m": 10**6, "b": 10**9, "tn": 10**12}
_LETTER_SCALE = re.compile(r"(?:k|m|b|tn)\b")
_GROUP_SIZES = {"dozen": 12, "decade": 10, "centur": 100}
_GROUPS = re.compile(f"[- ]({'|'.join(_GROUP_SIZES)})")
_CLOCK = re.compile(r"([0-9]{1,2})\.([0-9]{2}) ?[ap]\.?m\b")
_MONTH = re.compile(rf"\b(?:{'|'.join(f'{month}|{month[:3]}' for month in MONTHS)}|Sept)\b")
_MONTH_NUMBERS = {month[:3]: number for number, month in enumerate(MONTHS, 1)}

# Words that can render a number without being one. They excuse a number, and are never reported themselves.
_ENGLISH_HINTS = {
    "a an per each every single once alone only top last next another daily annual yearly solo": (1,),
    "both twice double doubled doubles pair couple twin twins dual runner consecutive bilateral": (2,),
    "triple tripled thrice trio trilateral": (3,),
    "half": (2, 1, 50, 30, 6),
    "quarter quarters quarterfinal quarterfinals": (4, 1, 25, 15, 3, 8),
    "dozen": (12,),
    "noon midnight": (12, 0, 24),
    "decade": (10,),
    "century hundred hundreds": (100,),
    "thousands": (1000,),
    "millions": (10**6,),
    "teens teenage teenager teenagers": (10,),
    "twenties": (20,), "thirties": (30,), "forties": (40,), "fifties": (50,),
    "sixties": (60,), "seventies": (70,), "eighties": (80,), "nineties": (90,),
    "no nil scoreless": (0,),
    "fortnight": (2, 14),
    "i": (1,), "ii": (2,), "iii": (3,), "iv": (4,), "v": (5,), "vi": (6,), "vii": (7,), "viii": (8,),
    "ix": (9,), "x": (10,), "xi": (11,), "xii": (12,), "xiii": (13,), "xiv": (14,), "xv": (15,), "xvi": (16,),
    "thirds": (3,), "fourths": (4,), "fifths": (5,), "tenths": (10,),
}  # fmt: skip
_HINTED = {word: values for words, values in _ENGLISH_HINTS.items() for word in words.split()}
_JAPANESE_HINTS = {
    "両|双|再|次|倍|翌|対|ふた|ツー|ダブル|ペア|セカンド|夫[婦妻]|準": (2,),
    "半": (30, 6, 50, 2),
    "トリ|スリー|サード": (3,),
    "フォー|クアッド": (4,),
    "ファイブ": (5,),
    "シックス": (6,),
    "セブン": (7,),
    "エイト": (8,),
    "ナイン": (9,),
    "イレブン": (11,),
    "正午|零|ダース": (12,),
    "ゼロ|零|無": (0,),
    "万": (10**4,),
    "新型コロナ|新型肺炎": (19,),
    "正月|元[日旦]": (1,),
}


def japanese_numbers(text: str) -> list[Number]:
    """Every numeral in figures, and those in kanji that are not part of a word or a name."""
    return list(_japanese_numbers(text)[0])


@lru_cache(maxsize=1024)  # search checks many hypotheses against one source
def _japanese_numbers(text: str) -> tuple[tuple[Number, ...], frozenset[Decimal]]:
    """The numbers, and every value that the text could excuse in a translation."""
    folded = narrow(text)
    counted: set[int] | None = None
    numbers, possible = [], {Decimal(1)}  # "one" and "first" mostly count nothing
    for match in _JAPANESE.finditer(folded):
        start, end = match.span("numeral")
        number = Number(match.start() if match["era"] else start, end, frozenset(_readings(match)))
        possible |= number.values
        if not re.search("[0-9]", match["numeral"]):
            if counted is None:
                counted = {i for span in find_quantities(text, folded) for i in range(span.start, span.end)}
            if start not in counted:
                continue
        if match["numeral"] != "00" and not _NOT_A_NUMBER.match(folded, start):
            numbers.append(number)
    for pattern, values in _JAPANESE_HINTS.items():
        possible.update(map(Decimal, values if re.search(pattern, folded) else ()))
    possible.update(Decimal(ord(mark) - ord("①") + 1) for mark in re.findall("[①-⑳]", text))
    return tuple(numbers), frozenset(possible)


def _readings(match: re.Match[str]) -> Iterator[Decimal]:
    text, (start, end) = match.string, match.span("numeral")
    value = Decimal(1) if match["numeral"] == "元" else japanese_value(match["numeral"])
    following = text[end : end + 3].lstrip()[:2] or " "
    if tenths := _TENTHS.match(text, end):
        yield value * 10 + japanese_value(tenths[1] or "0") + japanese_value(tenths[2] or "0") / 10
        if tenths[1] or text.endswith("打率", 0, start):
            yield value * 100 + japanese_value(tenths[1] or "0") * 10 + japanese_value(tenths[2] or "0")
        return
    yield value
    if match["era"]:
        yield ERAS[match["era"]] + value
        if following == "年代":
            yield ERAS[match["era"]] + value + 9
    elif following[:1] in "年~(" and value < 100:
        yield from (1900 + value, 2000 + value)
        yield from (ERAS[era] + value for era in re.findall(ERA, text[max(0, start - 200) : start]))
    elif following[:1] == "年":
        yield value % 100  # the '90s; 2019-20
    if _AND_A_HALF.match(text, end):
        yield value + Decimal("0.5")
    if _HOUR_AFTER.match(text, end) and value < 30:
        yield from (value % 12 or Decimal(12), value % 12 + 12)
    if scale := _RANGE_SCALE.match(text, end):
        yield value * (10 if scale[1] == "割" else japanese_value("1" + (scale[1] or scale[2])))
    for price in _CENTS.finditer(text, max(0, start - 16), end + 8):
        if price.start() <= start < price.end():
            whole, part = filter(None, price.groups())
            yield japanese_value(whole) + Decimal(part) / 100


def english_numbers(text: str) -> list[Number]:
    """Numerals in figures or words. Month names are not among them, though they render a Japanese month."""
    lowered = narrow(text).replace("İ", "I").lower()
    numbers = []
    for match in _ENGLISH.finditer(lowered):
        value, _ = english_value(match[0])
        values = {value}
        if scale := _ENGLISH_SCALE.match(lowered, match.end()):
            values.add(value * english_value(f"1{scale[1]}")[0])
        if group := _GROUPS.match(lowered, match.end()):
            values.add(value * _GROUP_SIZES[group[1]])
        if clock := _CLOCK.match(lowered, match.start()):
            values.update(map(Decimal, clock.groups()))
        if letter := _LETTER_SCALE.match(lowered, match.end()):
            values.add(value * _LETTER_SCALES[letter[0]])
        numbers.append(Number(*match.span(), frozenset(values)))
    return numbers


def missing_numbers(japanese: str, english: str) -> list[Number]:
    """The source's numbers that the translation does not have."""
    numbers = japanese_numbers(japanese)
    if not numbers:
        return []
    present: set[Decimal | int] = {value for number in english_numbers(english) for value in number.values}
    present.update(_MONTH_NUMBERS[month[:3]] for month in _MONTH.findall(english))
    present.update(value for word in re.findall("[a-z]+", english.lower()) for value in _HINTED.get(word, ()))
    return [number for number in numbers if present.isdisjoint(number.values)]


def added_numbers(japanese: str, english: str) -> list[Number]:
    """The translation's numbers that the source does not have."""
    numbers = english_numbers(english)
    possible = _japanese_numbers(japanese)[1] if numbers else frozenset()
    return [
        number
        for number in numbers
        if possible.isdisjoint(number.values) and english[number.start : number.end].lower() not in ("second", "00")
    ]
