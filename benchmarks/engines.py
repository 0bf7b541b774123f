"""Compares the two engines on a config that both have trained, and fails unless they agree.

python benchmarks/engines.py CONFIG PYTHON, where PYTHON has Sockeye 2. `make mxnet-check` runs it.
"""

import math
import subprocess
import sys
from collections import Counter
from itertools import islice
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

from tabulate import tabulate

from bunsu.bundle import Bundle
from bunsu.config import load_config
from bunsu.text.lines import read_parallel
from bunsu.training.importing.run import import_bundle
from bunsu.training.importing.texts import PreparedText
from bunsu.translation.engine import END, Engine, Pieces

LINES = 1000
TOLERANCE = 0.02, 0.05  # of the loss: nats, plus a share


def main(config_path: Path, python: Path) -> bool:
    config = load_config(config_path)
    prepared, trained = config.output / "prepared", {name: config.output / "mxnet" / name for name in config.models}
    pytorch, float32 = Bundle.open(config.output / "bundle"), Bundle.open(config.output / "mxnet" / "bundle")
    rows, passed = [], True
    with TemporaryDirectory() as scratch:
        int8 = import_bundle(trained, PreparedText(prepared), Path(scratch), precision="int8")
        for name, model in trained.items():
            pairs = islice(read_parallel([prepared / name / f"valid.{side}" for side in ("source", "target")]), LINES)
            sources, targets = zip(*((source.split(), target.split()) for source, target in pairs), strict=True)
            expected = sockeye_greedy(python, model, sources, int8.max_length)
            exact, quantised = (same_output(bundle, name, sources, expected) for bundle in (float32, int8))
            theirs, ours = (loss(bundle, name, sources, targets) for bundle in (int8, pytorch))  # both quantised
            floor = unigram_loss(targets)
            similar = abs(theirs - ours) <= TOLERANCE[0] + TOLERANCE[1] * ours and max(theirs, ours) < floor
            passed &= exact == len(sources) and similar
            rows.append([name, len(sources), exact, quantised, theirs, ours, floor])
    headers = ["model", "lines", "same, float32", "same, int8", "loss, MXNet", "loss, PyTorch", "loss, unigram"]
    print(tabulate(rows, headers, "github", floatfmt=".3f"))
    return passed


def sockeye_greedy(python: Path, model: Path, sources: tuple[Pieces, ...], limit: int) -> list[Pieces]:
    options = f"--use-cpu --loglevel ERROR --beam-size 1 --batch-size 32 --max-output-length {limit}".split()
    command = [python, "-X", "utf8", "-W", "ignore", "-m", "sockeye.translate", "--models", model, *options]
    text = "".join(" ".join(source) + "\n" for source in sources)
    output = subprocess.run(command, input=text, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout
    return [line.split() for line in output.split("\n")[:-1]]


def same_output(bundle: Bundle, name: str, sources: tuple[Pieces, ...], expected: list[Pieces]) -> int:
    beams = Engine(bundle.folder / name, bundle.max_length).decode(sources, beam=1)
    # Sockeye spends the last position of an endless output on the end symbol.
    cut = bundle.max_length - 1
    return sum(beam[0].pieces[:cut] == pieces[:cut] for beam, pieces in zip(beams, expected, strict=True))


def loss(bundle: Bundle, name: str, sources: tuple[Pieces, ...], targets: tuple[Pieces, ...]) -> float:
    """Nats a piece, from one scorer: the engines' own logs smooth and average it differently."""
    return -fmean(
        score for row in Engine(bundle.folder / name, bundle.max_length).score(sources, targets) for score in row
    )


def unigram_loss(targets: tuple[Pieces, ...]) -> float:
    counts = Counter(piece for target in targets for piece in (*target, END))
    return -sum(count * math.log(count / counts.total()) for count in counts.values()) / counts.total()


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    sys.exit(0 if main(Path(sys.argv[1]), Path(sys.argv[2])) else "The engines disagree.")
