"""A trained aligner: one folder that loads in milliseconds. Only `links` needs Numba."""

import json
import zlib
from bisect import bisect
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal, NamedTuple, Self

import numpy as np
from marisa_trie import Trie  # type: ignore[import-not-found, unused-ignore]

from bunsu.checklist.counts import ID_BITS, ID_MASK, MAX_WORDS, Array
from bunsu.checklist.keys import spellings, stem
from bunsu.errors import InputError
from bunsu.text.words import Word, japanese_side, retokenize, tokens, words

FORMAT = 1
MANIFEST = "aligner.json"
FILES = ("source.marisa", "source.bin", "target.marisa", "target.bin", "pairs.bin")
UNKNOWN = ID_MASK

Method = Literal["agreement", "fast_align"]
KEYS: dict[Method, Callable[[str], str]] = {"agreement": stem, "fast_align": str.casefold}

# A probability is stored in one byte, as its logarithm. A pair of words and its two bytes are one 64-bit number.
_STEP = 0.08
_PROBABILITY = np.exp(-_STEP * np.arange(256)).astype(np.float32)
_NEVER = 255
_OCCURRENCES = (0.5, 4.5, 100, 5000)
_RELIABILITY = (0.2, 0.4, 0.6, 0.8)
KINDS = (len(_OCCURRENCES) + 1) * (len(_RELIABILITY) + 1)
_SPELLED_ALIKE = {"~": 0.1, "#": 0.2, "=": 0.2}
_SPELLED_THE_SAME = 0.5


def to_byte(probability: Array) -> Array:
    return np.asarray(np.clip(np.rint(-np.log(probability + 1e-30) / _STEP), 0, _NEVER), np.uint8)


@dataclass(frozen=True)
class Settings:
    method: Method
    tokenized: bool  # trained on the user's tokens, so it knows words as they are written and not by lemma
    japanese: list[bool]  # whether the source, and the target, are in kana or kanji
    pairs: int  # trained on
    movement: list[list[float]]
    calibration: list[dict[str, Any]] = field(default_factory=list)  # forward, then reversed if that can be told


class Entry(NamedTuple):
    """What the aligner knows of a word."""

    number: int
    null: float  # its probability given the null word
    kind: int  # below KINDS: how often it was seen, and how reliable it is
    reliability: float  # the share of its occurrences that had a strong partner in the other sentence
    spellings: tuple[str, ...]


class Vocabulary:
    def __init__(self, trie: bytes, columns: bytes, settings: Settings) -> None:
        self._trie = Trie().frombytes(trie)
        self._columns = np.frombuffer(columns, np.uint8).reshape(-1, 3)
        self._settings = settings
        self._entry = lru_cache(maxsize=1 << 16)(self._look_up)

    def entries(self, sentence: Sequence[Word]) -> list[Entry]:
        if self._settings.tokenized:
            return [self._entry(word.text, word.reading) for word in sentence]
        return [self._entry(word.lemma, word.reading) for word in sentence]

    def _look_up(self, word: str, reading: str) -> Entry:
        number = self._trie.get(storable(KEYS[self._settings.method](word)))
        if number is None:
            return Entry(UNKNOWN, float(_PROBABILITY[_NEVER]), 0, 0.0, spellings(word, reading))
        null, rarity, reliability = _PROBABILITY[self._columns[number]].tolist()
        kind = bisect(_OCCURRENCES, 1 / rarity) * (len(_RELIABILITY) + 1) + bisect(_RELIABILITY, reliability)
        return Entry(number, null, kind, reliability, spellings(word, reading))


def storable(key: str) -> str:
    """The trie holds UTF-8 without NUL."""
    return key if key.isprintable() else ascii(key)


