"""Omissions and additions: runs of words with no likely translation anywhere on the other side.

Word order is ignored, because Japanese and English share so little of it. Each word is evidence for or against an
error: a reliable word such as "earthquake" with no partner counts heavily, a particle or an unknown name hardly at all.
Three logistic models weigh that evidence and the two lengths. `calibration` learns every number from planted errors.
"""

import math
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from bunsu.checklist.aligner import KINDS, Aligner
from bunsu.checklist.counts import Array
from bunsu.text.words import Word

# The errors, and the sides (0 is the aligner's source) on which each leaves words without a partner.
ERRORS = {"omission": (0,), "addition": (1,), "swap": (0, 1)}
_SUPPORT = np.square([1e-4, 0.003, 0.02, 0.09, 0.3], dtype=np.float32)  # levels of the two probabilities' product
CELLS = KINDS * (len(_SUPPORT) + 1)
_LEAST_EVIDENCE = 2.5  # a run with less is not worth showing, whatever the lengths say
_SHORT = 5  # words of neutral evidence added to every average, so that a short line needs more proof


class Run(NamedTuple):
    evidence: float  # a log-likelihood ratio
    first: int
    last: int


class Judgement(NamedTuple):
    score: float  # 0.5 is the threshold
    runs: dict[int, Run]  # the words at fault on each side, when the score reaches the threshold


def cells(aligner: Aligner, source: Sequence[Word], target: Sequence[Word]) -> tuple[Array, Array]:
    """Sorts each word of each side by its kind and by the strength of its best partner."""
    x, y = aligner.source.entries(source), aligner.target.entries(target)
    forward, backward = aligner.probabilities(x, y)
    support = forward * backward
    return (
        _SUPPORT.searchsorted(support.max(axis=1)) * KINDS + [entry.kind for entry in x],
        _SUPPORT.searchsorted(support.max(axis=0)) * KINDS + [entry.kind for entry in y],
    )


def features(evidence: Sequence[Array], length_ratio: float) -> tuple[list[float], list[Run]]:
    """What the logistic models see, and each side's worst run."""
    found, runs = [1.0, math.log(length_ratio)], []
    for side in evidence:
        values: list[float] = side.tolist()
        sums = [0.0, *accumulate(values)]
        third = max(len(values) * 3 // 10, 1)
        runs.append(_worst_run(sums))
        found += [
            math.sqrt(runs[-1].evidence),
            sums[-1] / (len(values) + _SHORT),
            sum(value for value in values if value > 0) / (len(values) + _SHORT),
            max(map(float.__sub__, sums[third:], sums)) / max(third, _SHORT),
        ]
    return found, runs


class Coverage:
    def __init__(self, aligner: Aligner) -> None:
        self._aligner = aligner
        self._evidence = np.array(aligner.settings.calibration["evidence"])
        self._weights = np.array(aligner.settings.calibration["weights"])

    def judge(self, source: Sequence[Word], target: Sequence[Word], length_ratio: float) -> Judgement:
        """The words are in the aligner's own direction."""
        x, y = cells(self._aligner, source, target)
        found, runs = features((self._evidence[0, x], self._evidence[1, y]), length_ratio)
        odds, sides = max(zip((self._weights @ found).tolist(), ERRORS.values(), strict=True))
        score = 0.5 + 0.5 * math.tanh(odds / 2)
        return Judgement(score, {side: runs[side] for side in sides if odds > 0 and runs[side][0] >= _LEAST_EVIDENCE})


def _worst_run(sums: Sequence[float]) -> Run:
    """The run of words with the largest total, from their running sums."""
    best, first, last, low, lowest = 0.0, 0, 0, 0, 0.0
    for index, total in enumerate(sums):
        if total <= lowest:
            low, lowest = index, total
        elif total - lowest > best:
            best, first, last = total - lowest, low, index - 1
    return Run(best, first, last)
