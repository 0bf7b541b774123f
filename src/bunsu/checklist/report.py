"""A corpus's findings as terminal text, JSON Lines or an HTML page, in memory that does not grow with the corpus."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import click

from bunsu.checklist.findings import Finding

HTML_LIMIT = 2000  # pairs shown; the summary counts them all
_CONTROLS = dict.fromkeys((*range(9), *range(10, 32), *range(127, 160)), "�")


class Checked(NamedTuple):
    line: int
    source: str
    target: str
    findings: list[Finding]

    def pieces(self, side: str) -> list[tuple[str, bool]]:
        """One side's text, cut where findings start and end, and whether each piece is in one."""
        text = self.source if side == "source" else self.target
        changes: Counter[int] = Counter({0: 0, len(text): 0})
        for finding in self.findings:
            if finding.side == side:
                changes[finding.start] += 1
                changes[finding.end] -= 1
        pieces, depth = [], 0
        for start, end in pairwise(sorted(changes)):
            depth += changes[start]
            pieces.append((text[start:end], depth > 0))
        return pieces


@dataclass
class Summary:
    """The paper's table: each pair is counted once, under the first test that fires."""

    kinds: tuple[str, ...]
    counts: Counter[str] = field(default_factory=Counter)

    def add(self, findings: list[Finding]) -> None:
        self.counts[min((finding.kind for finding in findings), key=self.kinds.index, default="none")] += 1

    @property
    def flagged(self) -> int:
        return self.counts.total() - self.counts["none"]

    def columns(self) -> dict[str, int]:
        return {"pairs": self.counts.total()} | {kind: self.counts[kind] for kind in (*self.kinds, "none")}

    def __str__(self) -> str:
        return "\n".join(f"{name:<17}{count:>10}" for name, count in self.columns().items())


def as_text(rows: Iterable[Checked], summary: Summary) -> Iterator[str]:
    """The flagged pairs, with styles that `click.echo` removes when it does not write to a terminal."""
    for row in rows:
        if row.findings:
            yield click.style(f"line {row.line}", bold=True)
            for side in ("source", "target"):
                pieces = ((text.translate(_CONTROLS), marked) for text, marked in row.pieces(side))
                shown = (click.style(text, "red", underline=True) if marked else text for text, marked in pieces)
                yield f"  {side}  {''.join(shown)}"
            for finding in row.findings:
                text = getattr(row, finding.side)[finding.start : finding.end]
                detail = f"({finding.score:.2f}) {finding.side} [{text}]: {finding.message}".translate(_CONTROLS)
                yield f"  {click.style(finding.kind, 'yellow')} {detail}"
            yield ""
    yield str(summary)


def as_jsonl(rows: Iterable[Checked], summary: Summary) -> Iterator[str]:
    for row in rows:
        findings = [asdict(finding) for finding in row.findings]
        yield json.dumps({"line": row.line, "flag": int(bool(findings)), "findings": findings}, ensure_ascii=False)


def as_html(rows: Iterable[Checked], summary: Summary) -> Iterator[str]:
    from bunsu.text.html import render_page

    shown = [row for row in rows if row.findings and summary.flagged <= HTML_LIMIT]
    yield render_page(Path(__file__).with_name("report.html"), title="Checklist", rows=shown, summary=summary)


FORMATS = {"text": as_text, "jsonl": as_jsonl, "html": as_html}
