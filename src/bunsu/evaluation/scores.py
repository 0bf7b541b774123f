"""Scores for systems' output, each beside what it would take no skill to reach."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import combinations
from statistics import fmean
from typing import Any

import numpy as np

from bunsu.errors import InputError
from bunsu.evaluation import counts as counting
from bunsu.evaluation.bootstrap import RESAMPLES, SEED, Resampled, resampled_totals
from bunsu.evaluation.length import counts_by_length, length_bins
from bunsu.evaluation.overlap import default_metrics, score_outputs
from bunsu.text.counting import count_sentences
from bunsu.text.lines import require_same_length

NamedText = tuple[str, Sequence[str]]


@dataclass(frozen=True)
class System:
    """A translation of each line or, for an estimator, only a count for each."""

    name: str
    lines: Sequence[str] | None = None
    counts: Sequence[int] | None = None
    requested: Sequence[int] | None = None  # the counts that the translations were told to have


@dataclass(frozen=True)
class Profile:
    """What a system or a reference is like, taken by itself."""

    name: str
    mean_count: float
    count_distribution: dict[int, int]
    words_per_sentence: float | None
    number_accuracy: float | None  # the share of the source's numbers whose value it has
    added_numbers: int | None
    counts_by_length: dict[int, dict[int, int]] | None


@dataclass(frozen=True)
class Scores(Profile):
    bleu: float | None
    chrf: float | None
    count_agreement: float
    recall: dict[int, float]
    macro_f1: float
    confusion: counting.Confusion
    delivered: float | None  # the share of lines with the requested count
    intervals: dict[str, tuple[float, float]]
    p_values: dict[str, float]  # against the first system
    p_against_constant: float


@dataclass(frozen=True)
class Evaluation:
    lines: int
    counter: str
    signature: str
    chrf_signature: str
    bootstrap: str
    constant_count: int
    constant_agreement: float
    constant_recall: dict[int, float]
    constant_macro_f1: float
    reference_agreement: float | None  # the mean over pairs of references
    source_numbers: int | None
    references: list[Profile]
    systems: list[Scores]

    def as_json(self) -> dict[str, Any]:
        """The first system's scores are also at the top level, where a script with one hypothesis looks."""
        return asdict(self.systems[0]) | asdict(self)


def evaluate(
    systems: Sequence[System],
    references: Sequence[NamedText],
    sources: Sequence[str] | None = None,
    counter: str = "default",
) -> Evaluation:
    if not systems or not references:
        raise InputError("scoring needs at least one system and one reference")
    texts = [(system.name, system.lines or system.counts or ()) for system in systems]
    lines = require_parallel([*texts, *references, *([] if sources is None else [("the source", sources)])])
    wanted = [count_lines(reference, counter) for _, reference in references]
    given = [system.counts or count_lines(system.lines or (), counter) for system in systems]
    constant = [counting.best_constant(wanted)] * lines
    numbers = _count_numbers(sources) if sources else None
    bins = length_bins(sources) if sources else None

    *agreements, constant_agreement = _resample_agreement([*given, constant], wanted)
    measures = [{"count_agreement": agreement} for agreement in agreements]
    metrics = default_metrics()
    outputs = {index: system.lines for index, system in enumerate(systems) if system.lines}
    for name, metric in metrics.items() if outputs else ():
        results = score_outputs(metric, list(outputs.values()), [text for _, text in references])
        for index, result in zip(outputs, results, strict=True):
            measures[index][name] = result

    def profile(name: str, text: Sequence[str] | None, counts: Sequence[int]) -> Profile:
        accuracy, added = _check_numbers(sources, text, numbers) if sources and text else (None, None)
        words = sum(len(line.split()) for line in text) / sum(counts) if text and any(counts) else None
        by_length = counts_by_length(bins, counts) if bins else None
        return Profile(name, fmean(counts), dict(sorted(Counter(counts).items())), words, accuracy, added, by_length)

    def scores(system: System, counts: Sequence[int], own: dict[str, Resampled]) -> Scores:
        matrix = counting.confusion(counts, wanted)
        first = {} if own is measures[0] else measures[0]
        return Scores(
            **vars(profile(system.name, system.lines, counts)),
            bleu=own["bleu"].score if system.lines else None,
            chrf=own["chrf"].score if system.lines else None,
            count_agreement=own["count_agreement"].score,
            recall=counting.recall(matrix),
            macro_f1=counting.macro_f1(matrix),
            confusion=matrix,
            delivered=counting.agreement(counts, [system.requested]) if system.requested else None,
            intervals={name: result.interval() for name, result in own.items()},
            p_values={name: result.p_value(first[name]) for name, result in own.items() if name in first},
            p_against_constant=own["count_agreement"].p_value(constant_agreement),
        )

    between = [counting.agreement(one, [other]) for one, other in combinations(wanted, 2)]
    constant_matrix = counting.confusion(constant, wanted)
    return Evaluation(
        lines=lines,
        counter=counter,
        signature=str(metrics["bleu"].get_signature()) if outputs else "",
        chrf_signature=str(metrics["chrf"].get_signature()) if outputs else "",
        bootstrap=f"resamples:{RESAMPLES}|seed:{SEED}",
        constant_count=constant[0],
        constant_agreement=constant_agreement.score,
        constant_recall=counting.recall(constant_matrix),
        constant_macro_f1=counting.macro_f1(constant_matrix),
        reference_agreement=fmean(between) if between else None,
        source_numbers=numbers,
        references=[profile(*reference, counts) for reference, counts in zip(references, wanted, strict=True)],
        systems=[scores(*each) for each in zip(systems, given, measures, strict=True)],
    )


def count_lines(lines: Sequence[str], counter: str) -> list[int]:
    return [count_sentences(line, counter) for line in lines]


def require_parallel(texts: Sequence[tuple[str, Sequence[object]]]) -> int:
    """The number of lines that they all have. sacreBLEU itself would score the shortest and say nothing."""
    require_same_length([(name, len(lines)) for name, lines in texts])
    if not texts[0][1]:
        raise InputError(f"{texts[0][0]} is empty: there is nothing to score")
    return len(texts[0][1])


def _resample_agreement(given: Sequence[Sequence[int]], wanted: Sequence[Sequence[int]]) -> list[Resampled]:
    hits = np.array([counting.agreements(counts, wanted) for counts in given], dtype=np.float64).T
    [totals] = resampled_totals([hits])
    scale = 100 / len(hits)
    return [
        Resampled(100 * float(lines.mean()), scale * samples) for lines, samples in zip(hits.T, totals.T, strict=True)
    ]


def _count_numbers(sources: Sequence[str]) -> int:
    from bunsu.text.facts import japanese_numbers  # loads a dictionary, which only --source needs

    return sum(len(japanese_numbers(source)) for source in sources)


def _check_numbers(sources: Sequence[str], lines: Sequence[str], total: int | None) -> tuple[float | None, int]:
    from bunsu.text.facts import added_numbers, missing_numbers

    pairs = list(zip(sources, lines, strict=True))
    missing = sum(len(missing_numbers(*pair)) for pair in pairs)
    return 100 * (1 - missing / total) if total else None, sum(len(added_numbers(*pair)) for pair in pairs)
