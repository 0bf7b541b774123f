"""A Sockeye model's folder, read without running or unpickling anything in it."""

import json
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

from torch import Tensor

from bunsu.errors import InputError
from bunsu.text.lines import read_lines
from bunsu.training.convert import weight_names
from bunsu.training.importing.architecture import read_architecture
from bunsu.training.importing.weights import (
    OUTPUT_BIAS,
    OUTPUT_WEIGHT,
    SOURCE_EMBEDDING,
    TARGET_EMBEDDING,
    read_weights,
)
from bunsu.translation.engine import SYMBOLS

# The weights that have a row for each source piece, and for each target piece.
_ROWS = ((SOURCE_EMBEDDING,), (TARGET_EMBEDDING, OUTPUT_WEIGHT, OUTPUT_BIAS))
_UNSEEN_PENALTY = 15.0  # on the logit of a piece that the model never learned to write


@dataclass(frozen=True)
class SockeyeModel:
    folder: Path
    architecture: dict[str, Any]
    weights: dict[str, Tensor]
    source: list[str]
    target: list[str]

    @classmethod
    def read(cls, path: Path) -> Self:
        """`path` is the folder, for its best checkpoint, or a parameter file in it."""
        folder, parameters = (path, path / "params.best") if path.is_dir() else (path.parent, path)
        _check_version(folder)
        architecture = read_architecture(folder / "config")
        source, target = (_read_vocabulary(folder / f"vocab.{side}.0.json") for side in ("src", "trg"))
        if not parameters.is_file():  # it is a link, which copying often loses
            raise InputError(f"{parameters}: no such file; name a checkpoint instead, such as {folder}/params.00042")
        model = cls(folder, architecture, read_weights(parameters, architecture), source, target)
        if problem := model._misfit():
            raise InputError(f"{parameters}: {problem}")
        return model

    @property
    def max_length(self) -> int:
        """In pieces: one position goes to the start or end symbol."""
        return min(len(self.weights[f"{stack}.pos_embedding.weight"]) for stack in ("encoder", "decoder")) - 1

    def renamed(self, names: dict[str, str]) -> Self:
        source, target = ([names.get(piece, piece) for piece in pieces] for pieces in (self.source, self.target))
        return replace(self, source=source, target=target)

    def renumbered(self, source: list[str], target: list[str]) -> Self:
        """The same model over other vocabularies. A new piece is read as <unk> was, and is not written."""
        weights = dict(self.weights)
        for names, old, new in zip(_ROWS, (self.source, self.target), (source, target), strict=True):
            numbers = {piece: number for number, piece in enumerate(old)}
            rows = [numbers.get(piece, numbers["<unk>"]) for piece in new]
            weights |= {name: weights[name][rows] for name in names}
        known = set(self.target)
        weights[OUTPUT_BIAS][[number for number, piece in enumerate(target) if piece not in known]] -= _UNSEEN_PENALTY
        return replace(self, weights=weights, source=source, target=target)

    def _misfit(self) -> str | None:
        expected = {name for _, name in weight_names(self.architecture["num-layers"])}
        if odd := sorted(expected ^ self.weights.keys()):
            return f"the weights do not fit the config: {odd[0]} is {'missing' if odd[0] in expected else 'unexpected'}"
        for names, side, pieces in zip(_ROWS, ("source", "target"), (self.source, self.target), strict=True):
            if rows := {len(self.weights[name]) for name in names} - {len(pieces)}:
                return f"the weights are for {min(rows):,} {side} pieces, but the vocabulary has {len(pieces):,}"
        widths = tuple(self.weights[name].shape[-1] for name in (SOURCE_EMBEDDING, TARGET_EMBEDDING))
        if widths != self.architecture["transformer-model-size"]:
            return f"the weights do not fit the config: num-embed {widths} is not its transformer-model-size"
        if not all(weight.isfinite().all() for weight in self.weights.values()):
            return "some weights are not numbers: the training diverged, so name an earlier checkpoint"
        return None


def _check_version(folder: Path) -> None:
    if not (folder / "version").is_file():
        raise InputError(f"{folder}: not a Sockeye model's folder (it has no version file)")
    version = "".join(read_lines(folder / "version")).strip()
    if not version.startswith(("2.", "3.")):
        raise InputError(f"{folder}: trained by Sockeye {version[:20]}; only Sockeye 2 and 3 can be imported")


def _read_vocabulary(path: Path) -> list[str]:
    try:
        numbers = json.loads(path.read_bytes())  # not as user text, whose tidying could make two pieces one
        pieces = sorted(numbers, key=numbers.get)
        if tuple(pieces[: len(SYMBOLS)]) == SYMBOLS and sorted(numbers.values()) == list(range(len(pieces))):
            return pieces
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    except (ValueError, TypeError, AttributeError, RecursionError):
        pass
    raise InputError(f"{path}: not a Sockeye vocabulary (JSON that numbers its pieces from {SYMBOLS[0]}: 0)")
