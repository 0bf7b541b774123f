"""Dates and clock times. Each reader takes width-folded text and a position, and returns the span that starts there."""

import re

from bunsu.text.facts.numerals import japanese_value, ordinal
from bunsu.text.facts.span import Span

MONTHS = (
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
)  # fmt: skip
ERAS = {"明治": 1867, "大正": 1911, "昭和": 1925, "平成": 1988, "令和": 2018}  # the year before the first
ERA = "|".join(ERAS)

_N = "(?:[0-9]{1,2}|[二三四五六]?十[一二三四五六七八九]?|[一二三四五六七八九][〇一二三四五六七八九]?)"
_WESTERN = "(?:[0-9]{3,4}|[一二][〇一二三四五六七八九]{3})"
_ASIDE = r"(?: ?\((?:日本|旧暦|元号)\))?"
_ANY_ERA_YEAR = f"(?:天平|神護)?[一-鿿]{{2}}{_ASIDE}(?:{_N}|元)年"
# An era too old for ERAS is known by the Western year beside it.
OLD_ERA = rf"{_ANY_ERA_YEAR}\((?P<glossed>{_WESTERN})年?\)"
_YEAR = (
    rf"(?:{OLD_ERA}|(?:(?P<era>{ERA}) ?(?P<era_year>{_N}|元)|(?:西暦)?(?P<year>{_WESTERN}|{_N}))"
    rf"(?:\((?:{ERA})?(?:[0-9]{{1,4}}|元)\))? ?年(?P<fiscal>度)?(?:\((?:{_ANY_ERA_YEAR}度?|{_WESTERN}年度?)\))?)"
)
_DATE = re.compile(rf"(?:{_YEAR} ?)?(?:(?P<month>{_N}) ?月{_ASIDE})?(?:(?P<day>{_N}) ?日{_ASIDE})?")
_NUMERIC_DATE = re.compile(r"((?:19|20)[0-9]{2})([/.-])(1[0-2]|0?[1-9])\2(3[01]|[12][0-9]|0?[1-9])(?![0-9])")
_DAY_RANGE = re.compile(rf"(?:日?[~-]|日?([、・]))({_N})日(?!間)")
_DECADE = re.compile(rf"(?:(?P<era>{ERA}))?({_WESTERN}|{_N})年代")
_LENGTH = (
    "間|前(?![半期後])|後(?![半期])|以[上内下]|未満|ぶり|振り|連続|余|あまり|近[くい]|ほど|程|くらい|ぐらい|目|半(?!ば)|足らず|"
    "分(?![かけ])|[おご][きと]|毎|[あ当]たり|続[いくけき]|かか|かけ|[もが]?(?:経|た[っつち])|に(?:わた|渡|及|[一1][度回])|"
    "を(?:経|超|かけ|要)|の(?:歴史|生涯|人生|歳月|間|刑|懲役|実刑|禁[錮固]|任期)|越し|契約|生(?![まれ])|物|周期|弱|強(?![制い])|間隔"
)
_LENGTH_AFTER = re.compile(_LENGTH)
_LENGTH_BEFORE = re.compile(
    "(?:約|およそ|過去|今後|わずか|この|ここ|懲役|禁[錮固]|猶予|最[長大短低]|計|丸|生後|全治|あと|残り|第|築|泊)$"
)
_SHORT_YEAR_AFTER = re.compile("に|から|まで|以[降来]|末|初|[春夏秋冬]|[上下]半期|の|は|[前後]半|~")
_ONE_DAY_AFTER = re.compile(
    "中|[にで]?(?:約|平均|最大)?[0-9]+(?![0-9]*[時日])|の(?:新規|新たな|感染|平均)|も早|[にで]何"
)

_TIME = re.compile(
    rf"(?P<half>午前|午後)? ?(?:(?P<hour>{_N}|零)時(?![間代期点限]|半ば)(?:(?P<minute>{_N})分(?:(?P<second>{_N})秒)?|(?P<thirty>半))?"
    r"|(?P<h>[0-9]{1,2}):(?P<m>[0-5][0-9])(?::(?P<s>[0-5][0-9]))?(?![0-9]))"
)


def _whole(numeral: str | None) -> int:
    return 1 if numeral == "元" else 0 if numeral in (None, "零") else int(japanese_value(numeral or ""))


