"""Which part of the source each English sentence came from."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np

from bunsu.checklist.aligner import UNKNOWN, Aligner, Entry
from bunsu.checklist.counts import MAX_WORDS, Array
from bunsu.checklist.coverage import expected_links
from bunsu.checklist.surface import stripped
from bunsu.text.counting import sentence_spans
from bunsu.text.words import Word, words

# The price of passing to another sentence, in units of one well-matched word.
_AT_PUNCTUATION, _AT_PHRASE, _ELSEWHERE = 0.3, 1.2, 4.0
_IN_ORDER = 0.05  # with nothing else to go on, the source's start goes to the first sentence


def source_spans(aligner: Aligner, source: str, target: str) -> list[list[tuple[int, int]]]:
    """For each sentence of the target, its spans in the source. Together they hold each source word once.

    A sentence that nothing in the source accounts for has none, and so has each of several in an overlong pair.
    """
    sentences = sentence_spans(target)
    if len(sentences) == 1 and source.strip():
        return [[stripped(source)]]
    spans: list[list[tuple[int, int]]] = [[] for _ in sentences]
    x, y = words(source), words(target)
    if sentences and 0 < len(x) <= MAX_WORDS and len(y) <= MAX_WORDS:
        firsts = np.searchsorted([word.start for word in y], [start for start, _ in sentences]).clip(max=len(y) - 1)
        owners = _best_owners(x, _affinity(aligner, x, y, firsts))
        for owner, group in groupby(range(len(x)), owners.__getitem__):
            run = list(group)
            spans[owner].append((x[run[0]].start, x[run[-1]].end))
    return spans


def _affinity(aligner: Aligner, source: Sequence[Word], target: Sequence[Word], firsts: Array) -> Array:
    """How well each source word matches each sentence, from 0 to about 1."""
    x = aligner.source.entries(source)
    links = np.add.reduceat(expected_links(aligner, x, aligner.target.entries(target)), firsts, axis=1).clip(max=1)
    weight = [_weight(entry, word) for entry, word in zip(x, source, strict=True)]
    apart = np.abs(np.linspace(0, 1, len(x))[:, None] - np.linspace(0, 1, len(firsts)))
    return np.asarray(links * np.array(weight)[:, None] - _IN_ORDER * apart)


def _weight(entry: Entry, word: Word) -> float:
    """Punctuation and particles match anything. An unknown word matches only by its spelling, which is telling."""
    if not word.text[0].isalnum():
        return 0.0
    return 1.0 if entry.number == UNKNOWN else 1.5 * entry.reliability


def _best_owners(source: Sequence[Word], affinity: Array) -> list[int]:
    """Viterbi: a sentence for each word, changing seldom, and where a phrase ends."""
    totals, came_from = affinity[0], []
    for before, word, row in zip(source, source[1:], affinity[1:], strict=False):
        leader = totals.argmax()
        switched = totals[leader] - _price(before.text, word.text)
        came_from.append(np.where(totals >= switched, np.arange(len(row)), leader))
        totals = np.maximum(totals, switched) + row
    owners = [int(totals.argmax())]
    for step in reversed(came_from):
        owners.append(int(step[owners[-1]]))
    return owners[::-1]


def _price(before: str, word: str) -> float:
    if word in "、。，,.！？!?」』）)" or before in "「『（(をの":  # を and の bind to what follows
        return _ELSEWHERE
    if before in "、。，,.;；！？!?" or word in "「『":
        return _AT_PUNCTUATION
    # A Japanese phrase ends in hiragana: a particle or an inflection.
    return _AT_PHRASE if "ぁ" <= before[-1] <= "ん" and not "ぁ" <= word[0] <= "ん" else _ELSEWHERE
