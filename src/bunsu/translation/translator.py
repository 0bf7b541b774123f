"""The chain: split, estimate, choose a count, translate to it, check."""

import copy
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cached_property, partial
from itertools import islice
from pathlib import Path
from typing import Literal, Self, TypeVar

from bunsu.bundle import Bundle
from bunsu.checklist import Aligner, Checklist, Finding, source_spans
from bunsu.errors import InputError
from bunsu.text.counting import count_sentences, sentence_spans
from bunsu.text.facts import has_japanese, read_glossary
from bunsu.text.splitting import split_japanese
from bunsu.translation.controller import Draft, Sentence, join_parts, longest_sentence, translate_sentences
from bunsu.translation.engine import Engine
from bunsu.translation.estimator import Estimator, total_probabilities
from bunsu.translation.parts import Reader
from bunsu.translation.policy import Policy, Sentences, likeliest_count, line_policies
from bunsu.translation.records import Estimate, Link, Segment, SegmentEstimate, Translation
from bunsu.translation.search import NARROW_BEAM, Search

SearchName = Literal["exact", "tag"]
_Item = TypeVar("_Item")
_Result = TypeVar("_Result")
_CHUNK = 256  # lines
_CHUNKS_AT_ONCE = 3  # so that one chunk's text work overlaps another's decoding


class Translator:
    """Loads a bundle once. It may be shared between threads.

    `glossary` maps Japanese terms to their English, or is the path of such a table. A positive `prior` leans the
    estimate to more sentences and a negative one to fewer. `check=False` skips the checklist.
    """

    def __init__(
        self,
        model: Path | str | None = None,
        *,
        glossary: Mapping[str, str] | Path | str | None = None,
        search: SearchName = "exact",
        beam: int | None = None,
        prior: float = 0.0,
        check: bool = True,
    ) -> None:
        if beam is not None and not 1 <= beam <= 32:
            raise InputError(f"the beam must be from 1 to 32, not {beam}")
        if not -20 <= prior <= 20:
            raise InputError(f"the prior must be from -20 to 20, not {prior}")
        self.bundle = Bundle.open(model)
        self._exact = _is_exact(search)
        self._reader = self._reader_for(glossary)
        self._estimator = Estimator(self.bundle, prior)
        self.max_count = self._estimator.max_count
        self._beam, self._check = beam or NARROW_BEAM, check
        self._search = self._search_with("controller")

    def translate(
        self, text: str, sentences: Sentences = "auto", *, split: bool = True, max_words: int | None = None
    ) -> Translation:
        """Translates a text and keeps its line breaks. See `translate_lines` for the options."""
        lines = list(self.translate_lines(text.split("\n"), sentences, split=split, max_words=max_words))
        return Translation(text, "\n".join(line.text for line in lines), [s for line in lines for s in line.segments])

    def translate_lines(
        self,
        lines: Iterable[str],
        sentences: Sentences = "auto",
        *,
        split: bool = True,
        max_words: int | None = None,
        links: bool = False,
    ) -> Iterator[Translation]:
        """One translation for each line, in order, as they are ready.

        `sentences` is "auto", a count for every Japanese sentence, a function from a SegmentEstimate to its count, or
        a list with a count for each line. That list, and `split=False`, take each line whole. `max_words` raises a
        count until no English sentence is longer. `links` adds where each English sentence came from.
        """
        if max_words is not None and max_words < 1:
            raise InputError(f"the limit on words must be 1 or more, not {max_words}")
        if isinstance(sentences, Iterable) and not isinstance(sentences, str):
            lines, split = list(lines), False
        policies = line_policies(sentences, lines, self.max_count)
        work = partial(self.translate_chunk, split=split, max_words=max_words, links=links)
        return _in_chunks(work, zip(lines, policies, strict=False))

    def estimate(self, text: str, *, split: bool = True) -> Estimate:
        lines = self.estimate_lines(text.split("\n"), split=split)
        return Estimate(text, [segment for line in lines for segment in line.segments])

    def estimate_lines(self, lines: Iterable[str], *, split: bool = True) -> Iterator[Estimate]:
        def estimate_chunk(chunk: list[str]) -> list[Estimate]:
            read = self._read(chunk, split)
            return [Estimate(line, [s.estimate for s in group]) for line, group in zip(chunk, read, strict=True)]

        return _in_chunks(estimate_chunk, lines)

    def baseline(self, lines: Sequence[str]) -> list[str]:
        """Each whole line by the bundle's model without a tag."""
        if not self.bundle.has_baseline:
            raise InputError(f"{self.bundle.folder}: the bundle holds no baseline")
        groups = [self._reader.read(line.strip()) if has_japanese(line) else [] for line in lines]
        parts = [part for group in groups for part in group]
        candidates = iter(self._search_with("baseline").by_tag(parts, [None] * len(parts)))
        return [
            join_parts(group, list(islice(candidates, len(group))), None).text if group else line
            for line, group in zip(lines, groups, strict=True)
        ]

    def with_search(self, search: SearchName) -> Self:
        """A translator that shares this one's loaded models."""
        other = copy.copy(self)
        other._exact = _is_exact(search)
        return other

    def with_glossary(self, glossary: Mapping[str, str] | Path | str | None) -> Self:
        """A translator that shares this one's loaded models."""
        other = copy.copy(self)
        other._reader = self._reader_for(glossary)
        return other

    @cached_property
    def aligner(self) -> Aligner | None:
        return Aligner.load(self.bundle.aligner_folder) if self.bundle.aligner_folder.exists() else None

    @cached_property
    def checklist(self) -> Checklist:
        return Checklist(self.aligner)

    def links(self, source: str, english: str) -> list[Link]:
        """Where each sentence of `english` came from. Without an aligner, that is the whole source."""
        spans = sentence_spans(english)
        aligned = self.aligner is not None and len(spans) > 1
        origins = source_spans(self.aligner, source, english) if aligned else [[(0, len(source))]] * len(spans)
        return [Link(start, end, origin) for (start, end), origin in zip(spans, origins, strict=True)]

    def translate_chunk(
        self, chunk: list[tuple[str, Policy]], split: bool, max_words: int | None, links: bool
    ) -> list[Translation]:
        groups = self._read([line for line, _ in chunk], split)
        sentences = [sentence for group in groups for sentence in group]
        counts = [
            policy(sentence.estimate) if sentence.parts else sentence.estimate.count
            for (_, policy), group in zip(chunk, groups, strict=True)
            for sentence in group
        ]
        drafts = translate_sentences(self._search, sentences, counts, self._exact)
        if max_words:
            self._shorten(sentences, counts, drafts, max_words)
        segments = iter(self._checked(sentences, counts, drafts, links))
        return [
            _whole_line(line, list(islice(segments, len(group))))
            for (line, _), group in zip(chunk, groups, strict=True)
        ]

    def _read(self, lines: list[str], split: bool) -> list[list[Sentence]]:
        groups = [split_japanese(line) if split else [line.strip()] * bool(line.strip()) for line in lines]
        texts = [text for group in groups for text in group]
        parts = [self._reader.read(text) if has_japanese(text) else [] for text in texts]
        rows = iter(self._estimator.estimate([part.pieces for group in parts for part in group]))
        shortest_split = self.bundle.calibration.get("shortest_split", 0)
        sentences = []
        for text, own in zip(texts, parts, strict=True):
            own_rows = list(islice(rows, len(own)))
            probabilities = total_probabilities(own_rows) if own else {self._count(text): 1.0}
            estimate = SegmentEstimate(text, likeliest_count(text, probabilities, shortest_split), probabilities)
            sentences.append(Sentence(estimate, own, own_rows))
        remaining = iter(sentences)
        return [list(islice(remaining, len(group))) for group in groups]

    def _shorten(self, sentences: list[Sentence], counts: list[int], drafts: list[Draft], max_words: int) -> None:
        """Raises counts in place. Where no count meets the limit, the one that comes nearest stays."""
        for extra in range(1, self.max_count):
            first = counts[:] if extra == 1 else first
            pending = [
                number
                for number, (sentence, draft) in enumerate(zip(sentences, drafts, strict=True))
                if first[number] + extra <= self.max_count * len(sentence.parts)
                and longest_sentence(draft.text) > max_words
            ]
            raised = [first[number] + extra for number in pending]
            retries = translate_sentences(self._search, [sentences[number] for number in pending], raised, self._exact)
            for number, count, retry in zip(pending, raised, retries, strict=True):
                if self._count(retry.text) == count and longest_sentence(retry.text) < longest_sentence(
                    drafts[number].text
                ):
                    counts[number], drafts[number] = count, retry

    def _checked(self, sentences: list[Sentence], counts: list[int], drafts: list[Draft], links: bool) -> list[Segment]:
        pairs = [(s.estimate.source, draft.text) for s, draft in zip(sentences, drafts, strict=True) if s.parts]
        found = iter(self.checklist.check_many(pairs) if self._check else [[]] * len(pairs))
        return [
            Segment(
                sentence.estimate.source,
                draft.text,
                count,
                self._count(draft.text),
                sentence.estimate.probabilities,
                _merged(draft.findings, next(found)) if sentence.parts else [],
                self.links(sentence.estimate.source, draft.text) if links else [],
            )
            for sentence, count, draft in zip(sentences, counts, drafts, strict=True)
        ]

    def _count(self, english: str) -> int:
        return count_sentences(english, self.bundle.text.counter)

    def _search_with(self, model: str) -> Search:
        return Search(
            Engine(self.bundle.folder / model, self.bundle.max_length),
            self.bundle,
            self._beam,
            self.checklist if self._check else None,
        )

    def _reader_for(self, glossary: Mapping[str, str] | Path | str | None) -> Reader:
        terms = read_glossary(Path(glossary)) if isinstance(glossary, str | Path) else glossary
        if terms and not self.bundle.text.placeholders:
            raise InputError(f"{self.bundle.folder}: a glossary needs a model that was trained with placeholders")
        return Reader(self.bundle, terms)


