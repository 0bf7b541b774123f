"""fast_align's model (Dyer, Chahuneau and Smith, 2013): IBM model 2 with a prior that favours the diagonal.

Each word of one sentence is made by a word of the other, given, sentence, or by the null word. The corpus is visited
word by word, not sentence by sentence: all that one word's occurrences read and write is one column of the table, which
fits in a dense array. So there is no hashing and no locking, and the result does not depend on the number of cores.
"""

import math
from collections.abc import Callable
from functools import partial, reduce

import numpy as np
from numba import njit

from bunsu.checklist.counts import ID_BITS, ID_MASK, MAX_WORDS, Array, Side, Tables, in_parallel

NULL = 0.08
TENSION = 4.0
TENSION_RANGE = (0.1, 14.0)
ALPHA = 0.01  # the Dirichlet prior of variational Bayes
_NEGLIGIBLE = 0.01  # variational Bayes turns a smaller count into a probability below exp(-50)
_PARTS = 32  # fixed, so that sums are taken in the same order on every machine


def train(source: Side, target: Side, iterations: int, progress: Callable[[], object]) -> Tables:
    forward, forward_t, target_unlinked, forward_tension = _train_direction(source, target, iterations, progress)
    backward, backward_t, source_unlinked, backward_tension = _train_direction(target, source, iterations, progress)
    forward = (forward & ID_MASK) << ID_BITS | forward >> ID_BITS
    order = np.argsort(forward)
    pairs = np.sort(np.concatenate([forward, backward]))
    pairs = pairs[np.diff(pairs, prepend=-1) > 0]
    t = np.zeros((2, len(pairs)), np.float32)
    t[0, np.searchsorted(pairs, forward[order])] = forward_t[order]
    t[1, np.searchsorted(pairs, backward)] = backward_t
    return Tables(pairs, t[0], t[1], source_unlinked, target_unlinked, [[forward_tension], [backward_tension]])


def best_links(t: Array, null: Array, movement: list[float]) -> Array:
    """Links each made word (a column of `t`) to its likeliest given word (a row), unless the null word is likelier."""
    (n, m), (tension,) = t.shape, movement
    prior = np.exp(-tension * np.abs(np.arange(1, n + 1)[:, None] / n - np.arange(1, m + 1) / m))
    p = t * prior * ((1 - NULL) / prior.sum(axis=0))
    links = np.zeros((n, m), np.bool_)
    links[p.argmax(axis=0), np.arange(m)] = p.max(axis=0) > NULL * null
    return links


def _train_direction(
    given: Side, made: Side, iterations: int, progress: Callable[[], object]
) -> tuple[Array, Array, Array, float]:
    """Pairs (made word first), their probabilities, the null word's counts, and the tension."""
    corpus = (given.words, len(given.counts), *_group_by_word(given.starts, made.words, made.starts, made.counts))
    pairs, t, null, tension = np.zeros(0, np.int64), np.zeros(0, np.float32), np.ones(len(made.counts)), TENSION
    for iteration in range(iterations):
        lengths = np.arange(1, MAX_WORDS + 1)
        rise = np.exp(tension * np.minimum(lengths / lengths[:, None], 1)).astype(np.float32)
        work = partial(_expect, *corpus, pairs, t, null, iteration == 0, tension, rise, np.reciprocal(rise))
        parts = list(zip(*in_parallel(work, made.counts, _PARTS), strict=True))
        pairs, counts, null_counts = map(np.concatenate, parts[:3])
        totals, (excess, variance) = (reduce(np.add, each) for each in parts[3:])
        t = _variational(counts, totals[pairs & ID_MASK])
        null = _variational(null_counts, np.full(len(null), (null_counts + ALPHA).sum(), np.float32)).astype(np.float64)
        if iteration > 0 and variance > 0:  # one step of Newton's method; the first pass only mirrors the prior
            tension = float(np.clip(tension - excess / variance, *TENSION_RANGE))
        progress()
    return pairs, t, null * null_counts.sum() + 1e-30, tension


