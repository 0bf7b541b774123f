"""The whole chain's speed beside its peers, on the same weights and in one run.

Usage: python benchmarks/translate.py [JAPANESE_TEXT] [--reference ENGLISH] [--lines N] [-m BUNDLE]

Without a text, the sentences of examples/ are used, each time with other figures. The peers are handed their input as
ready pieces, and their output is not restored or checked on the clock. Bunsu's time includes all of that.
"""

import json
import random
import re
import subprocess
import sys
import time
from collections.abc import Callable
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click
import ctranslate2
import psutil
from sacrebleu import corpus_bleu
from tabulate import tabulate

from bunsu import Translator, split_japanese
from bunsu.bundle import Bundle
from bunsu.cli.common import FILE, model_option
from bunsu.text.lines import read_lines
from bunsu.text.morphemes import morphemes
from bunsu.text.tags import tag
from bunsu.translation.engine import read_vocabularies
from bunsu.translation.parts import Reader

BATCH = 32
CORES = len(psutil.Process().cpu_affinity())


@click.command(help=__doc__)
@click.argument("text", type=FILE, required=False)
@click.option("--reference", type=FILE, help="Also give BLEU.")
@click.option("--lines", "count", default=400, show_default=True)
@click.option("--no-sockeye", is_flag=True, help="Leave out the slow peer.")
@model_option
def main(text: Path | None, reference: Path | None, count: int, no_sockeye: bool, model: Path | None) -> None:
    lines = list(islice(read_lines(text), count)) if text else example_lines(count)
    bundle = Bundle.open(model)
    reader = Reader(bundle, None)
    parts = [[part for sentence in split_japanese(line) for part in reader.read(sentence)] for line in lines]
    pieces = [part.pieces for line in parts for part in line]

    results = {f"Bunsu, {name}": chain(model, lines, **options) for name, options in CHAINS.items()}
    seconds, outputs = plain_ctranslate2(bundle, [[tag(1), *source] for source in pieces])
    written = map(bundle.subwords.write, outputs)
    results[PLAIN] = seconds, [" ".join(part.protected.restore(next(written)) for part in line) for line in parts]
    if not no_sockeye:
        results[SOCKEYE] = sockeye_chain(bundle, pieces), []

    references = [list(islice(read_lines(reference), count))] if reference else None
    rows = [
        (
            name,
            seconds,
            len(lines) / seconds,
            corpus_bleu(english, references).score if references and english else None,
        )
        for name, (seconds, english) in results.items()
    ]
    print(tabulate(rows, [f"{len(lines)} lines, {CORES} cores", "seconds", "lines a second", "BLEU"], floatfmt=".2f"))
    for peer, own in ((PLAIN, "default"), (SOCKEYE, "default"), (SOCKEYE, "tag alone, beam 5")):
        if peer in results:
            print(f"Bunsu ({own}) is {results[peer][0] / results[f'Bunsu, {own}'][0]:.2f} times as fast as {peer}")
    print("\n" + tabulate(command_line(model, lines), ["bunsu translate", "seconds", "peak MB"], floatfmt=".2f"))


PLAIN = "plain CTranslate2, controller alone, beam 4"
SOCKEYE = "sockeye-translate twice, beam 5"
CHAINS: dict[str, dict[str, Any]] = {"default": {}, "tag alone, beam 5": {"search": "tag", "beam": 5, "check": False}}


def example_lines(count: int) -> list[str]:
    rng, folder = random.Random(1), Path(__file__).parent.parent / "examples"
    sentences = [s for path in sorted(folder.glob("*.ja")) for line in read_lines(path) for s in split_japanese(line)]
    return [re.sub("[１-９]", lambda _: rng.choice("１２３"), line) for line in islice(cycle(sentences), count)]


def best_of_three(work: Callable[[], Any]) -> tuple[float, Any]:
    times = []
    for _ in range(3):
        morphemes.cache_clear()
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
    return min(times), result


