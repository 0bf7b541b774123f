"""What the two alignment models train on and produce: numbered words, and a sparse table of word pairs."""

import os
from array import array
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Result = TypeVar("Result")

MAX_WORDS = 1000  # a side; aligning takes the product of the two lengths
ID_BITS = 23  # a pair of words is `first << ID_BITS | second`
ID_MASK = (1 << ID_BITS) - 1
CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Side(NamedTuple):
    """One language of a corpus. Sentence s is `words[starts[s]:starts[s + 1]]`."""

    words: Array
    starts: Array
    counts: Array  # of each word


class Numbering(dict[str, int]):
    """Numbers the sentences of one language. Words with the same key get the same number."""

    def __init__(self, key: Callable[[str], str]) -> None:
        self.key = key
        self.numbers: dict[str, int] = {}
        self.words = array("i")
        self.starts = array("q", [0])

    def __missing__(self, word: str) -> int:
        self[word] = self.numbers.setdefault(self.key(word), len(self.numbers))
        return self[word]

    def add(self, sentence: Iterable[str]) -> None:
        self.words.extend(map(self.__getitem__, sentence))
        self.starts.append(len(self.words))

    def side(self) -> Side:
        words = np.array(self.words)
        return Side(words, np.array(self.starts), np.bincount(words))


@dataclass(frozen=True)
class Tables:
    """A trained model in both directions. Forward generates the target from the source."""

    pairs: Array  # source and target word, sorted
    forward: Array  # P(target word | source word) for each pair
    backward: Array
    source_unlinked: Array  # how often each word is made by the null word
    target_unlinked: Array
    movement: list[list[float]]  # for each direction, the parameters of the model of word order


def in_parallel(work: Callable[[int, int], Result], cost: Array, parts: int = CORES) -> list[Result]:
    """Calls `work(first, last)` on ranges of about equal cost. Threads will do: the kernels release the GIL."""
    cuts = np.searchsorted(np.cumsum(cost), cost.sum() * np.arange(1, parts) / parts)
    with ThreadPoolExecutor(CORES) as pool:
        return list(pool.map(lambda part: work(*part), pairwise([0, *cuts.tolist(), len(cost)])))
