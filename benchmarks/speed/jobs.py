"""Runs one job, Bunsu's or a peer's, in a process of its own. A job loads what it needs, and returns its work.

Arguments: the job, and the inputs to time after a warm-up. Without inputs, it does the work once in this folder.
Imports wait until a job asks for them, so that a cold start pays only for its own.
"""

import json
import sys
import time
from pathlib import Path

from benchmarks.speed import peers
from benchmarks.speed.peers import Work, lines, pairs


def translate(root: Path) -> Work:
    from bunsu import Translator

    translator = Translator(root / "bundle")
    return lambda folder: list(translator.translate_lines(lines(folder / "ja")))


def estimate(root: Path) -> Work:
    from bunsu import Translator

    translator = Translator(root / "bundle")
    return lambda folder: list(translator.estimate_lines(lines(folder / "ja")))


def count(_root: Path) -> Work:
    from bunsu import count_sentences

    return lambda folder: list(map(count_sentences, lines(folder / "en")))


def check(root: Path) -> Work:
    from bunsu.checklist import Aligner, Checklist

    checklist = Checklist(Aligner.load(root / "bundle" / "aligner"))
    return lambda folder: checklist.check_many(pairs(folder))


def align_apply(root: Path) -> Work:
    from bunsu.checklist import Aligner

    aligner = Aligner.load(root / "bundle" / "aligner")
    return lambda folder: [aligner.links(*pair) for pair in pairs(folder)]


def evaluate(_root: Path) -> Work:
    from bunsu.evaluation import System, evaluate

    return lambda folder: evaluate([System("mt", lines(folder / "mt"))], [("en", lines(folder / "en"))])


def align_train(_root: Path) -> Work:
    from bunsu.checklist import train_aligner

    return lambda folder: train_aligner(pairs(folder), folder / "aligner")


def prepare(_root: Path) -> Work:
    from bunsu import corpus
    from bunsu.config import load_config

    def work(folder: Path) -> None:
        config = load_config(folder / "config.yaml")
        corpus.prepare(config.data, config.text, config.output / "prepared")

    return work


def main(name: str, *inputs: str) -> None:
    job = globals().get(name) or getattr(peers, name)
    if not inputs:
        job(Path(".."))(Path())
        return
    work, seconds = job(Path()), []
    work(Path("warm-up-corpus" if "corpus" in inputs else "warm-up"))
    for folder in map(Path, inputs):
        start = time.perf_counter()
        own_clock = work(folder)
        seconds.append(own_clock if isinstance(own_clock, float) else time.perf_counter() - start)
    print(f"\n{json.dumps(seconds)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
