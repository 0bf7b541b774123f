"""Counts, ordinals, percentages, money, measures and lengths of time. A unit is rendered with its number."""

import re
from decimal import Decimal

from bunsu.text.facts.numerals import NUMERAL, cardinal, figures, fraction, japanese_value, ordinal
from bunsu.text.facts.span import Span
from bunsu.text.facts.units import DURATION, MEASURE, MONEY, SHARE, SIGNS, UNIT, UNITS, Unit

_DIGIT = "[0-9一二三四五六七八九]"
_CODE = re.compile(
    r"[0-9]+(?:[./:-][0-9]+){2,9}(?![0-9]*[.%万億])|[0-9]+[/:][0-9]+|0[0-9]+(?:-[0-9]+)?(?![0-9.年月日時分秒])"
    r"|(?<=率)\.[0-9]{3}|[0-9]{17,}|[0-9]+[⁰¹²³⁴-⁹⁻¼-¾]+"
)
_ROMAN = re.compile("第([1-3一二三])次(?:世界)?大戦|(?<=[ァ-ヺー])([1-9一二三四五六七八九]|1[0-6])世(?![紀帯代界])")
_ROMAN_NUMERALS = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII", "XIII", "XIV", "XV", "XVI")
_FRACTION = re.compile(f"({NUMERAL}) ?分の ?({NUMERAL})(?![日時年本回人])")
_TENTHS = re.compile(f"({NUMERAL})(?:割?[~、-]({NUMERAL}))? ?割(?![りれ当])(?:({_DIGIT})分(?:({_DIGIT})厘)?)?")
_ORDINAL = re.compile(
    f"第 ?({NUMERAL})|({NUMERAL})(?= ?(?:"
    "(?:[人日年回度番代つ個本作件例戦期種枚台軒社点勝頭基機周曲冊発]|ゴール|試合|週間?|[かカヵヶ][国月所])"
    "目(?![的標指撃])|位|世紀|周年|階(?![建級層])|年生(?![きま産])))"
)
_AGES = re.compile("((?:[1-9]0[~、・-]){0,3}[1-9]0) ?歳?代(?![目表理将])")
_SCORE = re.compile(r"([0-9]{1,3}) ?[-対] ?([0-9]{1,3})(?![0-9.,]*[0-9万億兆%人年月日歳個件回名時~-])")
_VAGUE = re.compile(
    f"(?:[数何]((?:[十百千]|10{{1,3}})?[万億兆]|[十百千]|10{{1,3}})|({NUMERAL})数(?![万億兆]))({UNIT})?"
)
_AMOUNT = re.compile(
    r"(?:(?P<speed>時速|毎時|毎秒|秒速|分速)(?P<about>約|およそ)? ?)?"
    r"(?P<minus>マイナス|氷点下|零下|(?<![0-9A-Za-z)年月日%])[-▲](?=[0-9.]{1,9}(?:[%℃度]|ポイント|[万億]?円)))?"
    rf"(?P<sign>[$¥€£])?(?P<first>{NUMERAL})(?:(?P<link> ?[~–-] ?|(?<![0-9]{{2}})、)(?P<last>{NUMERAL}))?"
    rf"(?P<over>余り?(?={UNIT}))?(?: ?(?P<unit>{UNIT}))?"
)
_HUNDREDTHS = re.compile(
    "([0-9]{1,2})(?:セント|銭)|(?<=[秒ル])(?<!ドル)([0-9]{2})(?:センチ)?(?![0-9.,万億人年月日本回])"
)
_SMALLER = re.compile(f" ?({NUMERAL}) ?({UNIT}|月)")

_WEIGHT = re.compile("重|量|体|肉|コメ|級|麻|剤|コカイン|爆|痩|太|減量|金塊|キロ[あ当]たり")
_DISTANCE = re.compile("距離|[東西南北沖先深長幅]|離れ|地点|走|歩|圏|渋滞")
_DEGREES = re.compile("温|熱|[摂華]氏|緯|[東西]経|角|暑|氷点下|零下|マイナス")
_LABEL_AFTER = re.compile("号|番(?!目)|条|項|丁目|系|形|型|便")
_FIGURES_AFTER = re.compile(f"{_LABEL_AFTER.pattern}|歳|才|[)]|区|面")
_FIGURES_BEFORE = re.compile(r"(?:震度|マグニチュード|レベル|ステージ|カテゴリー?|フェーズ|[A-Za-z#.(]|^)$")
_ABBREVIATIONS = {"kilometer": "km", "meter": "m", "centimeter": "cm", "millimeter": "mm", "kilogram": "kg"}
_ABBREVIATED = re.compile(rf"\b({'|'.join(_ABBREVIATIONS)})\(s\)")
_MANY = ("dozens", "hundreds", "thousands", "millions", "billions", "trillions")
_DECADES = ("teens", "twenties", "thirties", "forties", "fifties", "sixties", "seventies", "eighties", "nineties")