def _is_exact(search: str) -> bool:
    if search not in ("exact", "tag"):
        raise InputError(f"the search must be exact or tag, not {search!r}")
    return search == "exact"


def _whole_line(line: str, segments: list[Segment]) -> Translation:
    if not has_japanese(line):
        return Translation(line, line if segments else "", segments)
    return Translation(line, " ".join(segment.translation for segment in segments), segments)


def _merged(own: list[Finding], checked: list[Finding]) -> list[Finding]:
    """The search's findings, and those of the checklist that say something else."""
    return own + [
        b
        for b in checked
        if not any((a.kind, a.side) == (b.kind, b.side) and a.start <= b.start and b.end <= a.end + 2 for a in own)
    ]


def _in_chunks(work: Callable[[list[_Item]], list[_Result]], items: Iterable[_Item]) -> Iterator[_Result]:
    remaining = iter(items)
    first = list(islice(remaining, _CHUNK))
    if len(first) < _CHUNK:
        yield from work(first)
        return
    with ThreadPoolExecutor(_CHUNKS_AT_ONCE) as pool:
        running = deque([pool.submit(work, first)])
        while running:
            while len(running) < _CHUNKS_AT_ONCE and (chunk := list(islice(remaining, _CHUNK))):
                running.append(pool.submit(work, chunk))
            yield from running.popleft().result()
