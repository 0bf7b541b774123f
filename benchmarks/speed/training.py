"""Bunsu's trainer beside stock `sockeye-train`: the same options, shards, seed and number of updates.

The options are the shipped architecture with Sockeye's own optimiser and dropout. Argument: a folder from inputs.py.
"""

import re
import resource
import subprocess
import sys
from contextlib import chdir
from pathlib import Path
from statistics import fmean

import torch
from sockeye import constants
from tabulate import tabulate

from benchmarks.speed.peers import lines
from bunsu import corpus
from bunsu.config import ModelSettings, load_config
from bunsu.training.convert import to_ctranslate2
from bunsu.training.machine import Machine
from bunsu.training.model import train_model, trained_vocabularies
from bunsu.training.options import ARCHITECTURE, check_options, option
from bunsu.translation.engine import Engine

UPDATES = 100
OPTIONS = {
    "num-layers": "6:2",
    "transformer-model-size": 256,
    "transformer-attention-heads": 4,
    "transformer-feed-forward-num-hidden": 1024,
    "weight-tying-type": "trg_softmax",
    "max-seq-len": 150,
    "batch-size": 1700,
    "initial-learning-rate": 0.001,
    "learning-rate-warmup": 30,
    "learning-rate-scheduler-type": "plateau-reduce",
    "checkpoint-interval": UPDATES,
    "max-updates": UPDATES,
}


def main(folder: Path) -> None:
    config, machine = load_config(folder / "config.yaml"), Machine.find("auto")
    if not (config.output / "prepared").exists():
        corpus.prepare(config.data, config.text, config.output / "prepared")
    print(f"Training on {machine}.")
    train_model(config.output, "controller", ModelSettings(sockeye=OPTIONS), check_options(OPTIONS), machine, None)
    with chdir(config.output):
        command = [sys.executable, "-m", "sockeye.train", "--amp" if machine.gpu else "--use-cpu"]
        command += [f"--{name}={value}" for name, value in OPTIONS.items()]
        command += [f"--validation-{side}=prepared/controller/valid.{side}" for side in ("source", "target")]
        command += ["--prepared-data=shards/controller", "--output=models/stock", "--decode-and-evaluate=0"]
        subprocess.run(command, check=True)
        ours = ("Bunsu", *scores(Path("models/controller")), megabytes(resource.RUSAGE_SELF))
        theirs = ("sockeye-train", *scores(Path("models/stock")), megabytes(resource.RUSAGE_CHILDREN))
    print(tabulate([ours, theirs], [f"{UPDATES} updates", "Seconds", "Validation loss", "MB"], "github", ".2f"))
    print(f"Bunsu trains {theirs[1] / ours[1]:.1f} times as fast.")


def megabytes(who: int) -> int:
    return resource.getrusage(who).ru_maxrss >> 10


def scores(model: Path) -> tuple[float, float]:
    """Seconds by Sockeye's clock, and nats a piece from one scorer, since the two trainers average differently."""
    architecture = {key: option(check_options(OPTIONS), key) for key in ARCHITECTURE}
    parameters = torch.load(model / constants.PARAMS_BEST_NAME, map_location="cpu")
    to_ctranslate2(parameters, architecture, trained_vocabularies(model), model / "converted")
    sides = ([line.split() for line in lines(Path(f"prepared/controller/valid.{x}"))] for x in ("source", "target"))
    loss = -fmean(score for row in Engine(model / "converted", OPTIONS["max-seq-len"]).score(*sides) for score in row)
    return float(re.findall(r"Time-cost=([\d.]+)", (model / constants.LOG_NAME).read_text())[-1]), loss


if __name__ == "__main__":
    main(Path(sys.argv[1]))
