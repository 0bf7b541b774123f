"""Omissions and additions: runs of words with no likely translation anywhere on the other side.

Each word is evidence for or against an error:
a reliable word such as "earthquake" with no partner counts heavily, a particle or an unknown name hardly at all.
Three logistic models weigh that evidence and the two lengths. `calibration` learns every number from planted errors.
"""

import math
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from bunsu.checklist.aligner import KINDS, Aligner, Entry
from bunsu.checklist.counts import MAX_WORDS, Array
from bunsu.text.words import Word

ERRORS = ("omission", "addition", "swap")
# Features that are also tests by themselves, and the least that each may fire at: each side's worst run and sentence.
LONE_FEATURES = {2: 3.0, 3: 2.2, 7: 3.0, 8: 2.2}
_BLAMED = ((0,), (1,), (0, 1), (0,), (0,), (1,), (1,))  # the sides (0 is the source) at fault in each of those tests
_STOPS = frozenset(".!?。．！？")
_SUPPORT = np.array([0.05, 0.2, 0.4, 0.6, 0.85], np.float32)  # levels of a word's expected links
CELLS = KINDS * (len(_SUPPORT) + 1)
_NULL_ODDS = 0.25
# How near word i is to word j: a view of one row, so it costs no memory.
_NEARNESS = np.pad(np.array([0.25, 0.5, 1, 0, 1, 0.5, 0.25], np.float32), MAX_WORDS - 4)
_NEIGHBOURS = np.lib.stride_tricks.sliding_window_view(_NEARNESS, MAX_WORDS)[::-1]
_LEAST_EVIDENCE = 3.0  # a run with less is not worth showing, whatever the lengths say
_SHORT = 5  # words of neutral evidence added to every average, so that a short line needs more proof


class Run(NamedTuple):
    evidence: float  # a log-likelihood ratio
    first: int
    last: int


class Judgement(NamedTuple):
    score: float  # 0.5 is the threshold
    runs: dict[int, Run]  # the words at fault on each side, when the score reaches the threshold


def cells(aligner: Aligner, reverse: bool, source: Sequence[Word], target: Sequence[Word]) -> tuple[Array, Array]:
    """Sorts each word of each side by its kind and by how many links it is expected to have."""
    if reverse:
        return cells(aligner, False, target, source)[::-1]
    x, y = aligner.source.entries(source), aligner.target.entries(target)
    links = expected_links(aligner, x, y)
    return (
        _SUPPORT.searchsorted(links.sum(axis=1)) * KINDS + [entry.kind for entry in x],
        _SUPPORT.searchsorted(links.sum(axis=0)) * KINDS + [entry.kind for entry in y],
    )


def expected_links(aligner: Aligner, source: Sequence[Entry], target: Sequence[Entry]) -> Array:
    """Each link's probability: first ignoring word order, then once more, favouring links whose neighbours are linked.

    This finds errors nearly as well as the jump model does, in a few matrix products and without loading Numba.
    """
    n, m = len(source), len(target)
    t = aligner.probabilities(source, target)
    source_null = np.array([entry.null * m * _NULL_ODDS for entry in source], np.float32)[:, None]
    target_null = np.array([entry.null * n * _NULL_ODDS for entry in target], np.float32)

    def both_ways(p: Array) -> Array:
        forward, backward = p[0], p[1]
        forward = forward / (forward.sum(axis=0) + target_null)
        both: Array = forward + backward / (backward.sum(axis=1, keepdims=True) + source_null)
        return both / 2

    beside = _NEIGHBOURS[:n, :n].copy() @ both_ways(t) @ _NEIGHBOURS[:m, :m].copy()
    return both_ways(t * (0.5 + 2 * beside))


def features(
    pair: Sequence[Sequence[Word]], evidence: Sequence[Array], length_ratio: float
) -> tuple[list[float], list[Run]]:
    """What the logistic models see, and each side's worst run."""
    found, runs = [1.0, math.log(length_ratio)], []
    for words, side in zip(pair, evidence, strict=True):
        values: list[float] = side.tolist()
        sums = [0.0, *accumulate(values)]
        third = max(len(values) * 3 // 10, 1)
        runs.append(_worst_run(sums))
        cuts = [0, *(index for index, word in enumerate(words[:-2], 1) if word.text in _STOPS), len(words)]
        sentence = max(sums[end] - sums[start] for start, end in pairwise(cuts)) if len(cuts) > 2 else 0
        found += [
            math.sqrt(runs[-1].evidence),
            math.sqrt(max(sentence, 0)),
            sums[-1] / (len(values) + _SHORT),
            sum(value for value in values if value > 0) / (len(values) + _SHORT),
            max(map(float.__sub__, sums[third:], sums)) / max(third, _SHORT),
        ]
    return found, runs


def shortness(source: Sequence[Word], target: Sequence[Word], short_below: int) -> float:
    return max(math.log(short_below / max(len(source), len(target))), 0)


class Coverage:
    """The test for one direction of translation."""

    def __init__(self, aligner: Aligner, reverse: bool) -> None:
        fitted = aligner.settings.calibration[reverse]
        self.usual_length: float = fitted["length_ratio"]
        self._aligner, self._reverse = aligner, reverse
        self._evidence, self._weights = np.array(fitted["evidence"]), np.array(fitted["weights"])
        self._short_below, self._handicap = fitted["short_below"], fitted["handicap"]

    def judge(self, source: Sequence[Word], target: Sequence[Word], length_ratio: float) -> Judgement:
        if not (0 < len(source) <= MAX_WORDS and 0 < len(target) <= MAX_WORDS):
            return Judgement(0.0, {})
        x, y = cells(self._aligner, self._reverse, source, target)
        found, runs = features((source, target), (self._evidence[0, x], self._evidence[1, y]), length_ratio)
        each = self._weights @ found
        each[: len(ERRORS)] -= self._handicap * shortness(source, target, self._short_below)
        odds, sides = max(zip(each.tolist(), _BLAMED, strict=True))
        at_fault = {side: runs[side] for side in sides if odds > 0 and runs[side].evidence >= _LEAST_EVIDENCE}
        return Judgement(round(0.5 + 0.5 * math.tanh(odds / 2), 4), at_fault)


def _worst_run(sums: Sequence[float]) -> Run:
    """The run of words with the largest total, from their running sums."""
    best, first, last, low, lowest = 0.0, 0, 0, 0, 0.0
    for index, total in enumerate(sums):
        if total <= lowest:
            low, lowest = index, total
        elif total - lowest > best:
            best, first, last = total - lowest, low, index - 1
    return Run(best, first, last)
