"""Intervals and paired tests from resampled lines (Koehn 2004).

The seed is fixed, so runs repeat, and any two systems with as many lines are scored on the same resamples.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

RESAMPLES = 1000
SEED = 12345

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Resampled:
    """A score on the lines as they are, and on each resample."""

    score: float
    samples: Floats

    def interval(self) -> tuple[float, float]:
        """The central 95%."""
        low, high = np.nanpercentile(self.samples, [2.5, 97.5])
        return float(low), float(high)

    def p_value(self, other: "Resampled") -> float:
        """Two-sided: how often resampling moves the difference by as much as the difference itself."""
        difference = self.score - other.score
        moved = np.abs(self.samples - other.samples - difference)
        return (int((moved >= abs(difference)).sum()) + 1) / (len(moved) + 1)


def resample_weights(lines: int) -> Iterator[Floats]:
    """For each resample, how many times it draws each line."""
    rng = np.random.default_rng(SEED)
    for _ in range(RESAMPLES):
        yield np.bincount(rng.integers(lines, size=lines), minlength=lines).astype(np.float64)


def resampled_totals(statistics: list[Floats]) -> list[Floats]:
    """For each lines × statistics matrix, its column totals in every resample. No text is scored twice."""
    joined = np.hstack(statistics)
    totals = np.array([weights @ joined for weights in resample_weights(len(joined))])
    return np.hsplit(totals, np.cumsum([matrix.shape[1] for matrix in statistics[:-1]], dtype=int))
