"""`bunsu check`: the checklist, for any system's output or any parallel corpus."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

import click

from bunsu.cli.align import aligner_option, load_aligner, source_option, target_option, tokenized_option
from bunsu.cli.common import FILE, encoding_option, model_option
from bunsu.errors import InputError
from bunsu.text.lines import read_parallel

_LINK = re.compile("([0-9]{1,9})[-?p]([0-9]{1,9})")


@click.command()
@source_option
@target_option
@click.option(
    "--rules",
    type=click.Choice(["default", "paper"]),
    default="default",
    show_default=True,
    help="Calibrated rules, or the four tests as published.",
)
@aligner_option
@model_option
@click.option("--alignments", type=FILE, help="Another aligner's 0-based source-target i-j links; needs --tokenized.")
@tokenized_option
@click.option(
    "-r",
    "--ratio",
    type=click.FloatRange(0, 1),
    default=0.5,
    show_default=True,
    help="Termination: the target is this short, or shorter.",
)
@click.option(
    "-n",
    "--window",
    type=click.IntRange(0),
    default=3,
    show_default=True,
    help="With --rules paper or --alignments: the unlinked words on each side of an unlinked one.",
)
@click.option("--format", "form", type=click.Choice(["text", "jsonl", "html"]), default="text", show_default=True)
@click.option("--fail-on-findings", is_flag=True, help="Exit with status 3 if any pair is flagged.")
@encoding_option
def check(
    source: Path, target: Path, rules: str, aligner: Path | None, model: Path | None, alignments: Path | None,
    tokenized: bool, ratio: float, window: int, form: str, fail_on_findings: bool, encoding: str | None,
) -> None:  # fmt: skip
    """Find repetition, cut-off, additions and omissions without a reference."""
    from tqdm import tqdm

    from bunsu.checklist import Checklist
    from bunsu.checklist.counts import MAX_WORDS
    from bunsu.checklist.report import FORMATS, Checked, Summary

    if alignments and not tokenized:
        raise click.UsageError("--alignments needs --tokenized, because links count the text's own tokens")
    if alignments and (aligner or model):
        raise click.UsageError("--alignments takes the place of --aligner and --model; give only one")
    checklist = Checklist(None if alignments else load_aligner(aligner, model), rules, tokenized, ratio, window)
    summary = Summary(checklist.kinds)
    unaligned = 0

    def rows() -> Iterator[Checked]:
        nonlocal unaligned
        lines = read_parallel([source, target, *filter(None, [alignments])], encoding)
        quiet = sys.stdout.isatty() or None  # a bar would be drawn through the findings
        for number, (x, y, *given) in enumerate(tqdm(lines, unit=" pairs", leave=False, disable=quiet, delay=1), 1):
            links = _parse_links(given[0], x, y, f"{alignments}, line {number}") if given else None
            findings = checklist.check(x, y, links)
            unaligned += bool(not given and x.strip() and y.strip() and not checklist.can_align(x, y))
            summary.add(findings)
            yield Checked(number, x, y, findings)

    for line in FORMATS[form](rows(), summary):
        click.echo(line)
    if form == "jsonl":
        click.echo(str(summary), err=True)
    if unaligned:
        click.echo(
            f"Not checked for additions and omissions: {unaligned} of the pairs. That takes at most {MAX_WORDS} words "
            "a side, and an aligner for their languages (`bunsu align train`, on 100 pairs or more).",
            err=True,
        )
    if fail_on_findings and summary.flagged:
        click.get_current_context().exit(3)


def _parse_links(line: str, source: str, target: str, where: str) -> list[tuple[int, int]]:
    from bunsu.text.words import token_texts

    links, n, m = [], len(token_texts(source)), len(token_texts(target))
    for item in line.split():
        if not (match := _LINK.fullmatch(item)):
            raise InputError(f"{where}: {item[:40]!r} is not a link such as 0-1")
        if int(match[1]) >= n or int(match[2]) >= m:
            raise InputError(
                f"{where}: {item} is outside a pair of {n} and {m} tokens (links are 0-based, source first)"
            )
        links.append((int(match[1]), int(match[2])))
    return links