def read_amount(text: str, start: int) -> Span | None:
    """The amount that starts at `start` in width-folded text."""
    if match := _CODE.match(text, start):
        return Span(*match.span(), "number", match[0])
    if match := _ROMAN.match(text, start):
        numeral = _ROMAN_NUMERALS[int(japanese_value(match[1] or match[2])) - 1]
        return Span(*match.span(), "name", f"World War {numeral}" if match[1] else numeral)
    if match := _FRACTION.match(text, start):
        return _fraction(match)
    if match := _TENTHS.match(text, start):
        return _tenths(match)
    if match := _VAGUE.match(text, start):
        return _vague(match)
    if match := _AGES.match(text, start):
        decades = re.findall("[0-9]+", match[1])
        english = (" to " if "~" in match[1] else " and ").join(
            "teens" if age == "10" else f"{age}s" for age in decades
        )
        return Span(*match.span(), "number", english, (_DECADES[int(decades[0][0]) - 1],), "代")
    if match := _ORDINAL.match(text, start):
        value = japanese_value(match[1] or match[2])
        if value != int(value) or (match[1] and _LABEL_AFTER.match(text, match.end())):
            return Span(*match.span(), "number", figures(value))
        return Span(*match.span(), "ordinal", ordinal(int(value)))
    match = _AMOUNT.match(text, start)
    if match and not match["unit"] and (score := _SCORE.match(text, start)):
        return Span(*score.span(), "number", f"{score[1]}-{score[2]}", (f"{score[1]} to {score[2]}",))
    return _amount(match) if match else None


def _fraction(match: re.Match[str]) -> Span:
    whole, part = japanese_value(match[1]), japanese_value(match[2])
    english = fraction(part, whole)
    other = {"one-half": "half", "one-fourth": "a quarter", "three-fourths": "three quarters"}.get(english, english)
    return Span(*match.span(), "number", english, (english.replace("one-", "a "), f"{part}/{whole}", other), SHARE)


def _tenths(match: re.Match[str]) -> Span:
    hundredths, thousandths = (japanese_value(match[group] or "0") for group in (3, 4))
    shares = [japanese_value(tenths) * 10 + hundredths + thousandths / 10 for tenths in match.group(1, 2) if tenths]
    if match.string.endswith("打率", 0, match.start()):
        return Span(*match.span(), "number", f"{shares[0] / 100:.3f}".lstrip("0"))
    numbers = " to ".join(f"{share.normalize():f}" for share in shares)
    return Span(*match.span(), "number", f"{numbers}%", (f"{numbers} percent", f"{numbers} per cent"), SHARE)


