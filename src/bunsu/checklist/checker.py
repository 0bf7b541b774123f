"""The checklist: finds obvious errors in a translation from its source alone."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import get_args

from bunsu.checklist import paper, surface
from bunsu.checklist.aligner import Aligner
from bunsu.checklist.counts import MAX_WORDS
from bunsu.checklist.coverage import Coverage, Judgement
from bunsu.checklist.findings import Finding, Kind
from bunsu.errors import InputError
from bunsu.text.words import Word, japanese_side, tokens, words

RULES = ("default", "paper")
Links = Sequence[tuple[int, int]]


@dataclass(frozen=True)
class Checklist:
    """Without an aligner, only the rules that need none are run. Safe to share between threads."""

    aligner: Aligner | None
    rules: str = "default"
    tokenized: bool = False
    ratio: float = paper.RATIO  # termination: the target is this short, or shorter
    window: int = paper.WINDOW  # the paper's over- and under-generation: unlinked words on each side of one

    def __post_init__(self) -> None:
        if self.rules not in RULES:
            raise InputError(f"rules must be {' or '.join(RULES)}, not {self.rules!r}")

    @property
    def kinds(self) -> tuple[str, ...]:
        """What these rules can find, in the order that they look for it."""
        return get_args(Kind)[: 4 if self.rules == "paper" else None]

    def check(self, source: str, target: str, links: Links | None = None) -> list[Finding]:
        """`links`, from another aligner, take the place of this one's."""
        if self.rules == "paper":
            return self._paper(source, target, links)
        return self._default(source, target, links)

    def check_many(self, pairs: Iterable[tuple[str, str]]) -> list[list[Finding]]:
        return [self.check(source, target) for source, target in pairs]

    def coverage(self, pairs: Iterable[tuple[str, str]]) -> list[float]:
        """The score behind over- and under-generation, from 0 to 1. Higher is worse, and 0.5 is the threshold."""
        return [self._score(source, target) for source, target in pairs]

    def can_align(self, source: str, target: str) -> bool:
        """False if over- and under-generation cannot be looked for in this pair."""
        if self.aligner is None or not self.aligner.covers(source, target):
            return False
        return bool(self.rules == "paper" or self._tests) and all(
            len(text) <= MAX_WORDS or len(self._split(text)) <= MAX_WORDS for text in (source, target)
        )

    def _paper(self, source: str, target: str, links: Links | None) -> list[Finding]:
        x, y = self._linked(source), self._linked(target)
        if found := paper.repetition(x, y) or paper.termination(x, y, self.ratio):
            return found
        if links is None and self.aligner and self.can_align(source, target):
            links = self.aligner.links(source, target, self.tokenized)
        return [] if links is None else paper.generation(x, y, links, self.window)

    def _default(self, source: str, target: str, links: Links | None) -> list[Finding]:
        x, y = self._split(source), self._split(target)
        test, ratio = self._measure(source, target)
        found = [*surface.repetition(x, y, target), *surface.termination(source, target, ratio, self.ratio)]
        if not y:
            return found
        if not x:
            return [Finding("over-generation", "target", *surface.stripped(target), 1.0, "the source is empty")]
        if links is not None:
            found += paper.generation(self._linked(source), self._linked(target), links, self.window)
        elif test:
            found += _generation(test.judge(x, y, ratio), x, y)
        side = japanese_side(source, target)
        if not (self.aligner and all(self.aligner.settings.japanese)):  # Chinese looks like Japanese
            found += surface.numbers(source, target, side == 0) if side is not None else ()
            found += surface.untranslated(source, target, side == 0)
        return [*found, *surface.unbalanced_quote(source, target)]

    def _score(self, source: str, target: str) -> float:
        x, y = self._split(source), self._split(target)
        test, ratio = self._measure(source, target)
        return test.judge(x, y, ratio).score if test and x and y else float(bool(x) != bool(y))

    def _measure(self, source: str, target: str) -> tuple[Coverage | None, float]:
        """The coverage test for this pair's direction, and the target's length against what is usual."""
        test = None
        if self.aligner and self._tests and self.aligner.covers(source, target):
            test = self._tests[self.aligner.is_reversed(source, target)]
        return test, surface.length_ratio(source, target, test.usual_length if test else 1.0)

    def _split(self, text: str) -> list[Word]:
        return self.aligner.split(text, self.tokenized) if self.aligner else self._linked(text)

    def _linked(self, text: str) -> list[Word]:
        """The words that links count."""
        return tokens(text) if self.tokenized else words(text)

    @cached_property
    def _tests(self) -> list[Coverage]:
        if self.aligner is None:
            return []
        return [Coverage(self.aligner, bool(reverse)) for reverse in range(len(self.aligner.settings.calibration))]


def _generation(judgement: Judgement, source: list[Word], target: list[Word]) -> Iterable[Finding]:
    if run := judgement.runs.get(1):
        span = target[run.first].start, target[run.last].end
        yield Finding("over-generation", "target", *span, judgement.score, "little in the source accounts for this")
    if run := judgement.runs.get(0):
        span = source[run.first].start, source[run.last].end
        yield Finding("under-generation", "source", *span, judgement.score, "little of this is in the translation")
