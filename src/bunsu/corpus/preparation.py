"""Corpora to a prepared folder. Batches stream through worker processes, and wait on disk between the passes."""

import shutil
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from joblib import Parallel, cpu_count, delayed
from tqdm import tqdm

from bunsu.bundle import LEXICON, Bundle, TextSettings
from bunsu.corpus.datasets import MODELS, Writer, segment
from bunsu.corpus.examples import Job, tokenise
from bunsu.corpus.fingerprints import aligner_folder, fingerprint, inherited_files
from bunsu.corpus.report import Report
from bunsu.corpus.selection import Selection
from bunsu.corpus.settings import DataSettings
from bunsu.corpus.vocabulary import learn_vocabulary
from bunsu.errors import InputError
from bunsu.text.facts import build_lexicon
from bunsu.text.files import atomic_folder

_PAIRS_PER_WORKER = 5000  # fewer do not repay a process's start


@dataclass
class _FirstPass:
    counts: list[bytes] = field(default_factory=list)  # for each batch, of each entry
    tokens: dict[str, Counter[str]] = field(default_factory=lambda: {"source": Counter(), "target": Counter()})
    labels: "array[int]" = field(default_factory=lambda: array("Q"))  # key, count, key, count…


def prepare(data: DataSettings, text: TextSettings, folder: Path, base: Bundle | None = None) -> Report:
    """Replaces `folder`, or leaves it as it was. With `base`, its subwords and lexicon are used, not learned."""
    report = Report(fingerprint(data, text, base))
    with atomic_folder(folder) as staged, TemporaryDirectory(dir=staged.parent) as temporary:
        scratch = Path(temporary)
        selection = Selection(data, scratch / "pairs", report)
        if base:
            for path in inherited_files(base, text):
                shutil.copyfile(path, staged / path.name)
        elif text.placeholders:
            build_lexicon(data.dictionary, selection.training_sources(), staged / LEXICON)
        lexicon = staged / LEXICON if text.placeholders else None
        job = Job(data, text, lexicon, base.alphabet if base else None, aligner_folder(data, base))

        first = _tokenise(selection, job, scratch, report)
        if not base:
            tasks = ((learn_vocabulary, side, tokens, job, staged) for side, tokens in first.tokens.items())
            list(_in_workers("Learning subwords", tasks, len(first.tokens), report))
        _write_data_sets(selection, first, job, scratch, staged, report)
        _require_pairs(report)
        report.save(staged / "report.json")
    return report


def _tokenise(selection: Selection, job: Job, scratch: Path, report: Report) -> _FirstPass:
    first = _FirstPass()
    tasks = ((tokenise, batch, job, scratch / str(number)) for number, batch in enumerate(selection.batches()))
    for result in _in_workers("Tokenising", tasks, sum(1 for _ in selection.batches()), report):
        report.rejections += result.rejections
        first.counts.append(bytes(result.counts))
        first.tokens["source"].update(result.source_tokens)
        first.tokens["target"].update(result.target_tokens)
        first.labels.extend(value for label in result.labels for value in label)
    return first


def _write_data_sets(
    selection: Selection, first: _FirstPass, job: Job, scratch: Path, folder: Path, report: Report
) -> None:
    tasks = (
        (segment, scratch / str(number), folder, job.data.max_length, batch.part == "train")
        for number, batch in enumerate(selection.batches())
    )
    results = _in_workers("Writing", tasks, len(first.counts), report)
    with ExitStack() as stack:
        writer = Writer(folder, stack, report, _disputed_counts(first.labels))
        for batch, counts, segmented in zip(selection.batches(), first.counts, results, strict=True):
            writer.add(batch, counts, segmented)


def _disputed_counts(labels: "array[int]") -> dict[int, int]:
    """The first count of each source that was given several."""
    keys, counts = np.asarray(labels).reshape(-1, 2).T
    _, first, group = np.unique(keys, return_index=True, return_inverse=True)
    chosen = counts[first][group]
    return dict(zip(keys[chosen != counts].tolist(), chosen[chosen != counts].tolist(), strict=True))


def _require_pairs(report: Report) -> None:
    for part, name in (("train", "training"), ("valid", "validation")):
        if not all(report.data_sets[f"{model}/{part}"].total() for model in MODELS):
            reasons = "".join(f"; {number:,} rejected: {reason}" for reason, number in report.reasons.items())
            raise InputError(f"no pairs are left for {name}: {report.read:,} read{reasons}")


def _in_workers(title: str, tasks: Iterable[tuple[Any, ...]], total: int, report: Report) -> Iterator[Any]:
    """The result of each (function, *arguments), in order."""
    calls = (delayed(function)(*arguments) for function, *arguments in tasks)
    results = Parallel(_worker_count(report.read), return_as="generator", batch_size=1, idle_worker_timeout=20)(calls)
    yield from tqdm(results, title, total, leave=False, unit="batch", disable=None)


def _worker_count(pairs: int) -> int:
    return max(1, min(int(cpu_count()), pairs // _PAIRS_PER_WORKER))
