"""People, other names, and the nouns that the model is unlikely to know."""

import re
from collections.abc import Iterator, Sequence

from bunsu.text.facts.lexicon import Entry, Lexicon, compounds, headword
from bunsu.text.facts.romaji import romanise
from bunsu.text.facts.span import Span
from bunsu.text.morphemes import Morpheme

_KATAKANA = re.compile("[ァ-ヺ][ァ-ヺー]+")
_KATAKANA_NAME = re.compile("[ァ-ヺ][ァ-ヺー]+(?:[・=](?:[A-Z][・.])?[ァ-ヺ][ァ-ヺー]+){0,5}")
_READING = re.compile(r" ?\(([ぁ-ゖー]{2,12})(?:[ ・]+(?:の )?([ぁ-ゖー]{2,12}))?\)")
_TITLE = re.compile(
    "氏|さん|さま|様|君|くん|ちゃん|被告|容疑者|選手|監督|投手|議員|知事|教授|博士|大臣|長官|記者|医師|夫[人妻]|"
    "[元前副]?(?:大統領|首相|[社会市町議]長)"
)
_OFFICE = re.compile("[元前副]?(?:大統領|首相|[市町]長|知事|議員|選手)")  # follows places as well as people
_PLACE = re.compile("[県市町村区郡川山駅島湾港寺州](?![長議民])|神社|地[区方域]|空港")
_VERBAL = frozenset(("する", "できる", "出来る", "致す", "いたす", "なさる", "下さる", "くださる"))
_THE = re.compile(
    r"^(?:United|Ministry|Bank of|House of|Republic|University of|Gulf|Sea of|Department)\b|"
    r"\b(?:Ministry|Agency|Party|Council|Committee|Commission|Organi[sz]ation|Association|Union|Federation|Court|"
    r"Department|Office|Bureau|Forces?|Army|Navy|Guard|Ocean|Sea|River|Islands|Peninsula|Strait|Olympics|Games|Cup|"
    r"League|Exchange|Institute|Fund|Board|Treaty|Agreement|Convention|Act|Law|House|Philippines|Netherlands|East)"
    r"(?:$| (?:of|for|on) )"
)
_PARTICLES = {"オブ": "of", "アンド": "and"}
_NO_ENTRY = Entry(False, "", "", "", "")


