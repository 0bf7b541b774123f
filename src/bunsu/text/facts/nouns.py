"""People, other names, and the nouns that the model is unlikely to know."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bunsu.text.facts.lexicon import Entry, Lexicon, compounds
from bunsu.text.facts.loanwords import KATAKANA, cuts_katakana, read_katakana
from bunsu.text.facts.people import NATIVE, PLACE, READING, TITLE, other_orders, read_person
from bunsu.text.facts.romaji import romanise
from bunsu.text.facts.span import KANJI, Span
from bunsu.text.morphemes import Morpheme

_OFFICE = re.compile("[元前副]?(?:大統領|首相|[市町]長|知事|議員|選手)")  # follows places as well as people
_MAKES_A_PLACE = re.compile(f"[市町村郡川](?![{KANJI}])|[市町村](?=[内長])")
_WITH_READING = re.compile(f"([{KANJI}ヶノ]{{1,6}}){READING.pattern}")
_PLACE_READINGS = {
    "市": "し",
    "県": "けん",
    "区": "く",
    "郡": "ぐん",
    "町": "ちょう|まち",
    "村": "むら|そん",
    "駅": "えき",
}
_VERBAL = frozenset(("する", "できる", "出来る", "致す", "いたす", "なさる", "下さる", "くださる"))
_TAKES_THE = re.compile(
    r"^(?:the|United|Bank of|Republic|University of|Gulf) |"
    r"\b(?:Ministry|Agency|Party|Council|Committee|Commission|Organi[sz]ation|Association|Union|Federation|Court|"
    r"Department|Office|Bureau|Forces?|Army|Navy|Corps|Guard|Ocean|Sea|River|Islands|Peninsula|Strait|Olympics|Games|"
    r"Cup|League|Exchange|Institute|Fund|Board|Treaty|Agreement|Convention|Act|Law|House|Philippines|Netherlands|East)"
    r"(?:$| (?:of|for|on) )"
)
_SUFFIXES = {
    "電機": "Electric", "電気": "Electric", "電力": "Electric Power", "電子": "Electronics",
    "鉄道": "Railway", "電鉄": "Railway", "銀行": "Bank", "証券": "Securities", "工業": "Industries",
    "重工業": "Heavy Industries", "重工": "Heavy Industries", "製作所": "Manufacturing",
    "製薬": "Pharmaceutical", "製鉄": "Steel", "化学": "Chemical", "建設": "Construction",
    "商事": "Corporation", "物産": "Trading", "不動産": "Real Estate", "食品": "Foods", "自動車": "Motor",
    "航空": "Airlines", "新聞": "Shimbun", "ホールディングス": "Holdings", "グループ": "Group",
}  # fmt: skip
_SUFFIX = re.compile(f"(?:{'|'.join(_SUFFIXES)})(?:(?![{KANJI}ァ-ヺー])|(?=[社会]長|本社))")


class Noun(NamedTuple):
    span: Span
    is_frequent: bool = False  # the model knows it well enough to be left with it


def find_nouns(text: str, words: Sequence[Morpheme], lexicon: Lexicon) -> Iterator[Noun]:
    """The longest reading at each word. `text` is width-folded, with NUL wherever something is already protected."""
    position = 0
    for index, word in enumerate(words):
        if word.start < position or word.pos[0] not in ("名詞", "接頭辞") or text[word.start] == "\0":
            continue
        person = read_person(text, words, index, lexicon)
        candidates = [Noun(person) if person else None]
        if lexicon:
            foreign = read_katakana(text, words, index, lexicon)
            candidates += _listed(text, words, index, lexicon), foreign and Noun(foreign), _place(text, word, lexicon)
        candidates.append(_by_reading(text, word))
        free = [
            noun for noun in candidates if noun and noun.span.english and "\0" not in text[word.start : noun.span.end]
        ]
        if free:
            noun = max(free, key=lambda noun: noun.span.end)
            noun = noun if noun.is_frequent else Noun(with_suffix(noun.span, text))
            position = noun.span.end
            yield noun


def with_suffix(span: Span, text: str) -> Span:
    """A name together with the word that makes it a company's: ミナセ電機 is Minase Electric."""
    suffix = _SUFFIX.match(text, span.end)
    if not suffix or span.kind not in ("name", "person") or span.english.startswith("the "):
        return span
    return Span(span.start, suffix.end(), "name", f"{span.english} {_SUFFIXES[suffix[0]]}")


