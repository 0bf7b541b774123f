"""What translating and estimating return."""

from dataclasses import asdict, dataclass, field
from typing import Any

from bunsu.checklist import Finding


@dataclass(frozen=True)
class SegmentEstimate:
    source: str
    count: int
    probabilities: dict[int, float]


@dataclass(frozen=True)
class Estimate:
    """The English sentences that a line needs."""

    source: str
    segments: list[SegmentEstimate]

    @property
    def count(self) -> int:
        return sum(segment.count for segment in self.segments)

    def to_dict(self) -> dict[str, Any]:
        return {"source": self.source, "count": self.count, "segments": [asdict(item) for item in self.segments]}


@dataclass(frozen=True)
class Link:
    """An English sentence of a segment, and the spans of the segment's source that it came from."""

    start: int
    end: int
    source: list[tuple[int, int]]


@dataclass(frozen=True)
class Segment:
    """One Japanese sentence and its English. Offsets in `findings` and `links` count code points of these two."""

    source: str
    translation: str
    requested: int
    delivered: int
    probabilities: dict[int, float]
    findings: list[Finding] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)


@dataclass(frozen=True)
class Translation:
    source: str
    text: str
    segments: list[Segment]

    def to_dict(self) -> dict[str, Any]:
        return {"source": self.source, "translation": self.text, "segments": [asdict(item) for item in self.segments]}
