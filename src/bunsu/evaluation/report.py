"""An evaluation as one self-contained HTML page."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from bunsu.evaluation.length import BIN_WIDTH, LAST_BIN
from bunsu.evaluation.ranking import Ranking
from bunsu.evaluation.scores import Evaluation, Profile
from bunsu.evaluation.tables import count_label, pooled, score_tables, square
from bunsu.text.html import render_page


def html_report(evaluation: Evaluation, rankings: Sequence[Ranking] = ()) -> str:
    return render_page(
        Path(__file__).with_name("report.html"),
        title="Bunsu: sentence counts and translation quality",
        tables=score_tables(evaluation, rankings),
        reference_charts=_charts(evaluation.references),
        system_charts=_charts(evaluation.systems),
        matrices=[(system.name, square(system.confusion)) for system in evaluation.systems],
        count_label=count_label,
    )


def _charts(profiles: Sequence[Profile]) -> list[tuple[str, dict[str, dict[int, int]]]]:
    return [(profile.name, _bars(profile.counts_by_length)) for profile in profiles if profile.counts_by_length]


def _bars(bins: Mapping[int, dict[int, int]]) -> dict[str, dict[int, int]]:
    """An empty bin keeps its place, so that the axis is even."""
    return {
        f"{start}+" if start == LAST_BIN else f"{start}–{start + BIN_WIDTH - 1}": pooled(bins.get(start, {}))
        for start in range(0, max(bins) + 1, BIN_WIDTH)
    }
