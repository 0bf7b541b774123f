"""Trains one Sockeye model on one prepared data set."""

import json
from argparse import Namespace
from collections.abc import Mapping
from contextlib import chdir
from pathlib import Path
from typing import Any

import torch
from sockeye import constants, utils, vocab
from torch import Tensor

from bunsu.bundle import read_vocabulary
from bunsu.config import ModelSettings
from bunsu.errors import InputError
from bunsu.text.files import atomic_folder
from bunsu.training.machine import Machine
from bunsu.training.options import option, sharding_arguments, training_arguments
from bunsu.training.patches import FINAL_PARAMETERS, run_sharding, run_sockeye

_SHARDING_OPTIONS = ("max-seq-len", "bucket-width", "bucket-scaling", "no-bucketing", "seed")


def train_model(
    output: Path,
    name: str,
    settings: ModelSettings,
    args: Namespace,
    machine: Machine,
    start: Mapping[str, Tensor] | None,
) -> None:
    """Trains `output`/models/`name`, from the weights `start` where they fit, or resumes it."""
    # Sockeye stores the paths that it is given, and with relative ones a run can move to another folder or machine.
    with chdir(output):
        folder, shards = Path("models", name), Path("shards", name)
        options = {
            **settings.sockeye,
            "prepared-data": shards,
            "validation-source": Path("prepared", name, "valid.source"),
            "validation-target": Path("prepared", name, "valid.target"),
            "output": folder,
            "use-cpu": not machine.gpu,
            "quiet": True,
            "decode-and-evaluate": 0,  # it would score subwords and tags
            "keep-last-params": settings.sockeye.get("keep-last-params", 2),
            "cache-last-best-params": settings.average,
        }
        with machine.primary_first():
            if not shards.exists():
                _write_shards(Path("prepared"), name, args, shards)
            if start is not None and machine.is_primary:
                fixed = args.transformer_positional_embedding_type == constants.FIXED_POSITIONAL_EMBEDDING
                # A fixed position table is made anew, since its length follows max-seq-len.
                torch.save({k: v for k, v in start.items() if not (fixed and "pos_embedding" in k)}, shards / "start")
        if start is not None:
            options |= {"params": shards / "start", "allow-missing-params": True, "ignore-extra-params": True}
        try:
            run_sockeye(training_arguments(options), settings, machine.dtype, tagged_target=name == "estimator")
        except utils.SockeyeError as error:
            raise InputError(f"sockeye: {error}") from error
        machine.wait()  # for the final weights, which the next model may start from


def has_checkpoint(folder: Path) -> bool:
    states = (constants.TRAINING_STATE_DIRNAME, constants.TRAINING_STATE_TEMP_DELETENAME)
    return any((folder / state).exists() for state in states)


def trained_parameters(folder: Path) -> dict[str, Tensor]:
    parameters: dict[str, Tensor] = torch.load(folder / FINAL_PARAMETERS, map_location="cpu")
    return parameters


def trained_vocabularies(folder: Path) -> tuple[list[str], list[str]]:
    source, target = vocab.load_source_vocabs(str(folder))[0], vocab.load_target_vocabs(str(folder))[0]
    return vocab.get_ordered_tokens_from_vocab(source), vocab.get_ordered_tokens_from_vocab(target)


def _write_shards(prepared: Path, name: str, args: Namespace, shards: Path) -> None:
    source, target = (read_vocabulary(prepared, side) for side in ("source", "target"))
    shared = args.shared_vocab or constants.WEIGHT_TYING_SRC in args.weight_tying_type
    if shared:
        source = target = list(dict.fromkeys(source + target))
    with atomic_folder(shards) as staged:
        options: dict[str, Any] = {key: option(args, key) for key in _SHARDING_OPTIONS}
        for side, pieces in (("source", source), ("target", target)):
            numbers = {piece: number for number, piece in enumerate(constants.VOCAB_SYMBOLS + pieces)}
            (staged / f"{side}.json").write_text(json.dumps(numbers))
            options |= {side: prepared / name / f"train.{side}", f"{side}-vocab": staged / f"{side}.json"}
        run_sharding(sharding_arguments({**options, "shared-vocab": shared, "output": staged, "quiet": True}))
