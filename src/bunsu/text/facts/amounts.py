"""Counts, ordinals, percentages, money, measures and lengths of time. A unit is rendered with its number."""

import re
from decimal import Decimal

from bunsu.text.facts.numerals import NUMERAL, cardinal, figures, fraction, japanese_value, ordinal
from bunsu.text.facts.span import Span


def _table(rows: str) -> dict[str, str]:
    """Rows of `spelling spelling = English`, separated by semicolons."""
    pairs = (row.split("=") for row in rows.split(";"))
    return {unit: english.strip() for units, english in pairs for unit in units.split()}


# In the English, # is the number and (s) the plural ending.
_MONEY = _table("""
    円 = # yen; ドル 米ドル USドル アメリカドル = $#; ユーロ = # euro(s); ポンド 英ポンド = # pound(s); 元 人民元 = # yuan;
    ウォン = # won; ルピー = # rupee(s); ルーブル = # ruble(s); バーツ = # baht; ペソ = # peso(s); フラン = # franc(s);
    スイスフラン = # Swiss franc(s); セント = # cent(s); 豪ドル オーストラリアドル = A$#; カナダドル = C$#; 香港ドル = HK$#;
    台湾ドル = NT$#; ニュージーランドドル NZドル = NZ$#; シンガポールドル = S$#""")
_SHARES = _table("% パーセント = #%")
_MEASURES = _table("""
    キロメートル km ㎞ = # kilometer(s); メートル m = # meter(s); センチメートル センチ cm ㎝ = # centimeter(s);
    ミリメートル ミリ mm ㎜ = # millimeter(s); キログラム kg ㎏ = # kilogram(s); グラム g = # gram(s);
    ミリグラム mg = # milligram(s); トン = # ton(s); リットル = # liter(s); ミリリットル ml mL = # milliliter(s);
    平方キロメートル 平方キロ km2 km² = # square kilometer(s); 平方メートル 平米 m2 m² ㎡ = # square meter(s);
    立方メートル m³ = # cubic meter(s); ヘクタール ha = # hectare(s); エーカー = # acre(s); マイル = # mile(s);
    平方マイル = # square mile(s); フィート = # feet; インチ = # inch(es); ヤード = # yard(s); ノット = # knot(s);
    バレル = # barrel(s); ガロン = # gallon(s); オンス = # ounce(s); ヘクトパスカル hPa = # hectopascal(s);
    ワット = # watt(s); キロワット kW = # kilowatt(s); メガワット MW = # megawatt(s); キロワット時 kWh = # kilowatt-hour(s);
    ボルト = # volt(s); カロリー = # calorie(s); キロカロリー kcal = # kilocalorie(s); ギガバイト GB = # gigabyte(s);
    メガバイト MB = # megabyte(s); テラバイト TB = # terabyte(s); ミリシーベルト = # millisievert(s);
    マイクロシーベルト = # microsievert(s); ベクレル = # becquerel(s); デシベル = # decibel(s); 光年 = # light-year(s);
    ℃ °C = # degree(s) Celsius; ポイント = # point(s); キロ = # kilometer(s); km/h = # kilometer(s) per hour""")
_DURATIONS = _table("""
    年間 年 か年 カ年 ヵ年 ヶ年 = # year(s); か月 カ月 ヵ月 ヶ月 ケ月 箇月 か月間 カ月間 ヵ月間 ヶ月間 ケ月間 = # month(s);
    週間 = # week(s); 日間 日 = # day(s); 時間 = # hour(s); 分間 分 = # minute(s); 秒間 秒 = # second(s)""")
_CUES = {"円": _MONEY, "%": _SHARES, "メートル": _MEASURES, "間": _DURATIONS}
_UNITS = {unit: (cue, english) for cue, table in _CUES.items() for unit, english in table.items()}
_SIGNS = {"$": "$#", "¥": "# yen", "€": "# euro(s)", "£": "# pound(s)"}
UNIT = (
    f"(?>{'|'.join(sorted(map(re.escape, _UNITS), key=len, reverse=True))})"
    r"(?!(?<=[A-Za-z])[A-Za-z]|(?<=分)[野類割の]の?(?<!分の)|(?<=元)[年気]|(?<=トン)ネル|(?<=年)生(?!き))"
)

