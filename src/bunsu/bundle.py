"""A bundle: one self-contained folder with the models and everything that their text needs."""

import json
import zlib
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from bunsu.errors import InputError
from bunsu.text.foreign import ForeignSubwords
from bunsu.text.subwords import Subwords

FORMAT = 1
MANIFEST = "manifest.json"
SHIPPED = Path(__file__).parent / "model"
# What `prepare` learns from the text, and a bundle keeps.
TEXT_FILES = ("source.codes", "target.codes", "source.vocab", "target.vocab")
LEXICON = "lexicon.marisa"
MECAB = "mecab"  # the dictionary of an imported model


@dataclass(frozen=True)
class TextSettings:
    """The text processing that a model was trained with, and so must be run with."""

    counter: str = "default"
    max_count: int = 5
    boundaries: bool = True
    placeholders: bool = True


@dataclass(frozen=True)
class Bundle:
    folder: Path
    text: TextSettings
    max_length: int  # pieces that the models were trained to read, and to write
    models: dict[str, dict[str, Any]]  # each model's architecture, in Sockeye's option names
    calibration: dict[str, Any] = field(default_factory=dict)
    credits: list[str] = field(default_factory=list)
    scores: dict[str, Any] = field(default_factory=dict)
    tokenisation: dict[str, str] = field(default_factory=dict)  # an imported model's, for "japanese" and "english"

    @classmethod
    def open(cls, folder: Path | str | None = None) -> Self:
        folder = SHIPPED if folder is None else Path(folder)
        if not (folder / MANIFEST).is_file():
            hint = f"; did you mean {folder / 'bundle'}?" if (folder / "bundle" / MANIFEST).is_file() else ""
            raise InputError(f"{folder}: not a bundle (it has no {MANIFEST}){hint}")
        try:
            manifest = json.loads((folder / MANIFEST).read_bytes())
            if (version := manifest.pop("format")) > FORMAT:
                raise InputError(
                    f"{folder}: bundle format {version} is newer than this Bunsu reads ({FORMAT}); upgrade"
                )
            for name, checksum in manifest.pop("crc32").items():
                if not (folder / name).is_file() or zlib.crc32((folder / name).read_bytes()) != checksum:
                    raise InputError(f"{folder}: the bundle is damaged: {name} is missing or has changed")
            return cls(folder, TextSettings(**manifest.pop("text")), **manifest)
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise InputError(f"{folder}: the bundle is damaged: cannot read {MANIFEST} ({error})") from error

    def save(self) -> None:
        """Writes the manifest for the files now in the folder. The aligner may be replaced later, so is not listed."""
        manifest = {"format": FORMAT, **asdict(self)}
        del manifest["folder"]
        files = [path.relative_to(self.folder) for path in sorted(self.folder.rglob("*")) if path.is_file()]
        manifest["crc32"] = {
            path.as_posix(): zlib.crc32((self.folder / path).read_bytes())
            for path in files
            if path.parts[0] not in (MANIFEST, self.aligner_folder.name)
        }
        (self.folder / MANIFEST).write_text(json.dumps(manifest, indent=2, ensure_ascii=False) + "\n", "utf-8")

    def trainable(self) -> Self:
        """This bundle, if `prepare` can write data for its models."""
        if self.tokenisation:
            raise InputError(
                f"{self.folder}: cannot fine-tune a model that was imported with its own tokenisation; "
                "train it further in Sockeye and import it again"
            )
        return self

    @property
    def has_baseline(self) -> bool:
        return "baseline" in self.models

    @property
    def aligner_folder(self) -> Path:
        return self.folder / "aligner"

    @cached_property
    def subwords(self) -> Subwords | ForeignSubwords:
        if self.tokenisation:
            return ForeignSubwords(
                self.tokenisation["japanese"],
                self.tokenisation["english"],
                self._read("source.codes"),
                set(self.vocabulary("source")),
                self.folder / MECAB,
            )
        return Subwords(
            self._read("source.codes"),
            self._read("target.codes"),
            set(self.vocabulary("source")),
            set(self.vocabulary("target")),
        )

    @cached_property
    def alphabet(self) -> frozenset[str]:
        """The characters that the models can read."""
        return frozenset(piece for piece in self.vocabulary("source") if len(piece) == 1)

    def vocabulary(self, side: str) -> list[str]:
        return read_vocabulary(self.folder, side)

    def _read(self, name: str) -> str:
        return (self.folder / name).read_text("utf-8")


def read_vocabulary(folder: Path, side: str) -> list[str]:
    """The "source" or "target" pieces of a bundle or of a prepared folder, in order."""
    return (folder / f"{side}.vocab").read_text("utf-8").split("\n")[:-1]
