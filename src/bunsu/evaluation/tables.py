"""An evaluation as tables, which the terminal and the HTML report both show."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from tabulate import tabulate

from bunsu.evaluation.counts import Confusion
from bunsu.evaluation.experiment import reference_letter
from bunsu.evaluation.ranking import Ranking
from bunsu.evaluation.scores import Evaluation, Profile, Scores

MOST_SHOWN = 5  # larger counts share one column
_MEASURES = {"count_agreement": "Count agreement", "bleu": "BLEU", "chrf": "chrF"}


@dataclass(frozen=True)
class Table:
    title: str
    rows: list[dict[str, str]]
    notes: Sequence[str] = ()

    @property
    def columns(self) -> list[str]:
        """Those with something in them."""
        names = dict.fromkeys(name for row in self.rows for name in row)
        return [name for name in names if any(row.get(name) for row in self.rows)]

    def __str__(self) -> str:
        cells = [[row.get(name, "") for name in self.columns] for row in self.rows]
        align = ["left"] + ["right"] * (len(self.columns) - 1)
        body = [tabulate(cells, self.columns, disable_numparse=True, colalign=align)] if cells else []
        return "\n".join([self.title, *body, *self.notes])


def score_tables(evaluation: Evaluation, rankings: Sequence[Ranking] = ()) -> list[Table]:
    paired = [_paired_table(evaluation)] if len(evaluation.systems) > 1 else []
    return [
        _main_table(evaluation),
        *paired,
        _count_table(evaluation),
        *map(_ranking_table, rankings),
        _profile_table(evaluation),
    ]


def as_text(evaluation: Evaluation, rankings: Sequence[Ranking], matrices: Iterable[Scores]) -> str:
    return "\n\n".join(map(str, [*score_tables(evaluation, rankings), *map(_confusion_table, matrices)]))


def count_label(count: int) -> str:
    return f"{count}+" if count == MOST_SHOWN else str(count)


def pooled(found: dict[int, int]) -> dict[int, int]:
    shown: dict[int, int] = {}
    for count, times in sorted(found.items()):
        shown[min(count, MOST_SHOWN)] = shown.get(min(count, MOST_SHOWN), 0) + times
    return shown


def square(matrix: Confusion) -> Confusion:
    """With large counts pooled, and a row and a column for every count that either side uses."""
    counts = sorted({min(count, MOST_SHOWN) for wanted, row in matrix.items() for count in (wanted, *row)})
    shown = {wanted: dict.fromkeys(counts, 0) for wanted in counts}
    for wanted, row in matrix.items():
        for given, times in pooled(row).items():
            shown[min(wanted, MOST_SHOWN)][given] += times
    return shown


def _main_table(evaluation: Evaluation) -> Table:
    rows = [
        {"System": system.name}
        | {title: _with_interval(getattr(system, key), system.intervals.get(key)) for key, title in _MEASURES.items()}
        | {"Count delivered": _figure(system.delivered)}
        for system in evaluation.systems
    ]
    rows.append({"System": _constant_name(evaluation), "Count agreement": _figure(evaluation.constant_agreement, 2)})
    notes = [
        f"Count agreement: lines with the sentence count of any reference, by the {evaluation.counter} counter.",
        f"In brackets: 95% bootstrap interval, {evaluation.bootstrap}",
        f"BLEU: {evaluation.signature}",
        f"chrF: {evaluation.chrf_signature}",
    ]
    if any(system.delivered is not None for system in evaluation.systems):
        notes[1:1] = [
            "tag: the count is only asked for, as in the paper. exact: the search enforces it.",
            "Tag(ref) rows are oracles: they are told a reference's count.",
        ]
    return Table(f"Scores on {evaluation.lines:,} line{'s' * (evaluation.lines > 1)}", rows, notes)


def _paired_table(evaluation: Evaluation) -> Table:
    first, *others = evaluation.systems
    rows = [
        {"System": system.name}
        | {
            title: f"{getattr(system, key) - getattr(first, key):+.2f} (p = {system.p_values[key]:.3f})"
            for key, title in _MEASURES.items()
            if key in system.p_values
        }
        for system in others
    ]
    return Table(f"Difference from {first.name}", rows, ["Paired bootstrap, two-sided, not corrected for many tests."])


def _count_table(evaluation: Evaluation) -> Table:
    def row(name: str, macro_f1: float, recall: dict[int, float]) -> dict[str, str]:
        shown = {f"Recall {count}": _figure(value) for count, value in recall.items() if count <= MOST_SHOWN}
        return {"System": name, "Macro-F1": _figure(macro_f1)} | shown

    rows = [
        row(system.name, system.macro_f1, system.recall)
        | {"Agreement over constant": _over_constant(system, evaluation)}
        for system in evaluation.systems
    ]
    rows.append(row(_constant_name(evaluation), evaluation.constant_macro_f1, evaluation.constant_recall))
    cases = evaluation.systems[0].confusion
    each = ", ".join(f"{sum(cases[count].values()):,} of count {count}" for count in cases if count <= MOST_SHOWN)
    return Table("Each count", rows, [f"Each reference of a line is one case: {each or 'all counts are larger'}."])


def _ranking_table(ranking: Ranking) -> Table:
    rows = [
        {
            "Ranked by": row.name,
            "AUC": _with_interval(row.auc, row.interval),
            "p against the first": _figure(row.p_value, 3),
        }
        for row in ranking.scores
    ]
    note = f"A reference has several sentences on {ranking.split_lines:,} of {ranking.lines:,} lines. "
    note += "50 is chance. The fit to length and inner 。 is cross-validated." if rows else "There is nothing to rank."
    return Table(f"Finding the lines that translators split: {ranking.name}", rows, [note])


def _profile_table(evaluation: Evaluation) -> Table:
    def row(name: str, profile: Profile) -> dict[str, str]:
        return {
            "Text": name,
            "Mean count": _figure(profile.mean_count, 2),
            "Words a sentence": _figure(profile.words_per_sentence),
            "Number accuracy": _figure(profile.number_accuracy),
            "Numbers added": _figure(profile.added_numbers, 0),
        }

    rows = [row(system.name, system) for system in evaluation.systems]
    rows += [
        row(f"ref{reference_letter(index)}: {each.name}", each) for index, each in enumerate(evaluation.references)
    ]
    notes = []
    if evaluation.reference_agreement is not None:
        notes.append(f"Two references have the same count on {evaluation.reference_agreement:.1f}% of lines.")
    if evaluation.source_numbers is not None:
        notes.append(f"Numbers in the source: {evaluation.source_numbers:,}. They are compared by value.")
    return Table("Systems and references", rows, notes)


def _confusion_table(system: Scores) -> Table:
    rows = [
        {"Reference \\ system": count_label(wanted)} | {count_label(given): str(times) for given, times in row.items()}
        for wanted, row in square(system.confusion).items()
    ]
    return Table(f"Confusion of counts: {system.name}", rows)


def _over_constant(system: Scores, evaluation: Evaluation) -> str:
    return f"{system.count_agreement - evaluation.constant_agreement:+.2f} (p = {system.p_against_constant:.3f})"


def _constant_name(evaluation: Evaluation) -> str:
    return f"Constant: always {evaluation.constant_count}"


def _figure(value: float | None, places: int = 1) -> str:
    return "" if value is None else f"{value:.{places}f}"


def _with_interval(value: float | None, interval: tuple[float, float] | None) -> str:
    return "" if interval is None else f"{value:.2f} [{interval[0]:.1f}, {interval[1]:.1f}]"
