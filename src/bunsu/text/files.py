"""Writing that finishes or leaves the old contents: a full disk or Ctrl-C never leaves half a result."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TextIO


@contextmanager
def atomic_file(path: Path) -> Iterator[TextIO]:
    """A UTF-8 stream whose contents replace `path` once the block succeeds."""
    if path.exists() and not path.is_file():
        # A device or a pipe, such as /dev/stdout, can only be written to, not replaced.
        with path.open("w", encoding="utf-8", newline="\n") as stream:
            yield stream
        return
    with _staged(path) as (staged, target):
        with staged.open("w", encoding="utf-8", newline="\n") as stream:
            yield stream
        if target.exists():
            shutil.copymode(target, staged)
        staged.replace(target)


@contextmanager
def atomic_folder(path: Path) -> Iterator[Path]:
    """An empty folder that replaces `path`, and everything in it, once the block succeeds."""
    if path.exists() and not path.is_dir():
        raise NotADirectoryError(f"{path} is a file, not a folder")
    with _staged(path) as (staged, target):
        staged.mkdir()
        yield staged
        previous = staged.with_name("previous")
        try:
            if target.exists():
                target.replace(previous)
            staged.replace(target)
        finally:
            if previous.exists() and not target.exists():
                previous.replace(target)


@contextmanager
def _staged(path: Path) -> Iterator[tuple[Path, Path]]:
    """A temporary path and the real one, behind any link. They share a file system, so a rename is one step."""
    target = path.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=f".{target.name}.", dir=target.parent) as folder:
        yield Path(folder, "staged"), target
