"""`bunsu count`."""

import sys
from pathlib import Path

import click

from bunsu.cli.common import encoding_option
from bunsu.text.counting import COUNTERS
from bunsu.text.lines import read_lines

counter_option = click.option(
    "--counter",
    type=click.Choice(list(COUNTERS)),
    default="default",
    show_default=True,
    help='What a sentence is. "period" is the paper\'s rule: one for each "." token.',
)


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, allow_dash=True, path_type=Path), default="-")
@counter_option
@encoding_option
def count(file: Path, counter: str, encoding: str | None) -> None:
    """Count the sentences in each English line of FILE or standard input."""
    path = None if file == Path("-") else file
    count_line = COUNTERS[counter]
    for line in read_lines(path, encoding):
        sys.stdout.write(f"{count_line(line)}\n")
        if path is None:  # whoever typed or piped the line may be waiting for the answer
            sys.stdout.flush()
