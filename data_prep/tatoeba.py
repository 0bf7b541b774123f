"""Tatoeba's Japanese-English pairs: a TSV file, plain or xz, of two columns or of the four that its site exports."""

from collections.abc import Iterator
from pathlib import Path

from recipe import arguments, find, write

from bunsu.text.lines import read_lines


def read(path: Path) -> Iterator[list[str]]:
    for line in filter(None, read_lines(path)):
        cells = line.split("\t")
        yield cells[1::2] if len(cells) == 4 else cells  # the site puts an id before each sentence


if __name__ == "__main__":
    corpus, output = arguments(__doc__)
    write(output, "tatoeba", read(find(corpus, "*.tsv.xz", "*.tsv")))
