"""How many English sentences a Japanese one needs: one decoder step over the count tags."""

from collections.abc import Sequence

import numpy as np

from bunsu.bundle import Bundle
from bunsu.text.tags import tag
from bunsu.translation.engine import Engine, Pieces


class Estimator:
    def __init__(self, bundle: Bundle, prior: float = 0.0) -> None:
        """`prior` is added to the log-odds of each further sentence."""
        self._engine = Engine(bundle.folder / "estimator", bundle.max_length)
        self.max_count: int = bundle.calibration.get("highest_count", bundle.text.max_count)
        counts = range(1, self.max_count + 1)
        self._tags = [tag(count) for count in counts]
        self._temperature = bundle.calibration.get("temperature", 1.0)
        self._lean = prior * np.array(counts)

    def logits(self, sources: Sequence[Pieces]) -> np.ndarray:
        """(sources, counts), before calibration."""
        return self._engine.first_logits(sources, self._tags)

    def estimate(self, sources: Sequence[Pieces]) -> np.ndarray:
        """(sources, counts): the probability of 1, 2, ... sentences."""
        return softmax(self.logits(sources) / self._temperature + self._lean)


def softmax(logits: np.ndarray) -> np.ndarray:
    odds: np.ndarray = np.exp(logits - logits.max(axis=1, keepdims=True), dtype=np.float64)
    return odds / odds.sum(axis=1, keepdims=True)


def total_probabilities(parts: Sequence[np.ndarray]) -> dict[int, float]:
    """The distribution of the sum of the parts' counts."""
    total, fewest = parts[0], 1
    for part in parts[1:]:
        total = np.convolve(total, part)
        likely = np.flatnonzero(total > 1e-6)  # the tails would grow with every part
        total, fewest = total[likely[0] : likely[-1] + 1], fewest + 1 + int(likely[0])
    return {count: round(probability, 4) for count, probability in enumerate(total.tolist(), fewest)}


def share_count(count: int, parts: Sequence[np.ndarray]) -> list[int]:
    """A count for each part. Each gets one sentence, and further ones go where they are likeliest."""
    counts = [1] * len(parts)
    if count > len(parts):
        # Each row holds the chance that a part needs more than 1, more than 2, ... sentences.
        more = 1 - np.cumsum(parts, axis=1)[:, :-1]
        for cell in np.argsort(-more, axis=None, kind="stable")[: count - len(parts)]:
            counts[cell // more.shape[1]] += 1
    return counts
