"""Turns a run's trained models into a calibrated, scored bundle."""

import json
import shutil
from argparse import Namespace
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np

from bunsu.bundle import LEXICON, SHIPPED, TEXT_FILES, Bundle
from bunsu.checklist import train_aligner
from bunsu.config import Config
from bunsu.text.files import atomic_folder
from bunsu.text.lines import read_lines, read_parallel
from bunsu.text.tags import tag
from bunsu.training.convert import to_ctranslate2
from bunsu.training.model import trained_parameters, trained_vocabularies
from bunsu.training.options import ARCHITECTURE, option
from bunsu.training.summary import draw_curves, validation_scores
from bunsu.translation.estimator import Estimator, softmax

_CALIBRATION_PAIRS = 5000
_ALIGNER_PAIRS = 50_000  # an aligner learned from fewer is much weaker than the shipped one


def export_bundle(config: Config, base: Bundle | None, arguments: dict[str, Namespace]) -> Bundle:
    prepared = config.output / "prepared"
    text = base.text if base else config.text
    architectures = {name: {key: option(args, key) for key in ARCHITECTURE} for name, args in arguments.items()}
    credits = list(dict.fromkeys([*(base.credits if base else ()), *config.data.credits, *config.credits]))
    with atomic_folder(config.output / "bundle") as folder:
        for name, architecture in architectures.items():
            trained = config.output / "models" / name
            to_ctranslate2(trained_parameters(trained), architecture, trained_vocabularies(trained), folder / name)
        for name in (*TEXT_FILES, LEXICON) if text.placeholders else TEXT_FILES:
            shutil.copyfile(prepared / name, folder / name)
        bundle = Bundle(folder, text, config.data.max_length, architectures, credits=credits)
        _add_aligner(config, base, bundle.aligner_folder)
        calibration = {
            "temperature": fit_temperature(bundle, prepared / "estimator"),
            "highest_count": highest_count(prepared, base),
            "shortest_split": config.shortest_split,
            "first_beam": config.first_beam,
        }
        bundle = replace(bundle, calibration=calibration)
        bundle.save()
        replace(bundle, scores={"validation": validation_scores(folder, prepared)}).save()
    draw_curves(config.output, architectures)
    return Bundle.open(config.output / "bundle")


def _add_aligner(config: Config, base: Bundle | None, folder: Path) -> None:
    files = [config.output / "prepared" / name for name in ("pairs.ja", "pairs.en")]
    choice = SHIPPED / folder.name if config.aligner == "shipped" else config.aligner
    if choice == "auto":
        inherited = base.aligner_folder if base else SHIPPED / folder.name
        is_small = sum(1 for _ in read_lines(files[0], "utf-8")) < _ALIGNER_PAIRS
        choice = inherited if inherited.exists() and (base or is_small) else True
    if isinstance(choice, Path):
        shutil.copytree(choice, folder)
    elif choice:
        train_aligner(((source, target) for source, target in read_parallel(files, "utf-8")), folder)


def highest_count(prepared: Path, base: Bundle | None) -> int:
    """The vocabulary has every tag up to max_count, but only those that the controller has seen mean anything."""
    seen = json.loads((prepared / "report.json").read_bytes())["data_sets"]["controller/train"]
    return max(*map(int, seen), base.calibration.get("highest_count", base.text.max_count) if base else 1)


def fit_temperature(bundle: Bundle, data: Path) -> float:
    """The one that gives the validation tags their lowest log-loss."""
    pairs = list(islice(read_parallel([data / "valid.source", data / "valid.target"], "utf-8"), _CALIBRATION_PAIRS))
    tags = [tag(count) for count in range(1, bundle.text.max_count + 1)]
    truth = [tags.index(target.split(" ")[0]) for _, target in pairs]
    logits = Estimator(bundle).logits([source.split(" ") for source, _ in pairs])

    def log_loss(temperature: float) -> float:
        return -float(np.log(softmax(logits / temperature)[np.arange(len(truth)), truth] + 1e-12).mean())

    return min((round(float(step), 3) for step in np.geomspace(0.5, 4, 43)), key=log_loss)
