"""Turns a run's trained models into a calibrated, scored bundle."""

import shutil
from argparse import Namespace
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np

from bunsu.bundle import LEXICON, TEXT_FILES, Bundle
from bunsu.checklist import train_aligner
from bunsu.config import Config
from bunsu.text.files import atomic_folder
from bunsu.text.lines import read_parallel
from bunsu.text.tags import tag
from bunsu.training.convert import to_ctranslate2
from bunsu.training.model import trained_parameters, trained_vocabularies
from bunsu.training.options import ARCHITECTURE, option
from bunsu.training.summary import draw_curves, validation_scores
from bunsu.translation.estimator import Estimator, softmax

_CALIBRATION_PAIRS = 5000


def export_bundle(config: Config, base: Bundle | None, arguments: dict[str, Namespace]) -> Bundle:
    prepared = config.output / "prepared"
    text = base.text if base else config.text
    architectures = {name: {key: option(args, key) for key in ARCHITECTURE} for name, args in arguments.items()}
    credits = list(dict.fromkeys([*(base.credits if base else ()), *config.data.credits]))
    with atomic_folder(config.output / "bundle") as folder:
        for name, architecture in architectures.items():
            trained = config.output / "models" / name
            to_ctranslate2(trained_parameters(trained), architecture, trained_vocabularies(trained), folder / name)
        for name in (*TEXT_FILES, LEXICON) if text.placeholders else TEXT_FILES:
            shutil.copyfile(prepared / name, folder / name)
        bundle = Bundle(folder, text, config.data.max_length, architectures, credits=credits)
        if isinstance(config.aligner, Path):
            shutil.copytree(config.aligner, bundle.aligner_folder)
        elif config.aligner:
            pairs = read_parallel([prepared / "pairs.ja", prepared / "pairs.en"], "utf-8")
            train_aligner(((source, target) for source, target in pairs), bundle.aligner_folder)
        temperature = _fit_temperature(bundle, prepared / "estimator")
        bundle = replace(bundle, calibration={"temperature": temperature, "shortest_split": config.shortest_split})
        bundle.save()
        replace(bundle, scores={"validation": validation_scores(folder, prepared)}).save()
    draw_curves(config.output, architectures)
    return Bundle.open(config.output / "bundle")


def _fit_temperature(bundle: Bundle, data: Path) -> float:
    """The one that gives the validation tags their lowest log-loss."""
    pairs = list(islice(read_parallel([data / "valid.source", data / "valid.target"], "utf-8"), _CALIBRATION_PAIRS))
    tags = [tag(count) for count in range(1, bundle.text.max_count + 1)]
    truth = [tags.index(target.split(" ")[0]) for _, target in pairs]
    logits = Estimator(bundle).logits([source.split(" ") for source, _ in pairs])

    def log_loss(temperature: float) -> float:
        return -float(np.log(softmax(logits / temperature)[np.arange(len(truth)), truth] + 1e-12).mean())

    return round(min(np.geomspace(0.5, 4, 43).tolist(), key=log_loss), 3)
