"""Dates and clock times. Each reader takes width-folded text and a position, and returns the span that starts there."""

import re

from bunsu.text.facts.numerals import japanese_value, ordinal
from bunsu.text.facts.span import Span

MONTHS = (
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
)  # fmt: skip
_WEEKDAYS = dict(zip("月火水木金土日", ("Mon", "Tues", "Wednes", "Thurs", "Fri", "Satur", "Sun"), strict=True))
ERAS = {"明治": 1867, "大正": 1911, "昭和": 1925, "平成": 1988, "令和": 2018}  # the year before the first
ERA = "|".join(ERAS)

_N = "(?:[0-9]{1,2}(?![0-9])|[二三四五六]?十[一二三四五六七八九]?|[一二三四五六七八九][〇一二三四五六七八九]?)"
_WESTERN = "(?:[0-9]{3,4}|[一二][〇一二三四五六七八九]{3})"
_ASIDE = r"(?: ?\((?:日本|旧暦|元号)\))?"
_ANY_ERA_YEAR = f"(?:天平|神護)?[一-鿿]{{2}}{_ASIDE}(?:{_N}|元)年"
# An era too old for ERAS is known by the Western year beside it.
OLD_ERA = rf"{_ANY_ERA_YEAR}\((?P<glossed>{_WESTERN})年?\)"
_YEAR = (
    rf"(?:{OLD_ERA}|(?:(?P<era>{ERA}) ?(?P<era_year>{_N}|元)|(?:西暦)?(?P<year>{_WESTERN}|{_N}))"
    rf"(?:\((?:{ERA})?(?:[0-9]{{1,4}}|元)\))? ?年(?P<fiscal>度)?(?:\((?:{_ANY_ERA_YEAR}度?|{_WESTERN}年度?)\))?)"
)
_DATE = re.compile(
    rf"(?:{_YEAR} ?)?(?:(?:(?P<first_month>{_N})(?P<month_link>[~、・-]))?(?P<month>{_N}) ?月{_ASIDE} ?)?"
    rf"(?:(?:(?P<first_day>{_N})(?P<day_link>日?[~-]|[、・]))?(?P<day>{_N})両? ?日{_ASIDE}"
    r"(?:\((?P<weekday>[月火水木金土日])(?:曜日?|・祝)?\))?)?"
)
_YEARS = re.compile(
    rf"(?:(?P<era>{ERA})|(?=[12][0-9]{{3}}))([0-9]{{1,4}}|元)([~、・-])([0-9]{{1,4}}) ?年(度)?(?![間前])"
)
_NUMERIC_DATE = re.compile(r"((?:19|20)[0-9]{2})([/.-])(1[0-2]|0?[1-9])\2(3[01]|[12][0-9]|0?[1-9])(?![0-9])")
_DECADE = re.compile(rf"(?:(?P<era>{ERA}))?(?:({_WESTERN}|{_N})[~、・-])?({_WESTERN}|{_N}) ?年代")

# The words that make 3日 or 10年 a length of time rather than a date.
_LENGTH_AFTER = re.compile(
    "間|前(?![半期後])|前後|後(?![半期])|以[上内下]|未満|ぶり|振り|連続|余|あまり|近[くい]|ほど|程|くらい|ぐらい|目|"
    "半(?![ば導])|足らず|分(?![かけ])|[おご][きと]|毎|[あ当]たり|続[いくけき]|かか|かけ|[もが]?(?:経(?![済営産])|た[っつち])|"
    "に(?:わた|渡|及|[一1][度回])|を(?:経|超|かけ|要)|の(?:歴史|生涯|人生|歳月|間|刑|懲役|実刑|禁[錮固]|任期|節目)|"
    "越し|契約|生(?![まれ産活])|周期|[弱強](?![一-鿿い])|遅れ|早[くい]|延[長期](?!を)"
)
_LENGTH_BEFORE = re.compile(
    "(?:約|およそ|過去|今後|わずか|この|ここ|懲役|禁[錮固]|猶予|最[長大短低]|[合累]計|生後|全治|あと|残り|第|築|泊|"
    "創業|結婚|没後|戦後|平均|年間|週に|週休|日か|週|中) ?$"
)
_SHORT_YEAR_AFTER = re.compile("に|から|まで|以[降来]|末|初|[春夏秋冬]|[上下]半期|の|は|[前後]半|~")
_ONE_DAY_AFTER = re.compile(
    "中(?![国部央止])|[にで]?(?:約|平均|最大)?[0-9]+(?![0-9]*[時日])|の(?:新規|新たな|感染|平均)|も早|[にで]何|で|を|券|だ|か[0-9]"
)

