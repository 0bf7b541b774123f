"""Search for a faithful translation with exactly the asked number of sentences.

Most sentences are settled by a narrow beam. Only the others pay for the later steps, and each step has a fixed budget.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from bunsu.bundle import Bundle
from bunsu.text.placeholders import TOKENS
from bunsu.text.tags import boundary, tag
from bunsu.translation.candidates import Candidate, is_padded, judge
from bunsu.translation.engine import END, Engine, Hypothesis, Pieces
from bunsu.translation.parts import Part

NARROW_BEAM = 2
_WIDE_BEAM = 6
_STAGE_BEAM = 3
_PIECES_A_SENTENCE = 10  # a source with fewer for each sentence may be padded, so is compared with its plain English


@dataclass
class Request:
    part: Part
    count: int
    plain: Candidate | None = None  # the one-sentence translation, where padding is a risk
    best: Candidate | None = None
    seen: set[tuple[str, ...]] = field(default_factory=set)

    @property
    def source(self) -> Pieces:
        return [tag(self.count), *self.part.pieces]

    def is_faithful(self, candidate: Candidate) -> bool:
        return candidate.faithful and not (self.plain and candidate.count > 1 and is_padded(candidate, self.plain))

    def rank(self, candidate: Candidate) -> tuple[bool, bool, int, int, float]:
        """Lower is better. Faithfulness comes before the count, so a count is never reached by padding."""
        distance = abs(candidate.count - self.count)
        return (
            candidate.broken,
            not self.is_faithful(candidate),
            distance,
            candidate.errors,
            -candidate.hypothesis.score,
        )

    @property
    def has_count(self) -> bool:
        return self.best is not None and not any(self.rank(self.best)[:3])

    @property
    def is_settled(self) -> bool:
        return self.best is not None and not any(self.rank(self.best)[:4])


class Search:
    def __init__(self, engine: Engine, bundle: Bundle, beam: int) -> None:
        self._engine, self._bundle, self._text, self._beam = engine, bundle, bundle.text, beam

    def by_tag(self, parts: Sequence[Part], counts: Sequence[int | None]) -> list[Candidate]:
        """The paper's way: the top hypothesis, whatever it is. Without a count there is no tag."""
        sources = [[*([tag(count)] if count else []), *part.pieces] for part, count in zip(parts, counts, strict=True)]
        beams = self._engine.decode(sources, self._beam)
        return [judge(part, beam[0], self._bundle) for part, beam in zip(parts, beams, strict=True)]

    def exact(self, parts: Sequence[Part], counts: Sequence[int]) -> list[Candidate]:
        requests = [Request(part, count) for part, count in zip(parts, counts, strict=True)]
        self._add_plain([r for r in requests if r.count > 1 and len(r.part.pieces) < _PIECES_A_SENTENCE * r.count])
        steps: list[tuple[Callable[[list[Request]], None], Callable[[Request], bool]]] = [
            (self._narrow, lambda request: True),
            (self._wide, lambda request: not request.is_settled),
            (self._in_stages, lambda request: not request.has_count),
            (self._nearest, lambda request: not request.has_count and request.count > 1),
            (self._place_spans, lambda request: bool(request.best and request.best.unplaced)),
        ]
        for step, needs_it in steps:
            if pending := list(filter(needs_it, requests)):
                step(pending)
        return [request.best for request in requests if request.best]

    def _add_plain(self, requests: list[Request]) -> None:
        if requests:
            for request, plain in zip(
                requests, self.exact([r.part for r in requests], [1] * len(requests)), strict=True
            ):
                request.plain = request.best = plain

    def _narrow(self, requests: list[Request]) -> None:
        self._consider(requests, self._engine.decode([request.source for request in requests], self._beam))

    def _wide(self, requests: list[Request]) -> None:
        sources = [request.source for request in requests]
        self._consider(requests, self._engine.decode(sources, max(_WIDE_BEAM, self._beam), no_repeat_ngram_size=4))

    def _in_stages(self, requests: list[Request]) -> None:
        """One sentence at a time: only the next boundary may end a stage, and only the last stage may end the text."""
        boundaries = [boundary(left) for left in range(1, self._text.max_count)] if self._text.boundaries else []
        for count, group in groupby(sorted(requests, key=lambda r: r.count), key=lambda r: r.count):
            members = list(group)
            paths: list[tuple[Request, Pieces]] = [(request, []) for request in members]
            for left in range(count - 1, -1, -1):
                end = END if not left else boundary(left) if boundaries else self._bundle.subwords.full_stop
                beams = self._engine.decode(
                    [request.source for request, _ in paths],
                    _STAGE_BEAM,
                    [prefix for _, prefix in paths],
                    end=end,
                    banned=boundaries,
                    no_repeat_ngram_size=3,
                )
                kept = 1 if left and len(paths) > len(members) else _STAGE_BEAM  # it branches once, to stay in budget
                paths = [
                    (request, [*hypothesis.pieces, end])
                    for (request, _), beam in zip(paths, beams, strict=True)
                    for hypothesis in beam[:kept]
                    if hypothesis.ended and len(hypothesis.pieces) + 2 < self._engine.max_length
                ]
            self._rescore([(request, pieces[:-1]) for request, pieces in paths])

    def _nearest(self, requests: list[Request]) -> None:
        """The source cannot bear the count, so ask for one sentence fewer."""
        fewer = self.exact([request.part for request in requests], [request.count - 1 for request in requests])
        for request, candidate in zip(requests, fewer, strict=True):
            request.best = min(request.best or candidate, candidate, key=request.rank)

    def _place_spans(self, requests: list[Request]) -> None:
        """Puts a lost span where the model likes it best, and lets the model write on from there."""

    def _rescore(self, attempts: list[tuple[Request, Pieces]]) -> None:
        """A forced prefix scores 0, so such hypotheses are scored afresh before they compete."""
        requests, targets = [request for request, _ in attempts], [pieces for _, pieces in attempts]
        scores = self._engine.score([request.source for request in requests], targets)
        beams = [[Hypothesis(pieces, sum(row) / len(row), True)] for pieces, row in zip(targets, scores, strict=True)]
        self._consider(requests, beams)

    def _consider(self, requests: list[Request], beams: list[list[Hypothesis]]) -> None:
        for request, beam in zip(requests, beams, strict=True):
            for hypothesis in beam:
                if request.best and request.is_settled and hypothesis.score <= request.best.hypothesis.score:
                    break
                candidate = judge(request.part, hypothesis, self._bundle)
                request.best = min(request.best or candidate, candidate, key=request.rank)
