"""Which pairs go to training and which to validation.

The text waits on disk. Memory holds three hashes for each pair, which is all that the decisions need.
"""

from array import array
from collections.abc import Iterator
from enum import IntEnum
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple, TextIO

import numpy as np
from numpy.typing import NDArray

from bunsu.corpus.cleaning import fault, tidy, tidy_japanese
from bunsu.corpus.readers import read_corpus
from bunsu.corpus.report import Origin, Report
from bunsu.corpus.settings import Corpus, DataSettings
from bunsu.text.subwords import fold

_BATCH = 1000
_BLOCK = 20  # consecutive pairs that stand in for an article, where only the order is known
_VALIDATION_SHARE = 0.1  # at most


class Fate(IntEnum):
    TRAIN = 0
    VALID = 1
    DUPLICATE = 2
    IN_TEST = 3
    IN_VALIDATION = 4


_REASONS = {
    Fate.DUPLICATE: "duplicate",
    Fate.IN_TEST: "source is in the test set",
    Fate.IN_VALIDATION: "source is in the validation set",
}


class Entry(NamedTuple):
    origin: Origin
    position: int  # neighbours in an article differ by 1
    source: str
    target: str


class Batch(NamedTuple):
    part: str  # "train" or "valid"
    corpus: Corpus
    entries: list[Entry]


def digest(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest())


def _source_key(source: str) -> int:
    return digest(fold(source).replace(" ", ""))


class Selection:
    def __init__(self, data: DataSettings, spool: Path, report: Report) -> None:
        self._data, self._spool = data, spool
        self._corpora = (*data.train, *data.validation)
        self._pairs, self._sources, self._articles = array("Q"), array("Q"), array("Q")
        with spool.open("w", encoding="utf-8", newline="\n") as file:
            for index in range(len(data.train)):
                self._read(index, file, report)
            self._training = len(self._pairs)
            for index in range(len(data.train), len(self._corpora)):
                self._read(index, file, report)
        self._fates = self._decide()
        for fate, _, entry in self._entries(*_REASONS):
            report.reject(entry.origin, _REASONS[fate])

    def training_sources(self) -> Iterator[str]:
        return (entry.source for _, _, entry in self._entries(Fate.TRAIN))

    def batches(self) -> Iterator[Batch]:
        """Their bounds depend on the pairs alone, so neither the file format nor the cores change the result."""
        for fate, part in ((Fate.TRAIN, "train"), (Fate.VALID, "valid")):
            current, entries = 0, list[Entry]()
            for _, index, entry in self._entries(fate):
                if entries and (index != current or len(entries) == _BATCH):
                    yield Batch(part, self._corpora[current], entries)
                    entries = []
                current = index
                entries.append(entry)
            if entries:
                yield Batch(part, self._corpora[current], entries)

    def _read(self, index: int, file: TextIO, report: Report) -> None:
        corpus = self._corpora[index]
        name, article, position = corpus.name, "", 0
        for row in read_corpus(corpus, self._data.encoding):
            named = row.article.strip() or article  # a sheet often names the article on its first row only
            position += 1 if named == article else 2
            article = named
            source = tidy_japanese(row.source)
            key = _source_key(source)
            group = f"article {article}" if article else f"block {position // _BLOCK}" if corpus.in_order else str(key)
            origin = Origin(name, row.line, tidy(row.id))
            # A second translation is a pair of its own, with no neighbours.
            for place, target in [(position, tidy(row.target))] + [(-1, tidy(row.reference))] * bool(
                row.reference.strip()
            ):
                report.count_read(name)
                if reason := fault(source, target):
                    report.reject(origin, reason)
                    continue
                self._pairs.append(digest(f"{key} {target}"))
                self._sources.append(key)
                self._articles.append(digest(f"{self._data.seed} {group}"))
                file.write(f"{index}\t{row.line}\t{origin.id}\t{place}\t{source}\t{target}\n")

    def _decide(self) -> NDArray[np.uint8]:
        pairs, sources = np.asarray(self._pairs), np.asarray(self._sources)
        fates = np.full(len(pairs), Fate.DUPLICATE, np.uint8)
        fates[np.unique(pairs[: self._training], return_index=True)[1]] = Fate.TRAIN
        fates[self._training + np.unique(pairs[self._training :], return_index=True)[1]] = Fate.VALID
        rows = (row for corpus in self._data.test for row in read_corpus(corpus, self._data.encoding))
        test = np.fromiter((_source_key(tidy_japanese(row.source)) for row in rows), np.uint64)
        fates[(fates != Fate.DUPLICATE) & np.isin(sources, test)] = Fate.IN_TEST
        if not self._data.validation:
            fates[self._held_out(fates == Fate.TRAIN)] = Fate.VALID
        fates[(fates == Fate.TRAIN) & np.isin(sources, sources[fates == Fate.VALID])] = Fate.IN_VALIDATION
        return fates

    def _held_out(self, usable: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """Whole articles in the order of their hashes, passing over any that would take most of the corpus."""
        articles = np.asarray(self._articles)
        total = int(usable.sum())
        wanted = max(1, min(self._data.validation_size, int(total * _VALIDATION_SHARE)))
        for groups in (articles, np.asarray(self._sources)):  # a few huge articles are split by sentence instead
            keys, sizes = np.unique(groups[usable], return_counts=True)
            small = sizes <= total / 2
            if small.any():
                keys, sizes = keys[small], sizes[small]
                return usable & np.isin(groups, keys[: np.searchsorted(np.cumsum(sizes), wanted) + 1])
        return np.zeros_like(usable)

    def _entries(self, *wanted: Fate) -> Iterator[tuple[Fate, int, Entry]]:
        names = [corpus.name for corpus in self._corpora]
        with self._spool.open(encoding="utf-8", newline="\n") as file:
            for fate, text in zip(self._fates.tobytes(), file, strict=True):
                if fate in wanted:
                    index, line, row_id, position, source, target = text[:-1].split("\t")
                    origin = Origin(names[int(index)], int(line), row_id)
                    yield Fate(fate), int(index), Entry(origin, int(position), source, target)
