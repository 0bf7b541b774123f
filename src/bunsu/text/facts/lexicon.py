"""The English of nouns and names, and which of them the model saw often enough to translate itself."""

import random
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, Self

import marisa_trie  # type: ignore[import-not-found, unused-ignore]

from bunsu.errors import InputError
from bunsu.text.lines import read_lines
from bunsu.text.morphemes import Morpheme, morphemes

_VERSION_KEY, _VERSION = " version", b"1"
_LONGEST = 8  # morphemes in a headword
_SAMPLE = 150_000  # sentences counted
_NOMINAL = frozenset(("名詞", "接頭辞", "接尾辞", "形状詞", "記号"))


class Entry(NamedTuple):
    frequent: bool
    noun: str  # from the dictionary of words; empty if none
    noun_kind: str
    name: str  # from the dictionary of names
    name_kind: str


_UNLISTED = Entry(False, "", "", "", "")
_KINDS = {"t": "term", "n": "name", "p": "person", "-": ""}


class Lexicon:
    """Without a trie it is empty, and false."""

    def __init__(self, trie: marisa_trie.BytesTrie | None = None) -> None:
        self._trie = trie

    def __bool__(self) -> bool:
        return self._trie is not None

    @classmethod
    def load(cls, path: Path) -> Self:
        trie = marisa_trie.BytesTrie()
        try:
            trie.mmap(str(path))
        except (RuntimeError, OSError) as error:
            raise InputError(f"{path}: missing, or not a lexicon") from error
        if trie.get(_VERSION_KEY) != [_VERSION]:
            raise InputError(f"{path}: not a lexicon of format {_VERSION.decode()}")
        return cls(trie)

    def get(self, word: str) -> Entry:
        found = self._trie is not None and self._trie.get(headword(word))
        if not found:
            return _UNLISTED
        noun, name, codes = found[0].decode().split("\t")
        return Entry(codes[0] == "f", noun, _KINDS[codes[1]], name, _KINDS[codes[2]])


def headword(text: str) -> str:
    return unicodedata.normalize("NFKC", text)


def compounds(words: Sequence[Morpheme], first: int) -> Iterator[tuple[int, str]]:
    """The runs of nominal morphemes that start at `first`, shortest first, each with the index after it."""
    text = ""
    for index in range(first, min(first + _LONGEST, len(words))):
        word = words[index]
        if word.pos[0] not in _NOMINAL and not (text and word.text == "・"):
            return
        text += word.text
        yield index + 1, headword(text)


def build_lexicon(dictionary: Path | None, japanese_texts: Iterable[str], path: Path, min_count: int = 60) -> None:
    """Write a lexicon. A word that `japanese_texts` hold `min_count` times is marked frequent."""
    nouns: dict[str, tuple[str, str]] = {}
    names: dict[str, tuple[str, str]] = {}
    for number, line in enumerate(read_lines(dictionary) if dictionary else (), 1):
        row = line.split("\t")
        if not line.strip():
            continue
        if len(row) < 3 or row[1] not in ("word", "term", "name", "person"):
            raise InputError(f"{dictionary}, line {number}: expected Japanese, a kind and English, separated by tabs")
        japanese, kind, english = headword(row[0]), row[1], row[2]
        if kind != "word" and not japanese.isascii():
            (names if japanese in nouns or kind == "person" else nouns)[japanese] = (english, kind[0])

    counts = _count(japanese_texts, nouns.keys() | names.keys())
    frequent = {word for word, count in counts.items() if count >= min_count}
    records = [(_VERSION_KEY, _VERSION)]
    for word in nouns.keys() | names.keys() | frequent:
        (noun, noun_kind), (name, name_kind) = nouns.get(word, ("", "-")), names.get(word, ("", "-"))
        records.append((word, f"{noun}\t{name}\t{'f' if word in frequent else 'r'}{noun_kind}{name_kind}".encode()))
    marisa_trie.BytesTrie(records).save(str(path))


def _count(texts: Iterable[str], known: set[str]) -> dict[str, float]:
    """How often each known compound and each single noun occurs, estimated from a reservoir sample."""
    rng = random.Random(0)
    sample: list[str] = []
    total = 0
    for total, text in enumerate(texts, 1):
        if total <= _SAMPLE:
            sample.append(text)
        elif (slot := rng.randrange(total)) < _SAMPLE:
            sample[slot] = text
    counts: Counter[str] = Counter()
    for words in map(morphemes, sample):
        for first in range(len(words)):
            counts.update(word for after, word in compounds(words, first) if after == first + 1 or word in known)
    return {word: count * total / len(sample) for word, count in counts.items()}
