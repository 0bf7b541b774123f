"""The paper's experiment: where the count comes from, against count agreement and BLEU.

As in the paper, each line is translated whole. Only the last row splits it first, as `bunsu translate` does.
"""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from math import prod
from typing import TYPE_CHECKING, Any

import numpy as np
from tqdm import tqdm

from bunsu.evaluation.bootstrap import Floats
from bunsu.evaluation.length import length_probabilities
from bunsu.evaluation.ranking import Ranking, rank
from bunsu.evaluation.scores import Evaluation, NamedText, System, count_lines, evaluate, require_parallel

if TYPE_CHECKING:
    from bunsu.translation import Estimate, Translation, Translator

ESTIMATOR = "Estimator alone"


@dataclass(frozen=True)
class Comparison:
    evaluation: Evaluation
    rankings: list[Ranking]

    def as_json(self) -> dict[str, Any]:
        return asdict(self.evaluation) | {"rankings": [asdict(ranking) for ranking in self.rankings]}


def compare(translator: "Translator", sources: Sequence[str], references: Sequence[NamedText]) -> Comparison:
    require_parallel([("the source", sources), *references])
    counter, most = translator.bundle.text.counter, translator.max_count
    wanted = [count_lines(reference, counter) for _, reference in references]
    estimates = list(translator.estimate_lines(sources, split=False))
    estimated = [estimate.count for estimate in estimates]
    by_length = length_probabilities(sources, wanted, most, stops=False)
    by_length_and_stops = length_probabilities(sources, wanted, most, stops=True)

    searches = [_Controller(translator.with_search(search), search, sources) for search in ("tag", "exact")]
    systems = [System("Baseline", translator.baseline(sources))] if translator.bundle.has_baseline else []
    systems += [search.told("Tag(1)", [1] * len(sources)) for search in searches]
    systems.append(System(ESTIMATOR, counts=estimated))
    systems.append(System("Length alone", counts=_likeliest(by_length, sources)))
    systems.append(System("Length and inner stops", counts=_likeliest(by_length_and_stops, sources)))
    systems += [search.told("Assume_Tag", estimated) for search in searches]
    for index, counts in enumerate(wanted):
        systems += [search.told(f"Tag(ref{reference_letter(index)})", counts) for search in searches]
    systems.append(
        System("Default (split, auto)", _texts(translator.translate_lines(sources), "default", len(sources)))
    )

    split_estimates = list(translator.estimate_lines(sources, split=True))
    scores = {
        "Length and inner stops": 1 - by_length_and_stops[:, 0],
        "Length alone": np.array([len(source) for source in sources], dtype=np.float64),
        "P(k>1), whole line": _more_than_one(estimates),
        "P(k>1), split first": _more_than_one(split_estimates),
    }
    is_split = [max(counts) > 1 for counts in zip(*wanted, strict=True)]
    sentences = [len(estimate.segments) for estimate in split_estimates]
    rankings = [
        rank("all lines", scores, is_split, [count > 0 for count in sentences]),
        rank("lines of one Japanese sentence", scores, is_split, [count == 1 for count in sentences]),
    ]
    return Comparison(evaluate(systems, references, sources, counter), rankings)


def reference_letter(index: int) -> str:
    return chr(ord("A") + index) if index < 26 else str(index + 1)


class _Controller:
    """Translates each line once for each count, however many rows ask for it."""

    def __init__(self, translator: "Translator", search: str, sources: Sequence[str]) -> None:
        self.translator, self.search, self.sources = translator, search, sources
        self.done: dict[tuple[str, int], str] = {}

    def told(self, row: str, counts: Sequence[int]) -> System:
        name = f"{row}, {self.search}"
        # A count that the model lacks is asked for as its nearest, and still scored as the miss that it is.
        possible = [min(max(count, 1), self.translator.max_count) for count in counts]
        jobs = list(zip(self.sources, possible, strict=True))
        if new := [job for job in dict.fromkeys(jobs) if job not in self.done]:
            results = self.translator.translate_lines([line for line, _ in new], [k for _, k in new], split=False)
            self.done.update(zip(new, _texts(results, name, len(new)), strict=True))
        requested = [count if source.strip() else 0 for source, count in zip(self.sources, counts, strict=True)]
        return System(name, [self.done[job] for job in jobs], requested=requested)


def _texts(translations: Iterable["Translation"], name: str, total: int) -> list[str]:
    return [translation.text for translation in tqdm(translations, name, total, leave=False, disable=None, unit="line")]


def _likeliest(probabilities: Floats, sources: Sequence[str]) -> list[int]:
    return [int(row.argmax()) + 1 if source.strip() else 0 for row, source in zip(probabilities, sources, strict=True)]


def _more_than_one(estimates: Iterable["Estimate"]) -> Floats:
    """A line of several Japanese sentences has several English ones for certain, so it ranks above every other."""
    return np.array(
        [len(each.segments) - prod(segment.probabilities.get(1, 0) for segment in each.segments) for each in estimates]
    )
