"""BLEU and chrF, by sacreBLEU.

Its per-line statistics have no public name. These are the calls its own significance tests make, and the tests here
hold them equal to its public `corpus_score`.
"""

from collections.abc import Sequence

import numpy as np
from sacrebleu.metrics.base import Metric
from sacrebleu.metrics.bleu import BLEU
from sacrebleu.metrics.chrf import CHRF

from bunsu.evaluation.bootstrap import Floats, Resampled, resampled_totals


def default_metrics() -> dict[str, Metric]:
    return {"bleu": BLEU(), "chrf": CHRF()}


def score_outputs(
    metric: Metric, outputs: Sequence[Sequence[str]], references: Sequence[Sequence[str]]
) -> list[Resampled]:
    statistics = _line_statistics(metric, outputs, references)
    return [
        Resampled(_score(metric, lines.sum(axis=0)), np.array([_score(metric, total) for total in totals]))
        for lines, totals in zip(statistics, resampled_totals(statistics), strict=True)
    ]


def _line_statistics(
    metric: Metric, outputs: Sequence[Sequence[str]], references: Sequence[Sequence[str]]
) -> list[Floats]:
    """One line at a time: the n-grams of a whole test set would take a thousand times its size in memory."""
    rows = []
    for hypotheses, translations in zip(zip(*outputs, strict=True), zip(*references, strict=True), strict=True):
        [ngrams] = metric._cache_references([[translation] for translation in translations])
        found = {
            hypothesis: metric._compute_segment_statistics(metric._preprocess_segment(hypothesis), ngrams)
            for hypothesis in set(hypotheses)
        }
        rows.append([found[hypothesis] for hypothesis in hypotheses])
    return list(np.array(rows, dtype=np.float64).swapaxes(0, 1))


def _score(metric: Metric, totals: Floats) -> float:
    return float(metric._compute_score_from_stats(totals.tolist()).score)