_AMOUNT = re.compile(
    rf"(?P<speed>時速|秒速|風速)?(?P<minus>マイナス|氷点下|(?<![0-9A-Za-z)年月日])-(?=[0-9.]+(?:[%℃度]|ポイント)))?(?P<sign>[$¥€£])?"
    rf"(?P<first>{NUMERAL})(?:[~-](?P<last>{NUMERAL}))?(?P<over>余り?(?={UNIT}))?(?: ?(?P<unit>{UNIT}))?"
)
_CENTS = re.compile("([0-9]{1,2})(?:セント|銭)")
_SMALLER = re.compile(f"({NUMERAL})({UNIT})")
_FRACTION = re.compile(f"({NUMERAL})分の({NUMERAL})")
_TENTHS = re.compile(
    f"({NUMERAL})(?:[~、-]({NUMERAL}))?割(?![りれ引当])(?:([0-9一二三四五六七八九])分(?:([0-9一二三四五六七八九])厘)?)?"
)
_SCORE = re.compile(r"([0-9]{1,3}) ?[-対―–—ー] ?([0-9]{1,3})(?![0-9.,]*[0-9万億兆%人年月日歳個件回名時~-])")
_CODE = re.compile(r"[0-9]+(?:[./:-][0-9]+){2,}|[0-9]+[/:][0-9]+|0[0-9]+(?:-[0-9]+)?(?![0-9.])|[0-9]{17,}")
_ORDINAL = re.compile(
    f"第 ?({NUMERAL})|({NUMERAL})(?=(?:[人日年回度番代つ個本作件例戦期種枚台軒社点勝]|試合|週間?|[かカヵヶ][国月所])目(?![的標指撃])|位|世紀|周年)"
)
_WEIGHT = re.compile("重|量|体|肉|米|級|麻|剤|コカイン|爆")
_DEGREES = re.compile("温|熱|氏|緯|経|角|暑|氷点下|マイナス")
_FIGURES_AFTER = re.compile(r"歳|才|号|番|丁目|条|[)]|倍速|区|型|面")
_FIGURES_BEFORE = re.compile(r"(?:震度|マグニチュード|レベル|ステージ|カテゴリー?|フェーズ|[A-Za-z#.(])$")
_LABEL_AFTER = re.compile("号|番(?!目)|条|項|丁目|系|形|型")
_ABBREVIATIONS = {
    "kilometer": "km", "meter": "m", "centimeter": "cm", "millimeter": "mm", "kilogram": "kg", "gram": "g",
    "hectare": "ha", "feet": "foot",
}  # fmt: skip


def read_amount(text: str, start: int) -> Span | None:
    if match := _CODE.match(text, start):
        return Span(start, match.end(), "number", match[0])
    if match := _FRACTION.match(text, start):
        whole, part = int(japanese_value(match[1])), int(japanese_value(match[2]))
        english = fraction(part, whole)
        spellings = (english.replace("one-", "a "), f"{part}/{whole}", "half" if whole == 2 else "a quarter")
        return Span(start, match.end(), "number", english, spellings, "%")
    if match := _TENTHS.match(text, start):
        hundredths, thousandths = (japanese_value(match[group] or "0") for group in (3, 4))
        shares = [japanese_value(tenths) * 10 + hundredths + thousandths / 10 for tenths in match.group(1, 2) if tenths]
        return Span(
            start, match.end(), "number", " to ".join(f"{share.normalize():f}" for share in shares) + "%", (), "%"
        )
    if match := _ORDINAL.match(text, start):
        value = japanese_value(match[1] or match[2])
        if _LABEL_AFTER.match(text, match.end()) and match[1]:
            return Span(start, match.end(), "number", figures(value))
        if value == int(value):
            return Span(start, match.end(), "ordinal", ordinal(int(value)))
    match = _AMOUNT.match(text, start)
    if not match:
        return None
    if not match["unit"] and (score := _SCORE.match(text, start)):
        return Span(start, score.end(), "number", f"{score[1]}-{score[2]}", (f"{score[1]} to {score[2]}",))
    values = [japanese_value(numeral) for numeral in match.group("first", "last") if numeral]
    if match["last"] and match["last"][-1] in "万億兆" and match["first"][-1] not in "万億兆":
        scaled = values[0] * japanese_value("1" + match["last"][-1])  # 3~5万
        values[0] = scaled if scaled < values[1] else values[0]
    return _with_unit(match, values) or _count(match, values)


