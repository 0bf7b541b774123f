"""A hypothesis as the English that a user would get, and the tests that decide whether it is faithful."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import combinations

from bunsu.bundle import Bundle
from bunsu.text.counting import count_sentences, split_english
from bunsu.text.facts import Span, added_numbers, balance_quotes
from bunsu.text.placeholders import PLACEHOLDER
from bunsu.translation.engine import Hypothesis
from bunsu.translation.parts import Part

_WORD = re.compile(r"[^\W_]+|[\ue000-\uf8ff]")
_LOOP = re.compile(r"(?<!\S)((?:\S+ ){1,12}?)\1\1|(?<!\S)((?:\S+ ){2,12}?)\2")
_SOURCE_REPEAT = re.compile(r"(.{2,}?)[、。！!\s]*\1")
_DANGLING = frozenset("a an the and but or of because although while whose its their".split())
_LONGEST = 2.2  # English pieces for each Japanese one
_SHORTEST_SENTENCE = 3  # words


@dataclass(frozen=True)
class Candidate:
    hypothesis: Hypothesis
    text: str
    count: int
    unplaced: list[Span]
    errors: int  # protected spans lost, doubled or invented, and numbers invented
    broken: bool  # a loop, or cut by the length cap: no translation at all
    faithful: bool

    @property
    def words(self) -> int:
        return len(self.text.split())


def judge(part: Part, hypothesis: Hypothesis, bundle: Bundle) -> Candidate:
    masked, counter = bundle.subwords.write(hypothesis.pieces), bundle.text.counter
    text = balance_quotes(part.protected.restore(masked))
    used = Counter(PLACEHOLDER.findall(masked))
    unplaced = part.protected.unplaced(masked)
    surplus = sum(times - (character in part.protected.spans) for character, times in used.items())
    loops = _loops(masked) and not _SOURCE_REPEAT.search(part.text)
    broken = loops or not hypothesis.ended or not text.strip()
    sentences = [_WORD.findall(sentence.lower()) for sentence in split_english(text)]
    blown_up = len(hypothesis.pieces) > _LONGEST * len(part.pieces) + 4
    return Candidate(
        hypothesis,
        text,
        len(sentences) if counter == "default" else count_sentences(text, counter),
        unplaced,
        errors=len(unplaced) + surplus + len(added_numbers(part.text, text)),
        broken=broken,
        faithful=not (broken or blown_up or _has_fragment(sentences, part) or _repeats_a_sentence(sentences)),
    )


def is_padded(candidate: Candidate, plain: Candidate) -> bool:
    """Whether `candidate` reached its count by saying more than `plain`, the same source in one sentence."""
    extra = candidate.count - plain.count
    longer = candidate.words > 1.25 * plain.words + 2 * extra
    return longer or candidate.hypothesis.score < 1.5 * plain.hypothesis.score - 0.25


def without_loops(text: str) -> str:
    """The text with each directly repeated phrase kept once."""
    return _LOOP.sub(lambda match: match[1] or match[2], " ".join(text.split()) + " ").strip()


def _loops(text: str) -> bool:
    return _LOOP.search(" ".join(_WORD.findall(text.lower())) + " ") is not None


def _has_fragment(sentences: list[list[str]], part: Part) -> bool:
    if len(sentences) < 2:
        return False
    # People do speak in very short sentences: 「勝った。うれしい」.
    shortest = 1 if re.search("[。！？!?].", part.text) else _SHORTEST_SENTENCE - (len(part.pieces) < 12)
    return any(len(words) < shortest or (words[-1] in _DANGLING and len(words[-1]) > 1) for words in sentences)


def _repeats_a_sentence(sentences: list[list[str]]) -> bool:
    """True if one sentence has no word that another lacks."""
    return any(a <= b or b <= a for a, b in combinations(map(set, sentences), 2))
