"""The checklist's accuracy: planted errors, human labels, six systems' output, and the paper's table.

Usage: python benchmarks/checklist.py DATA [--aligner DIR]
DATA holds wmt21/, flores/, labelled/ and ende/, as docs/checklist.md describes.
"""

import argparse
import csv
import random
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import numpy as np

from bunsu.bundle import SHIPPED
from bunsu.checklist import Aligner, Checklist
from bunsu.checklist.calibration import plant
from bunsu.checklist.surface import length_ratio
from bunsu.text.lines import open_text, read_parallel

Pairs = list[tuple[str, str]]
Method = Callable[[Pairs], list[set[str]]]  # the kinds found in each pair
ERRORS = ("clean", "omission", "addition", "swap", "repetition", "cut-off")
TEST_SETS = {"WMT21": "wmt21/newstest2021", "FLORES": "flores/flores.dev"}
LENGTH_LIMIT = 1.4  # the baseline flags a target this many times longer or shorter than usual


def damage(error: str, pairs: Pairs, rng: random.Random) -> Pairs:
    damaged = []
    for source, target in pairs:
        words = target.split()
        run = round(0.35 * len(words))
        if error == "repetition":
            end = rng.randint(run, len(words))
            words[end:end] = words[end - run : end]
        elif error == "cut-off":
            words = words[: round(0.4 * len(words))]
        elif error != "clean":
            words = plant(error, words, rng.choice(pairs)[1].split(), rng)
        damaged.append((source, " ".join(words)))
    return damaged


def rules(checklist: Checklist) -> Method:
    return lambda pairs: [{finding.kind for finding in found} for found in checklist.check_many(pairs)]


def length_alone(aligner: Aligner) -> Method:
    def kinds(source: str, target: str) -> set[str]:
        usual = aligner.settings.calibration[aligner.is_reversed(source, target)]["length_ratio"]
        ratio = length_ratio(source, target, usual)
        return {"over-generation"} if ratio > LENGTH_LIMIT else {"termination"} if ratio < 1 / LENGTH_LIMIT else set()

    return lambda pairs: [kinds(*pair) for pair in pairs]


def row(name: str, shares: list[float]) -> None:
    print(f"| {name} | " + " | ".join(f"{100 * share:.1f}" for share in shares) + " |")


def flagged(found: list[set[str]]) -> float:
    return sum(map(bool, found)) / len(found)


def planted_errors(name: str, pairs: Pairs, methods: dict[str, Method], default: Checklist) -> None:
    pairs = [pair for pair in pairs if len(pair[1].split()) >= 18]
    sets = [damage(error, pairs, random.Random(0)) for error in ERRORS]
    print(f"\n{name}, {len(pairs)} references of 18 or more words: % flagged\n| | {' | '.join(ERRORS)} |")
    for method_name, method in methods.items():
        row(method_name, [flagged(method(damaged)) for damaged in sets])
    scores = [np.array(default.coverage(damaged)) for damaged in sets[:4]]
    for label, limit in (("as shipped", 0.5), ("threshold set on these lines", np.quantile(scores[0], 0.95))):
        row(f"coverage alone, {label}", [(score > limit).mean() for score in scores])
    print("on clean lines:", dict(Counter(kind for kinds in methods["default"](pairs) for kind in kinds)))


def human_labels(path: Path, methods: dict[str, Method]) -> None:
    with open_text(path) as stream:
        rows = list(csv.DictReader(stream, delimiter="\t", quoting=csv.QUOTE_NONE))
    pairs = [(item["english_source"], item["japanese_mt"]) for item in rows]
    omission, addition = (np.array([item[key] != "0" for item in rows]) for key in ("omission", "addition"))
    tasks = [
        (omission, {"under-generation", "termination"}),
        (addition, {"over-generation", "repetition"}),
        (omission | addition, None),
    ]
    print(f"\nHuman labels, {len(rows)} paragraphs: precision and recall for omission, addition and either")
    for name, method in {
        "flag everything": lambda pairs: [{"termination", "repetition"}] * len(pairs),
        **methods,
    }.items():
        found, shares = method(pairs), []
        for labels, wanted in tasks:
            flags = np.array([bool(kinds & wanted if wanted else kinds) for kinds in found])
            shares += [(flags & labels).sum() / max(flags.sum(), 1), (flags & labels).sum() / labels.sum()]
        row(name, shares)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--aligner", type=Path, default=SHIPPED / "aligner")
    arguments = parser.parse_args()
    data, aligner = arguments.data, Aligner.load(arguments.aligner)
    default = Checklist(aligner)
    methods = {
        "paper": rules(Checklist(aligner, "paper")),
        "length alone": length_alone(aligner),
        "default": rules(default),
    }

    def read(source: str, target: str) -> Pairs:
        return [(x, y) for x, y in read_parallel([data / source, data / target])]

    for name, stem in TEST_SETS.items():
        planted_errors(name, read(f"{stem}.ja", f"{stem}.en"), methods, default)
    human_labels(data / "labelled/enja-mqm.tsv", methods)

    print(f"\nWMT21, all lines: % flagged\n| | {' | '.join(methods)} |")
    for path in [data / "wmt21/newstest2021.en", *sorted((data / "wmt21/systems").iterdir())]:
        pairs = read("wmt21/newstest2021.ja", str(path.relative_to(data)))
        row(path.stem, [flagged(method(pairs)) for method in methods.values()])
    start = time.process_time()
    default.check_many(pairs)
    print(f"default rules: {1000 * (time.process_time() - start) / len(pairs):.2f} ms a pair, morphemes cached")

    found = rules(Checklist(None, "paper", tokenized=True))(
        read("ende/newstest2012.tok.en", "ende/newstest2012.tok.de")
    )
    print("\nnewstest2012:", {kind: sum(kind in kinds for kinds in found) for kind in ("repetition", "termination")})


if __name__ == "__main__":
    main()
