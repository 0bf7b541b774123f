"""One value that changes whenever the prepared data would."""

import hashlib
import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

from bunsu.bundle import LEXICON, SHIPPED, TEXT_FILES, Bundle, TextSettings
from bunsu.corpus.settings import Corpus, DataSettings
from bunsu.errors import InputError

FORMAT = 1  # of the prepared folder


def fingerprint(data: DataSettings, text: TextSettings, base: Bundle | None = None) -> str:
    """Files count by their contents, so a moved project is still current."""
    described = data.model_dump() | {
        part: [_describe(corpus, data) for corpus in getattr(data, part)] for part in ("train", "validation", "test")
    }
    described["dictionary"] = data.dictionary and _digest(data.dictionary)
    aligner = aligner_folder(data, base)
    described["aligner"] = aligner and [_digest(path) for path in sorted(aligner.iterdir()) if path.is_file()]
    inherited = base and [_digest(path) for path in inherited_files(base, text)]
    return hashlib.sha256(json.dumps([FORMAT, described, asdict(text), inherited], sort_keys=True).encode()).hexdigest()


def inherited_files(base: Bundle, text: TextSettings) -> list[Path]:
    """What fine-tuning takes from its base instead of learning it."""
    return [base.folder / name for name in (*TEXT_FILES, *([LEXICON] if text.placeholders else []))]


def aligner_folder(data: DataSettings, base: Bundle | None) -> Path | None:
    if not data.drop_flagged:
        return None
    candidates = [data.aligner] if data.aligner else [base.aligner_folder] if base else []
    folder = next((path for path in candidates if data.aligner or path.is_dir()), SHIPPED / "aligner")
    if not folder.is_dir():
        raise InputError(f"{folder}: no aligner here for `drop_flagged`; `bunsu align train` makes one")
    return folder


def _describe(corpus: Corpus, data: DataSettings) -> dict[str, Any]:
    restructuring = data.restructuring(corpus)
    return corpus.model_dump(exclude={"credit", "file"}) | {
        "contents": [_digest(path) for path in corpus.paths],
        "restructure": restructuring and restructuring.model_dump(),
        **({} if corpus.file else dict.fromkeys(corpus.columns, True)),
    }


def _digest(path: Path) -> str:
    if not path.is_file():
        raise InputError(f"{path}: {'a folder, not a file' if path.is_dir() else 'no such file'}")
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
