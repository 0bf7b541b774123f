"""Times every feature through each of its interfaces, beside its peer, and prints ratios and peak memory. For Linux.

Without --text and --corpus it uses the example articles with varied figures, and a templated corpus. A ratio above 1
means that Bunsu is faster. The command line is timed from a cold start, against its peer from a cold start. Python
and HTTP are timed with the models loaded, on text that the process has not seen.
"""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import click
from tabulate import tabulate

from benchmarks import serve
from bunsu.cli.common import FILE, model_option
from bunsu.text.lines import read_lines

TEXTS, CORPORA = ("line", "article", "file"), ("tenth", "corpus")
CLIENTS, LINES_A_REQUEST = 4, 25


class Feature(NamedTuple):
    command: str  # run in the input's folder
    peers: dict[
        str, tuple[str, ...]
    ]  # each peer's jobs, of which the fastest counts; the first peer does the same work
    inputs: tuple[str, ...] = TEXTS
    route: str = ""


PAIR = "--source ja --target en"
TRANSLATORS = {
    "CTranslate2, text to text": ("text_by_batch", "text_by_thread"),
    "CTranslate2, decoding alone": ("pieces_by_batch", "pieces_by_thread"),
    "Sockeye twice": ("sockeye_chain",),
}
FEATURES = {
    "translate": Feature("translate ja", TRANSLATORS, route="/v1/translate"),
    "estimate": Feature("estimate ja", {"CTranslate2, one step": ("first_step",)}),
    "count": Feature("count en", {"nupunkt": ("nupunkt",)}),
    "check": Feature(f"check {PAIR}", {"fast_align, links alone": ("fast_align_apply",)}, route="/v1/check"),
    "align_apply": Feature(f"align apply {PAIR}", {"fast_align": ("fast_align_apply",)}),
    "evaluate": Feature("evaluate --hypothesis mt --reference en", {"sacreBLEU": ("sacrebleu",)}),
    "align_train": Feature(f"align train {PAIR} --out aligner", {"fast_align": ("fast_align_train",)}, CORPORA),
    "prepare": Feature("prepare config.yaml", {"Sudachi, Moses and subword-nmt": ("subword_nmt",)}, CORPORA),
}


class Measured(NamedTuple):
    seconds: list[float]  # for each input
    megabytes: float  # of the largest process


@click.command(help=__doc__)
@click.option("--text", type=(FILE, FILE), metavar="JAPANESE ENGLISH", help="News and its reference translation.")
@click.option("--corpus", type=(FILE, FILE), metavar="JAPANESE ENGLISH", help="Pairs to prepare and train on.")
@click.option("--only", multiple=True, type=click.Choice([*FEATURES, "train"]), help="Repeatable.")
@click.option("--runs", default=1, show_default=True, help="Keep the fastest of this many runs.")
@model_option
def main(text: Sequence[Path], corpus: Sequence[Path], only: Sequence[str], runs: int, model: Path | None) -> None:
    with TemporaryDirectory() as scratch:
        bench = Bench(Path(scratch), runs, model)
        bench.run("benchmarks.speed.inputs", *(text or "--"), *(corpus or "--"), model or "-")
        for inputs in (TEXTS, CORPORA):
            chosen = [name for name in only or FEATURES if name in FEATURES and FEATURES[name].inputs == inputs]
            if rows := [row for name in chosen for row in bench.rows(name)]:
                sizes = [f"{len(bench.lines(size, 'ja')):,} lines: s (ratio)" for size in inputs]
                print(tabulate(rows, ["Feature", "Through", "Peer", *sizes, "MB", "Peer's MB"], "github"), end="\n\n")
        if "translate" in (only or FEATURES):
            bench.describe_translations(bool(text))
        if "train" in only or not only:
            print(bench.run("benchmarks.speed.training", bench.folder / "corpus")[2])


