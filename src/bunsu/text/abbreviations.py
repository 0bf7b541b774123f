"""English words that carry a stop of their own, and whether that stop also ends the sentence.

`before` is the sentence up to the stop, and `after` starts at the next word.
"""

import re

from bunsu.text.placeholders import PLACEHOLDER, SLOTS, placeholder

NUMBER_MASK = "[" + "".join(placeholder(kind, slot) for kind in ("number", "one") for slot in range(SLOTS)) + "]"


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Something always follows these.
_PREFIXES = _words("""
    Mr Mrs Ms Mx Messrs Mme Mlle Prof Profs Drs Gov Govs Sen Sens Rep Reps Gen Lt Col Sgt Capt Cpl Pvt Pfc Maj Adm Cmdr
    Cdr Brig Det Insp Supt Const Rev Fr Hon Rt Pres Amb Atty Cllr Msgr Asst Mt Mts Ft Ste Spc Lieut Coun mr mrs ms prof
    vs Vs v cf Cf viz e.g E.g eg i.e I.e ie a.k.a approx Approx ca esp incl excl Pte Cmdt Treas Secy
""")
# These end a sentence only before a word that plainly opens one.
_ABBREVIATIONS = _words("""
    Dr dr St st Jan Feb Mar Apr Jun Jul Aug Sep Sept Oct Nov Dec Mon Tue Tues Wed Thu Thur Thurs Fri Dept dept Univ Assn
    Assoc Natl Intl Govt govt Pref Dist Inst Sec Dir Mgr Exec Fig Figs fig Vol Vols vol Ch Chap pp Ext ext Tel tel Ph
    Rm Apt apt Bldg Pt Op Ver ver Ed Eds eds est Est avg Rs Ref ref al misc lit abbr Mfg Nos nos pop Pop Div Eq Hwy Rte
""")
_BEFORE_NUMBERS = _words("No no NO Art art Sat Sun max min Max Min sec para ed am pm km kg cm mm")
# These follow what they describe, so a capital after them usually opens a sentence.
_SUFFIXES = _words("""
    etc ect Etc Inc inc INC Ltd ltd LTD Corp corp Co co CO Bros Plc Pty LLC Jr Sr Esq Ave ave Blvd blvd Rd Ln Sq a.m p.m
    A.M P.M Ph.D ft lb lbs oz sq hr hrs yr yrs mins mi yd yds pt pts tsp tbsp Ala Ariz Ark Calif Colo Conn Del Fla Ga
    Ill Ind Kan Ky La Md Mass Mich Minn Miss Mo Mont Neb Nev Okla Ore Pa Tenn Tex Va Vt Wash Wis Wyo Ont
""")
_AFTER_SUFFIXES = _words("""
    Monday Tuesday Wednesday Thursday Friday Saturday Sunday Jan Feb Aug Sept Oct Nov Dec January February March April
    May June July August September October November December Eastern Central Pacific Mountain Standard Greenwich Ltd Inc
    Co Corp President Chairman Chairwoman Chair Chief Vice Executive Director Managing Senior Founder General Day Way
    Boulevard Drive Avenue Street Memorial Center Pictures Studios Entertainment Discovery Ultimate Holdings Group
""")
_TIME_ZONE = re.compile(r"(?:[A-Z]{1,3}T|UTC|CEO|CFO|COO|LTD|(?:[A-Z]\w+ ){1,2}(?:local )?[Tt]ime)\b")
_LETTER_LABELS = _words("""
    plan group pool vitamin hepatitis influenza type class grade category series serie division block building gate
    terminal exit hall room wing section zone area level phase option model exhibit appendix annex schedule team unit
    letter point rank ward tower platform route line site generation gen war windows formula company student patient
    than am do an
""")
_NAMES_WITH_MARKS = _words("Yahoo! yahoo! Jeopardy! Wham! Yum! E! Y! OK! Panic! Joomla! Mia! Haikyu! K-On! Yu-Gi-Oh!")
_REST_OF_NAME = re.compile(r"(?:News|Brands|Finance|Mobile|TV|Magazine|Inc|Corp|Ltd|Co|Say!|JUMP)(?!\w)")