def _vague(match: re.Match[str]) -> Span:
    """数千万円 is tens of millions of yen, and 十数人 more than 10 people."""
    unit = UNITS.get(match[3], Unit("", "#"))
    if match[2]:
        return Span(*match.span(), "number", "more than " + unit.write(figures(japanese_value(match[2]))), (), unit.cue)
    zeros = japanese_value(match[1] if match[1][0] not in "万億兆" else "1" + match[1]).adjusted()
    words = _MANY[zeros - 1] if zeros < 3 else ("", "tens of ", "hundreds of ")[zeros % 3] + _MANY[zeros // 3 + 1]
    if words == "dozens" and unit == UNITS["年"]:
        return Span(*match.span(), "number", "decades", ("several decades",), unit.cue)
    write = Unit(unit.cue, "# dollars" if "$" in unit.form else unit.form).write
    spellings = (write(f"several {words.removesuffix('s')}"), write(f"a few {words.removesuffix('s')}"))
    return Span(*match.span(), "number", write(f"{words} of"), spellings, unit.cue)


def _amount(match: re.Match[str]) -> Span | None:
    values = [japanese_value(numeral) for numeral in match.group("first", "last") if numeral]
    if match["last"]:
        first, last = values
        # One end of a range lends the other its scale: 3~5万, 5、60.
        scale = Decimal(10) ** last.adjusted()
        if match["link"] == "、":
            if (first + 1) * scale != last:  # a list, not "two or three"
                return _amount(_AMOUNT.match(match.string, match.start(), match.end("first")) or match)
            values[0] = first * scale
        elif (large := re.search("[千百]?[万億兆]$|千$", match["last"])) and match["first"][-1] not in "千万億兆":
            scaled = first * japanese_value("1" + large[0])
            values[0] = scaled if scaled < last else first
    unit, end = _unit(match, values)
    return _with_unit(match, values, unit, end) if unit else _count(match, values)


def _unit(match: re.Match[str], values: list[Decimal]) -> tuple[Unit | None, int]:
    """The unit, told apart by the words around it where the Japanese is ambiguous, and where it ends."""
    text, end = match.string, match.end()
    near = text[max(0, match.start() - 12) : end + 6]
    unit = SIGNS.get(match["sign"]) or UNITS.get(match["unit"])
    if not unit and text.startswith("度", end) and (_DEGREES.search(near) or values[-1] > 20 or "." in match[0]):
        return Unit(MEASURE, "# degree(s)"), end + 1
    if unit and match["speed"] and unit.cue == MEASURE:
        per = {"時": "hour", "分": "minute", "秒": "second"}[match["speed"].strip("毎速")]
        return Unit(MEASURE, f"{unit.form.removesuffix(' per hour')} per {per}"), end
    if match["unit"] in ("メートル", "m") and "風速" in near:
        return Unit(MEASURE, "# meter(s) per second"), end
    if match["unit"] == "キロ" and _WEIGHT.search(near) and not _DISTANCE.search(near):
        return UNITS["kg"], end
    return unit, end


def _joined(match: re.Match[str], numbers: list[str]) -> list[str]:
    """The numbers in house style, then in the other ways of writing a range."""
    links = (" or ", " to ", "-") if match["link"] == "、" else (" to ", "-", " or ")
    return list(dict.fromkeys(link.join(numbers) for link in links))


def _count(match: re.Match[str], values: list[Decimal]) -> Span:
    text, end = match.string, match.end()
    start = match.start("minus" if match["minus"] else "first")
    is_counted = re.match(" ?[一-鿿ぁ-ヺ]", text[end : end + 2]) and not _LABEL_AFTER.match(text, end)
    is_label = _FIGURES_AFTER.match(text, end) or (_FIGURES_BEFORE.search(text, max(0, start - 7), start) and start)
    write = cardinal if is_counted and not is_label and max(values) < 10 else figures
    numbers = [write(value) for value in values]
    is_year = 1900 <= values[0] <= 2100 and not re.match(" ?[人名件個本台頭戸棟社枚冊点]|世帯", text[end : end + 2])
    if re.fullmatch("[0-9]{4}", match["first"]) and (is_year or not is_counted):
        numbers = [number.replace(",", "") for number in numbers]
        numbers = ["-".join(numbers)]  # years: 1418-1450
    english, *spellings = _joined(match, numbers)
    kind = "one" if values == [1] else "number"
    return Span(start, end, kind, "minus " * bool(match["minus"]) + english, tuple(spellings))


def _with_unit(match: re.Match[str], values: list[Decimal], unit: Unit, end: int) -> Span:
    text = match.string
    write = cardinal if unit.cue == DURATION and max(values) < 10 else figures
    numbers = [write(value) for value in values]
    hundredths = _HUNDREDTHS.match(text, end)  # 42ドル50セント, 9秒95, 1メートル85
    if hundredths and (unit.cue == MONEY if hundredths[1] else match["unit"] in ("秒", "メートル")):
        if "." not in match[0]:
            numbers[-1], end = f"{int(values[-1]):,}.{int(hundredths[1] or hundredths[2]):02}", hundredths.end()
    elif unit.cue == DURATION and text.startswith("半", end) and not text.startswith(("半ば", "半導"), end):
        numbers[-1], end = f"{numbers[-1]} and a half", end + 1
    if "$" in unit.form:
        numbers[1:] = map(unit.write, numbers[1:])
    written = _joined(match, numbers)
    english = unit.write(written[0])
    while unit.cue == DURATION and (more := _SMALLER.match(text, end)):  # 2時間30分, 懲役3年6月
        smaller = UNITS["か月" if more[2] == "月" else more[2]]
        if smaller.cue != DURATION or smaller == unit:
            break
        number, end = write(japanese_value(more[1])), more.end()
        if more[2] == "秒" and (hundredths := _HUNDREDTHS.match(text, end)) and hundredths[2]:
            number, end = f"{japanese_value(more[1])}.{hundredths[2]}", hundredths.end()
        english = f"{english.replace('s and ', 's, ')} and {smaller.write(number)}"
    qualifier = "about " * bool(match["about"]) + "more than " * bool(match["over"]) + "minus " * bool(match["minus"])
    spellings = _spellings(unit, written) if english == unit.write(written[0]) else (english.replace(" and", ""),)
    start = match.start("first") if match["speed"] and unit.cue != MEASURE else match.start()  # 毎時15分
    return Span(start, end, "number", qualifier + english, spellings, unit.cue)


def _spellings(unit: Unit, numbers: list[str]) -> tuple[str, ...]:
    forms = {
        "#%": ["# percent", "# per cent"],
        "# yen": ["¥#", "JPY #"],
        "# euro(s)": ["€#"],
        "# pound(s)": ["£#"],
        "# point(s)": ["# percentage points"],
    }.get(unit.form, [_ABBREVIATED.sub(lambda word: _ABBREVIATIONS[word[1]], unit.form)])
    if "$" in unit.form:
        forms = ["US$# dollars", "US$#", "$# dollars", "$#", "# US dollars", "# dollars"]
    if numbers[0] in ("one", "1"):
        numbers = [*numbers, "a", "an"]
    return tuple(Unit(unit.cue, form).write(number) for form in (unit.form, *forms) for number in numbers)
