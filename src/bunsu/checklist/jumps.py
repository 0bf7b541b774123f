"""The default model: a hidden Markov model in each direction, trained to agree (Liang, Taskar and Klein, 2006).

Japanese and English do not follow a diagonal, but neighbouring words do tend to link to neighbouring words. A jump is
either short, with a learned probability for each distance, or goes anywhere. That keeps a sentence's cost at the
product of its two lengths. A link is counted mainly as far as both directions believe in it.
"""

from collections.abc import Callable
from functools import partial, reduce

import numpy as np
from numba import njit

from bunsu.checklist.counts import ID_BITS, ID_MASK, Array, Side, Tables, in_parallel

NULL = 0.2
REACH = 4  # the longest short jump
_WIDTH = 2 * REACH + 1
_FIRST_MOVEMENT = [0.02, 0.02, 0.04, 0.08, 0.08, 0.2, 0.08, 0.04, 0.02, 0.42]  # -REACH to REACH, then anywhere
_FLOOR = 1e-8  # the probability of a pair that is not in the table
_NEGLIGIBLE = 0.002
_SMOOTHING = 2.0  # keeps a rare word from claiming all the words around it
_DISSENT = 0.2  # the weight of a link that one direction holds alone: without it, compounds lose their links
_PROBABLE = 0.4
_SAMPLE = 20_000  # sentences are plenty for the ten jump probabilities


