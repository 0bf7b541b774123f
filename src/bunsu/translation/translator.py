"""The chain: split, estimate, choose a count, translate to it, check."""

import copy
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import Literal, Self

from bunsu.bundle import Bundle
from bunsu.checklist import Aligner, Checklist, source_spans
from bunsu.errors import InputError
from bunsu.text.counting import sentence_spans
from bunsu.text.facts import has_japanese, read_glossary
from bunsu.text.splitting import split_japanese
from bunsu.translation.chunks import in_chunks, regroup
from bunsu.translation.controller import Controller, Draft, join_parts
from bunsu.translation.engine import Engine
from bunsu.translation.estimator import Estimator, Sentence
from bunsu.translation.parts import Reader
from bunsu.translation.policy import Policy, Sentences, line_policies
from bunsu.translation.records import Estimate, Link, Segment, Translation
from bunsu.translation.search import Search

SearchName = Literal["exact", "tag"]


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
        self._reader = self._reader_for(glossary)
        self._estimator = Estimator(self.bundle, prior)
        self.max_count = self._estimator.max_count
        self._beam, self._checklist = beam, self.checklist if check else None
        self._controller = Controller(
            self._search_with("controller"),
            _is_exact(search),
            self.bundle.text.counter,
            self.max_count,
            self._checklist,
        )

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
        listed: list[str] = []
        if isinstance(sentences, Iterable) and not isinstance(sentences, str):
            lines = listed = list(lines)
            split = False
        items = zip(lines, line_policies(sentences, listed, self.max_count), strict=False)
        work = partial(self.translate_chunk, split=split, max_words=max_words, links=links)
        return in_chunks(work, items, lambda item: len(item[0]))

    def translate_chunk(
        self, chunk: list[tuple[str, Policy]], split: bool, max_words: int | None, links: bool
    ) -> list[Translation]:
        """The chain itself, on lines that are batched together, each with its own policy."""
        lines = [line for line, _ in chunk]
        groups = self._estimate(lines, split)
        sentences = [sentence for group in groups for sentence in group]
        counts = [
            policy(sentence.estimate) if sentence.parts else sentence.estimate.count
            for (_, policy), group in zip(chunk, groups, strict=True)
            for sentence in group
        ]
        drafts = self._controller.translate(sentences, counts, max_words)
        segments = [self._segment(sentence, draft, links) for sentence, draft in zip(sentences, drafts, strict=True)]
        return list(map(_whole_line, lines, regroup(segments, groups)))

    def estimate(self, text: str, *, split: bool = True) -> Estimate:
        lines = self.estimate_lines(text.split("\n"), split=split)
        return Estimate(text, [segment for line in lines for segment in line.segments])

    def estimate_lines(self, lines: Iterable[str], *, split: bool = True) -> Iterator[Estimate]:
        def estimate_chunk(chunk: list[str]) -> list[Estimate]:
            read = self._estimate(chunk, split)
            return [Estimate(line, [s.estimate for s in group]) for line, group in zip(chunk, read, strict=True)]

        return in_chunks(estimate_chunk, lines, len)

    def baseline(self, lines: Sequence[str]) -> list[str]:
        """Each whole line by the bundle's model without a tag."""
        if not self.bundle.has_baseline:
            raise InputError(f"{self.bundle.folder}: the bundle holds no baseline")
        groups = [self._reader.read(line.strip()) for line in lines]
        parts = [part for group in groups for part in group]
        candidates = regroup(self._search_with("baseline").by_tag(parts, [None] * len(parts)), groups)
        return [join_parts(group, None) if group else line for line, group in zip(lines, candidates, strict=True)]

    def with_search(self, search: SearchName) -> Self:
        """A translator that shares this one's loaded models."""
        other = copy.copy(self)
        other._controller = replace(self._controller, exact=_is_exact(search))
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
        origins = [[(0, len(source))]] * len(spans)
        if self.aligner and len(spans) > 1:
            origins = source_spans(self.aligner, source, english)
        return [Link(start, end, origin) for (start, end), origin in zip(spans, origins, strict=True)]

    def _estimate(self, lines: Sequence[str], split: bool) -> list[list[Sentence]]:
        groups = [split_japanese(line) if split else [line.strip()] * bool(line.strip()) for line in lines]
        texts = [text for group in groups for text in group]
        return regroup(self._estimator.estimate(texts, list(map(self._reader.read, texts))), groups)

    def _segment(self, sentence: Sentence, draft: Draft, links: bool) -> Segment:
        source, probabilities = sentence.estimate.source, sentence.estimate.probabilities
        origins = self.links(source, draft.text) if links else []
        return Segment(source, draft.text, draft.requested, draft.delivered, probabilities, draft.findings, origins)

    def _search_with(self, model: str) -> Search:
        engine = Engine(self.bundle.folder / model, self.bundle.max_length)
        return Search(engine, self.bundle, self._beam, self._checklist)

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
