"""The four tests of Hoshino's checklist, exactly as published.

The paper leaves two things open. A phrase is two or more words, which reproduces its table. A window that the edge of
the sentence cuts short does not count, so a span is always at least 2n + 1 words.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from bunsu.checklist.findings import Finding
from bunsu.checklist.repeats import repeats
from bunsu.text.words import Word

RATIO = 0.5  # the paper's r
WINDOW = 3  # the paper's n
_PHRASE = 2


def repetition(source: Sequence[Word], target: Sequence[Word]) -> list[Finding]:
    found = list(repeats([word.text for word in target], _PHRASE))
    if not found or any(repeats([word.text for word in source], _PHRASE)):
        return []
    message = "a phrase is followed by itself"
    return [Finding("repetition", "target", target[r.first].start, target[r.end - 1].end, 1.0, message) for r in found]


def termination(source: Sequence[Word], target: Sequence[Word], ratio: float) -> list[Finding]:
    if not source or len(target) / len(source) > ratio:
        return []
    message = f"{len(source)} words became {len(target)}"
    if not target:
        return [Finding("termination", "source", source[0].start, source[-1].end, 1.0, message)]
    return [Finding("termination", "target", target[0].start, target[-1].end, 1.0, message)]


def generation(
    source: Sequence[Word], target: Sequence[Word], links: Sequence[tuple[int, int]], window: int
) -> list[Finding]:
    """Over-generation, then under-generation."""
    return [
        Finding("over-generation", "target", start, end, 1.0, "no source word is linked to these words")
        for start, end in _unlinked(target, (j for _, j in links), window)
    ] + [
        Finding("under-generation", "source", start, end, 1.0, "no target word is linked to these words")
        for start, end in _unlinked(source, (i for i, _ in links), window)
    ]


def _unlinked(words: Sequence[Word], linked: Iterable[int], window: int) -> Iterator[tuple[int, int]]:
    for is_linked, group in groupby(range(len(words)), set(linked).__contains__):
        run = list(group)
        if not is_linked and len(run) >= 2 * window + 1:
            yield words[run[0]].start, words[run[-1]].end