class NounFinder:
    """Reads one sentence. `text` is width-folded, with whatever is already protected blanked out by NUL."""

    def __init__(self, text: str, words: Sequence[Morpheme], lexicon: Lexicon | None) -> None:
        self._text, self._words, self._lexicon = text, words, lexicon

    def __iter__(self) -> Iterator[tuple[Span, bool]]:
        """Each span, and whether the model knows the word well enough to be left with it."""
        position = 0
        for index, word in enumerate(self._words):
            if word.start < position or word.pos[0] not in ("名詞", "接頭辞") or self._text[word.start] == "\0":
                continue
            candidates = (self._person(index), self._listed(index), self._foreign(index), self._place(index))
            free = [found for found in candidates if found and "\0" not in self._text[word.start : found[0].end]]
            if free:
                span, frequent = max(free, key=lambda found: found[0].end)
                position = span.end
                if span.english:
                    yield span, frequent

    def _entry(self, word: str) -> Entry:
        return (self._lexicon and self._lexicon.get(headword(word))) or _NO_ENTRY

    def _person(self, index: int) -> tuple[Span, bool] | None:
        """A name in kanji or hiragana: given name first."""
        first = self._words[index]
        if first.pos[2] != "人名" or _KATAKANA.match(headword(first.text)) or _PLACE.match(self._text, first.end):
            return None
        parts = [first]
        for word in self._words[index + 1 : index + 3]:
            if word.pos[2] == "人名" and word.pos[3] != "姓" and first.pos[3] == "姓" and len(parts) == 1:
                if word.text in ("藩", "氏", "家"):
                    break
                parts.append(word)
            elif word.text != " " and word.text != "　":
                break
        end = parts[-1].end
        names = [romanise(part.reading).title() for part in parts]
        if first.text in ("平", "源") and len(parts) == 2:  # clans whose reading carries the particle
            names[0] = {"平": "Taira", "源": "Minamoto"}[first.text]
        entry = self._entry("".join(part.text for part in parts))
        if reading := _READING.match(self._text, end):
            names, end = _split_reading(reading, names), reading.end()
        elif entry.name_kind == "person":
            return Span(first.start, end, "person", entry.name, _orders(entry.name.split()[::-1])), False
        elif end - first.start == 1 and not _TITLE.match(self._text, end):
            return None
        elif (
            len(parts) == 1 and (entry.noun or first.text.endswith(("寺", "氏"))) and not _TITLE.match(self._text, end)
        ):
            return None
        if not all(name.isascii() for name in names):
            return None
        return Span(first.start, end, "person", " ".join(reversed(names)), _orders(names)), False

    def _listed(self, index: int) -> tuple[Span, bool] | None:
        """The longest dictionary word that starts here and is used as a noun."""
        if not self._lexicon:
            return None
        first = self._words[index]
        for after, word in reversed(list(compounds(self._words, index))):
            entry = self._lexicon.get(word)
            if not entry or not (entry.noun or entry.name):
                continue
            last = self._words[after - 1]
            if "\0" in self._text[first.start : last.end] or _inside_katakana(self._text, first.start, last.end):
                continue
            is_place = after == index + 1 and first.pos[2] == "地名"
            is_titled = _TITLE.match(self._text, last.end) and not (is_place and _OFFICE.match(self._text, last.end))
            is_person = first.pos[2] == "人名" or is_titled
            if entry.name and (not entry.noun or (entry.noun_kind == "term" and (is_person or is_place))):
                english, kind = entry.name, entry.name_kind
            else:
                english, kind = entry.noun, entry.noun_kind
            if kind == "person" and is_place and not is_person:
                kind = "name"
            elif (
                kind == "name"
                and is_person
                and _KATAKANA_NAME.fullmatch(word)
                and not _PLACE.match(self._text, last.end)
            ):
                kind = "person"
            if kind == "term" and _PLACE.match(self._text, last.end) and first.pos[1] == "固有名詞":
                continue
            if kind == "person":
                if first.pos[1] != "固有名詞" and not is_person and (entry.frequent or not _KATAKANA.match(word)):
                    continue
                return Span(first.start, last.end, kind, english, _orders(english.split()[::-1])), False
            is_proper = after == index + 1 and first.pos[1] == "固有名詞" and not _KATAKANA.match(word)
            if kind == "term" and (not self._is_noun(after) or is_proper):
                continue
            if kind == "name" and (_THE.search(english) or english.startswith("the ")):
                english = english.removeprefix("the ")
                return Span(first.start, last.end, kind, f"the {english}", (english,)), entry.frequent
            return Span(first.start, last.end, kind, english), entry.frequent
        return None

    def _is_noun(self, after: int) -> bool:
        if after == len(self._words):
            return True
        following = self._words[after]
        return not (following.lemma in _VERBAL or following.text in ("な", "的", "化", "中"))

    def _foreign(self, index: int) -> tuple[Span, bool] | None:
        """A name in katakana, spelled part by part from the dictionary."""
        first = self._words[index]
        match = _KATAKANA_NAME.match(self._text, first.start)
        if not match or _inside_katakana(self._text, *match.span()) or not self._lexicon:
            return None
        parts = re.split("[・=.]", match[0])
        entries = [self._entry(part) for part in parts]
        inside = [word for word in self._words[index : index + 16] if word.end <= match.end()]
        is_person = _TITLE.match(self._text, match.end()) or any(word.pos[2] == "人名" for word in inside)
        if len(parts) == 1:
            if entries[0].frequent or (
                len(inside) > 1 and all(self._is_known(word) for word in inside) and not is_person
            ):
                return None
            if entries[0].noun or entries[0].name:
                return None
            if pieces := self._loanwords(match[0]):
                if not is_person and all(piece.noun_kind == "term" for piece in pieces):
                    return Span(*match.span(), "term", " ".join(piece.noun for piece in pieces)), False
                parts, entries = [""] * len(pieces), pieces
        elif not is_person and all(entry.noun or entry.frequent for entry in entries):
            return None  # a list, as in アメリカ・カナダ
        spelled = [_spell(part, entry, is_person=bool(is_person)) for part, entry in zip(parts, entries, strict=True)]
        is_person = is_person or entries[0].name_kind == "person"
        return Span(*match.span(), "person" if is_person else "name", " ".join(spelled)), False

    def _loanwords(self, katakana: str) -> list[Entry]:
        """A long run as two or three dictionary words, or nothing."""
        for cut in range(min(len(katakana) - 3, 12), 2, -1):
            first, rest = self._entry(katakana[:cut]), self._entry(katakana[cut:])
            if first.noun or first.name:
                if rest.noun or rest.name:
                    return [first, rest] if len(katakana) > 6 else []
                if 7 < len(katakana) - cut < 16 and (pieces := self._loanwords(katakana[cut:])):
                    return [first, *pieces]
        return []

    def _is_known(self, word: Morpheme) -> bool:
        entry = self._entry(word.text)
        return len(word.text) > 2 and bool(entry.frequent or entry.noun)

    def _place(self, index: int) -> tuple[Span, bool] | None:
        """Any other proper noun, by its reading."""
        word = self._words[index]
        if word.pos[1] != "固有名詞" or word.pos[3] == "国" or _KATAKANA.match(headword(word.text)):
            return None
        if reading := _READING.match(self._text, word.end):
            return Span(word.start, reading.end(), "name", romanise(reading[1] + (reading[2] or "")).title()), False
        english = romanise(word.reading).title()
        if len(word.text) == 1 or not english.isascii() or not self._lexicon:
            return None
        return Span(word.start, word.end, "name", english), self._entry(word.text).frequent


