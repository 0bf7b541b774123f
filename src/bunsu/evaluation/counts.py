"""How well sentence counts match the references'. Every score is from 0 to 100.

`references` holds one list of counts for each reference, with one count a line.
"""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean

Counts = Sequence[int]
Confusion = dict[int, dict[int, int]]


def agreements(counts: Counts, references: Sequence[Counts]) -> list[bool]:
    """The paper's measure: for each line, whether any reference has its count."""
    return [count in allowed for count, *allowed in zip(counts, *references, strict=True)]


def agreement(counts: Counts, references: Sequence[Counts]) -> float:
    return 100 * fmean(agreements(counts, references))


def best_constant(references: Sequence[Counts]) -> int:
    """The fixed count that agrees with some reference most often, and the smallest of equals."""
    lines: Counter[int] = Counter(count for allowed in zip(*references, strict=True) for count in set(allowed))
    return max(sorted(lines), key=lines.__getitem__)


def confusion(counts: Counts, references: Sequence[Counts]) -> Confusion:
    """Reference count, then system count, then how often.

    Each reference of a line is one case. Picking the one that suits the system would hide the splits it misses.
    """
    cases = Counter(case for reference in references for case in zip(reference, counts, strict=True))
    matrix: Confusion = {}
    for (wanted, given), times in sorted(cases.items()):
        matrix.setdefault(wanted, {})[given] = times
    return matrix


def recall(matrix: Confusion) -> dict[int, float]:
    return {count: 100 * row.get(count, 0) / sum(row.values()) for count, row in matrix.items()}


def macro_f1(matrix: Confusion) -> float:
    """The mean F1 of the counts that the references use, so a rare count weighs as much as 1 does."""
    given: Counter[int] = Counter()
    for row in matrix.values():
        given.update(row)
    return fmean(200 * row.get(count, 0) / (sum(row.values()) + given[count]) for count, row in matrix.items())
