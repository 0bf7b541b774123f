"""What `prepare` did with every pair."""

import json
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from bunsu.corpus.fingerprints import FORMAT

_FEW_SHARE = 0.05
_FEW_PAIRS = 200


class Origin(NamedTuple):
    corpus: str
    line: int
    id: str  # the user's own, or empty


class Rejection(NamedTuple):
    origin: Origin
    reason: str


@dataclass
class Report:
    fingerprint: str
    corpora: Counter[str] = field(default_factory=Counter)  # pairs read from each
    rejections: list[Rejection] = field(default_factory=list)
    natural: Counter[int] = field(default_factory=Counter)  # the kept pairs by their own count
    constructed: Counter[int] = field(default_factory=Counter)  # training pairs that restructuring made or changed
    data_sets: dict[str, Counter[int]] = field(default_factory=lambda: defaultdict(Counter))  # "controller/train"
    target_pieces: Counter[int] = field(default_factory=Counter)  # of the controller's training data, by count
    constructed_dropped: int = 0

    def count_read(self, corpus: str) -> None:
        self.corpora[corpus] += 1

    def reject(self, origin: Origin, reason: str) -> None:
        self.rejections.append(Rejection(origin, reason))

    @property
    def read(self) -> int:
        return self.corpora.total()

    @property
    def kept(self) -> int:
        return self.read - len(self.rejections)

    @property
    def reasons(self) -> dict[str, int]:
        return dict(Counter(rejection.reason for rejection in self.rejections).most_common())

    @property
    def warnings(self) -> list[str]:
        warnings = []
        counts = self.data_sets["controller/train"]
        several = counts.total() - counts[1]
        if several < max(_FEW_PAIRS, _FEW_SHARE * counts.total()):
            warnings.append(
                f"only {several:,} of {counts.total():,} training pairs have more than one English sentence, "
                "too few to learn the count from; `restructure: true` constructs more"
            )
        rejected = Counter(rejection.origin.corpus for rejection in self.rejections)
        for corpus, read in self.corpora.items():
            if rejected[corpus] > read / 2:
                warnings.append(f"{rejected[corpus]:,} of the {read:,} pairs in {corpus} were rejected")
        return warnings

    def summary(self) -> str:
        lines = [f"Read {self.read:,} pairs and kept {self.kept:,}."]
        if self.rejections:
            lines.append("Rejected (each is listed in report.json):")
            lines += [f"{number:>11,}  {reason}" for reason, number in self.reasons.items()]
        rows = {"natural": self.natural, "constructed": self.constructed}
        rows |= {name: counts for name, counts in sorted(self.data_sets.items()) if not name.startswith("baseline")}
        columns = range(1, max(count for counts in rows.values() for count in (1, *counts)) + 1)
        lines.append(f"{'Pairs by sentences':<20}" + "".join(f"{count:>10}" for count in columns))
        for name, counts in rows.items():
            if counts.total():
                lines.append(f"  {name:<18}" + "".join(f"{counts[count]:>10,}" for count in columns))
        return "\n".join(lines + [f"Warning: {warning}" for warning in self.warnings])

    def save(self, path: Path) -> None:
        def by_count(counts: Counter[int]) -> dict[int, int]:
            return dict(sorted((+counts).items()))

        totals = {
            "format": FORMAT,
            "fingerprint": self.fingerprint,
            "read": self.read,
            "kept": self.kept,
            "warnings": self.warnings,
            "corpora": self.corpora,
            "counts": {"natural": by_count(self.natural), "constructed": by_count(self.constructed)},
            "data_sets": {name: by_count(counts) for name, counts in sorted(self.data_sets.items())},
            "target_pieces": by_count(self.target_pieces),
            "constructed_dropped": self.constructed_dropped,
            "reasons": self.reasons,
        }
        # One rejection a line: there may be a million, and people search them with grep.
        with path.open("w", encoding="utf-8", newline="\n") as file:
            file.write(json.dumps(totals, indent=2, ensure_ascii=False).removesuffix("\n}") + ',\n  "rejections": [')
            for index, (origin, reason) in enumerate(sorted(self.rejections)):
                record = origin._asdict() | {"id": origin.id or None, "reason": reason}
                file.write(f"{',' if index else ''}\n    {json.dumps(record, ensure_ascii=False)}")
            file.write("\n  ]\n}\n")
