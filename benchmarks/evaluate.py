"""`bunsu evaluate` beside sacreBLEU's own command: the same BLEU and chrF, and the processor time of each.

Usage: python benchmarks/evaluate.py DATA

DATA holds wmt21/ and multiref/. Both commands give 1,000 bootstrap resamples, and a paired test for several systems.
"""

import json
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from sacrebleu import corpus_bleu, corpus_chrf

from bunsu.text.lines import read_lines, read_parallel


def timed(*arguments: object) -> tuple[float, str]:
    """The best of three runs."""
    seconds = []
    for _ in range(3):
        before = os.times()
        done = subprocess.run([sys.executable, "-m", *map(str, arguments)], capture_output=True, text=True, check=True)
        after = os.times()
        seconds.append(after.children_user + after.children_system - before.children_user - before.children_system)
    return min(seconds), done.stdout


def report(name: str, hypotheses: Sequence[Path], references: Sequence[Path]) -> None:
    options = [f"--hypothesis={path}" for path in hypotheses] + [f"--reference={path}" for path in references]
    ours, output = timed("bunsu", "evaluate", *options, "--format=json")
    test = "--paired-bs" if len(hypotheses) > 1 else "--confidence"
    theirs, _ = timed("sacrebleu", *references, "-i", *hypotheses, "-m", "bleu", "chrf", "-f", "text", test)
    print(f"{name}: bunsu {ours:.2f} s, sacreBLEU {theirs:.2f} s, {theirs / ours:.1f} times as fast")
    texts = [list(read_lines(path)) for path in references]
    for path, system in zip(hypotheses, json.loads(output)["systems"], strict=True):
        lines = list(read_lines(path))
        bleu, chrf = corpus_bleu(lines, texts).score, corpus_chrf(lines, texts).score
        print(f"  {path.name:20} BLEU {system['bleu']:.4f} / {bleu:.4f}  chrF {system['chrf']:.4f} / {chrf:.4f}")


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, path_type=Path))
def main(data: Path) -> None:
    systems, reference = sorted((data / "wmt21/systems").iterdir()), data / "wmt21/newstest2021.en"
    report("WMT21, one system", systems[:1], [reference])
    report("WMT21, all systems", systems, [reference])
    references = [data / "multiref/tatoeba.A.en", data / "multiref/tatoeba.B.en"]
    with TemporaryDirectory() as folder:
        # No system's output comes with this set. The stand-in takes the first half of A and the second half of B.
        halves = [(a.split(), b.split()) for a, b in read_parallel(references)]
        spliced = Path(folder, "spliced.en")
        spliced.write_text("".join(" ".join(a[: len(a) // 2] + b[len(b) // 2 :]) + "\n" for a, b in halves), "utf-8")
        report("Tatoeba, two references", [spliced], references)


if __name__ == "__main__":
    main()
