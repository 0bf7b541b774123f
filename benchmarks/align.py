"""The aligner against fast_align (`pip install systran-align`): training time, and errors on the KFTT gold links.

Usage: python benchmarks/align.py CORPUS GOLD [--pairs N] [--shipped-only]
CORPUS holds the output of the recipes in data_prep/, and GOLD holds kftt.dev.{ja,en,align}. Every aligner reads
the same tokenised text, on all cores, and is timed from its files to its saved model. As is usual for aligners that
learn without labels, that text ends with the gold pairs' sentences. The shipped aligner has not seen them.
"""

import argparse
import random
import time
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from bunsu.bundle import SHIPPED
from bunsu.checklist import Aligner, train_aligner
from bunsu.text.lines import read_parallel
from bunsu.text.morphemes import surfaces
from bunsu.text.words import words

CORPORA = ("kyoto", "alt", "ntrex", "tatoeba", "jec")
Links = Sequence[Sequence[Sequence[int]]]


def report(name: str, found: Links, gold: Links, note: str = "") -> None:
    """Every gold link is sure, so the alignment error rate is 1 - F. Settings were tuned on the even lines."""
    rates = []
    for lines in (slice(None), slice(1, None, 2)):
        a, b = ({(k, i, j) for k, links in enumerate(side[lines]) for i, j in links} for side in (found, gold))
        rates.append(100 - 200 * len(a & b) / (len(a) + len(b)))
    print(f"{name:<28} error rate {rates[0]:.1f} (untuned half {rates[1]:.1f})  {note}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("gold", type=Path)
    parser.add_argument("--pairs", type=int, help="train on a sample of this many pairs")
    parser.add_argument("--shipped-only", action="store_true")
    arguments = parser.parse_args()
    rows = list(read_parallel([arguments.gold / f"kftt.dev.{suffix}" for suffix in ("ja", "en", "align")]))
    tests = [(source, target) for source, target, _ in rows]
    gold = [[tuple(map(int, link.split("-"))) for link in links.split()] for _, _, links in rows]
    shipped = Aligner.load(SHIPPED / "aligner")
    report("shipped", [shipped.links(*pair, tokenized=True) for pair in tests], gold)
    if arguments.shipped_only:
        return

    import systran_align

    raw = [pair for name in CORPORA for pair in read_parallel([arguments.corpus / f"{name}.{x}" for x in ("ja", "en")])]
    raw = random.Random(0).sample(raw, arguments.pairs) if arguments.pairs else raw
    pairs = [(" ".join(surfaces(ja)).lower(), " ".join(word.text for word in words(en)).lower()) for ja, en in raw]
    pairs = [pair for pair in pairs if all(pair)] + tests
    print(f"{len(pairs):,} pairs", flush=True)
    with TemporaryDirectory() as name:
        folder = Path(name)
        for file, pattern in (("both", "{0} ||| {1}\n"), ("source", "{0}\n"), ("target", "{1}\n")):
            (folder / file).write_text("".join(pattern.format(*pair) for pair in pairs), "utf-8")
        train_aligner(tests, folder / "warm-up", tokenized=True)  # Numba compiles once, and caches the result

        start, tables = time.perf_counter(), (str(folder / "forward"), str(folder / "backward"))
        systran_align.generate_alignment_probabilities(
            str(folder / "both"), *tables, favor_diagonal=True, optimize_tension=True, variational_bayes=True
        )
        theirs = time.perf_counter() - start
        found = systran_align.Aligner(*tables).align_batch(*([pair[side].split() for pair in tests] for side in (0, 1)))
        report("systran-align", [result["alignments"] for result in found], gold, f"{theirs:.1f} s")

        for method in ("fast_align", "agreement"):
            start = time.perf_counter()
            text = ((x, y) for x, y in read_parallel([folder / "source", folder / "target"]))
            aligner = train_aligner(text, folder / method, method=method, tokenized=True)
            ours = time.perf_counter() - start
            links = [aligner.links(*pair, tokenized=True) for pair in tests]
            report(f"bunsu --method {method}", links, gold, f"{ours:.1f} s, {theirs / ours:.1f} times as fast")


if __name__ == "__main__":
    main()
