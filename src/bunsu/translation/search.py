"""Search for a faithful translation with exactly the asked number of sentences.

Most sentences are settled by the first pass. Only the others pay for the later steps, and each step has a fixed budget.
"""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from bunsu.bundle import Bundle
from bunsu.checklist import Checklist
from bunsu.text.placeholders import TOKENS
from bunsu.text.tags import boundary, is_tag, tag
from bunsu.translation.candidates import Candidate, is_padded, is_vital, judge, most_sentences
from bunsu.translation.engine import END, Engine, Hypothesis, Pieces
from bunsu.translation.parts import Part, halves
from bunsu.translation.placing import place_spans

_BEAM = 4
_WIDE_BEAM = 8
_STAGE_BEAM = 3
_CUTS = 3
_PIECES_A_SENTENCE = 10  # a source with fewer for each sentence may be padded, so is compared with its plain English
_FLAG_COST = 0.3  # in mean log-probability: how much less likely a text may be, if it is then not flagged


class Rank(NamedTuple):
    """Lower is better. Faithfulness comes before the count, so a count is never reached by padding."""

    broken: bool
    unfaithful: bool
    distance: int
    errors: float
    cost: float


@dataclass
class Request:
    part: Part
    count: int
    plain: Candidate | None = None  # the one-sentence translation, where padding is a risk
    best: Candidate | None = None

    @property
    def source(self) -> Pieces:
        return [tag(self.count), *self.part.pieces]

    @property
    def has_count(self) -> bool:
        return self.best is not None and not any(self.rank(self.best)[:3])

    @property
    def may_be_padded(self) -> bool:
        return self.count > 1 and len(self.part.pieces) < _PIECES_A_SENTENCE * self.count

    @property
    def is_flawless(self) -> bool:
        return self.best is not None and self.has_count and not (self.best.errors or self.best.flagged)

    @property
    def errors(self) -> float:
        return self.best.errors if self.best else 0

    def rank(self, candidate: Candidate) -> Rank:
        padded = self.plain is not None and candidate.count > 1 and is_padded(candidate, self.plain)
        distance = abs(candidate.count - self.count)
        cost = _FLAG_COST * candidate.flagged - candidate.hypothesis.score
        return Rank(candidate.broken, padded or not candidate.faithful, distance, candidate.errors, cost)

    def offer(self, candidate: Candidate) -> None:
        self.best = min(self.best or candidate, candidate, key=self.rank)


