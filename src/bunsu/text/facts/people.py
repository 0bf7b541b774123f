"""Personal names in kanji or hiragana: romanised, given name first."""

import re
from collections.abc import Sequence

from bunsu.text.facts.lexicon import Lexicon
from bunsu.text.facts.romaji import romanise
from bunsu.text.facts.span import KANJI, Span
from bunsu.text.morphemes import Morpheme

NATIVE = re.compile(f"[ぁ-ゖ{KANJI}]")
READING = re.compile(r" ?\(([ぁ-ゖー]{1,12})(?:[ ・]+(?:の )?([ぁ-ゖー]{1,12}))?\)")
_HONORIFIC = re.compile("氏|さん|容疑者|被告")
TITLE = re.compile(
    f"{_HONORIFIC.pattern}|さま|様|君|くん|ちゃん|選手|監督|投手|議員|知事|教授|博士|大臣|長官|記者|医師|夫[人妻]|"
    "[元前副]?(?:大統領|首相|国家主席|総書記|[社会市町議]長)"
)
PLACE = re.compile("[県市町村区郡川山駅島湾港寺州](?![長議民])|神社|地[区方域]|空港")
_GIVEN_NAME = re.compile(rf"(?![元前副両夫一容被選])[{KANJI}]{{1,3}}?(?={_HONORIFIC.pattern}|選手|ちゃん|\([0-9ぁ-ゖ])")
_CLANS = {"平": "Taira", "源": "Minamoto"}  # the analyser adds the particle to their reading


def read_person(text: str, words: Sequence[Morpheme], index: int, lexicon: Lexicon) -> Span | None:
    """The name that starts at a word. A reading in brackets decides, then the lexicon, then the analyser."""
    first = words[index]
    if not NATIVE.match(first.text) or PLACE.match(text, first.end):
        return None
    if inside := _with_reading_after_surname(text, words, index):
        return inside
    given = _given_name(text, words, index, lexicon)
    end = given[-1].end if given else first.end
    is_name, is_titled = first.pos[2] == "人名" or bool(given), TITLE.match(text, end)
    if not (is_name or is_titled):
        return None
    entry = lexicon.get(first.text + "".join(word.text for word in given))
    is_listed = entry.name_kind == "person" and (end - first.start > 1 or is_titled)
    if not (is_name or is_listed or (first.pos[1] == "固有名詞" and _HONORIFIC.match(text, end))):
        return None

    names = [(given and _CLANS.get(first.text)) or romanise(first.reading).title()]
    if given:
        names.append(romanise("".join("コ" if word.text == "子" else word.reading for word in given)).title())
    if reading := READING.match(text, end):
        names, end = _split_reading(reading, names), reading.end()
    elif is_listed:
        return Span(first.start, end, "person", entry.name, other_orders(entry.name.split()[::-1]))
    elif not (given or is_titled) and (len(first.text) == 1 or first.text[-1] in "寺氏" or entry.noun):
        return None  # as likely a word as a name
    return _person(first.start, end, names)


def other_orders(names: list[str]) -> tuple[str, ...]:
    """How else a translator writes a surname and a given name."""
    if len(names) != 2:
        return ()
    return " ".join(names), " no ".join(names), f"{names[0].removesuffix('no')} no {names[1]}"


def _person(start: int, end: int, names: list[str]) -> Span | None:
    if not all(name and name.isascii() for name in names):
        return None
    return Span(start, end, "person", " ".join(reversed(names)), other_orders(names))


def _with_reading_after_surname(text: str, words: Sequence[Morpheme], index: int) -> Span | None:
    """東海林（しょうじ）幸子"""
    reading = READING.match(text, words[index].end)
    if not reading or reading[2]:
        return None
    for word in words[index + 1 : index + 16]:
        if word.start == reading.end() and word.pos[3] == "名":
            return _person(
                words[index].start, word.end, [romanise(kana).title() for kana in (reading[1], word.reading)]
            )
    return None


def _given_name(text: str, words: Sequence[Morpheme], index: int, lexicon: Lexicon) -> list[Morpheme]:
    """The morphemes that complete a surname. The analyser often takes an unusual name for other words."""
    first = words[index]
    following = [word for word in words[index + 1 : index + 5] if not word.text.isspace()]
    if not following or first.pos[3] in ("名", "国"):
        return []
    second = following[0]
    if second.pos[3] == "名" and second.text not in "藩氏家" and NATIVE.match(second.text):
        may_be_surname = len(first.text) == 2 and TITLE.match(text, second.end) and not lexicon.get(first.text).frequent
        return [second] if first.pos[1] == "固有名詞" or may_be_surname else []
    if first.pos[3] == "姓" and (match := _GIVEN_NAME.match(text, second.start)):
        inside = [word for word in following if word.end <= match.end()]
        is_word = (
            TITLE.match(match[0]) or match[0][-1] in "長相官員" or (match[0][1:] and lexicon.get(match[0]).frequent)
        )
        return inside if inside and inside[-1].end == match.end() and not is_word else []
    return []


def _split_reading(reading: re.Match[str], guessed: list[str]) -> list[str]:
    """Surname and given name from a reading in brackets, which need not mark where one ends."""
    if reading[2]:
        return [romanise(reading[1]).title(), romanise(reading[2]).title()]
    whole = romanise(reading[1])
    if len(guessed) == 1:
        return [whole.title()]
    surname, given = (name.lower() for name in guessed)
    if whole.startswith(surname) and whole != surname:
        return [guessed[0], whole.removeprefix(surname).title()]
    if whole.endswith(given) and whole != given:
        return [whole.removesuffix(given).title(), guessed[1]]
    # A short reading is of the given name alone: 山田太郎（ふとし）.
    return [guessed[0], whole.title()] if len(reading[1]) <= 4 else [whole.title()]
