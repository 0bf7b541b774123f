"""What the routes ask of the translator, apart from HTTP."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from bunsu.checklist import Finding
from bunsu.server.batching import Batcher
from bunsu.text.counting import count_sentences
from bunsu.translation import Link, Translation, Translator
from bunsu.translation.chunks import regroup
from bunsu.translation.policy import Policy, line_policies

_WARM_UP = "市は１４日、川沿いの１２００世帯に避難指示を出し、安全な場所に移動するよう呼びかけています。"


@dataclass(frozen=True)
class CheckRecord:
    """What `bunsu check` writes for a line, with the translation's sentences and where each came from."""

    line: int
    flag: int
    findings: list[Finding]
    count: int
    links: list[Link]


@dataclass(frozen=True)
class _Translate:
    """What requests must have in common to share a batch. Their counts may differ."""

    translator: Translator
    split: bool
    max_words: int | None
    links: bool

    def __call__(self, lines: list[tuple[str, Policy]]) -> list[Translation]:
        return self.translator.translate_chunk(lines, self.split, self.max_words, self.links)


class Service:
    """`glossary` holds for every request. A request's own terms come on top of it."""

    def __init__(self, translator: Translator, glossary: Mapping[str, str], batcher: Batcher) -> None:
        self.translator, self.batcher = translator, batcher
        self._glossary = glossary
        self._with_terms = lru_cache(maxsize=8)(self._with_terms_uncached)

    def warm_up(self) -> None:
        """Loads what is loaded on first use, so that the first request is as quick as the rest."""
        list(self._with_terms(()).translate_lines([_WARM_UP], min(2, self.translator.max_count), links=True))

    async def translate(
        self,
        texts: Sequence[str],
        sentences: Literal["auto"] | int = "auto",
        *,
        split: bool = True,
        max_words: int | None = None,
        links: bool = False,
        glossary: Mapping[str, str] | None = None,
    ) -> list[list[Translation]]:
        """For each text, the translation of each of its lines."""
        translator = self._with_terms(tuple((glossary or {}).items()))
        # A client that read a Windows file sends its byte-order mark and line ends along.
        groups = [text.replace("\ufeff", "").replace("\r\n", "\n").split("\n") for text in texts]
        lines = [line for group in groups for line in group]
        items = list(zip(lines, line_policies(sentences, lines, translator.max_count), strict=False))
        task = _Translate(translator, split, max_words, links)
        return regroup(await self.batcher.run(task, items, sum(map(len, texts))), groups)

    async def check(self, source: str, target: str) -> CheckRecord:
        return (await self.batcher.run(self._check, [(source, target)], len(source) + len(target)))[0]

    def _check(self, pairs: list[tuple[str, str]]) -> list[CheckRecord]:
        counter = self.translator.bundle.text.counter
        return [
            CheckRecord(1, int(bool(found)), found, count_sentences(pair[1], counter), self.translator.links(*pair))
            for pair, found in zip(pairs, self.translator.checklist.check_many(pairs), strict=True)
        ]

    def _with_terms_uncached(self, terms: tuple[tuple[str, str], ...]) -> Translator:
        glossary = {**self._glossary, **dict(terms)}
        return self.translator.with_glossary(glossary) if glossary else self.translator