_OPENERS = _words("""
    A An The This That These Those There Here I He She It We You They His Her Its Our Your Their My Who What When Where
    Why How Which Whose But And Or So Yet However Meanwhile Moreover Furthermore Therefore Thus Then Now Also Still
    Instead Although Though While Because Since If Unless As After Before During Until Once In On At By For From With
    Without To Of About Among Between Under Over Through Despite According Some Many Most Both Each Every All Any No Not
    None Nobody Nothing Everyone Everything Someone Several Few Other Others Another Such One Two Three Only Even Later
    Earlier Today Yesterday Tomorrow Last Next Is Are Was Were Do Does Did Has Have Had Can Could Would Should Please
    Let Thanks Thank Yes Perhaps Maybe Nevertheless Otherwise Finally Recently Currently Afterwards Afterward More Just
    Neither Nearly Almost Unfortunately Additionally Consequently Subsequently Previously Besides Whether Within Unlike
""")
# These open a sentence in running text, but not in a title: "U.S. Officials Say".
_OPENING_NOUNS = _words("""
    Officials Police Residents Authorities Experts Analysts Critics Researchers Scientists Investigators Prosecutors
    People Doctors Students Workers Fans Visitors Passengers Investors Shares Sales Prices Exports Talks Details Work
    Users Neighbors Neighbours Locals Customers Shoppers Tourists Voters Parents Children Families Teachers Players
    Organizers Organisers Protesters Supporters Opponents Witnesses Firefighters Rescuers Engineers Inspectors Farmers
    Tickets Trains Flights Schools Profits Costs Results Reports Tests Plans Applications Admission Entry Demand Drivers
    Construction Production Damage Repairs Imports Shipments Staff Crews Lawyers Patients Nurses Employees Buyers
""")
_INSTITUTIONS = _words("""
    Embassy Consulate Army Navy Marines Military Congress Senate House Capitol Treasury Government Administration Open
    President Secretary Ambassador Constitution Mint Census Parliament Charter Forces Assembly Council Commission Court
""")

_DOTTED = re.compile(r"(?:[A-Za-z]{1,2}\.)+(?:[A-Z][a-z]?|[a-z])")
_LAST_WORD = re.compile(rf"[\w.{PLACEHOLDER.pattern[1:-1]}'’&°-]*")
_NEXT_WORDS = re.compile(r"(\w*)(\.?)[ ]?(\w*)")
_NUMBER = re.compile(rf"\d|[IVX]+\b(?<!\bI)|{NUMBER_MASK}")
_NOT_A_NUMBER_SIGN = re.compile(r"(?:(?:said|says?|voted|is|was|or) no|\d ?(?:[kcm]m|kg|min|sec)|\w art)$")
_PLACE = re.compile(r"\b(?:in|to|from|of|with|for|across|and|against|by|at|outside|visited|left)(?: the)? [\w.]+$")
_SUBJECT_AND_VERB = re.compile(
    r"(?:Mr|Mrs|Ms|Dr)\. |[A-Z][a-z]+ (?:\w+ed|is|are|was|were|has|have|had|will|would|said|says?|also|now|then|later"
    r"|began|rose|fell|took|made|won|lost|came|went|left|became|remains?|expects?|plans?|did|does|can|could|met|told|gave"
    r"|saw|got|found|held|led|ran|spent|paid|sold|bought|grew|kept|wrote|spoke|thinks?|wants?|hopes?|believes?)\b"
)
_OPENING_PHRASE = re.compile(r"\W*(?:At|By|Around|About|After|Before|From|Until|On|Shortly|Just)\b(?: \S+){1,4}$")


