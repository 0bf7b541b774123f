"""Fits the coverage test to one aligner, by planting errors in good pairs that it was not trained on."""

import random
import statistics
from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np

from bunsu.checklist.aligner import Aligner
from bunsu.checklist.checker import Checklist
from bunsu.checklist.counts import MAX_WORDS, Array
from bunsu.checklist.coverage import CELLS, ERRORS, LONE_FEATURES, cells, features, shortness
from bunsu.checklist.surface import length_ratio
from bunsu.text.words import Word

FALSE_ALARMS = 0.025  # leaves as much again, of 5%, for the other rules
FEWEST_PAIRS = 20
_SHARE = 0.35  # of the target's words, in one planted error
_LONG = 18  # words in the targets that the models are fitted on
_LONE_WEIGHT = 2.5  # puts the lone features' scores on about the logistic models' scale

Item = TypeVar("Item")
Pairs = Sequence[tuple[list[Word], list[Word]]]


def plant(error: str, target: Sequence[Item], other: Sequence[Item], rng: random.Random) -> list[Item]:
    """Drops a run of the target's words, adds a run from another sentence, or swaps the one for the other."""
    length = max(round(_SHARE * len(target)), 1)
    start, taken = rng.randint(0, len(target) - length), rng.randint(0, max(len(other) - length, 0))
    added = other[taken : taken + length] if error != "omission" else []
    return [*target[:start], *added, *target[start + length * (error != "addition") :]]


def calibrate(aligner: Aligner, texts: Sequence[tuple[str, str]], false_alarms: float) -> list[dict[str, Any]]:
    """What `Coverage` needs for each direction that can be told apart; nothing if there are too few pairs.

    A translation is wordier than an original, so each direction is fitted on pairs that run its way, if there are some.
    """
    tokenized = aligner.settings.tokenized
    findings = Checklist(None, tokenized=tokenized).check_many(texts)
    good = [pair for pair, found in zip(texts, findings, strict=True) if not found]
    directions: tuple[list[tuple[list[Word], list[Word]]], ...] = ([], [])
    for source, target in good if 2 * len(good) > len(texts) and len(good) >= FEWEST_PAIRS else texts:
        x, y = aligner.split(source, tokenized), aligner.split(target, tokenized)
        if 1 < len(x) <= MAX_WORDS // 2 and 1 < len(y) <= MAX_WORDS // 2:
            directions[aligner.is_reversed(source, target)].append((x, y))
    fitted = []
    for reverse in (False, True)[: len(set(aligner.settings.japanese))]:
        pairs = directions[reverse]
        if len(pairs) < FEWEST_PAIRS:
            pairs = pairs + [(y, x) for x, y in directions[not reverse]]
        if len(pairs) < FEWEST_PAIRS:
            return []
        fitted.append(_fit(aligner, reverse, pairs, false_alarms))
    return fitted


def _fit(aligner: Aligner, reverse: bool, every: Pairs, false_alarms: float) -> dict[str, Any]:
    long = min(_LONG, statistics.median_low(len(y) for _, y in every))
    pairs, short = [(x, y) for x, y in every if len(y) >= long], [(x, y) for x, y in every if len(y) < long]
    usual = statistics.median(_ratio(x, y, 1.0) for x, y in pairs)
    evidence = _evidence(aligner, reverse, pairs)

    def describe(x: Sequence[Word], y: Sequence[Word]) -> list[float]:
        found = [side[cell] for side, cell in zip(evidence, cells(aligner, reverse, x, y), strict=True)]
        return features((x, y), found, _ratio(x, y, usual))[0]

    rng = random.Random(0)
    clean = np.array([describe(x, y) for x, y in pairs])
    planted = [[describe(x, plant(error, y, rng.choice(pairs)[1], rng)) for x, y in pairs] for error in ERRORS]
    # A logistic model for each error. Then the lone features, for an error that is a small part of a long paragraph.
    weights = np.array([_logistic(clean, np.array(faulty)) for faulty in planted])
    weights[:, 0] -= _threshold(clean @ weights.T, false_alarms / 2)
    lone = np.eye(clean.shape[1])[list(LONE_FEATURES)]
    lone[:, 0] -= np.maximum(_threshold(clean @ lone.T, false_alarms / 8), list(LONE_FEATURES.values()))
    weights = np.concatenate([weights, _LONE_WEIGHT * lone])
    weights[:, 0] -= _threshold((clean @ weights.T).max(axis=1), false_alarms)
    # Short lines are translated more freely. A handicap holds the models' false alarms there to the same rate.
    short_below = int(np.quantile([max(len(x), len(y)) for x, y in pairs], 0.15))
    models = weights[: len(ERRORS)]
    needed = [(models @ describe(x, y)).max() / max(shortness(x, y, short_below), 0.1) for x, y in short]
    return {
        "pairs": len(every),
        "false_alarms": false_alarms,
        "length_ratio": round(usual, 4),
        "short_below": short_below,
        "handicap": round(float(_threshold(np.array(needed or [0.0]), false_alarms)), 4),
        "evidence": evidence.round(3).tolist(),
        "weights": weights.round(4).tolist(),
    }


def _threshold(odds: Array, share: float) -> Array:
    """What only `share` of the clean pairs exceed, but never less than even odds."""
    return np.asarray(np.quantile(odds, 1 - share, axis=0, method="higher").clip(min=0) + 1e-3)


def _ratio(source: Sequence[Word], target: Sequence[Word], usual: float) -> float:
    return length_ratio("".join(word.text for word in source), "".join(word.text for word in target), usual)


def _evidence(aligner: Aligner, reverse: bool, pairs: Pairs) -> Array:
    """For each side and cell: the log odds that a word there stands beside the wrong sentence, not the right one."""
    counts = np.full((2, 2, CELLS), 3.0)
    for index, (source, target) in enumerate(pairs):
        for is_wrong, other in enumerate((target, pairs[index - 1][1])):
            for side, found in enumerate(cells(aligner, reverse, source, other)):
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