_TIME = re.compile(
    rf"(?P<half>午前|午後)? ?(?:(?:(?P<first>{_N})[~-])?(?P<hour>{_N}|零) ?時(?![間代期点限]|半ば)"
    rf"(?: ?(?P<minute>{_N}) ?分(?:(?P<second>{_N})秒)?|(?P<thirty>半))?"
    r"|(?P<h>[0-9]{1,2}):(?P<m>[0-5][0-9])(?::(?P<s>[0-5][0-9]))?(?![0-9]))"
)


def _whole(numeral: str | None) -> int:
    return 1 if numeral == "元" else 0 if numeral in (None, "零") else int(japanese_value(numeral or ""))


def _link(mark: str) -> str:
    return " and " if mark in "、・" else "-"


def read_date(text: str, start: int) -> Span | None:
    if match := _NUMERIC_DATE.match(text, start):
        return _day(*match.span(), int(match[1]), int(match[3]), int(match[4]))
    if match := _DECADE.match(text, start):
        return _decade(match)
    if match := _YEARS.match(text, start):
        first, last = (ERAS.get(match["era"], 0) + _whole(year) for year in match.group(2, 4))
        last += first - first % 100 if last < 100 and match[3] in "、・" else 0
        return Span(*match.span(), "period", f"{'fiscal ' * bool(match[5])}{first}{_link(match[3])}{last:02}")
    match = _DATE.match(text, start)
    return _calendar_date(match) if match and match[0] else None


def _calendar_date(match: re.Match[str]) -> Span | None:
    text, start = match.string, match.start()
    year, month, day = _year(match), _whole(match["month"]), _whole(match["day"])
    first_month, first_day = _whole(match["first_month"]), _whole(match["first_day"])
    end = start + len(match[0].rstrip())
    if max(month, first_month) > 12 or max(day, first_day) > 31 or (match["year"] and not year):
        return None
    if year and not month:
        end = match.start("first_day" if first_day else "day") if match["day"] else end
        spellings = (f"fiscal year {year}", f"FY {year}", f"the {year} fiscal year", str(year))
        return Span(start, end, "period", *((f"fiscal {year}", spellings) if match["fiscal"] else (str(year), ())))
    if month and not day:
        name = (MONTHS[first_month - 1] + _link(match["month_link"]) if first_month else "") + MONTHS[month - 1]
        english = f"{name} of fiscal {year}" if match["fiscal"] else f"{name} {year}" if year else name
        return Span(start, end, "period", english, (f"{name} of {year}",))
    if not day or first_month or (not month and _is_length(match)):
        return None
    if not month and day == 1 and _ONE_DAY_AFTER.match(text, end):
        return None
    if first_day and month:
        days = f"{MONTHS[month - 1]} {first_day}{_link(match['day_link'])}{day}"
        return Span(start, end, "day", f"{days}, {year}" if year else days)
    if first_day:
        link = _link(match["day_link"]).replace("-", " to the ")
        return Span(start, end, "day", f"the {ordinal(first_day, words=False)}{link}{ordinal(day, words=False)}")
    span = _day(start, end, year, month, day)
    if match["weekday"]:
        english = f"{_WEEKDAYS[match['weekday']]}day{',' * bool(month)} {span.english}"
        return span._replace(english=english)
    return span


def _is_length(match: re.Match[str]) -> bool:
    text, start = match.string, match.start()
    if match["first_day"] and _whole(match["day"]) < 8 and not text.endswith("月", 0, start):
        return True  # 2、3日
    before = _LENGTH_BEFORE.search(text, max(0, start - 4), start)
    if before and before[0] in ("中", "週"):  # 週3日 and 中4日, but not 来週3日 or 期間中3日
        return not re.search("[一-鿿]$", text[max(0, before.start() - 1) : before.start()])
    return bool(before or _LENGTH_AFTER.match(text, match.end()))


