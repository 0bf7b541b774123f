"""Accuracy of the English counter and the Japanese splitter on lines joined from 1-4 gold sentences.

Usage: python benchmarks/sentences.py DATA [--half tuning|report] [--errors]

DATA holds boundaries/ (UD English EWT, UD Japanese GSD), ntrex/ and alt/. Blocks of 50 lines go to the two halves in
turn, and the rules were written while reading errors of the tuning half only.
"""

import random
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path

import click

from bunsu.text.counting import count_sentences
from bunsu.text.lines import read_lines
from bunsu.text.splitting import split_japanese

# Without a stop, nothing in a joined line shows where a sentence ended.
FINAL_STOP = re.compile(r"[.!?。！？][\"'”’)\]]*$")


def joined(paragraphs: Iterable[list[str]], half: str, stops_only: bool) -> Iterator[list[str]]:
    """Runs of 1-4 consecutive sentences. With `stops_only`, a sentence without a final stop ends its run."""
    rng = random.Random(0)
    runs = []
    for sentences in paragraphs:
        run, size = [], rng.randint(1, 4)
        for sentence in sentences:
            run.append(sentence)
            if len(run) == size or (stops_only and not FINAL_STOP.search(sentence)):
                runs.append(run)
                run, size = [], rng.randint(1, 4)
        if run:
            runs.append(run)
    return (run for index, run in enumerate(runs) if index // 50 % 2 == (half == "report"))


def web_documents(path: Path) -> list[list[str]]:
    rows = [line.split("\t") for line in read_lines(path)][1:]
    return [[row[2] for row in document] for _, document in groupby(rows, key=lambda row: row[0])]


def report(
    name: str, runs: list[list[str]], space: str, counters: dict[str, Callable[[str], int]], errors: bool
) -> None:
    lines = [space.join(run) for run in runs]
    for label, count in counters.items():
        counts = [count(line) for line in lines]
        wrong = [(found, run) for found, run in zip(counts, runs, strict=True) if found != len(run)]
        print(f"{name:28} {label:10} {len(lines):5} lines {100 - 100 * len(wrong) / len(lines):5.1f}%")
        if errors and label == "bunsu":
            print(*(f"    {found}: {' ¦ '.join(run)}" for found, run in wrong), sep="\n")


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.option("--half", type=click.Choice(["tuning", "report"]), default="report")
@click.option("--errors", is_flag=True)
def main(data: Path, half: str, errors: bool) -> None:
    english = {"bunsu": count_sentences, "period": partial(count_sentences, counter="period")}
    if find_spec("nupunkt"):
        from nupunkt import sent_tokenize

        english["nupunkt"] = lambda line: len(sent_tokenize(line))
    web = web_documents(data / "boundaries/ewt-devtest.en.tsv")
    news = [[line.strip() for line in read_lines(data / "ntrex/ntrex.en")]]
    wikinews = [[line.strip() for line in read_lines(data / "alt/alt.dev.en")]]
    report("web (EWT)", list(joined(web, half, True)), " ", english, errors)
    report("web, stopless joins too", list(joined(web, half, False)), " ", english, False)
    report("news (NTREX)", list(joined(news, half, True)), " ", english, errors)
    report("news (ALT)", list(joined(wikinews, half, True)), " ", english, errors)

    japanese = {
        "bunsu": lambda line: len(split_japanese(line)),
        "every 。": lambda line: len(line.rstrip("。").split("。")),
    }
    gsd = [list(read_lines(data / "boundaries/gsd-devtest.ja.txt"))]
    report("Japanese (GSD)", list(joined(gsd, half, True)), "", japanese, errors)


if __name__ == "__main__":
    main()