@njit(cache=True, nogil=True)
def _group_by_word(
    given_starts: Array, words: Array, starts: Array, counts: Array
) -> tuple[Array, Array, Array, Array]:
    """For each occurrence of each word in turn: its given sentence's start and length, and its own relative span."""
    bounds = np.zeros(len(counts) + 1, np.int64)
    bounds[1:] = np.cumsum(counts)
    free = bounds.copy()
    first, length, place = (
        np.empty(len(words), np.int64),
        np.empty(len(words), np.int16),
        np.empty((len(words), 2), np.float32),
    )
    for s in range(len(starts) - 1):
        m = starts[s + 1] - starts[s]
        for j in range(m):
            word = words[starts[s] + j]
            k = free[word]
            free[word] += 1
            first[k], length[k] = given_starts[s], given_starts[s + 1] - given_starts[s]
            place[k, 0], place[k, 1] = j / m, (j + 1) / m
    return bounds, first, length, place


@njit(cache=True, nogil=True, fastmath=True, error_model="numpy")
def _expect(
    given: Array, vocabulary: int, bounds: Array, first: Array, length: Array, place: Array,
    pairs: Array, t: Array, null: Array, uniform: bool, tension: float, rise: Array, fall: Array, low: int, high: int,
) -> tuple[Array, Array, Array, Array, Array]:  # fmt: skip
    """Expected counts for the made words from `low` to `high`, the given words' totals, and the tension's moments."""
    column, count = np.full(vocabulary, np.float32(uniform)), np.zeros(vocabulary)
    touched, p = np.empty(vocabulary + 1, np.int32), np.empty(MAX_WORDS, np.float32)
    new_pairs, new_counts = [np.int64(0)][:0], [0.0][:0]
    null_counts, totals, moments = np.zeros(high - low), np.zeros(vocabulary, np.float32), np.zeros(2)
    for word in range(low, high):
        entries = range(np.searchsorted(pairs, word << ID_BITS), np.searchsorted(pairs, (word + 1) << ID_BITS))
        for k in entries:
            column[pairs[k] & ID_MASK] = t[k]
        seen = 0
        for k in range(bounds[word], bounds[word + 1]):
            n, before, x = np.int64(length[k]), place[k, 0], place[k, 1]
            sentence, up, down = given[first[k] : first[k] + n], rise[n - 1], fall[n - 1]
            ahead = np.float32(math.exp(tension * x))
            behind, step = np.float32(1) / ahead, np.float32(1 / n)
            z = mean = square = total = observed = np.float32(0)
            for i in range(n):
                prior = min(up[i] * behind, down[i] * ahead)  # exp(-tension * distance)
                distance = abs(np.float32(i + 1) * step - x)
                p[i] = prior * column[np.uint32(sentence[i])]
                z += prior
                mean += prior * distance
                square += prior * distance * distance
                total += p[i]
                # From the word's start, as fast_align measures it. The lower tension that follows aligns better.
                observed += p[i] * abs(np.float32(i + 1) * step - before)
            unlinked = NULL * null[word] * z / (1 - NULL) + 1e-35
            scale = 1 / (total + unlinked)
            null_counts[word - low] += unlinked * scale
            moments[0] += (observed - total * mean / z) * scale
            moments[1] += total * scale * (square / z - (mean / z) ** 2)
            for i in range(n):
                e = np.uint32(sentence[i])
                touched[seen] = e
                seen += count[e] == 0
                count[e] += p[i] * scale + 1e-30
        for e in np.sort(touched[:seen]):
            totals[e] += count[e] + ALPHA
            if count[e] > _NEGLIGIBLE:
                new_pairs.append(word << ID_BITS | e)
                new_counts.append(count[e])
            count[e] = 0
        for k in entries:
            column[pairs[k] & ID_MASK] = 0
    return np.array(new_pairs), np.array(new_counts), null_counts, totals, moments


@njit(cache=True, nogil=True, fastmath=True, error_model="numpy")
def _variational(counts: Array, totals: Array) -> Array:
    """The mean-field estimate of each count's share of its total."""
    t = np.empty(len(counts), np.float32)
    for k in range(len(counts)):
        t[k] = math.exp(max(_digamma(counts[k] + ALPHA) - _digamma(totals[k]), -60))  # subnormal floats are slow
    return t


@njit(cache=True, fastmath=True, error_model="numpy")
def _digamma(x: float) -> float:
    below = 1 / x + 1 / (x + 1) + 1 / (x + 2) + 1 / (x + 3)
    x += 4  # where the asymptotic series is good to six digits
    return math.log(x) - 1 / (2 * x) - 1 / (12 * x**2) + 1 / (120 * x**4) - below