def _year(match: re.Match[str]) -> int:
    """The Western year, or 0 if there is none or it is a number of years."""
    if match["era"]:
        return ERAS[match["era"]] + _whole(match["era_year"])
    if not match["year"]:
        return _whole(match["glossed"])
    text, start = match.string, match.start()
    year, is_dated = _whole(match["year"]), bool(match["month"] or match["fiscal"])
    if year >= 100:
        may_be_length = year < 1000 or year % 500 == 0 or year > 2200 or text.startswith(("間", "前に"), match.end())
        return year if is_dated or not (year in (100, 200) or (may_be_length and _is_length(match))) else 0
    if re.search("(?:懲役|禁[錮固])$", text[max(0, start - 2) : start]):
        return 0
    if not is_dated and (_is_length(match) or not _SHORT_YEAR_AFTER.match(text, match.end())):
        return 0
    if eras := re.findall(f"({ERA})(?:{_N}|元)年", text[max(0, start - 200) : start]):
        return ERAS[eras[-1]] + year
    # Newspapers drop the century. Without a month, only figures that are seldom lengths of time are read as years.
    if not re.fullmatch("[0-9]{2}", match["year"]):
        return 0
    if not is_dated and (year == 10 or 30 <= year <= 63 or (year % 5 == 0 and text[match.end()] in "のは")):
        return 0
    return year + (2000 if year <= 50 else 1900)


def _day(start: int, end: int, year: int, month: int, day: int) -> Span:
    nth = ordinal(day, words=False)
    if not month:
        return Span(start, end, "day", f"the {nth}", (f"the {nth} day", nth))
    name = MONTHS[month - 1]
    forms = [f"{name} {day}", f"{name} {nth}", f"{day} {name}", f"{nth} {name}"]
    forms += [f"the {nth} of {name}", f"{nth} of {name}"]
    english, *spellings = (f"{form}, {year}" if year else form for form in forms)
    return Span(start, end, "day", english, tuple(spellings))


def _decade(match: re.Match[str]) -> Span:
    years = [_whole(year) for year in match.group(2, 3) if year]
    if match["era"]:  # 昭和50年代 is 1975 to 1984, which English has no name for
        base = ERAS[match["era"]]
        return Span(*match.span(), "period", f"the years {base + years[0]}-{base + years[-1] + 9}")
    decades = " to ".join(f"{year + (1900 if 50 <= year < 100 else 0)}s" for year in years)
    return Span(*match.span(), "period", f"the {decades}", (f"the {years[0]}'s", f"the {years[0]}s", decades))


def read_time(text: str, start: int) -> Span | None:
    if text.startswith("正午", start):
        return Span(start, start + 2, "time", "noon", ("midday",))
    match = _TIME.match(text, start)
    if not match:
        return None
    hour = _whole(match["hour"] or match["h"])
    minute = 30 if match["thirty"] else _whole(match["minute"] or match["m"])
    if hour > 29 or minute > 59 or match[0] == "一時":  # broadcasters count on past midnight: 25時
        return None
    second = match["second"] or match["s"]
    rest = f":{minute:02}" + (f":{_whole(second):02}" if second else "")
    full = f"{hour % 12 or 12}{rest}"
    short = full.removesuffix(":00")
    spellings = [f"{clock} {half}" for clock in (full, short) for half in ("am", "pm", "a.m.", "p.m.")]
    spellings += [f"{short} o'clock", f"{hour}{rest}", f"{hour + 12}{rest}", short]
    if match["half"] or (match["hour"] and not 0 < hour <= 12):
        is_afternoon = match["half"] == "午後" if match["half"] else 12 < hour < 24
        english = f"{short} {'p.m.' if is_afternoon else 'a.m.'}"
    else:
        english = f"{hour}{rest}"
    if match["first"]:
        first = _whole(match["first"])
        half = " a.m." if 0 < first < 12 < hour < 24 else ""
        return Span(*match.span(), "time", f"{first % 12 or 12}{half} to {english}")
    return Span(*match.span(), "time", english, tuple(spellings))