class Search:
    def __init__(self, engine: Engine, bundle: Bundle, beam: int | None, checklist: Checklist | None) -> None:
        self._engine, self._bundle, self._checklist = engine, bundle, checklist
        self._beam = beam or _BEAM
        self._first_beam: int = beam or bundle.calibration.get("first_beam", _BEAM)

    def by_tag(self, parts: Sequence[Part], counts: Sequence[int | None]) -> list[Candidate]:
        """The paper's way: the top hypothesis, whatever it is. Without a count there is no tag."""
        sources = [[*([tag(count)] if count else []), *part.pieces] for part, count in zip(parts, counts, strict=True)]
        beams = self._engine.decode(sources, self._beam)
        return [judge(part, beam[0], self._bundle, self._checklist) for part, beam in zip(parts, beams, strict=True)]

    def exact(self, parts: Sequence[Part], counts: Sequence[int]) -> list[Candidate]:
        requests = [Request(part, min(count, most_sentences(part))) for part, count in zip(parts, counts, strict=True)]
        steps: list[tuple[Callable[[list[Request]], None], Callable[[Request], bool]]] = [
            (self._plain, lambda request: request.may_be_padded),
            (partial(self._beam_of, self._first_beam), lambda request: True),
            (partial(self._beam_of, max(_BEAM, 2 * self._first_beam)), lambda request: not request.is_flawless),
            (self._wide, lambda request: not request.has_count or request.errors >= 1),
            (self._in_stages, lambda request: not request.has_count),
            (self._by_halves, lambda request: request.count > 1 and (not request.has_count or request.errors > 0)),
            (self._place_spans, lambda request: request.errors >= 1),
            (self._nearest, lambda request: not request.has_count and request.count > 1),
        ]
        for step, needs_it in steps:
            if pending := list(filter(needs_it, requests)):
                step(pending)
        return [request.best for request in requests if request.best]

    def _plain(self, requests: list[Request]) -> None:
        plain = self.exact([request.part for request in requests], [1] * len(requests))
        for request, candidate in zip(requests, plain, strict=True):
            request.plain = request.best = candidate

    def _beam_of(self, width: int, requests: list[Request]) -> None:
        self._consider(requests, self._engine.decode([request.source for request in requests], width))

    def _wide(self, requests: list[Request]) -> None:
        sources = [request.source for request in requests]
        self._consider(requests, self._engine.decode(sources, max(_WIDE_BEAM, self._beam), no_repeat_ngram_size=4))

    def _in_stages(self, requests: list[Request]) -> None:
        """One sentence at a time: only the next boundary may end a stage, and only the last stage may end the text."""
        text = self._bundle.text
        boundaries = [boundary(left) for left in range(1, text.max_count)] if text.boundaries else []
        for count, group in groupby(sorted(requests, key=attrgetter("count")), key=attrgetter("count")):
            paths: list[tuple[Request, Pieces]] = [(request, []) for request in group]
            for left in reversed(range(count)):
                end = END if not left else boundary(left) if boundaries else self._bundle.subwords.full_stop
                beams = self._engine.decode(
                    [request.source for request, _ in paths],
                    _STAGE_BEAM,
                    [prefix for _, prefix in paths],
                    end=end,
                    banned=boundaries,
                    no_repeat_ngram_size=3,
                )
                kept = _STAGE_BEAM if left in (0, count - 1) else 1  # it branches only twice, to stay in budget
                paths = [
                    (request, [*hypothesis.pieces, end])
                    for (request, _), beam in zip(paths, beams, strict=True)
                    for hypothesis in beam[:kept]
                    if hypothesis.ended and len(hypothesis.pieces) + 2 < self._engine.max_length
                ]
            self._rescore([(request, pieces[:-1]) for request, pieces in paths])

    def _by_halves(self, requests: list[Request]) -> None:
        """Cuts the source at a comma, and shares the count between the halves by their length."""
        owners, sources = [], []
        for request in requests:
            for first, second in halves(request.part.pieces)[:_CUTS]:
                share = min(max(round(request.count * len(first) / len(request.part.pieces)), 1), request.count - 1)
                owners.append(request)
                sources += [[tag(share), *first], [tag(request.count - share), *second]]
        tops = [beam[0].pieces for beam in self._engine.decode(sources, self._beam)]
        joined = [self._joined(first, second) for first, second in zip(tops[::2], tops[1::2], strict=True)]
        self._rescore([pair for pair in zip(owners, joined, strict=True) if len(pair[1]) < self._engine.max_length])

    def _joined(self, first: Pieces, second: Pieces) -> Pieces:
        """With the boundaries counting down through both."""
        pieces = [*first, *[boundary(1)] * self._bundle.text.boundaries, *second]
        left = iter(range(sum(map(is_tag, pieces)), 0, -1))
        return [boundary(next(left)) if is_tag(piece) else piece for piece in pieces]

    def _place_spans(self, requests: list[Request]) -> None:
        def attempts(request: Request) -> list[tuple[Request, Pieces]]:
            required = [TOKENS[key] for key, span in request.part.protected.spans.items() if is_vital(span)]
            start = request.best.hypothesis.pieces if request.best else []
            return [(request, pieces) for pieces in place_spans(self._engine, request.source, start, required)]

        with ThreadPoolExecutor(self._engine.workers) as pool:  # each has its own bans, so they cannot share a batch
            self._rescore([attempt for group in pool.map(attempts, requests) for attempt in group])

    def _nearest(self, requests: list[Request]) -> None:
        """The source cannot bear the count, so ask for one sentence fewer."""
        fewer = self.exact([request.part for request in requests], [request.count - 1 for request in requests])
        for request, candidate in zip(requests, fewer, strict=True):
            request.offer(candidate)

    def _rescore(self, attempts: list[tuple[Request, Pieces]]) -> None:
        """A forced prefix scores 0, so such hypotheses are scored afresh before they compete."""
        requests, targets = [request for request, _ in attempts], [pieces for _, pieces in attempts]
        scores = self._engine.score([request.source for request in requests], targets)
        beams = [[Hypothesis(pieces, sum(row) / len(row), True)] for pieces, row in zip(targets, scores, strict=True)]
        self._consider(requests, beams)

    def _consider(self, requests: list[Request], beams: list[list[Hypothesis]]) -> None:
        for request, beam in zip(requests, beams, strict=True):
            for hypothesis in beam:
                if request.best and request.rank(request.best) <= Rank(False, False, 0, 0, -hypothesis.score):
                    break  # not even a flawless text with this score would win
                if not request.best or hypothesis.pieces != request.best.hypothesis.pieces:
                    request.offer(judge(request.part, hypothesis, self._bundle, self._checklist))