def _spell(part: str, entry: Entry, *, is_person: bool) -> str:
    noun = entry.noun.removeprefix("the ")
    noun = noun.title() if noun.islower() else noun
    if is_person:
        return entry.name or (noun if " " not in noun else "") or romanise(part).title()
    return _PARTICLES.get(part) or noun or entry.name or romanise(part).title()


def _inside_katakana(text: str, start: int, end: int) -> bool:
    """Whether an edge cuts a run of katakana so as to leave a scrap."""
    return bool(re.match("[ァ-ヺー]{2}(?![ァ-ヺー]{2})", text[end - 1 : end + 3])) or (
        start > 0 and bool(re.search("(?<![ァ-ヺー]{2})[ァ-ヺー]{2}$", text[max(0, start - 3) : start + 1]))
    )


def _orders(names: list[str]) -> tuple[str, ...]:
    """Other spellings of a name given surname first."""
    if len(names) != 2:
        return ()
    return " ".join(names), " no ".join(names), f"{names[0].removesuffix('no')} no {names[1]}"


def _split_reading(reading: re.Match[str], guessed: list[str]) -> list[str]:
    """Surname and given name from a reading in brackets, which need not mark where one ends."""
    if reading[2]:
        return [romanise(reading[1]).title(), romanise(reading[2]).title()]
    whole = romanise(reading[1])
    if len(guessed) == 2:
        for cut in (
            len(guessed[0]) * whole.startswith(guessed[0].lower()),
            -len(guessed[1]) * whole.endswith(guessed[1].lower()),
        ):
            if whole[:cut] and whole[cut:]:
                return [whole[:cut].title(), whole[cut:].title()]
    return [whole.title()]
