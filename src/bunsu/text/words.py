"""Words with their offsets, for any language that is written with spaces, and for Japanese."""

import re
from typing import NamedTuple

from bunsu.text.morphemes import morphemes

_KANA = "\u3041-\u3096\u30a1-\u30fa\uff66-\uff9d"
_KANJI = "\u3005\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af"
KANJI = re.compile(f"[{_KANJI}]+")
JAPANESE = re.compile(f"[{_KANA}{_KANJI}][{_KANA}{_KANJI}ー]*")

# A letter is whatever is not punctuation: \w would cut Devanagari or decomposed accents at each combining mark.
_LETTER = (
    "[^\\s\x00-/:-@\\[-`{-\xa9\xab-\xb1\xb4\xb6-\xb8\xbb-\xbf\xd7\xf7\u060c\u061b\u061f\u0964\u0965\u200b\u2010-\u206f"
    "\u20a0-\u20cf\u2190-\u2bff\u3000-\u3004\u3008-\u3020\u30fb\uff01-\uff0f\uff1a-\uff20\uff3b-\uff40\uff5b-\uff65]"
)
_WORD = re.compile(rf"\d+(?:[.,．，]\d+)+|(?<=\w)['’](?:s|t|re|ve|ll|d|m)\b|{_LETTER}+|\S")
_TOKEN = re.compile(r"[^ \t\r\n]+")
_KANA_LETTER = re.compile(f"[{_KANA}]")
_JAPANESE_GAP = re.compile(r"(?<=[^\x00-\x7f]) +(?=[^\x00-\x7f])")


class Word(NamedTuple):
    text: str
    start: int
    end: int
    lemma: str  # the dictionary form of a Japanese word; otherwise the text
    reading: str = ""  # katakana, for a Japanese word


def words(text: str) -> list[Word]:
    """Words and punctuation marks. Every character but white space is in exactly one."""
    if text.isascii() or not JAPANESE.search(text):
        return _plain_words(text, 0)
    found = []
    for piece in morphemes(text):
        if JAPANESE.match(piece.text) and " " not in piece.text:
            found.append(Word(piece.text, piece.start, piece.end, piece.lemma, piece.reading))
        else:  # Latin script is cut the same way in both languages
            found += _plain_words(piece.text, piece.start)
    return found


def tokens(text: str) -> list[Word]:
    """The words of text that is already tokenised."""
    return [Word(match[0], *match.span(), match[0]) for match in _TOKEN.finditer(text)]


def token_texts(text: str) -> list[str]:
    """The same without offsets, which is several times faster."""
    return _TOKEN.findall(text)


def retokenize(text: str) -> list[Word]:
    """`words` for text that another tool has tokenised: its cuts inside Japanese words (名乗 る) are undone."""
    if not _KANA_LETTER.search(text):
        return words(text)
    gaps = {offset for gap in _JAPANESE_GAP.finditer(text) for offset in range(*gap.span())}
    kept = [offset for offset in range(len(text)) if offset not in gaps]
    joined = words("".join(text[offset] for offset in kept))
    return [word._replace(start=kept[word.start], end=kept[word.end - 1] + 1) for word in joined]


def japanese_share(text: str) -> float:
    """The share of the text that is kana or kanji."""
    return 0.0 if text.isascii() else 1 - len(JAPANESE.sub("", text)) / len(text)


def japanese_side(source: str, target: str) -> int | None:
    """0 if a pair runs from Japanese, 1 if it runs into Japanese, and None if it has none."""
    first = japanese_share(source)
    if first >= 0.3:  # whatever the target is: it may have been left untranslated
        return 0
    second = japanese_share(target)
    return int(second > first) if first or second else None


def _plain_words(text: str, offset: int) -> list[Word]:
    return [
        Word(word := match[0], offset + match.start(), offset + match.end(), word) for match in _WORD.finditer(text)
    ]
