"""What the recipes share: their two arguments, and line-parallel files in and out."""

import argparse
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path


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
    with japanese.open(encoding="utf-8-sig") as left, english.open(encoding="utf-8-sig") as right:
        yield from ((source.strip(), target.strip()) for source, target in zip(left, right, strict=True))


def write(folder: Path, name: str, rows: Iterable[Sequence[str]], suffixes: Sequence[str] = ("ja", "en")) -> None:
    count = 0
    with ExitStack() as stack:
        files = [stack.enter_context((folder / f"{name}.{suffix}").open("w", encoding="utf-8")) for suffix in suffixes]
        for row in rows:
            count += 1
            for file, text in zip(files, row, strict=True):
                file.write(" ".join(text.split()) + "\n")
    print(f"{folder / name}: {count:,} pairs")
