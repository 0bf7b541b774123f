"""Fits the coverage test to one aligner, by planting errors in good pairs that it was not trained on."""

import random
import statistics
from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np

from bunsu.checklist.aligner import Aligner
from bunsu.checklist.counts import MAX_WORDS, Array
from bunsu.checklist.coverage import CELLS, ERRORS, cells, features
from bunsu.checklist.surface import length_ratio
from bunsu.text.words import Word

FALSE_ALARMS = 0.02  # leaves room under 5% for the other rules, and for freer translations than the calibration's
FEWEST_PAIRS = 20
_SHARE = 0.35  # of the target's words, in one planted error
_LONG = 18  # words; false alarms are commonest in long sentences, so the threshold is set on those

Item = TypeVar("Item")


def plant(error: str, target: Sequence[Item], other: Sequence[Item], rng: random.Random) -> list[Item]:
    """Drops a run of the target's words, adds a run from another sentence, or swaps the one for the other."""
    length = max(round(_SHARE * len(target)), 1)
    start, taken = rng.randint(0, len(target) - length), rng.randint(0, max(len(other) - length, 0))
    added = other[taken : taken + length] if error != "omission" else []
    return [*target[:start], *added, *target[start + length * (error != "addition") :]]


def calibrate(aligner: Aligner, texts: Sequence[tuple[str, str]], false_alarms: float) -> dict[str, Any]:
    """The numbers that `Coverage` needs, or nothing if there are too few pairs."""
    split = [tuple(aligner.split(text, aligner.settings.tokenized) for text in pair) for pair in texts]
    pairs = [(x, y) for x, y in split if 1 < len(x) <= MAX_WORDS and 1 < len(y) <= MAX_WORDS // 2]
    if len(pairs) < FEWEST_PAIRS:
        return {}
    long = min(_LONG, statistics.median_low(len(y) for _, y in pairs))
    pairs = [(x, y) for x, y in pairs if len(y) >= long]
    usual = statistics.median(_ratio(x, y, 1.0) for x, y in pairs)
    evidence = _evidence(aligner, pairs)

    def describe(x: Sequence[Word], y: Sequence[Word]) -> list[float]:
        found = [side[cell] for side, cell in zip(evidence, cells(aligner, x, y), strict=True)]
        return features(found, _ratio(x, y, usual))[0]

    rng = random.Random(0)
    clean = np.array([describe(x, y) for x, y in pairs])
    planted = [[describe(x, plant(error, y, rng.choice(pairs)[1], rng)) for x, y in pairs] for error in ERRORS]
    weights = np.array([_logistic(clean, np.array(faulty)) for faulty in planted])
    weights[:, 0] -= max(np.quantile((clean @ weights.T).max(axis=1), 1 - false_alarms, method="higher"), 0) + 1e-3
    return {
        "pairs": len(pairs),
        "false_alarms": false_alarms,
        "length_ratio": round(usual, 4),
        "evidence": evidence.round(3).tolist(),
        "weights": weights.round(4).tolist(),
    }


def _ratio(source: Sequence[Word], target: Sequence[Word], usual: float) -> float:
    return length_ratio("".join(word.text for word in source), "".join(word.text for word in target), usual)


def _evidence(aligner: Aligner, pairs: Sequence[tuple[list[Word], list[Word]]]) -> Array:
    """For each side and cell: how much likelier a word is to land there beside the wrong sentence than the right one."""
    counts = np.full((2, 2, CELLS), 3.0)
    for index, (source, target) in enumerate(pairs):
        for is_wrong, other in enumerate((target, pairs[index - 1][1])):
            for side, found in enumerate(cells(aligner, source, other)):
                np.add.at(counts[is_wrong, side], found, 1)
    return np.asarray(np.log(counts[1] / counts[0]))


def _logistic(clean: Array, faulty: Array) -> Array:
    """Ridge logistic regression by Newton's method."""
    x, y = np.concatenate([clean, faulty]), np.repeat([0, 1], [len(clean), len(faulty)])
    ridge, weights = 0.1 * np.eye(x.shape[1]), np.zeros(x.shape[1])
    for _ in range(15):
        p = 0.5 + 0.5 * np.tanh(x @ weights / 2)
        weights -= np.linalg.solve(x.T * (p * (1 - p)) @ x + ridge, x.T @ (p - y) + ridge @ weights)
    return weights