def _listed(text: str, words: Sequence[Morpheme], index: int, lexicon: Lexicon) -> Noun | None:
    """The longest dictionary word that starts here and is used as a noun."""
    start = words[index].start
    if (
        text[start - 1 : start] == "\0"
        and words[index - 1].pos[1] == "数詞"
        and words[index].pos[2].startswith("助数詞")
    ):
        return None  # 20戦中 counts matches
    for after, word in reversed(list(compounds(words, index))):
        entry, end = lexicon.get(word), words[after - 1].end
        if (
            len(word) == 1
            or not (entry.noun or entry.name)
            or "\0" in text[start:end]
            or cuts_katakana(text, start, end)
        ):
            continue
        english, kind = _sense(text, words[index:after], entry)
        if not kind or (kind == "term" and after < len(words) and _is_predicate(words[after])):
            continue
        if kind == "person":
            return Noun(Span(start, end, kind, english, other_orders(english.split()[::-1])))
        if kind == "term" and (reading := READING.match(text, end)) and not PLACE.match(text, reading.end()):
            return Noun(Span(start, reading.end(), kind, english))  # a hard word's reading is of no use in English
        if kind == "name" and _TAKES_THE.search(english):
            english = english.removeprefix("the ")
            return Noun(Span(start, end, kind, f"the {english}", (english,)), entry.frequent)
        return Noun(Span(start, end, kind, english), entry.frequent)
    return None


def _sense(text: str, words: Sequence[Morpheme], entry: Entry) -> tuple[str, str]:
    """The English and kind of a headword that may be both a word and a name. The kind is empty if neither fits."""
    first, end = words[0], words[-1].end
    is_proper, is_katakana = first.pos[1] == "固有名詞", KATAKANA.fullmatch(text, first.start, end)
    is_place = len(words) == 1 and first.pos[2] == "地名"
    is_person = first.pos[2] == "人名" or (TITLE.match(text, end) and not (is_place and _OFFICE.match(text, end)))
    takes_name = entry.name and (not entry.noun or (entry.noun_kind == "term" and (is_person or is_proper)))
    english, kind = (entry.name, entry.name_kind) if takes_name else (entry.noun, entry.noun_kind)
    if kind == "term":  # 月見川 is not about moon viewing
        is_name = _MAKES_A_PLACE.match(text, end) or (is_proper and len(words) == 1 and not is_katakana)
        return english, "" if is_name else kind
    if is_place and not is_person:
        return english, "name"
    if is_person and is_katakana and not PLACE.match(text, end):
        return english, "person"
    is_doubtful = kind == "person" and not (is_proper or is_person) and (entry.frequent or not is_katakana)
    return english, "" if is_doubtful else kind


def _is_predicate(following: Morpheme) -> bool:
    return following.lemma in _VERBAL or following.text in ("な", "的", "化", "中")


def _place(text: str, word: Morpheme, lexicon: Lexicon) -> Noun | None:
    """Any other proper noun, by the analyser's reading."""
    is_name = word.pos[1] == "固有名詞" or (word.pos[1] == "普通名詞" and _MAKES_A_PLACE.match(text, word.end))
    if not is_name or word.pos[3] == "国" or len(word.text) == 1 or not NATIVE.match(word.text):
        return None
    english = romanise(word.reading).title()
    return (
        Noun(Span(word.start, word.end, "name", english), lexicon.get(word.text).frequent)
        if english.isascii()
        else None
    )


def _by_reading(text: str, word: Morpheme) -> Noun | None:
    """Kanji with their reading in brackets, given for hard names: 行方（なめがた）市, 行方市（なめがたし）."""
    match = _WITH_READING.match(text, word.start)
    if not match:
        return None
    kanji, kana = match[1], " ".join(filter(None, match.group(2, 3)))
    if len(kana) < len(kanji) or len(kanji) > len(word.text) + 2:  # the reading is of a later word in the run
        return None
    if PLACE.search(kanji[1:-1]) and PLACE.match(text, word.end):  # 茨城県行方（なめがた）
        return None
    if kanji[-1] in _PLACE_READINGS and len(kanji) > 2:
        kana = re.sub(f"(?:{_PLACE_READINGS[kanji[-1]]})$", "", kana)
    names = [romanise(part).title() for part in kana.split()]
    if len(names) == 2 or TITLE.match(text, match.end()):
        return Noun(Span(*match.span(), "person", " ".join(reversed(names))))
    return Noun(Span(*match.span(), "name", "".join(names)))
