"""Katakana that the lexicon does not list whole: spelled part by part, and romanised where a part is unknown."""

import re
from collections.abc import Sequence

from bunsu.text.facts.lexicon import Entry, Lexicon
from bunsu.text.facts.people import TITLE
from bunsu.text.facts.romaji import romanise
from bunsu.text.facts.span import Span
from bunsu.text.morphemes import Morpheme

_RUN = "[ァ-ヺｦ-ﾝ][ァ-ヺーｦ-ﾟ]{1,40}"
KATAKANA = re.compile(f"{_RUN}(?:[・･=](?:[A-Z][・･.])?{_RUN}){{0,5}}")
_PARTICLES = {"オブ": "of", "アンド": "and"}
_SCRAP_AFTER = re.compile("[ァ-ヺー]{2}(?![ァ-ヺー]{2})")
_SCRAP_BEFORE = re.compile("(?<![ァ-ヺー]{2})[ァ-ヺー]{2}$")


def cuts_katakana(text: str, start: int, end: int) -> bool:
    """Whether an edge leaves a scrap of one or two letters, which shows that the analyser split an unknown word."""
    return bool(_SCRAP_AFTER.match(text, end - 1) or _SCRAP_BEFORE.search(text, max(0, start - 1), start + 1))


def read_katakana(text: str, words: Sequence[Morpheme], index: int, lexicon: Lexicon) -> Span | None:
    match = KATAKANA.match(text, words[index].start)
    if not match or cuts_katakana(text, *match.span()):
        return None
    parts = re.split("[・･=.]", match[0])
    entries = [lexicon.get(part) for part in parts]
    inside = [word for word in words[index : index + 16] if word.start < match.end()]
    if inside[-1].end > match.end() and (len(inside) == 1 or inside[-1].pos[0] != "名詞"):  # サボる, ガン患者
        return None
    is_person = bool(TITLE.match(text, match.end())) or any(word.pos[2] == "人名" for word in inside)
    if len(parts) > 1:
        if not is_person and all(entry.noun or entry.frequent for entry in entries):
            return None  # a list, as in アメリカ・カナダ
    elif entries[0].frequent or entries[0].noun or entries[0].name:
        return None
    elif len(inside) > 1 and not is_person and all(_is_known(word.text, lexicon) for word in inside):
        return None  # each word is dealt with alone
    elif pieces := _split(match[0], lexicon):
        parts, entries = pieces, [lexicon.get(piece) for piece in pieces]
        if not is_person and all(entry.noun_kind == "term" for entry in entries):
            return Span(*match.span(), "term", " ".join(entry.noun for entry in entries))
    english = " ".join(_spell(part, entry, is_person=is_person) for part, entry in zip(parts, entries, strict=True))
    return Span(*match.span(), "person" if is_person or entries[0].name_kind == "person" else "name", english)


def _is_known(word: str, lexicon: Lexicon) -> bool:
    entry = lexicon.get(word)
    return len(word) > 2 and bool(entry.frequent or entry.noun)


def _split(katakana: str, lexicon: Lexicon, words: int = 3) -> list[str]:
    """A long run as a few dictionary words, or nothing. Short runs split by accident."""

    def is_listed(word: str) -> bool:
        entry = lexicon.get(word)
        return bool(entry.noun or entry.name)

    for cut in range(len(katakana) - 3, 2, -1) if len(katakana) > 6 and words > 1 else ():
        first, rest = katakana[:cut], katakana[cut:]
        if is_listed(first) and (others := [rest] if is_listed(rest) else _split(rest, lexicon, words - 1)):
            return [first, *others]
    return []


def _spell(part: str, entry: Entry, *, is_person: bool) -> str:
    noun = entry.noun.removeprefix("the ")
    noun = noun.title() if noun.islower() else noun
    if is_person:
        return entry.name or (noun if " " not in noun else "") or romanise(part).title()
    return _PARTICLES.get(part) or noun or entry.name or romanise(part).title()