def period_ends_sentence(before: str, between: str, after: str) -> bool:
    word = _last_word(before)
    if word in _PREFIXES:
        return False
    if word in _BEFORE_NUMBERS:
        return not is_lower_case(after) and (not _NUMBER.match(after) or bool(_NOT_A_NUMBER_SIGN.search(before[-12:])))
    if word in _SUFFIXES:
        return opens_sentence(after) or _follows_suffix(before, between, after)
    if word in _ABBREVIATIONS:
        return opens_sentence(after) and not (word in ("Vol", "vol", "Ch", "Chap", "Pt") and after.startswith("I "))
    if len(word) == 1 and word.isalpha():
        return opens_sentence(after) or _is_label(before, after)
    if "." in word and _DOTTED.fullmatch(word):
        return opens_sentence(after) or _follows_place(before, after)
    return True


def mark_ends_sentence(before: str, mark: str, after: str) -> bool:
    """Whether ! or ? ends the sentence, and is not part of a name."""
    word = _last_word(before)
    if word + mark in _NAMES_WITH_MARKS:
        return opens_sentence(after) and word != "Panic"
    if word[:1].isupper() and _REST_OF_NAME.match(after):
        return False
    return not (word[:1].isupper() and not word.isupper() and is_lower_case(after))


def keeps_period(before: str) -> bool:
    """Whether a tokeniser would leave the stop attached to the last word."""
    word = _last_word(before)
    return (
        word in _PREFIXES
        or word in ("Dr", "St")
        or (len(word) == 1 and word.isupper())
        or bool(_DOTTED.fullmatch(word))
    )


def opens_sentence(after: str, nouns: bool = True) -> bool:
    """Whether the next word has a capital only because it comes first."""
    word, period, following = _next_words(after)
    if word in _OPENERS:
        return not (period and (len(word) == 1 or word == "No"))
    return nouns and word in _OPENING_NOUNS and following.islower()


def is_lower_case(after: str) -> bool:
    """iPhone and pH look the same at the start of a sentence, so they do not count."""
    return after[0].islower() and not after[1:2].isupper()


def _follows_suffix(before: str, between: str, after: str) -> bool:
    if not after[0].isupper() or "(" in between or _next_words(after)[0] in _AFTER_SUFFIXES or _TIME_ZONE.match(after):
        return False
    is_only_a_name = not any(word.islower() for word in before.split())
    return not is_only_a_name and not _OPENING_PHRASE.match(before)


def _follows_place(before: str, after: str) -> bool:
    """True of "He lives in the U.S. Tanaka visited", but not of "a member of the U.S. Congress said"."""
    return (
        before.endswith(("U.S", "U.K", "U.N", "E.U", "U.S.A", "U.A.E", "D.C", "L.A", "N.Y", "B.C", "A.D"))
        and bool(_SUBJECT_AND_VERB.match(after) and (before[-1] in "CD" or _PLACE.search(before[-30:])))
        and _next_words(after)[0] not in _INSTITUTIONS
    )


def _is_label(before: str, after: str) -> bool:
    """Whether a single letter names a thing, as in "Plan B", and is not an initial."""
    previous = _last_word(before[:-2])
    is_label = previous.lower() in _LETTER_LABELS or (before[-1] in "CFmgs" and previous[-1:].isdigit())
    is_label = is_label or previous == "degrees" or before.endswith((" on X", " via X", " to X", " as X"))
    return is_label and not after[0].islower() and after[1:2] != "."


def _last_word(before: str) -> str:
    # Matching the reversed text saves trying every start.
    match = _LAST_WORD.match(before[:-25:-1])
    word = match[0][::-1].lstrip("'’-.") if match else ""
    if word[:1].isdigit() and word.endswith(".m"):  # 6p.m.
        return word[-3:]
    head, _, tail = word.rpartition("-")  # ex-Gov., Japan-U.S.
    return tail if head and (tail in _PREFIXES or tail == "St" or "." in tail) else word


def _next_words(after: str) -> tuple[str, ...]:
    match = _NEXT_WORDS.match(after)
    return match.groups() if match else ("", "", "")
