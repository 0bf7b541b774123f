"""Count policies: the step between the two models where the estimate can be corrected."""

import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import repeat
from numbers import Integral
from typing import Literal

from bunsu.errors import InputError
from bunsu.translation.records import SegmentEstimate

Policy = Callable[[SegmentEstimate], int]
Sentences = Literal["auto"] | int | Policy | Iterable[int]


def line_policies(sentences: Sentences, lines: Sequence[str], max_count: int) -> Iterator[Policy]:
    """A policy for each line. What can be refused is refused before anything is translated.

    `lines` matter only where `sentences` has a count for each.
    """

    def fixed(count: int, where: str = "") -> Policy:
        require_count(count, max_count, where)
        return lambda _: count

    if isinstance(sentences, str) and sentences == "auto":
        return repeat(operator.attrgetter("count"))
    if callable(sentences):
        return repeat(lambda item: require_count(sentences(item), max(max_count, item.count), "the count policy: "))
    if isinstance(sentences, str) or not isinstance(sentences, Iterable):
        return repeat(fixed(sentences))
    counts = list(sentences)
    if len(lines) != len(counts):
        raise InputError(f"there are {len(counts)} counts for {len(lines)} lines")
    # `bunsu count` and `bunsu estimate` give a blank line 0, and their output is meant to be used here.
    return iter(
        [
            fixed(1 if count == 0 and not text.strip() else count, f"line {number}: ")
            for number, (text, count) in enumerate(zip(lines, counts, strict=True), 1)
        ]
    )


def require_count(count: object, max_count: int, where: str = "") -> int:
    if isinstance(count, bool) or not isinstance(count, Integral) or not 1 <= int(count) <= max_count:
        raise InputError(f"{where}cannot give {count!r} sentences: this model was trained for 1 to {max_count}")
    return int(count)