def read_date(text: str, start: int) -> Span | None:
    if match := _NUMERIC_DATE.match(text, start):
        return _date(start, match.end(), int(match[1]), int(match[3]), int(match[4]))
    if match := _DECADE.match(text, start):
        return _decade(match)
    match = _DATE.match(text, start)
    if not match or not match[0]:
        return None
    month, day, end = _whole(match["month"]), _whole(match["day"]), start + len(match[0].rstrip())
    year = _year(match)
    if month > 12 or day > 31 or (match["year"] and not year) or not (year or month or day):
        return None
    if year and not month:
        end = match.start("day") if day else end
        if match["fiscal"]:
            spellings = (f"fiscal year {year}", f"FY {year}", f"the {year} fiscal year", str(year))
            return Span(start, end, "period", f"fiscal {year}", spellings)
        return Span(start, end, "period", str(year))
    if not month and (_is_length(match) or (day == 1 and _ONE_DAY_AFTER.match(text, end))):
        return None
    if month and day and (last := _DAY_RANGE.match(text, end)):
        days = f"{day}{' and ' if last[1] else '-'}{_whole(last[2])}"
        return Span(start, last.end(), "day", f"{MONTHS[month - 1]} {days}" + f", {year}" * bool(year))
    return _date(start, end, year, month, day)


def _is_length(match: re.Match[str]) -> bool:
    """三日間 and 約10年 are lengths of time, not dates."""
    text, start = match.string, match.start()
    return bool(_LENGTH_AFTER.match(text, match.end()) or _LENGTH_BEFORE.search(text, max(0, start - 3), start))


def _year(match: re.Match[str]) -> int:
    """The Western year, or 0 if there is none or it is a number of years."""
    if match["era"]:
        return ERAS[match["era"]] + _whole(match["era_year"])
    if match["glossed"] or not match["year"]:
        return _whole(match["glossed"])
    year, dated = _whole(match["year"]), match["month"] or match["fiscal"]
    if year >= 100:
        is_round = year % 50 == 0
        return year if dated or not (_is_length(match) and (is_round or year < 1000)) and year not in (100, 200) else 0
    text, start = match.string, match.start()
    if not dated and (_is_length(match) or not _SHORT_YEAR_AFTER.match(text, match.end())):
        return 0
    if eras := re.findall(f"({ERA})(?:{_N}|元)年", text[max(0, start - 200) : start]):
        return ERAS[eras[-1]] + year
    # Newspapers drop the century. Without a month, only years that are seldom lengths of time are read so.
    if len(match["year"]) != 2 or not match["year"].isascii():
        return 0
    if (
        not dated
        and (year in (10, 30) or 31 <= year <= 63)
        or (not dated and text[match.end()] in "のは" and year % 5 == 0)
    ):
        return 0
    return year + (2000 if year <= 50 else 1900)


def _date(start: int, end: int, year: int, month: int, day: int) -> Span:
    nth = ordinal(day, words=False)
    if not month:
        return Span(start, end, "day", f"the {nth}", (f"the {nth} day", nth))
    name = MONTHS[month - 1]
    if not day:
        return Span(start, end, "period", f"{name} {year}" if year else name, (f"{name} of {year}",))
    forms = (
        f"{name} {day}",
        f"{name} {nth}",
        f"{day} {name}",
        f"the {nth} of {name}",
        f"{nth} of {name}",
        f"{nth} {name}",
    )
    english, *spellings = (f"{form}, {year}" if year else form for form in forms)
    return Span(start, end, "day", english, tuple(spellings))


def _decade(match: re.Match[str]) -> Span:
    year = _whole(match[2])
    if match["era"]:
        first = ERAS[match["era"]] + year
        return Span(*match.span(), "period", f"the decade from {first}")
    return Span(*match.span(), "period", f"the {year}s", (f"the {year}'s", f"{year}s", f"the {1900 + year}s"))


def read_time(text: str, start: int) -> Span | None:
    match = _TIME.match(text, start)
    if not match:
        return None
    hour = _whole(match["hour"] or match["h"])
    minute = 30 if match["thirty"] else _whole(match["minute"] or match["m"])
    if hour > 24 or minute > 59 or (match[0] == "一時"):
        return None
    second = match["second"] or match["s"]
    rest = f":{minute:02}" + (f":{_whole(second):02}" if second else "")
    clock = f"{hour % 12 or 12}{rest if minute or second else ''}"
    spellings = [
        f"{form} {half}" for form in (f"{hour % 12 or 12}{rest}", clock) for half in ("am", "pm", "a.m.", "p.m.")
    ]
    spellings += [f"{hour} o'clock", f"{hour}{rest}", f"{hour + 12}{rest}", clock]
    if match["half"] or (match["hour"] and not 0 < hour <= 12):
        english = f"{clock} {'p.m.' if match['half'] == '午後' or (not match['half'] and 12 < hour < 24) else 'a.m.'}"
        if match["half"] == "午前" and hour == 12:
            english = f"{clock} a.m."
    else:
        english = f"{hour}{rest}"
    return Span(start, match.end(), "time", english, tuple(spellings))
