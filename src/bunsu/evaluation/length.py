"""What the source's length says about the count: the baseline that an estimator has to beat."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from bunsu.evaluation.bootstrap import Floats
from bunsu.text.morphemes import surfaces

FOLDS = 10
BIN_WIDTH = 10  # words, as in the paper's chart
LAST_BIN = 100

_INNER_STOP = re.compile(r"。(?=\W{0,9}\w)")


def length_probabilities(sources: Sequence[str], references: Sequence[Sequence[int]], most: int, stops: bool) -> Floats:
    """Lines × counts 1 to `most`, from the length in characters and, with `stops`, the number of inner 。.

    One logistic regression gives P(count > k) for each k. No line is scored by a model that saw it: each tenth of the
    file, cut in order so that an article mostly stays together, is predicted from the other nine.
    """
    features = np.array([[1, np.log((1 + len(line)) / 50), stops * len(_INNER_STOP.findall(line))] for line in sources])
    counts = np.array(references)
    folds = np.arange(len(sources)) * FOLDS // len(sources)
    above = np.zeros((len(sources), most + 1))
    above[:, 0] = 1
    for count in range(1, min(most, counts.max())):
        share = (counts > count).mean(axis=0)
        for fold in np.unique(folds):
            held_out = folds == fold
            above[held_out, count] = _sigmoid(features[held_out] @ _fit(features[~held_out], share[~held_out]))
    return -np.diff(np.minimum.accumulate(above, axis=1), axis=1)


def _fit(features: Floats, targets: Floats) -> Floats:
    """Newton's method. The small ridge keeps the weights finite when a class is missing or separable."""
    ridge = 0.01 * np.eye(features.shape[1])
    weights = np.zeros(features.shape[1])
    for _ in range(25):
        predicted = _sigmoid(features @ weights)
        curvature = (features.T * predicted * (1 - predicted)) @ features + ridge
        weights += np.linalg.solve(curvature, features.T @ (targets - predicted) - ridge @ weights)
    return weights


def _sigmoid(values: Floats) -> Floats:
    return np.asarray((1 + np.tanh(values / 2)) / 2)


def length_bins(sources: Sequence[str]) -> list[int]:
    """The first length of each line's bin, in Japanese words."""
    return [min(len(surfaces(source)) // BIN_WIDTH * BIN_WIDTH, LAST_BIN) for source in sources]


def counts_by_length(bins: Sequence[int], counts: Sequence[int]) -> dict[int, dict[int, int]]:
    """Bin, then sentence count, then lines."""
    lines: defaultdict[int, Counter[int]] = defaultdict(Counter)
    for start, count in sorted(zip(bins, counts, strict=True)):
        lines[start][count] += 1
    return {start: dict(found) for start, found in lines.items()}
