"""How many English sentences a Japanese one needs: one decoder step over the count tags."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from bunsu.bundle import Bundle
from bunsu.text.counting import count_sentences
from bunsu.text.tags import tag
from bunsu.translation.chunks import regroup
from bunsu.translation.engine import Engine, Pieces
from bunsu.translation.parts import Part
from bunsu.translation.records import SegmentEstimate

_FINISHED = re.compile(r"[．.！？!?][」』）)”\s]*$|。")


@dataclass(frozen=True)
class Sentence:
    """A sentence that has been read and estimated. Text with no Japanese in it has no parts."""

    estimate: SegmentEstimate
    parts: list[Part]
    odds: list[np.ndarray]  # for each part, the probability of 1, 2, ... English sentences


class Estimator:
    def __init__(self, bundle: Bundle, prior: float = 0.0) -> None:
        """`prior` is added to the log-odds of each further sentence."""
        self.max_count: int = bundle.calibration.get("highest_count", bundle.text.max_count)
        self._engine = Engine(bundle.folder / "estimator", bundle.max_length)
        self._bundle, self._lean = bundle, prior * np.arange(self.max_count)

    def estimate(self, texts: Sequence[str], parts: Sequence[list[Part]]) -> list[Sentence]:
        logits = self.logits([part.pieces for group in parts for part in group])
        odds = softmax(logits / self._bundle.calibration.get("temperature", 1.0) + self._lean)
        return list(map(self._sentence, texts, parts, regroup(odds, parts)))

    def logits(self, sources: Sequence[Pieces]) -> np.ndarray:
        """(sources, counts), before calibration."""
        return self._engine.first_logits(sources, [tag(count + 1) for count in range(self.max_count)])

    def _sentence(self, text: str, parts: list[Part], odds: list[np.ndarray]) -> Sentence:
        probabilities = total_probabilities(odds) if parts else {count_sentences(text, self._bundle.text.counter): 1.0}
        count = likeliest_count(text, probabilities, self._bundle.calibration.get("shortest_split", 0))
        return Sentence(SegmentEstimate(text, count, probabilities), parts, odds)


def likeliest_count(source: str, probabilities: dict[int, float], shortest_split: int) -> int:
    """A short sentence stays whole. So does a headline, which has no final stop and may be twice as long."""
    if len(source) < shortest_split * (1 if _FINISHED.search(source) else 2):
        return min(probabilities)
    return max(probabilities, key=probabilities.__getitem__)


def softmax(logits: np.ndarray) -> np.ndarray:
    odds: np.ndarray = np.exp(logits - logits.max(axis=1, keepdims=True), dtype=np.float64)
    odds /= odds.sum(axis=1, keepdims=True)
    return odds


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
    if parts and count > len(parts):
        # Each row holds the chance that a part needs more than 1, more than 2, ... sentences.
        more = 1 - np.cumsum(parts, axis=1)[:, :-1]
        for cell in np.argsort(-more, axis=None, kind="stable")[: count - len(parts)]:
            counts[cell // more.shape[1]] += 1
    return counts
