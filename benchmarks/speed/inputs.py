"""Writes a folder for each input, with all that Bunsu and the peers are handed.

Arguments: the text's two files, the corpus's two files and the bundle, with - for any that was not given.
"""

import random
import re
import sys
from collections.abc import Iterable, Sequence
from itertools import cycle, islice
from pathlib import Path

from benchmarks.speed import peers, stock
from bunsu import Translator, split_japanese
from bunsu.bundle import SHIPPED
from bunsu.text.lines import read_lines, read_parallel
from tests import toy

CONFIG = "output: run\ndata: {train: {source: ja, target: en}, validation_size: 100}\n"
ARTICLE, FILE, CORPUS = 10, 1000, 10_000  # lines


def main(japanese: str, english: str, corpus_japanese: str, corpus_english: str, model: str) -> None:
    Path("bundle").symlink_to(SHIPPED if model == "-" else model)
    translator = Translator("bundle")
    sources = example_lines(FILE) if japanese == "-" else list(read_lines(Path(japanese)))
    translations = [line.text for line in translator.translate_lines(sources)]
    references = translations if english == "-" else list(read_lines(Path(english)))
    rows = list(zip(sources, references, translations, strict=True))
    warm_up = [(line.source, line.text, line.text) for line in translator.translate_lines(example_lines(ARTICLE))]
    # The short inputs come from the file's end, so that little of them is still cached when the file gets there.
    texts = {"warm-up": warm_up, "line": rows[-1:], "article": rows[-1 - ARTICLE : -1], "file": rows}
    for name, chosen in texts.items():
        write(Path(name), chosen, ("ja", "en", "mt"))
        parts = [part for line in peers.read_parts(translator.bundle)(row[0] for row in chosen) for part in line]
        write(Path(name), [(" ".join(part.pieces),) for part in parts], ("pieces",))
    write(Path("tenfold"), 10 * [(source,) for source in sources], ("ja",))

    given = corpus_japanese != "-"
    pairs = list(read_parallel([Path(corpus_japanese), Path(corpus_english)])) if given else toy.pairs(CORPUS)
    for name, chosen in {"warm-up-corpus": toy.pairs(300), "tenth": pairs[::10], "corpus": pairs}.items():
        write(Path(name), chosen, ("ja", "en"))
        Path(name, "config.yaml").write_text(CONFIG)
    peers.train_fast_align(Path("corpus"), Path())
    for name in ("estimator", "controller"):
        stock.write_model(translator.bundle, name, Path(name))


def example_lines(count: int) -> list[str]:
    rng, folder = random.Random(1), Path(__file__).parents[2] / "examples"
    sentences = [s for path in sorted(folder.glob("*.ja")) for line in read_lines(path) for s in split_japanese(line)]
    return [re.sub("[１-９]", lambda _: rng.choice("１２３"), line) for line in islice(cycle(sentences), count)]


def write(folder: Path, rows: Iterable[Sequence[str]], names: Sequence[str]) -> None:
    folder.mkdir(exist_ok=True)
    for name, lines in zip(names, zip(*rows, strict=True), strict=True):
        (folder / name).write_text("".join(line + "\n" for line in lines), "utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