def train(source: Side, target: Side, start: Tables, iterations: int, progress: Callable[[], object]) -> Tables:
    useful = np.maximum(start.forward, start.backward) > 1e-4
    pairs, forward, backward = start.pairs[useful], start.forward[useful], start.backward[useful]
    unlinked = [source.counts, target.counts]
    movement = np.array([_FIRST_MOVEMENT] * 2, np.float32)
    cost = np.diff(source.starts) * np.diff(target.starts)
    for _ in range(iterations):
        slots = _hash_table(pairs, np.maximum(forward, _FLOOR), np.maximum(backward, _FLOOR))
        source_null, target_null = ((counts / counts.sum()).astype(np.float32) for counts in unlinked)
        corpus = (source.words, source.starts, target.words, target.starts, len(cost) // _SAMPLE + 1)
        parts = in_parallel(partial(_expect, *corpus, *slots, source_null, target_null, movement), cost)
        counts, jumps = (reduce(np.add, each) for each in zip(*parts, strict=True))
        jumps += 10 * np.array(_FIRST_MOVEMENT)  # so that a tiny corpus rules no jump out
        kept = np.flatnonzero(counts > _NEGLIGIBLE)
        kept = kept[np.argsort(slots[0][kept, 0])]
        pairs, counts = slots[0][kept, 0], counts[kept]
        forward, unlinked[0] = _normalise(counts, pairs >> ID_BITS, source)
        backward, unlinked[1] = _normalise(counts, pairs & ID_MASK, target)
        movement = (jumps / jumps.sum(axis=1, keepdims=True)).astype(np.float32)
        progress()
    return Tables(pairs, forward, backward, unlinked[0], unlinked[1], movement.tolist())


def best_links(t: Array, null: Array, movement: list[float]) -> Array:
    """Links each given word (a row of `t`) to each word (a column) that it probably made."""
    p = np.maximum(t.T, _FLOOR, order="C", dtype=np.float32)
    _posteriors(p, np.maximum(null, _FLOOR, dtype=np.float32), np.array(movement, np.float32), np.zeros(0))
    return p.T > _PROBABLE


def _normalise(counts: Array, words: Array, side: Side) -> tuple[Array, Array]:
    """Each pair's probability given its word on `side`, and how often each word is left unlinked."""
    linked = np.bincount(words, counts, len(side.counts))
    unlinked = np.maximum(side.counts - linked, 0) + 0.1
    return (counts / (linked[words] + _SMOOTHING)).astype(np.float32), unlinked


def _hash_table(pairs: Array, forward: Array, backward: Array) -> tuple[Array, Array]:
    """Two views of 16-byte slots, so that a lookup reads one cache line: the pair, then its two probabilities."""
    slots = np.full((2 << len(pairs).bit_length(), 2), -1, np.int64)
    values = slots.view(np.float32)
    values[:, 2:] = _FLOOR
    order = np.argsort(-np.minimum(forward, backward))  # the likeliest pairs get the slots that are tried first
    places = _insert(slots, pairs[order])
    values[places, 2], values[places, 3] = forward[order], backward[order]
    return slots, values


@njit(cache=True, inline="always")
def _find(slots: Array, pair: int) -> int:
    mask = len(slots) - 1
    slot = (pair * 0x2545F4914F6CDD1D >> 32) & mask
    while slots[slot, 0] != pair and slots[slot, 0] >= 0:
        slot = (slot + 1) & mask
    return slot


@njit(cache=True)
def _insert(slots: Array, pairs: Array) -> Array:
    places = np.empty(len(pairs), np.int64)
    for k in range(len(pairs)):
        places[k] = _find(slots, pairs[k])
        slots[places[k], 0] = pairs[k]
    return places


@njit(cache=True, nogil=True, fastmath=True, error_model="numpy")
def _expect(
    source: Array, source_starts: Array, target: Array, target_starts: Array, stride: int,
    slots: Array, values: Array, source_null: Array, target_null: Array, movement: Array, low: int, high: int,
) -> tuple[Array, Array]:  # fmt: skip
    """The agreed count of each slot's pair, and the count of each jump, in the sentences from `low` to `high`."""
    counts, jumps = np.zeros(len(slots)), np.zeros((2, _WIDTH + 1))
    for s in range(low, high):
        x, y = source[source_starts[s] : source_starts[s + 1]], target[target_starts[s] : target_starts[s + 1]]
        n, m = len(x), len(y)
        found, forward, backward = (
            np.empty((n, m), np.int64),
            np.empty((m, n), np.float32),
            np.empty((n, m), np.float32),
        )
        for i in range(n):
            for j in range(m):
                slot = found[i, j] = _find(slots, np.int64(x[i]) << ID_BITS | y[j])
                forward[j, i], backward[i, j] = values[slot, 2], values[slot, 3]
        wanted = _WIDTH + 1 if s % stride == 0 else 0
        _posteriors(forward, target_null[y], movement[0], jumps[0][:wanted])
        _posteriors(backward, source_null[x], movement[1], jumps[1][:wanted])
        for i in range(n):
            for j in range(m):
                one, other = forward[j, i], backward[i, j]
                agreed = (1 - _DISSENT) * one * other + _DISSENT * (one + other) / 2
                if agreed > 1e-4 and slots[found[i, j], 0] >= 0:
                    counts[found[i, j]] += agreed
    return counts, jumps


@njit(cache=True, nogil=True, fastmath=True, error_model="numpy")
def _posteriors(p: Array, null: Array, movement: Array, jumps: Array) -> None:
    """Forward-backward. Replaces each p[j, i], the probability of word j given word i, by that of their link.

    The state is the given word that was linked last: the null word leaves it as it is. Rows are padded by REACH.
    """
    m, n = p.shape
    move, stay = movement * np.float32(1 - NULL), null * np.float32(NULL)
    anywhere = move[_WIDTH] / np.float32(n)
    before, reached = np.zeros((m + 1, n + 2 * REACH), np.float32), np.empty((m, n), np.float32)
    scales = np.empty(m, np.float32)
    before[0, REACH : REACH + n] = 1 / n
    for j in range(m):
        total = np.float32(0)
        for i in range(n):
            arriving = anywhere
            for d in range(_WIDTH):
                arriving += move[d] * before[j, i + (2 * REACH - d)]
            reached[j, i] = arriving
            before[j + 1, i + REACH] = arriving * p[j, i] + stay[j] * before[j, i + REACH]
            total += before[j + 1, i + REACH]
        scales[j] = np.float32(1) / total
        for i in range(n):
            before[j + 1, i + REACH] = max(before[j + 1, i + REACH] * scales[j], np.float32(1e-18))
    after, onward = np.ones(n, np.float32), np.zeros(n + 2 * REACH, np.float32)
    for j in range(m - 1, -1, -1):
        total = np.float32(0)
        for i in range(n):
            onward[i + REACH] = p[j, i] * after[i] * scales[j]
            total += onward[i + REACH]
            p[j, i] = reached[j, i] * onward[i + REACH]
        for i in range(n):
            leaving = anywhere * total + stay[j] * scales[j] * after[i]
            for d in range(_WIDTH):
                leaving += move[d] * onward[i + d]
            after[i] = leaving
        if len(jumps):
            jumps[_WIDTH] += anywhere * total
            for d in range(_WIDTH):
                for i in range(n):
                    jumps[d] += before[j, i + REACH] * move[d] * onward[i + d]
