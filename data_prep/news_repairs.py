"""Mends what sentence alignment did to the news corpora."""

import re
from collections.abc import Iterable, Iterator

from bunsu.text.facts import balance_quotes

Pair = tuple[str, str]

LONGEST_QUOTE = 4  # lines
RUN_TOGETHER = re.compile("[A-Za-z0-9]{5,}")


def repair(pairs: Iterable[Pair]) -> Iterator[Pair]:
    for japanese, english in whole_quotes(list(pairs)):
        if "「" in japanese and _open_quotes(japanese) == 0:
            english = close_quote(japanese, english)
        yield spaced_names(japanese, english), english


def whole_quotes(pairs: list[Pair]) -> Iterator[Pair]:
    """A quote that runs over several lines becomes one pair: the natural one-to-many case."""
    start = 0
    while start < len(pairs):
        ends = range(start + 1, start + LONGEST_QUOTE + 1)
        closing = (end for end in ends if sum(_open_quotes(japanese) for japanese, _ in pairs[start:end]) <= 0)
        end = next(closing, start + 1)
        yield (
            "".join(japanese for japanese, _ in pairs[start:end]),
            " ".join(english for _, english in pairs[start:end]),
        )
        start = end


def close_quote(japanese: str, english: str) -> str:
    """The English of one sentence out of a longer quote has only one of its marks."""
    if len(re.findall('["“”]', english)) % 2 == 0:
        return english
    if japanese.startswith("「") and re.match(r'[^"“”]+[,.?!]["”]', english):
        return ("“" if "”" in english else '"') + english
    return balance_quotes(english)


def spaced_names(japanese: str, english: str) -> str:
    """ALT's Japanese lost its spaces: KevinRudd. The English shows where they were."""

    def spaced(run: re.Match[str]) -> str:
        found = re.search(rf"\b{' ?'.join(run[0])}\b", english)
        return found[0] if found and not run[0].isdigit() else run[0]

    return RUN_TOGETHER.sub(spaced, japanese)


def _open_quotes(japanese: str) -> int:
    return japanese.count("「") - japanese.count("」")