class Bench(NamedTuple):
    folder: Path
    runs: int
    model: Path | None

    def rows(self, name: str) -> Iterator[list[object]]:
        feature = FEATURES[name]
        first, jobs = next(iter(feature.peers.items()))
        own = self.cold(["bunsu", *feature.command.split(), *self.model_for(name)], feature.inputs)
        theirs = [self.cold(["benchmarks.speed.jobs", job], feature.inputs) for job in jobs]
        yield row(name, "CLI", first, own, fastest(theirs))
        own = self.warm(name, feature.inputs)
        peers = {
            peer: fastest([self.warm(job, feature.inputs) for job in jobs]) for peer, jobs in feature.peers.items()
        }
        yield from (row(name, "Python", peer, own, theirs) for peer, theirs in peers.items())
        if feature.route:
            yield row(name, "HTTP", first, fastest([self.served(name) for _ in range(self.runs)]), peers[first])

    def cold(self, command: list[str], inputs: Sequence[str]) -> Measured:
        runs = [[self.run(*command, where=size) for size in inputs] for _ in range(self.runs)]
        return fastest([Measured([seconds for seconds, _, _ in run], run[-1][1]) for run in runs])

    def warm(self, job: str, inputs: Sequence[str]) -> Measured:
        runs = [self.run("benchmarks.speed.jobs", job, *inputs) for _ in range(1 if "sockeye" in job else self.runs)]
        return fastest([Measured(json.loads(output.splitlines()[-1]), peak) for _, peak, output in runs])

    def served(self, name: str) -> Measured:
        seconds = []
        with serve.server(self.model_for(name)) as (process, port):
            for size in TEXTS:
                requests = [serve.request(FEATURES[name].route, body) for body in self.bodies(name, size)]
                start = time.perf_counter()
                if not all(answer.is_right for answer in serve.load(port, iter(requests), CLIENTS)):
                    raise click.ClickException(f"{FEATURES[name].route} failed")
                seconds.append(time.perf_counter() - start)
            peak = Path(f"/proc/{process.pid}/status").read_text().partition("VmHWM:")[2].split()[0]
        return Measured(seconds, int(peak) / 1024)

    def bodies(self, name: str, size: str) -> list[dict[str, str]]:
        sources = self.lines(size, "ja")
        if name == "check":
            return [{"source": ja, "target": en} for ja, en in zip(sources, self.lines(size, "en"), strict=True)]
        starts = range(0, len(sources), LINES_A_REQUEST)
        return [{"text": "\n".join(sources[start : start + LINES_A_REQUEST])} for start in starts]

    def describe_translations(self, has_reference: bool) -> None:
        command = ["bunsu", "translate", "ja", *self.model_for("translate")]
        (once, _, _), (tenfold, peak, _) = (self.run(*command, where=size) for size in ("file", "tenfold"))
        print(f"Translating ten copies of the file takes {tenfold / once:.1f} times as long, in {peak:.0f} MB.")
        if has_reference:
            from sacrebleu import corpus_bleu

            ours, theirs = (corpus_bleu(self.lines("file", x), [self.lines("file", "en")]) for x in ("mt", "peer"))
            print(f"BLEU: Bunsu {ours.score:.2f}, CTranslate2 at beam 4 {theirs.score:.2f}.")

    def run(self, *command: object, where: str = "") -> tuple[float, float, str]:
        """Seconds, peak megabytes and output. A child inherits this process's peak, so this one loads no model."""
        environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
        words = [sys.executable, "-m", *(str(word.resolve() if isinstance(word, Path) else word) for word in command)]
        with (self.folder / "output").open("w") as output, (self.folder / "errors").open("w") as errors:
            start = time.perf_counter()
            process = subprocess.Popen(words, stdout=output, stderr=errors, cwd=self.folder / where, env=environment)
            _, process.returncode, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - start
        if process.returncode:
            raise click.ClickException((self.folder / "errors").read_text("utf-8"))
        return seconds, usage.ru_maxrss / 1024, (self.folder / "output").read_text("utf-8")

    def model_for(self, name: str) -> list[str]:
        takes_one = name in ("translate", "estimate", "check", "align_apply")
        return ["-m", str(self.model.resolve())] if self.model and takes_one else []

    def lines(self, size: str, name: str) -> list[str]:
        return list(read_lines(self.folder / size / name))


def fastest(runs: Sequence[Measured]) -> Measured:
    seconds = [min(times) for times in zip(*(run.seconds for run in runs), strict=True)]
    return Measured(seconds, min(runs, key=lambda run: run.seconds[-1]).megabytes)


def row(name: str, interface: str, peer: str, own: Measured, theirs: Measured) -> list[object]:
    cells = [f"{a:.3g} ({b / a:.1f})" for a, b in zip(own.seconds, theirs.seconds, strict=True)]
    return [name.replace("_", " "), interface, peer, *cells, round(own.megabytes), round(theirs.megabytes)]


if __name__ == "__main__":
    main()
