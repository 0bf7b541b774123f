"""How well a score ranks the lines that translators split above the lines that they did not."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from bunsu.evaluation.bootstrap import Floats, Resampled, resample_weights


@dataclass(frozen=True)
class Auc:
    name: str
    auc: float  # 50 is chance
    interval: tuple[float, float]
    p_value: float | None  # against the first score


@dataclass(frozen=True)
class Ranking:
    name: str
    lines: int
    split_lines: int
    scores: list[Auc]  # empty when all lines or none were split


def rank(name: str, scores: Mapping[str, Floats], is_split: Sequence[bool], chosen: Sequence[bool]) -> Ranking:
    """The area under the ROC curve of each score, on the chosen lines."""
    labels = np.array(is_split, dtype=np.float64)[list(chosen)]
    results = [_auc(values[list(chosen)], labels) for values in scores.values()] if len(set(labels)) == 2 else []
    rows = [
        Auc(label, result.score, result.interval(), None if result is results[0] else result.p_value(results[0]))
        for label, result in zip(scores, results, strict=False)
    ]
    return Ranking(name, len(labels), int(labels.sum()), rows)


def _auc(scores: Floats, labels: Floats) -> Resampled:
    _, ranks = np.unique(scores, return_inverse=True)

    def area(weights: Floats) -> float:
        """The chance that a split line outranks an unsplit one. A tie is half."""
        split, unsplit = np.bincount(ranks, weights * labels), np.bincount(ranks, weights * (1 - labels))
        pairs = split.sum() * unsplit.sum()
        return float(100 * split @ (unsplit.cumsum() - unsplit / 2) / pairs) if pairs else np.nan

    return Resampled(area(np.ones(len(labels))), np.array([area(weights) for weights in resample_weights(len(labels))]))
