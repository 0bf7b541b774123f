"""What the checklist reports."""

from dataclasses import dataclass
from typing import Literal

Kind = Literal[
    "repetition", "termination", "over-generation", "under-generation", "number", "untranslated", "unbalanced-quote"
]


@dataclass(frozen=True)
class Finding:
    kind: Kind
    side: Literal["source", "target"]
    start: int  # half-open, in code points of that side's own text
    end: int
    score: float  # from 0.5, a borderline case, to 1
    message: str
