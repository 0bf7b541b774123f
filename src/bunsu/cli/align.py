"""`bunsu align`: trains a word aligner, and aligns new text with one."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from bunsu.cli.common import FILE, encoding_option, model_option
from bunsu.errors import InputError
from bunsu.text.lines import read_lines, read_parallel

if TYPE_CHECKING:
    from bunsu.checklist.aligner import Aligner, Method

source_option = click.option("--source", type=FILE, required=True, help="The original, one segment a line.")
target_option = click.option("--target", type=FILE, required=True, help="The translation, line for line.")
tokenized_option = click.option("--tokenized", is_flag=True, help="The words are the text's space-separated tokens.")
aligner_option = click.option(
    "--aligner",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="A folder from `bunsu align train`. [default: the bundle's]",
)


def load_aligner(folder: Path | None, model: Path | None) -> "Aligner":
    from bunsu.bundle import SHIPPED, Bundle
    from bunsu.checklist import Aligner

    if folder and model:
        raise click.UsageError("give --aligner or --model, not both")
    return Aligner.load(folder or (Bundle.open(model).aligner_folder if model else SHIPPED / "aligner"))


def read_pairs(source: Path, target: Path, encoding: str | None) -> Iterator[tuple[str, str]]:
    return ((x, y) for x, y in read_parallel([source, target], encoding))


@click.group()
def align() -> None:
    """Train a word aligner, or align text with one."""


@align.command()
@source_option
@target_option
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), required=True, help="The aligner's folder.")
@tokenized_option
@click.option(
    "--method",
    type=click.Choice(["agreement", "fast_align"]),
    default="agreement",
    show_default=True,
    help="Jump models trained to agree, or fast_align's model with its usual settings.",
)
@click.option("--dictionary", type=FILE, metavar="TSV", help="A source word and its translations on each line.")
@click.option(
    "--calibrate-on",
    type=(FILE, FILE),
    metavar="SOURCE TARGET",
    help="Good pairs that are not in the corpus. [default: hold some out]",
)
@click.option(
    "--false-alarms",
    type=click.FloatRange(0, 50),
    default=2.5,
    show_default=True,
    metavar="PERCENT",
    help="How many of those the test for additions and omissions may flag.",
)
@click.option("--max-size", type=click.IntRange(1), metavar="N", help="Keep N pairs of words at most, 8 bytes each.")
@encoding_option
def train(
    source: Path, target: Path, out: Path, tokenized: bool, method: "Method", dictionary: Path | None,
    calibrate_on: tuple[Path, Path] | None, false_alarms: float, max_size: int | None, encoding: str | None,
) -> None:  # fmt: skip
    """Train an aligner for any pair of languages, and calibrate the checklist for it."""
    from bunsu.checklist import train_aligner

    settings = train_aligner(
        read_pairs(source, target, encoding),
        out,
        method=method,
        tokenized=tokenized,
        dictionary=list(_read_dictionary(dictionary, encoding)) if dictionary else (),
        calibration=list(read_pairs(*calibrate_on, encoding)) if calibrate_on else None,
        false_alarms=false_alarms / 100,
        max_size=max_size,
    ).settings
    fitted = settings.calibration
    calibrated = f"calibrated on {fitted[0]['pairs']:,}" if fitted else "with too few left to calibrate on"
    click.echo(f"{out}: trained on {settings.pairs:,} pairs, {calibrated}", err=True)


@align.command()
@source_option
@target_option
@aligner_option
@model_option
@tokenized_option
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "jsonl"]),
    default="text",
    show_default=True,
    help="JSONL also has the words that the links count.",
)
@encoding_option
def apply(
    source: Path, target: Path, aligner: Path | None, model: Path | None, tokenized: bool, form: str,
    encoding: str | None,
) -> None:  # fmt: skip
    """Print each pair's links as 0-based source-target i-j. An empty or overlong pair gets an empty line."""
    from bunsu.checklist.counts import MAX_WORDS
    from bunsu.text.words import tokens, words

    loaded, split = load_aligner(aligner, model), tokens if tokenized else words
    foreign = 0
    for number, pair in enumerate(read_pairs(source, target, encoding), 1):
        foreign += all(pair) and not loaded.covers(*pair)
        links = loaded.links(*pair, tokenized)
        if not links and any(len(loaded.split(text, tokenized)) > MAX_WORDS for text in pair):
            click.echo(f"line {number}: not aligned, because a side has more than {MAX_WORDS} words", err=True)
        if form == "text":
            print(" ".join(f"{i}-{j}" for i, j in links))
        else:
            x, y = ([word.text for word in split(text)] for text in pair)
            print(json.dumps({"line": number, "source": x, "target": y, "links": links}, ensure_ascii=False))
    if foreign:
        click.echo(
            f"{foreign} of the pairs had no Japanese, and this aligner is for Japanese: see --aligner.", err=True
        )


def _read_dictionary(path: Path, encoding: str | None) -> Iterator[tuple[str, str]]:
    for number, line in enumerate(read_lines(path, encoding), 1):
        word, *translations = (cell.strip(' "') for cell in line.split("\t"))
        if line.strip() and not translations:
            raise InputError(f"{path}, line {number}: expected a word, a tab and its translation")
        yield from ((word, translation) for translation in translations if word and translation)