def chain(model: Path | None, lines: list[str], **options: Any) -> tuple[float, list[str]]:
    translator = Translator(model, **options)
    return best_of_three(lambda: [line.text for line in translator.translate_lines(lines)])


def plain_ctranslate2(bundle: Bundle, sources: list[list[str]]) -> tuple[float, list[list[str]]]:
    """With the better of its two ways to use the cores."""

    def run(workers: int) -> tuple[float, list[list[str]]]:
        folder = str(bundle.folder / "controller")
        model = ctranslate2.Translator(
            folder, compute_type="int8", inter_threads=workers, intra_threads=CORES // workers
        )
        options = {"beam_size": 4, "max_batch_size": BATCH, "max_decoding_length": bundle.max_length}
        return best_of_three(lambda: [result.hypotheses[0] for result in model.translate_batch(sources, **options)])

    return min(map(run, {1, CORES}))


def sockeye_chain(bundle: Bundle, sources: list[list[str]]) -> float:
    """The paper's way: the estimator translates, and its leading tag goes in front of the controller's input."""
    seconds, lines = 0.0, [" ".join(source) for source in sources]
    with TemporaryDirectory() as scratch:
        for name in ("estimator", "controller"):
            write_sockeye_model(bundle, name, Path(scratch, name))
            command = [sys.executable, "-m", "sockeye.translate", "--models", Path(scratch, name), "--use-cpu"]
            command += ["--beam-size", "5", "--batch-size", str(BATCH), "--output", Path(scratch, "out")]
            subprocess.run(command, input="\n".join(lines), encoding="utf-8", capture_output=True, check=True)
            # Its own clock leaves out starting up and loading, as Bunsu's does.
            seconds += float(re.findall(r"Total time: ([\d.]+)", Path(scratch, "out.log").read_text())[-1])
            lines = [
                f"{out.split(' ')[0]} {line}" for out, line in zip(read_lines(Path(scratch, "out")), lines, strict=True)
            ]
    return seconds


def write_sockeye_model(bundle: Bundle, name: str, folder: Path) -> None:
    import torch
    from sockeye import data_io, model, train

    from bunsu.training.convert import from_ctranslate2
    from bunsu.training.options import check_options

    folder.mkdir()
    vocabularies, length = read_vocabularies(bundle.folder / name), bundle.max_length + 1
    sizes = [len(vocabulary) for vocabulary in vocabularies]
    statistics = data_io.DataStatistics(
        1, 0, 1, 1, 0, 0, length, length, *sizes, 1.1, 0.4, [(length, length)], [1], [1]
    )
    data = data_io.DataConfig(statistics, length, length, 1, 1)
    config = train.create_model_config(check_options(bundle.models[name]), sizes[:1], sizes[1:], length, length, data)
    config.save(str(folder / "config"))
    model.SockeyeModel.save_version(str(folder))
    torch.save(from_ctranslate2(bundle.folder / name, bundle.models[name]), folder / "params.best")
    for side, vocabulary in zip(("src", "trg"), vocabularies, strict=True):
        (folder / f"vocab.{side}.0.json").write_text(json.dumps({piece: n for n, piece in enumerate(vocabulary)}))


def command_line(model: Path | None, lines: list[str]) -> list[tuple[str, float, float]]:
    """From a cold start, so loading is on the clock."""
    rows = []
    with TemporaryDirectory() as scratch:
        for count in (1, 10, len(lines), 10 * len(lines)):
            Path(scratch, "text").write_text("\n".join(islice(cycle(lines), count)), "utf-8")
            command = [
                sys.executable,
                "-m",
                "bunsu",
                "translate",
                Path(scratch, "text"),
                *(["-m", model] if model else []),
            ]
            start, peak = time.perf_counter(), 0
            process = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
            while process.poll() is None:
                peak = max(peak, process.memory_info().rss)
                time.sleep(0.01)
            if process.returncode:
                raise click.ClickException("bunsu translate failed")
            rows.append((f"{count} lines", time.perf_counter() - start, peak / 2**20))
    return rows


if __name__ == "__main__":
    main()
