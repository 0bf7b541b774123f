"""`bunsu evaluate` and `bunsu compare`."""

import json
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path

import click

from bunsu.cli.common import FILE, encoding_option, model_option
from bunsu.cli.count import counter_option
from bunsu.errors import InputError
from bunsu.text.files import atomic_file
from bunsu.text.lines import read_lines, require_same_length

_reference_option = click.option(
    "--reference", "references", type=FILE, multiple=True, required=True, help="A human translation. Repeatable."
)
_format_option = click.option(
    "--format", "style", type=click.Choice(["text", "json"]), default="text", show_default=True
)
_report_option = click.option(
    "--report", type=click.Path(dir_okay=False, path_type=Path), metavar="OUT.html", help="Also write an HTML page."
)


@click.command()
@click.option(
    "--hypothesis",
    "hypotheses",
    type=FILE,
    multiple=True,
    required=True,
    help="A system's output. Repeat it to test each system against the first.",
)
@_reference_option
@click.option("--source", type=FILE, help="The Japanese, for number accuracy and the chart of counts by length.")
@counter_option
@_format_option
@_report_option
@encoding_option
def evaluate(
    hypotheses: Sequence[Path],
    references: Sequence[Path],
    source: Path | None,
    counter: str,
    style: str,
    report: Path | None,
    encoding: str | None,
) -> None:
    """Score any system's output: count agreement, BLEU and chrF."""
    texts = _read([*hypotheses, *references, *([source] if source else [])], encoding, report)

    from bunsu.evaluation import scores, tables

    with atomic_file(report) if report else nullcontext() as page:
        evaluation = scores.evaluate(
            [scores.System(name, lines) for name, lines in _named(hypotheses, texts)],
            _named(references, texts),
            texts[source] if source else None,
            counter,
        )
        if page:
            from bunsu.evaluation.report import html_report

            page.write(html_report(evaluation))
    click.echo(_json(evaluation.as_json()) if style == "json" else tables.as_text(evaluation, [], evaluation.systems))


@click.command()
@click.option("--source", type=FILE, required=True, help="The Japanese, one sentence a line.")
@_reference_option
@model_option
@_format_option
@_report_option
@encoding_option
def compare(
    source: Path, references: Sequence[Path], model: Path | None, style: str, report: Path | None, encoding: str | None
) -> None:
    """Run the paper's experiment: every source of the count, with and without exact search."""
    texts = _read([source, *references], encoding, report)

    from bunsu.evaluation import experiment, tables
    from bunsu.evaluation.report import html_report
    from bunsu.translation import Translator

    # Opened first, so that a report that cannot be written fails before the translating.
    with atomic_file(report) if report else nullcontext() as page:
        translator = Translator(model, check=False)
        result = experiment.compare(translator, texts[source], _named(references, texts))
        if page:
            page.write(html_report(result.evaluation, result.rankings))
    estimator = [system for system in result.evaluation.systems if system.name == experiment.ESTIMATOR]
    click.echo(
        _json(result.as_json()) if style == "json" else tables.as_text(result.evaluation, result.rankings, estimator)
    )


def _read(paths: Sequence[Path], encoding: str | None, report: Path | None) -> dict[Path, list[str]]:
    if report and report.exists() and any(report.samefile(path) for path in paths):
        raise InputError(f"--report {report} would overwrite one of the files to score")
    texts = {path: list(read_lines(path, encoding)) for path in dict.fromkeys(paths)}
    require_same_length([(str(path), len(lines)) for path, lines in texts.items()])
    return texts


def _named(paths: Sequence[Path], texts: dict[Path, list[str]]) -> list[tuple[str, list[str]]]:
    """Folders are shown only where they tell files apart."""
    are_distinct = len({path.name for path in paths}) == len(paths)
    return [(click.format_filename(path, shorten=are_distinct), texts[path]) for path in paths]


def _json(record: object) -> str:
    return json.dumps(record, ensure_ascii=False, indent=2, allow_nan=False)
