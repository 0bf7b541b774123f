"""Translates whole sentences to a count: searches each part, joins the parts, and reports what went wrong."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from bunsu.checklist import Checklist, Finding
from bunsu.text.counting import count_sentences, split_english
from bunsu.text.facts import balance_quotes
from bunsu.translation.candidates import Candidate, without_loops
from bunsu.translation.chunks import regroup
from bunsu.translation.estimator import Sentence, share_count
from bunsu.translation.parts import Part
from bunsu.translation.search import Search

_COMMON_OPENER = re.compile(
    r"(?:A|An|The|This|That|These|Those|It|Its|He|His|She|Her|They|Their|There|We|In|On|At|As|After|When|If|For|But|And"
    r"|However|Also|Then|Although|Because|Since|According|Some|Many|With|While|From|By|To)\b"
)


@dataclass(frozen=True)
class Draft:
    text: str
    requested: int
    delivered: int
    findings: list[Finding]

    @property
    def longest_sentence(self) -> int:
        return max((len(sentence.split()) for sentence in split_english(self.text)), default=0)


@dataclass(frozen=True)
class Controller:
    search: Search
    exact: bool
    counter: str
    max_count: int
    checklist: Checklist | None

    def translate(
        self, sentences: Sequence[Sentence], counts: Sequence[int], max_words: int | None = None
    ) -> list[Draft]:
        groups = [sentence.parts for sentence in sentences]
        shares = [share for s, count in zip(sentences, counts, strict=True) for share in share_count(count, s.odds)]
        search = self.search.exact if self.exact else self.search.by_tag
        candidates = regroup(search([part for group in groups for part in group], shares), groups)
        drafts = list(map(self._draft, sentences, candidates, counts))
        return self._shortened(sentences, drafts, max_words) if max_words else drafts

    def _draft(self, sentence: Sentence, candidates: list[Candidate], count: int) -> Draft:
        text, findings = sentence.estimate.source, []
        if sentence.parts:
            text = join_parts(candidates, count if self.exact else None)
            findings = [f for pair in zip(sentence.parts, candidates, strict=True) for f in failures(*pair)]
            findings += [f for f in self._check(sentence, candidates, text) if _is_new(f, findings)]
        return Draft(text, count, count_sentences(text, self.counter), findings)

    def _check(self, sentence: Sentence, candidates: list[Candidate], text: str) -> list[Finding]:
        source = sentence.estimate.source
        if (source, text) == (sentence.parts[0].text, candidates[0].text):  # the search has checked just this
            return candidates[0].findings
        return self.checklist.check(source, text) if self.checklist else []

    def _shortened(self, sentences: Sequence[Sentence], first: list[Draft], max_words: int) -> list[Draft]:
        """Raises each count until the limit is met. Where no count meets it, the one that comes nearest stays."""
        best = list(first)
        for extra in range(1, self.max_count):
            raised = {
                number: draft.requested + extra
                for number, (sentence, draft) in enumerate(zip(sentences, first, strict=True))
                if draft.requested + extra <= self.max_count * len(sentence.parts)
                and best[number].longest_sentence > max_words
            }
            retries = self.translate([sentences[number] for number in raised], list(raised.values()))
            for number, retry in zip(raised, retries, strict=True):
                if retry.delivered == retry.requested and retry.longest_sentence < best[number].longest_sentence:
                    best[number] = retry
        return best


def join_parts(candidates: Sequence[Candidate], count: int | None) -> str:
    """Where there are more parts than `count`, semicolons join them."""
    texts = [without_loops(candidate.text) if candidate.broken else candidate.text for candidate in candidates]
    texts = [text for text in texts if text]
    for number in range(len(texts) - 1):
        if count and number < len(texts) - count:
            texts[number] = re.sub(r'[.,;]?(["”)]?)$', r"\1;", texts[number], count=1)
            if _COMMON_OPENER.match(following := texts[number + 1]):
                texts[number + 1] = following[0].lower() + following[1:]
        else:  # a part that is only a clause may come back without its stop
            texts[number] = re.sub(r"(?<=\w)[,;]?$", ".", texts[number], count=1)
    return balance_quotes(" ".join(texts))


def failures(part: Part, candidate: Candidate) -> list[Finding]:
    findings = [
        Finding(
            "under-generation" if span.kind in ("person", "name", "term", "literal") else "number",
            "source",
            part.start + span.start,
            part.start + span.end,
            1.0,
            f"“{span.english}” could not be placed in the translation",
        )
        for span in candidate.unplaced + candidate.colliding
    ]
    if candidate.broken:
        where = part.start, part.start + len(part.text)
        if candidate.hypothesis.ended and candidate.text:
            findings.append(Finding("repetition", "source", *where, 1.0, "the model failed here: it repeated itself"))
        else:
            findings.append(Finding("termination", "source", *where, 1.0, "the model failed here: it did not finish"))
    return findings


def _is_new(finding: Finding, known: list[Finding]) -> bool:
    """False if the search has already reported the same fault at the same place."""
    return not any(
        (finding.kind, finding.side) == (other.kind, other.side)
        and other.start <= finding.start
        and finding.end <= other.end
        for other in known
    )
