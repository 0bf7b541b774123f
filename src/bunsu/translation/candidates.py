"""A hypothesis as the English that a user would get, and the tests that decide whether it is faithful."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import combinations, pairwise

from bunsu.bundle import Bundle
from bunsu.checklist import Checklist, Finding
from bunsu.checklist.repeats import repeats
from bunsu.text import word_lists as lists
from bunsu.text.counting import count_sentences, split_english
from bunsu.text.facts import Span, added_numbers, balance_quotes, grammar
from bunsu.text.placeholders import PLACEHOLDER
from bunsu.translation.engine import Hypothesis
from bunsu.translation.parts import Part

_WORD = re.compile(r"[^\W_]+|[\ue000-\uf8ff]")
_REPEATS = re.compile(r"\b(\w.{0,120}?)(?:\W{1,3}\1\b)+", re.IGNORECASE)
_SOURCE_REPEAT = re.compile(r"(.{2,}?)[、。！!\s]*\1")
_INNER_STOP = re.compile(r"[。！？!?](?=\W*\w)")  # sought in the masked text, since a URL may hold a ?
_DANGLING = frozenset("a an the and but or of because although while whose its their".split())
_EMPTY_WORDS = _DANGLING | frozenset(
    "according also are at be been by for from had has have he her his however in is it on s said she that "
    "there they this to was were with".split()
)
_VERBS = lists.AUXILIARIES | lists.FINITE | lists.PAST_OR_PARTICIPLE | lists.PRONOUNS | {"t", "say"}
_LONGEST = 2.2  # English pieces for each Japanese one
_SHORTEST_SENTENCE = 3  # words
_FEWEST_PIECES = 4  # of source, for each English sentence
_MINOR_ERROR, _MISUSE = 0.25, 0.45  # against 1 for a vital span that is lost


@dataclass(frozen=True)
class Candidate:
    hypothesis: Hypothesis
    text: str
    count: int
    unplaced: list[Span]
    colliding: list[Span]
    errors: float  # protected spans lost, doubled, invented or misused, and numbers invented
    findings: list[Finding]  # the checklist's
    flagged: bool  # the checklist sees an omission or an addition, or one of several sentences seems to lack a verb
    broken: bool  # a loop, or cut by the length cap: no translation at all
    faithful: bool

    @property
    def words(self) -> int:
        return len(self.text.split())


def judge(part: Part, hypothesis: Hypothesis, bundle: Bundle, checklist: Checklist | None) -> Candidate:
    masked, counter = bundle.subwords.write(hypothesis.pieces), bundle.text.counter
    mended = part.protected.mend(masked)
    text = balance_quotes(grammar.restore(mended, part.protected.spans))
    findings = checklist.check(part.text, text) if checklist else []
    used = Counter(PLACEHOLDER.findall(masked))
    unplaced = part.protected.unplaced(masked)
    colliding, spans = part.protected.colliding(masked), part.protected.spans
    errors = sum(abs(used[key] - 1) * (1 if is_vital(span) else _MINOR_ERROR) for key, span in spans.items())
    errors += sum(times for key, times in used.items() if key not in spans) + len(added_numbers(part.text, text))
    loops = _loops(masked) and not _SOURCE_REPEAT.search(part.text)
    broken = loops or not hypothesis.ended or not text.strip()
    sentences = [_WORD.findall(sentence.lower()) for sentence in split_english(text)]
    blown_up = len(hypothesis.pieces) > _LONGEST * len(part.pieces) + 4
    return Candidate(
        hypothesis,
        text,
        len(sentences) if counter == "default" else count_sentences(text, counter),
        unplaced,
        colliding,
        errors + _MISUSE * (len(colliding) + (mended != masked)),
        findings,
        flagged=(len(sentences) > 1 and not all(map(_has_verb, sentences)))
        or any(finding.kind.endswith("-generation") for finding in findings),
        broken=broken,
        faithful=not (broken or blown_up or _has_fragment(sentences, part) or _repeats_a_sentence(sentences)),
    )


def is_vital(span: Span) -> bool:
    """The English may well do without a dictionary's word for a common noun, but not without any other span."""
    return span.exact or span.kind != "term"


def most_sentences(part: Part) -> int:
    """More than this could only be padding, whatever the model offers."""
    return max(len(_INNER_STOP.findall(part.protected.text)) + 1, len(part.pieces) // _FEWEST_PIECES)


def is_padded(candidate: Candidate, plain: Candidate) -> bool:
    """Whether `candidate` reached its count by saying more than `plain`, the same source in one sentence."""
    extra = candidate.count - plain.count
    longer = candidate.words > 1.25 * plain.words + 2 * extra
    return longer or candidate.hypothesis.score < 1.5 * plain.hypothesis.score - 0.25


def without_loops(text: str) -> str:
    """The text with each directly repeated phrase kept once."""
    return _REPEATS.sub(r"\1", text)


def _loops(text: str) -> bool:
    return any(found.length > 1 or found.copies > 2 for found in repeats(_WORD.findall(text.lower()), 1))


def _has_fragment(sentences: list[list[str]], part: Part) -> bool:
    if len(sentences) < 2:
        return False
    # People do speak in very short sentences: 「勝った。うれしい」.
    shortest = 1 if _INNER_STOP.search(part.protected.text) else _SHORTEST_SENTENCE - (len(part.pieces) < 12)
    # "This is located." is how the model fills a sentence that it has nothing for.
    too_short = any(len(words) < shortest + (shortest > 1 and words[:1] == ["this"]) for words in sentences)
    return too_short or any(words[-1] in _DANGLING and words[-1] != "a" for words in sentences)


def _has_verb(words: list[str]) -> bool:
    """A guess without a parser, so it only steers the search. A pronoun, and the t of "don't", show a verb too."""
    return not _VERBS.isdisjoint(words) or any(
        (word.endswith("ed") and before not in lists.DETERMINERS) or (before.endswith("s") and word in lists.OBJECTS)
        for before, word in pairwise(words)
    )


def _repeats_a_sentence(sentences: list[list[str]]) -> bool:
    """True if one sentence says nothing that another does not."""
    contents = [set(words) - _EMPTY_WORDS or set(words) for words in sentences]
    return any(a <= b or b <= a for a, b in combinations(contents, 2))
