"""Translates whole sentences to a count: searches each part, joins the parts, and reports what went wrong."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from bunsu.checklist import Finding
from bunsu.text.counting import sentence_spans
from bunsu.text.facts import balance_quotes
from bunsu.translation.candidates import Candidate, without_loops
from bunsu.translation.estimator import share_count
from bunsu.translation.parts import Part
from bunsu.translation.records import SegmentEstimate
from bunsu.translation.search import Search

_COMMON_OPENER = re.compile(
    r"(?:A|An|The|This|That|These|Those|It|Its|He|His|She|Her|They|Their|There|We|In|On|At|As|After|When|If|For|But|And"
    r"|However|Also|Then|Although|Because|Since|According|Some|Many|With|While|From|By|To)\b"
)


@dataclass(frozen=True)
class Sentence:
    """A Japanese sentence that has been read and estimated. Text with no Japanese in it has no parts."""

    estimate: SegmentEstimate
    parts: list[Part]
    probabilities: list[np.ndarray]  # for each part


@dataclass(frozen=True)
class Draft:
    text: str
    findings: list[Finding]


def translate_sentences(
    search: Search, sentences: Sequence[Sentence], counts: Sequence[int], exact: bool
) -> list[Draft]:
    parts = [part for sentence in sentences for part in sentence.parts]
    shares = [
        share
        for sentence, count in zip(sentences, counts, strict=True)
        for share in (share_count(count, sentence.probabilities) if sentence.parts else ())
    ]
    candidates = iter(search.exact(parts, shares) if exact else search.by_tag(parts, shares))
    return [
        join_parts(sentence.parts, list(islice(candidates, len(sentence.parts))), count if exact else None)
        if sentence.parts
        else Draft(sentence.estimate.source, [])
        for sentence, count in zip(sentences, counts, strict=True)
    ]


def join_parts(parts: Sequence[Part], candidates: Sequence[Candidate], count: int | None) -> Draft:
    """Where there are more parts than `count`, semicolons join them."""
    surplus = len(parts) - count if count else 0
    text, findings = "", []
    for part, candidate in zip(parts, candidates, strict=True):
        english = without_loops(candidate.text) if candidate.broken else candidate.text
        if text and english and surplus > 0:
            surplus -= 1
            text = re.sub(r'\.(["”)]?)$', r"\1", text) + ";"
            english = english[0].lower() + english[1:] if _COMMON_OPENER.match(english) else english
        text = f"{text} {english}".strip()
        findings += _findings(part, candidate)
    return Draft(balance_quotes(text), findings)


def longest_sentence(text: str) -> int:
    """In words."""
    return max((len(text[start:end].split()) for start, end in sentence_spans(text)), default=0)


def _findings(part: Part, candidate: Candidate) -> list[Finding]:
    findings = [
        Finding(
            "under-generation" if span.kind in ("person", "name", "term", "literal") else "number",
            "source",
            part.start + span.start,
            part.start + span.end,
            1.0,
            f"“{span.english}” could not be placed in the translation",
        )
        for span in candidate.unplaced
    ]
    if candidate.broken:
        kind, problem = (
            ("repetition", "repeated itself") if candidate.hypothesis.ended else ("termination", "was cut off")
        )
        message = f"the model failed on this text: its output {problem}"
        findings.append(Finding(kind, "source", part.start, part.start + len(part.text), 1.0, message))
    return findings
