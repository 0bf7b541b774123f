"""Phrases that are directly followed by themselves."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

_LOOK_BACK = 100  # occurrences of one word; this keeps the time linear


class Repeat(NamedTuple):
    first: int  # where the first copy starts
    length: int  # of one copy
    copies: int

    @property
    def second(self) -> int:
        return self.first + self.length

    @property
    def end(self) -> int:
        return self.first + self.length * self.copies


def repeats(words: Sequence[str], shortest: int) -> Iterator[Repeat]:
    """Each run of copies of a phrase of `shortest` words or more. A run inside an earlier one is not listed again."""
    seen: dict[str, list[int]] = {}
    covered = 0
    for second, word in enumerate(words):
        if word not in seen:
            seen[word] = [second]
            continue
        for first in seen[word][: -_LOOK_BACK - 1 : -1]:
            length = second - first
            end = second + length
            if length >= shortest and covered < end <= len(words) and words[end - 1] == words[second - 1]:
                phrase, copies = words[first:second], 1
                while words[first + copies * length : second + copies * length] == phrase:
                    copies += 1
                if copies > 1 and (second >= covered or end - covered >= shortest + 1):
                    covered = first + copies * length
                    yield Repeat(first, length, copies)
        seen[word].append(second)