def _count(match: re.Match[str], values: list[Decimal]) -> Span:
    text, end = match.string, match.end()
    start = match.start("minus" if match["minus"] else "first")
    in_figures = _FIGURES_AFTER.match(text, end) or _FIGURES_BEFORE.search(text, max(0, start - 7), start)
    write = figures if in_figures or max(values) >= 10 else cardinal
    numbers = [write(value) for value in values]
    if match["first"].isascii() and "," not in match["first"] and 1000 <= values[0] < 10000:
        is_counted = re.match("[一-鿿]", text[end : end + 1]) and not _LABEL_AFTER.match(text, end)
        numbers = numbers if is_counted and text[end] not in "便年" else [number.replace(",", "") for number in numbers]
    english = "minus " * bool(match["minus"]) + " to ".join(numbers)
    spellings = ("-".join(numbers), " or ".join(numbers)) if match["last"] else ()
    return Span(start, end, "one" if values == [1] else "number", english, spellings)


def _with_unit(match: re.Match[str], values: list[Decimal]) -> Span | None:
    text, end, unit = match.string, match.end(), match["unit"]
    before = text[max(0, match.start() - 12) : match.end("first")]
    if match["sign"]:
        cue, form = "円", _SIGNS[match["sign"]]
    elif unit:
        cue, form = _UNITS[unit]
    elif text.startswith("度", end) and (_DEGREES.search(before) or values[-1] > 20 or "." in match["first"]):
        cue, form, end = "メートル", "# degree(s)", end + 1
    else:
        return None
    if unit == "キロ" and not match["speed"] and _WEIGHT.search(before + text[end : end + 6]):
        form = "# kilogram(s)"
    if match["speed"]:
        form += " per hour" if match["speed"] == "時速" or unit != "メートル" else " per second"
    write = cardinal if cue == "間" and max(values) < 10 else figures
    numbers = [write(value) for value in values]
    if cue == "円" and (cents := _CENTS.match(text, end)) and values[-1] == int(values[-1]):
        numbers[-1], end = f"{values[-1]:,f}.{int(cents[1]):02}", cents.end()
    if cue == "間" and text.startswith("半", end) and not text.startswith("半ば", end):
        numbers[-1], values, end = f"{numbers[-1]} and a half", [Decimal(2)], end + 1
    form = form.replace("(s)", "s" * (values != [1])).replace("(es)", "es" * (values != [1]))
    english = (
        "more than " * bool(match["over"]) + "minus " * bool(match["minus"]) + form.replace("#", " to ".join(numbers))
    )
    while cue == "間" and (more := _SMALLER.match(text, end)) and more[2] in _DURATIONS:  # 2時間30分
        value = japanese_value(more[1])
        english += " " + _DURATIONS[more[2]].replace("#", write(value)).replace("(s)", "s" * (value != 1))
        end = more.end()
    start = match.end("speed") if match["speed"] == "風速" else match.start()
    return Span(start, end, "number", english, _spellings(form, numbers), cue)


def _spellings(form: str, numbers: list[str]) -> tuple[str, ...]:
    forms = [form]
    if "$" in form:
        forms = ["US$# dollars", "US$#", "$# dollars", form, "$#", "# US dollars", "# dollars"]
    elif form == "#%":
        forms += ["# percent", "# per cent"]
    elif form.startswith("# point"):
        forms += ["# percentage points"]
    forms += [form.replace("yen", "JPY"), "¥#", "€#", "£#"] if form.startswith(("# yen", "# euro", "# pound")) else []
    forms += [re.sub(rf"\b{unit}s?\b", short, form) for unit, short in _ABBREVIATIONS.items() if unit in form]
    written = [" to ".join(numbers), "-".join(numbers)] if len(numbers) > 1 else numbers
    if numbers in (["one"], ["1"]):
        written = [*written, "a", "an"]
    return tuple(form.replace("#", number) for form in forms for number in written)
