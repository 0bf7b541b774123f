"""One-to-many pairs from a one-to-one corpus.

Neighbouring pairs are joined or quoted, the English is split and merged to give each source several counts, and
some of the Japanese is made polite.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from bunsu.corpus.restructure import japanese
from bunsu.corpus.restructure.clauses import Sentences
from bunsu.corpus.restructure.merging import merges
from bunsu.corpus.restructure.quotes import Speech, is_quotable
from bunsu.corpus.restructure.splitting import splits
from bunsu.corpus.settings import Restructuring

_WHOLE_SENTENCE = re.compile(r'(?=["“]?[A-Z].* .*\.["”]?$)[^"“”:]*(?:["“][^"“”]*["”][^"“”:]*)*')  # its quotes closed
_SUBJECT = re.compile(r"(?:I|We|He|She|They)\b")
_ONE_MORE = 0.65  # the chance that a join or a quote takes in another pair, while there is room


class Pair(NamedTuple):
    source: str
    target: Sentences
    number: int  # the caller's own


@dataclass(frozen=True)
class Versions:
    """A source and its translations with different counts."""

    source: str
    controller: tuple[Sentences, ...]
    estimator: Sentences | None  # the estimator must not be taught two counts
    natural: Pair | None  # the one pair that it comes from; None for a join or a quote


def unchanged(pair: Pair) -> Versions:
    return Versions(pair.source, (pair.target,), pair.target, pair)


def group_by_subject(pairs: Sequence[Pair], rng: Random) -> list[list[Pair]]:
    """Stand-ins for articles, for a corpus of unrelated sentences: those about the same "he" or "I"."""
    groups = defaultdict(list)
    for pair in rng.sample(pairs, len(pairs)):
        subject = _SUBJECT.match(pair.target[0])
        groups[subject and subject[0], pair.source.endswith("た。")].append(pair)
    return list(groups.values())


@dataclass(frozen=True)
class Restructurer:
    settings: Restructuring
    max_count: int
    in_order: bool
    rng: Random

    def restructure(self, run: Sequence[Pair]) -> Iterator[Versions]:
        """`run` is consecutive pairs of one article, or one of `group_by_subject`'s groups."""
        start = 0
        while start < len(run):
            ahead = run[start : start + self.max_count]
            made = (
                (self._chance(self.settings.quote) and self._quote(ahead))
                or (self._chance(self.settings.concatenate) and self._concatenate(ahead))
                or (self._chance(self.settings.join) and self._join(ahead))
            )
            versions, used = made or (self._alone(run[start]), 1)
            yield versions
            if made and self._chance(self.settings.keep_parts):
                yield from map(self._alone, ahead[:used])
            start += used

    def _alone(self, pair: Pair) -> Versions:
        source = self._register(pair.source)
        if len(pair.target) == 1 and self._chance(self.settings.fragment):
            source = japanese.unfinished(source, self.rng)
        return self._versions(source, pair.target, pair)

    def _join(self, pairs: Sequence[Pair]) -> tuple[Versions, int] | None:
        if not (self.in_order or _SUBJECT.match(pairs[0].target[0])):
            return None
        source, target, used = pairs[0].source, pairs[0].target, 1
        for pair in self._taken(pairs)[1:]:
            same_subject = not self.in_order or _SUBJECT.match(pair.target[0]) is not None
            joined = japanese.join(source, pair.source, same_subject and "は" in source, self.rng)
            if joined is None:
                break
            source, target, used = joined, target + pair.target, used + 1
        return (self._versions(self._register(source), target), used) if used > 1 else None

    def _concatenate(self, pairs: Sequence[Pair]) -> tuple[Versions, int] | None:
        taken = self._taken(pairs)
        if len(taken) < 2 or not self.in_order:
            return None
        return self._versions("".join(self._sources(taken)), _sentences(taken)), len(taken)

    def _quote(self, pairs: Sequence[Pair]) -> tuple[Versions, int] | None:
        taken = self._taken(pairs[: self.rng.choice([1, 2, 3, len(pairs), len(pairs)])])
        if not taken or not all(is_quotable(pair.source, " ".join(pair.target)) for pair in taken):
            return None
        speech = Speech.choose(self.rng)
        source, spoken = speech.source(self._sources(taken)), _sentences(taken)
        # A quote keeps the speaker's own sentences, unless the controller is asked for another count.
        targets = tuple(map(speech.target, self._for_controller(spoken, *self._other_counts(spoken))))
        return Versions(source, targets, speech.target(spoken), None), len(taken)

    def _taken(self, pairs: Sequence[Pair]) -> list[Pair]:
        """The leading pairs that are whole statements and fit in one source."""
        taken: list[Pair] = []
        for pair in pairs:
            together = [*taken, pair]
            if (
                sum(len(part.source) for part in together) > self.settings.max_characters
                or sum(len(part.target) for part in together) > self.max_count
                or any(pair.source == part.source or pair.target == part.target for part in taken)
                or not (japanese.is_statement(pair.source) and _WHOLE_SENTENCE.fullmatch(" ".join(pair.target)))
                or (len(taken) > 1 and not self._chance(_ONE_MORE))
            ):
                break
            taken = together
        return taken

    def _versions(self, source: str, target: Sentences, natural: Pair | None = None) -> Versions:
        fewer, more = self._other_counts(target)
        # A translator's own count is only ever raised.
        candidates = [*([] if natural else reversed(fewer)), target, *more]
        return Versions(source, self._for_controller(target, fewer, more), self._for_estimator(candidates), natural)

    def _other_counts(self, target: Sentences) -> tuple[list[Sentences], list[Sentences]]:
        fewer = list(merges(target)) if self.settings.merge else []
        more = list(splits(target, self.max_count)) if self.settings.split else []
        return fewer, more

    def _for_controller(
        self, target: Sentences, fewer: list[Sentences], more: list[Sentences]
    ) -> tuple[Sentences, ...]:
        """Any count that the source can bear, so that only the tag tells which is wanted."""
        chosen = target
        if fewer and self._chance(self.settings.merge):
            chosen = self.rng.choice(fewer)
        elif more and self._chance(self.settings.split):
            chosen = more[-1]
        others = [version for version in (*fewer, target, *more) if version != chosen]
        return (chosen, self.rng.choice(others)) if others and self._chance(self.settings.contrast) else (chosen,)

    def _for_estimator(self, candidates: list[Sentences]) -> Sentences | None:
        """The fewest sentences that are all short. One rule for natural and joined sources hides which is which."""
        limit = self.settings.sentence_words
        version = first_short(candidates, limit)
        # That the rules found no cut in a very long sentence does not mean that an editor would leave it whole.
        return version if _most_words(version) <= 1.5 * limit else None

    def _register(self, source: str) -> str:
        return japanese.polite(source, self.rng) if self._chance(self.settings.polite) else source

    def _sources(self, pairs: list[Pair]) -> list[str]:
        is_polite = self._chance(self.settings.polite)
        return [japanese.polite(pair.source, self.rng) if is_polite else pair.source for pair in pairs]

    def _chance(self, share: float) -> bool:
        return self.rng.random() < share


def first_short(versions: Sequence[Sentences], limit: float) -> Sentences:
    """The first version with no sentence of more than `limit` words, or else the last."""
    return next((version for version in versions if _most_words(version) <= limit), versions[-1])


def _most_words(version: Sentences) -> int:
    return max(sentence.count(" ") + 1 for sentence in version)


def _sentences(pairs: list[Pair]) -> Sentences:
    return tuple(sentence for pair in pairs for sentence in pair.target)
