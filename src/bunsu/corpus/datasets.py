"""The second pass: subwords and tags, and the three data sets that differ only in where the tag stands."""

import unicodedata
from collections.abc import Sequence, Set
from contextlib import ExitStack
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple, TextIO

from bunsu.corpus.examples import Example
from bunsu.corpus.report import Report
from bunsu.corpus.selection import Batch
from bunsu.corpus.vocabulary import load_subwords
from bunsu.text.tags import tag

MODELS = ("controller", "estimator", "baseline")

_PLAIN_MARKS = str.maketrans("“”„‘’‐‑–—−", '"""\'\'-----')
_PLAIN = {"train": "pairs", "valid": "valid"}
_subwords = lru_cache(maxsize=1)(load_subwords)


class Segmented(NamedTuple):
    example: Example  # in pieces now
    fault: str | None


def segment(path: Path, folder: Path, max_length: int, is_training: bool) -> list[Segmented]:
    """Runs in a worker process."""
    subwords, writable = _subwords(folder)
    results = []
    for example in map(Example.parse, path.read_text("utf-8").split("\n")[:-1]):
        source, target = subwords.source(example.source.split()), subwords.target(example.target.split())
        if not writable.issuperset(target):
            target = subwords.target(_respelled(token, writable) for token in example.target.split())
        fault = None
        if max(len(source), len(target)) + 1 > max_length:
            fault = f"longer than {max_length} pieces"
        elif is_training and not writable.issuperset(target):  # it would teach the model to write <unk>
            fault = "the target has a character that the vocabulary lacks"
        results.append(Segmented(example._replace(source=" ".join(source), target=" ".join(target)), fault))
    return results


def _respelled(token: str, writable: Set[str]) -> str:
    """A base model may lack a curly quote or an accented letter, and still have the plain one."""

    def plain(character: str) -> str:
        bare = unicodedata.normalize("NFD", character.translate(_PLAIN_MARKS))
        return "".join(part for part in bare if not unicodedata.combining(part)) or character

    return "".join(character if character in writable else plain(character) for character in token)


class Writer:
    """The files of a prepared folder that hold pairs, and the tally of what went into them."""

    def __init__(self, folder: Path, stack: ExitStack, report: Report, labels: dict[int, int]) -> None:
        """`labels` has the one count that the estimator may see for each source that came out with several."""
        self._report, self._labels = report, labels
        names = {f"{model}/{part}": ("source", "target") for model in MODELS for part in ("train", "valid")}
        self._files = {
            name: [stack.enter_context(_create(folder / f"{name}.{side}")) for side in sides]
            for name, sides in (names | dict.fromkeys(_PLAIN.values(), ("ja", "en"))).items()
        }

    def add(self, batch: Batch, counts: Sequence[int], segmented: list[Segmented]) -> None:
        written = {example.entry for example, fault in segmented if not fault}
        faults = {example.entry: fault for example, fault in segmented if fault and example.entry not in written}
        for index, entry in enumerate(batch.entries):
            if index in faults:
                self._report.reject(entry.origin, faults[index])
            elif counts[index]:
                self._report.natural[counts[index]] += 1
                self._write(_PLAIN[batch.part], entry.source, entry.target)
        for example, fault in segmented:
            if fault:
                self._report.constructed_dropped += example.is_constructed
            else:
                self._add_example(batch.part, example)

    def _add_example(self, part: str, example: Example) -> None:
        source, target, count = example.source, example.target, example.sentences
        lines = {}
        if example.for_controller:
            lines["controller"] = f"{tag(count)} {source}", target
        if example.for_estimator and self._labels.get(example.key, count) == count:
            lines["estimator"] = source, f"{tag(count)} {target}"
            lines["baseline"] = source, target
        for model, sides in lines.items():
            self._write(f"{model}/{part}", *sides)
            self._report.data_sets[f"{model}/{part}"][count] += 1
        if example.for_controller and part == "train":
            self._report.constructed[count] += example.is_constructed
            self._report.target_pieces[count] += target.count(" ") + 1

    def _write(self, name: str, source: str, target: str) -> None:
        sources, targets = self._files[name]
        sources.write(f"{source}\n")
        targets.write(f"{target}\n")


def _create(path: Path) -> TextIO:
    path.parent.mkdir(exist_ok=True)
    return path.open("w", encoding="utf-8", newline="\n")