class Aligner:
    """Immutable, and so safe to share between threads."""

    def __init__(self, settings: Settings, files: dict[str, bytes]) -> None:
        self.settings = settings
        self._files = files
        self.source = Vocabulary(files["source.marisa"], files["source.bin"], settings)
        self.target = Vocabulary(files["target.marisa"], files["target.bin"], settings)
        self._table = np.frombuffer(files["pairs.bin"], "<i8")

    @classmethod
    def load(cls, folder: Path | str) -> Self:
        folder = Path(folder)
        if not (folder / MANIFEST).is_file():
            raise InputError(f"{folder}: not an aligner (it has no {MANIFEST})")
        try:
            manifest = json.loads((folder / MANIFEST).read_bytes())
            if (version := manifest.pop("format")) != FORMAT:
                raise InputError(f"{folder}: this Bunsu reads aligner format {FORMAT}, not {version}")
            files = {name: (folder / name).read_bytes() for name in FILES}
            for name, checksum in manifest.pop("checksums").items():
                if zlib.crc32(files[name]) != checksum:
                    raise ValueError(f"{name} has changed")
            return cls(Settings(**manifest), files)
        except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
            raise InputError(f"{folder}: the aligner is damaged ({error})") from error

    def save(self, folder: Path) -> None:
        checksums = {name: zlib.crc32(data) for name, data in self._files.items()}
        manifest = {"format": FORMAT, **asdict(self.settings), "checksums": checksums}
        (folder / MANIFEST).write_text(json.dumps(manifest) + "\n", "utf-8")
        for name, data in self._files.items():
            (folder / name).write_bytes(data)

    def is_reversed(self, source: str, target: str) -> bool:
        """Whether a pair runs against the training direction. Only Japanese on one side tells."""
        source_is, target_is = self.settings.japanese
        return source_is != target_is and japanese_side(source, target) == int(source_is)

    def covers(self, source: str, target: str) -> bool:
        """False for a pair without Japanese, if the aligner was trained on Japanese."""
        return not any(self.settings.japanese) or japanese_side(source, target) is not None

    def split(self, text: str, tokenized: bool) -> list[Word]:
        """The words as the aligner was trained to see them."""
        if not tokenized:
            return words(text)
        return tokens(text) if self.settings.tokenized or self.settings.method == "fast_align" else retokenize(text)

    def probabilities(self, source: Sequence[Entry], target: Sequence[Entry]) -> Array:
        """P(target | source) and P(source | target) for every pair of words: shape (2, source, target)."""
        rows = np.array([entry.number << ID_BITS + 16 for entry in source], np.int64)
        wanted = rows[:, None] | np.array([entry.number << 16 for entry in target], np.int64)
        # The table ends with a sentinel. A pair that is there differs from its query in the two low bytes alone.
        found = np.minimum(self._table[self._table.searchsorted(wanted)] - wanted, 0xFFFF)
        t: Array = _PROBABILITY[np.array([found >> 8, found & 0xFF])]
        if self.settings.method == "agreement":
            _match_spellings(source, target, t)
        return t

    def links(self, source: str, target: str, tokenized: bool = False) -> list[tuple[int, int]]:
        """Links between `words(source)` and `words(target)`, or between the given tokens. Empty past MAX_WORDS."""
        x, y = self.split(source, tokenized), self.split(target, tokenized)
        if not (0 < len(x) <= MAX_WORDS and 0 < len(y) <= MAX_WORDS):
            return []
        links = self._decode(y, x).T if self.is_reversed(source, target) else self._decode(x, y)
        if tokenized:
            links = _overlaps(tokens(source), x) @ links @ _overlaps(y, tokens(target))
        return [(i, j) for i, j in np.argwhere(links).tolist()]

    def _decode(self, x: Sequence[Word], y: Sequence[Word]) -> Array:
        from bunsu.checklist import diagonal, jumps, symmetrise

        source, target = self.source.entries(x), self.target.entries(y)
        best_links = diagonal.best_links if self.settings.method == "fast_align" else jumps.best_links
        t, movement = self.probabilities(source, target), self.settings.movement
        forward = best_links(t[0], np.array([entry.null for entry in target]), movement[0])
        backward = best_links(t[1].T, np.array([entry.null for entry in source]), movement[1])
        return symmetrise.grow_diag_final_and(np.ascontiguousarray(forward), np.ascontiguousarray(backward.T))


def _match_spellings(source: Sequence[Entry], target: Sequence[Entry], t: Array) -> None:
    """Names, numbers and loanwords that training never saw together still look or sound alike."""
    columns: dict[str, list[int]] = {}
    for j, entry in enumerate(target):
        for spelling in entry.spellings:
            columns.setdefault(spelling, []).append(j)
    for i, entry in enumerate(source):
        for spelling in entry.spellings:
            for j in columns.get(spelling, ()):
                floor = _SPELLED_ALIKE.get(spelling[0], _SPELLED_THE_SAME)
                t[0, i, j], t[1, i, j] = max(t[0, i, j], floor), max(t[1, i, j], floor)


def _overlaps(rows: Sequence[Word], columns: Sequence[Word]) -> Array:
    a, b = (np.array([(word.start, word.end) for word in side]) for side in (rows, columns))
    return ((a[:, :1] < b[:, 1]) & (b[:, 0] < a[:, 1:])).astype(np.float32)
