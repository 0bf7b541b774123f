"""What the recipes share: their two arguments, and line-parallel files in and out."""

import argparse
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path

from bunsu.errors import InputError
from bunsu.text.files import atomic_file
from bunsu.text.lines import read_parallel


def arguments(description: str | None) -> tuple[Path, Path]:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("corpus", type=Path, help="the public corpus")
    parser.add_argument("output", type=Path, help="the folder to write to")
    given = parser.parse_args()
    if not given.corpus.exists():
        parser.error(f"{given.corpus} does not exist")
    given.output.mkdir(parents=True, exist_ok=True)
    return given.corpus, given.output


def find(path: Path, *patterns: str) -> Path:
    """`path` itself if it is a file, else the first file under it that matches a pattern."""
    found = [path] if path.is_file() else [file for pattern in patterns for file in sorted(path.rglob(pattern))]
    if not found:
        raise SystemExit(f"{path} holds no {' or '.join(patterns)}")
    return found[0]


def pairs(japanese: Path, english: Path) -> Iterator[tuple[str, str]]:
    for source, target in read_parallel([japanese, english]):
        yield source.strip(), target.strip()


def write(folder: Path, name: str, rows: Iterable[Sequence[str]], suffixes: Sequence[str] = ("ja", "en")) -> None:
    count = 0
    try:
        with ExitStack() as stack:
            files = [stack.enter_context(atomic_file(folder / f"{name}.{suffix}")) for suffix in suffixes]
            for row in rows:
                count += 1
                if len(row) != len(files):
                    raise InputError(f"{name}, row {count}: expected {len(files)} cells, found {len(row)}")
                for file, text in zip(files, row, strict=True):
                    file.write(" ".join(text.split()) + "\n")
    except InputError as error:
        raise SystemExit(str(error)) from error
    print(f"{folder / name}: {count:,} pairs")
