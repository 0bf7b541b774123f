"""Numerals of both languages to values, and values to English in news style."""

import re
from decimal import Decimal

KANJI_DIGITS = "〇一二三四五六七八九"
_TO_ARABIC = str.maketrans(KANJI_DIGITS + "・", "0123456789.", ",")
_SMALL_UNITS = {"十": 10, "百": 100, "千": 1000}
_LARGE_UNITS = {"万": 10**4, "億": 10**8, "憶": 10**8, "兆": 10**12}

_DIGITS = r"(?:[0-9]{1,3}(?:,[0-9]{3}){1,6}(?![0-9])|[0-9]{1,20})(?:\.[0-9]{1,12})?"
_RUN = f"(?:{_DIGITS}|[{KANJI_DIGITS}]{{1,12}}(?:・[{KANJI_DIGITS}]{{1,4}}(?=[%パ倍キメセミトポ度万億兆]))?)"
_GAP = "(?:(?<=[0-9]) )?"  # some writers put spaces around figures: 1 万 5 千
_GROUP = f"(?=[0-9{KANJI_DIGITS}十百千])(?:{_RUN}?{_GAP}千)?(?:{_RUN}?百)?(?:{_RUN}?十)?{_RUN}?"
_NEXT = "(?: (?=[0-9,]{1,5} ?[千万億]|[0-9],?[0-9]{3}(?![0-9年])))?"
# Width-folded text. Atomic, so that a failed rule never retries with part of a numeral.
NUMERAL = (
    f"(?>(?=[0-9{KANJI_DIGITS}十百千])(?:{_GROUP}{_GAP}兆{_NEXT})?(?:{_GROUP}{_GAP}[億憶]{_NEXT})?"
    f"(?:{_GROUP}{_GAP}万{_NEXT})?(?:{_GROUP})?)"
)
_PART = re.compile(r"[0-9.]+|\S")


def japanese_value(numeral: str) -> Decimal:
    """The value of a match of NUMERAL: 1万2000, 三千五百二十, 二〇二四, 1.5億."""
    total = group = digits = Decimal(0)
    for part in _PART.findall(numeral.translate(_TO_ARABIC)):
        if part in _SMALL_UNITS:
            group, digits = group + (digits or 1) * _SMALL_UNITS[part], Decimal(0)
        elif part in _LARGE_UNITS:
            total, group, digits = total + (group + digits) * _LARGE_UNITS[part], Decimal(0), Decimal(0)
        else:
            digits = Decimal(part)
    return total + group + digits


_ONES = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen"
)
_FIRSTS = (
    "zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth "
    "fifteenth sixteenth seventeenth eighteenth nineteenth"
)
_TENS = {"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "seventy": 70, "eighty": 80, "ninety": 90}
_CARDINAL_WORDS, _ORDINAL_WORDS = _ONES.split(), _FIRSTS.split()
_CARDINALS = {word: value for value, word in enumerate(_CARDINAL_WORDS)} | _TENS
_ORDINALS = {word: value for value, word in enumerate(_ORDINAL_WORDS)}
_ORDINALS |= {word[:-1] + "ieth": value for word, value in _TENS.items()}
_SCALES = {"trillion": 10**12, "billion": 10**9, "million": 10**6, "thousand": 1000, "bn": 10**9, "mn": 10**6}

_TEN, _ONE = "|".join(_TENS), "|".join(_CARDINAL_WORDS[1:10])
_BELOW_100 = rf"(?:(?:{_TEN})(?:[- ](?:{_ONE})\b)?|{'|'.join(reversed(_CARDINAL_WORDS))})\b"
_BELOW_1000 = rf"(?:(?:a|{_BELOW_100})[- ]hundred\b(?: (?:and )?{_BELOW_100})?|{_BELOW_100})"
_SCALE = r"[- ]?(?:trillion|billion|million|thousand|bn|mn)\b"
# Lower-case text.
ENGLISH_NUMERAL = (
    rf"[0-9]{{1,20}}(?:st|nd|rd|th)\b|{_DIGITS}(?: hundred\b)?(?:{_SCALE}(?: {_DIGITS}{_SCALE}){{0,3}})?"
    rf"|\b(?=[aefnostz])(?:(?:(?:{_TEN})[- ])?(?:{'|'.join(_ORDINALS)})\b"
    rf"|(?:{_BELOW_1000}|a(?= )){_SCALE}(?: {_BELOW_1000}{_SCALE}){{0,3}}(?: (?:and )?{_BELOW_1000})?|{_BELOW_1000})"
)
_ENGLISH_PART = re.compile(r"[0-9.]+|[a-z]+")


def english_value(numeral: str) -> tuple[Decimal, bool]:
    """The value of a match of ENGLISH_NUMERAL, and whether it is an ordinal."""
    total = group = Decimal(0)
    is_ordinal = False
    for part in _ENGLISH_PART.findall(numeral.replace(",", "")):
        if part in _SCALES:
            total, group = total + (group or 1) * _SCALES[part], Decimal(0)
        elif part == "hundred":
            group = (group or Decimal(1)) * 100
        elif part[0].isdigit():
            group += Decimal(part)
        elif part in _CARDINALS:
            group += _CARDINALS[part]
        elif part not in ("a", "and"):
            group, is_ordinal = group + _ORDINALS.get(part, 0), True
    return total + group, is_ordinal


def figures(value: Decimal) -> str:
    """28,500; 1.45 trillion; 1,234,567. Never rounded."""
    for name, places in (("trillion", 4), ("billion", 4), ("million", 3)):
        scaled = value / _SCALES[name]
        shifted = scaled * 10**places
        if scaled >= 1 and shifted == int(shifted):
            return f"{scaled.normalize():,f} {name}"
    return f"{value.normalize() if value >= 1000 else value:,f}"


def cardinal(value: Decimal) -> str:
    """Words below ten, figures from there."""
    return _CARDINAL_WORDS[int(value)] if 0 < value < 10 and "." not in str(value) else figures(value)


def ordinal(value: int, *, words: bool = True) -> str:
    if words and 0 < value < 10:
        return _ORDINAL_WORDS[value]
    suffix = "th" if value % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(value % 10, "th")
    return f"{value:,}{suffix}"


def fraction(numerator: Decimal, denominator: Decimal) -> str:
    if not 0 < numerator < denominator <= 10 or numerator % 1 or denominator % 1:
        return f"{numerator:,f}/{denominator:,f}"
    part = "half" if denominator == 2 else _ORDINAL_WORDS[int(denominator)]
    return f"{_CARDINAL_WORDS[int(numerator)]}-{part}{'s' * (numerator > 1)}"
