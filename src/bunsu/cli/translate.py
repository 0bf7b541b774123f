"""`bunsu translate` and `bunsu estimate`."""

import json
import sys
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from queue import Queue
from threading import Thread
from typing import Any, Literal

import click

from bunsu.cli.common import FILE, encoding_option, model_option
from bunsu.errors import InputError
from bunsu.text.lines import read_lines

_MISSES_SHOWN = 10


def _shared_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        encoding_option,
        model_option,
        click.option("--format", "layout", type=click.Choice(["text", "jsonl"]), default="text", show_default=True),
        click.option("--prior", type=float, default=0.0, help="Lean the estimate to more (1) or fewer (-1) sentences."),
        click.option("--no-split", is_flag=True, help="Take each line whole, not one Japanese sentence at a time."),
        click.argument("file", type=FILE, required=False),
    ):
        command = option(command)
    return command


@click.command()
@click.option("-n", "--sentences", metavar="auto|K", help="English sentences for each Japanese one. [default: auto]")
@click.option("--counts", type=FILE, help="A file with the count for each line. Implies --no-split.")
@click.option("--max-words", type=click.IntRange(1), metavar="N", help="Raise the count until no sentence is longer.")
@click.option("--search", type=click.Choice(["exact", "tag"]), default="exact", help="tag: enforce nothing.")
@click.option("--glossary", type=FILE, help="A table of Japanese terms and their English.")
@click.option("--beam", type=int, metavar="N", help="The width of the first search.")
@_shared_options
def translate(
    file: Path | None,
    sentences: str | None,
    counts: Path | None,
    max_words: int | None,
    search: Literal["exact", "tag"],
    glossary: Path | None,
    beam: int | None,
    no_split: bool,
    prior: float,
    layout: str,
    model: Path | None,
    encoding: str | None,
) -> None:
    """Translate FILE, or standard input: one line of English for each line of Japanese."""
    given = {"-n": sentences, "--counts": counts, "--max-words": max_words}
    if len(chosen := [name for name, value in given.items() if value is not None]) > 1:
        raise InputError(f"{' and '.join(chosen)} each choose the count; give only one")
    from bunsu.translation import Translator

    policy: Any = "auto" if sentences in (None, "auto") else _integer(str(sentences), "-n takes auto or a number")
    translator = Translator(model, glossary=glossary, search=search, beam=beam, prior=prior)
    batches = _batches(file, encoding)
    if counts:
        lines = list(read_lines(file, encoding))
        batches, policy = iter([lines]), _read_counts(counts, encoding, lines)
    translator.translate_lines([], "auto" if counts else policy)  # refuses a bad count even with no input
    misses, flagged, segments, number = [], 0, 0, 0
    for batch in batches:
        results = translator.translate_lines(
            batch, policy, split=not no_split, max_words=max_words, links=layout == "jsonl"
        )
        for line in results:
            number += 1
            _write(line.text if layout == "text" else line.to_dict())
            segments += len(line.segments)
            flagged += sum(bool(segment.findings) for segment in line.segments)
            misses += [(number, s.requested, s.delivered) for s in line.segments if s.requested != s.delivered]
        sys.stdout.flush()
    if misses:
        shown = "; ".join(
            f"line {line}: requested {asked}, delivered {got}" for line, asked, got in misses[:_MISSES_SHOWN]
        )
        rest = "; ..." if len(misses) > _MISSES_SHOWN else ""
        click.echo(f"{len(misses)} of {segments} sentences missed their count ({shown}{rest})", err=True)
    if flagged and layout == "text":
        click.echo(f"{flagged} of {segments} sentences have findings to verify; --format jsonl lists them", err=True)


@click.command()
@_shared_options
def estimate(
    file: Path | None, no_split: bool, prior: float, layout: str, model: Path | None, encoding: str | None
) -> None:
    """Estimate how many English sentences each line of FILE, or of standard input, needs."""
    from bunsu.translation import Translator

    translator = Translator(model, prior=prior)
    for batch in _batches(file, encoding):
        for line in translator.estimate_lines(batch, split=not no_split):
            _write(str(line.count) if layout == "text" else line.to_dict())
        sys.stdout.flush()


def _write(result: str | dict[str, Any]) -> None:
    sys.stdout.write((result if isinstance(result, str) else json.dumps(result, ensure_ascii=False)) + "\n")


def _integer(text: str, problem: str) -> int:
    try:
        return int(unicodedata.normalize("NFKC", text).strip().removesuffix(".0"))
    except ValueError:
        raise InputError(f"{problem}, not {text[:40]!r}") from None


def _read_counts(path: Path, encoding: str | None, lines: list[str]) -> list[int]:
    """A blank stands for the 0 of a blank line. Blank lines at the end of either file need no partner."""
    rows = enumerate(read_lines(path, encoding), 1)
    counts = [_integer(row.strip() or "0", f"{path}, line {number}: expected a count") for number, row in rows]
    if any(counts[len(lines) :]) or any(line.strip() for line in lines[len(counts) :]):
        raise InputError(f"{path} has {len(counts)} counts for {len(lines)} lines")
    return (counts + [0] * len(lines))[: len(lines)]


def _batches(file: Path | None, encoding: str | None) -> Iterator[Iterable[str]]:
    """A file at once. From standard input, whatever has arrived, so that a typed line is answered at once."""
    if file is not None:
        yield read_lines(file, encoding)
        return
    arrived: Queue[str | Exception | None] = Queue(maxsize=4096)

    def listen(_stdin: object) -> None:
        """Holds on to standard input, because closing it at exit while this waits on it would abort Python."""
        try:
            for line in read_lines(None, encoding):
                arrived.put(line)
            arrived.put(None)
        except Exception as error:
            arrived.put(error)

    Thread(target=listen, args=(sys.stdin,), daemon=True).start()
    while True:
        items = [arrived.get()]
        items += [arrived.get() for _ in range(arrived.qsize())]
        yield [item for item in items if isinstance(item, str)]
        if isinstance(items[-1], Exception):
            raise items[-1]
        if items[-1] is None:
            return
