"""The first pass over a batch, in a worker process: count, check, restructure, protect and tokenise."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import NamedTuple, Self

from bunsu.bundle import TextSettings
from bunsu.checklist import Aligner, Checklist
from bunsu.corpus.report import Rejection
from bunsu.corpus.restructure import Pair, Restructurer, Versions, group_by_subject, unchanged
from bunsu.corpus.restructure.clauses import Sentences
from bunsu.corpus.selection import Batch, digest
from bunsu.corpus.settings import DataSettings
from bunsu.text.counting import count_sentences, split_english
from bunsu.text.facts import Lexicon, Protector
from bunsu.text.subwords import english_tokens, japanese_tokens
from bunsu.text.tags import boundary


class Example(NamedTuple):
    source: str  # tokens, separated by spaces
    target: str
    sentences: int
    for_controller: bool
    for_estimator: bool
    is_constructed: bool
    entry: int  # the place in its batch of the one pair that it comes from, or -1
    key: int  # the hash of its source before protection

    def line(self) -> str:
        return "\t".join([self.source, self.target, *(f"{value:d}" for value in self[2:])]) + "\n"

    @classmethod
    def parse(cls, line: str) -> Self:
        source, target, count, controller, estimator, constructed, entry, key = line.split("\t")
        return cls(
            source, target, int(count), controller == "1", estimator == "1", constructed == "1", int(entry), int(key)
        )


@dataclass(frozen=True)
class Job:
    """What every worker needs to know."""

    data: DataSettings
    text: TextSettings
    lexicon: Path | None
    alphabet: frozenset[str] | None
    aligner: Path | None


@dataclass
class Tokenised:
    counts: list[int]  # of each entry in the batch; 0 if it was rejected
    rejections: list[Rejection] = field(default_factory=list)
    labels: list[tuple[int, int]] = field(default_factory=list)  # key and count of the estimator's restructured pairs
    source_tokens: Counter[str] = field(default_factory=Counter)
    target_tokens: Counter[str] = field(default_factory=Counter)


def tokenise(batch: Batch, job: Job, path: Path) -> Tokenised:
    """Writes the batch's examples to `path`, whose name also seeds the random choices."""
    result = Tokenised([0] * len(batch.entries))
    rng = Random(f"{job.data.seed} {path.name}")
    pairs = list(_accepted(batch, job, result))
    # Loaded for each batch: Windows cannot move the finished folder while a worker has the lexicon mapped.
    protector = Protector(Lexicon.load(job.lexicon), alphabet=job.alphabet) if job.lexicon else None
    examples = [
        example
        for done in range(math.ceil(batch.corpus.weight))  # each pass restructures afresh
        for versions in _versions(batch, pairs, job, rng)
        if rng.random() < batch.corpus.weight - done
        for example in _examples(versions, result.counts, job.text, protector, rng)
    ]
    path.write_text("".join(example.line() for example in examples), "utf-8", newline="\n")
    if batch.part == "train":
        taught = [example for example in examples if example.for_controller]
        result.source_tokens.update(" ".join(example.source for example in taught).split())
        result.target_tokens.update(" ".join(example.target for example in taught).split())
    if job.data.restructuring(batch.corpus):
        result.labels = [(example.key, example.sentences) for example in examples if example.for_estimator]
    return result


def _accepted(batch: Batch, job: Job, result: Tokenised) -> Iterator[Pair]:
    texts = [(entry.source, entry.target) for entry in batch.entries]
    findings = Checklist(Aligner.load(job.aligner)).check_many(texts) if job.aligner and batch.part == "train" else None
    for index, entry in enumerate(batch.entries):
        sentences = tuple(split_english(entry.target)) or (entry.target,)
        count = _count(sentences, job.text)
        if count == 0:
            reason = "no sentence by the period counter"
        elif max(count, len(sentences) * job.text.boundaries) > job.text.max_count:
            reason = f"more than {job.text.max_count} sentences"
        elif findings and findings[index]:
            reason = f"checklist: {findings[index][0].kind}"
        else:
            result.counts[index] = count
            yield Pair(entry.source, sentences, index)
            continue
        result.rejections.append(Rejection(entry.origin, reason))


def _versions(batch: Batch, pairs: list[Pair], job: Job, rng: Random) -> Iterator[Versions]:
    settings = job.data.restructuring(batch.corpus)
    if settings is None:
        yield from map(unchanged, pairs)
        return
    in_order = batch.corpus.in_order or batch.corpus.article is not None
    restructurer = Restructurer(settings, job.text.max_count, in_order, rng)
    for run in _runs(batch, pairs) if in_order else group_by_subject(pairs, rng):
        yield from restructurer.restructure(run)


def _runs(batch: Batch, pairs: list[Pair]) -> list[list[Pair]]:
    """Pairs that follow on from each other. A rejected pair leaves a gap."""
    runs: list[list[Pair]] = []
    ending_at: dict[int, list[Pair]] = {}
    for pair in pairs:
        position = batch.entries[pair.number].position
        run = ending_at.pop(position - 1, [])
        if not run:
            runs.append(run)
        run.append(pair)
        ending_at[position] = run
    return runs


def _examples(
    versions: Versions, counts: list[int], text: TextSettings, protector: Protector | None, rng: Random
) -> Iterator[Example]:
    natural, key = versions.natural, digest(versions.source)
    for sentences in dict.fromkeys([*versions.controller, *filter(None, [versions.estimator])]):
        if natural and sentences == natural.target:
            count = counts[natural.number]
        elif tuple(split_english(" ".join(sentences))) == sentences:  # the counter must see what was constructed
            count = _count(sentences, text)
        else:
            continue
        if not 1 <= count <= text.max_count:
            continue
        # A line feed marks each boundary, since offsets would not survive protection.
        japanese, english = versions.source, "\n".join(sentences)
        if protector:
            japanese, english = protector.protect_pair(japanese, english, rng)
        yield Example(
            source=" ".join(japanese_tokens(japanese)),
            target=" ".join(_target_tokens(english, text)),
            sentences=count,
            for_controller=sentences in versions.controller,
            for_estimator=sentences == versions.estimator,
            is_constructed=not natural or (versions.source, sentences) != (natural.source, natural.target),
            entry=natural.number if natural else -1,
            key=key,
        )


def _target_tokens(english: str, text: TextSettings) -> list[str]:
    first, *later = english.split("\n") if text.boundaries else [english]
    tokens = english_tokens(first)
    for index, sentence in enumerate(later):
        tokens += [boundary(len(later) - index), *english_tokens(sentence)]
    return tokens


def _count(sentences: Sentences, text: TextSettings) -> int:
    return len(sentences) if text.counter == "default" else count_sentences(" ".join(sentences), text.counter)
