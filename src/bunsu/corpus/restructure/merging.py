"""The same English in fewer sentences."""

import re
from collections.abc import Iterator

from bunsu.corpus.restructure.clauses import Sentences, capitalised, main_clause, mid_sentence, pronoun_for
from bunsu.text.word_lists import AUXILIARIES

_MAX_WORDS = 60
_PLAIN_STOP = re.compile(r"[a-z\d)]{2}(?<!etc|Ltd|Inc)\.$")
# The conjunction that says what a sentence's opening words say.
_OPENINGS = {
    "and": re.compile(r"(?:And|Also,|In addition,|Moreover,|Furthermore,|Additionally,) "),
    "but": re.compile(r"(?:But,?|However,|Yet,?|Nevertheless,) "),
    "so": re.compile(r"(?:So,?|Therefore,|Thus,|As a result,|Consequently,|For this reason,) "),
}


def merges(sentences: Sentences) -> Iterator[Sentences]:
    """One sentence fewer at each step, by merging the shortest neighbours that can be merged."""
    while True:
        for index in sorted(range(len(sentences) - 1), key=lambda index: len("".join(sentences[index : index + 2]))):
            if merged := merge(sentences[index], sentences[index + 1]):
                sentences = (*sentences[:index], merged, *sentences[index + 2 :])
                yield sentences
                break
        else:
            return


def merge(first: str, second: str) -> str | None:
    link, rest = "and", mid_sentence(second, first)
    for word, pattern in _OPENINGS.items():
        if opening := pattern.match(second):
            link, rest = word, second[opening.end() :]
    if rest is None or not _PLAIN_STOP.search(first) or second.endswith("?"):
        return None
    both = f"{first} {second}"
    if both.count(" ") > _MAX_WORDS or both.count(f", {link} ") > (1 if link == "and" else 0):
        return None  # nobody would write it
    if link == "and" and _share_subject(first, rest):
        return f"{first[:-1]} and {rest.split(' ', 1)[1]}"
    before, _, last = first.rpartition(", and ")
    if link == "and" and before and main_clause(last):
        first = f"{before}, {last}"  # A, B, and C
    return f"{first[:-1]}, {link} {rest}"


def _share_subject(first: str, second: str) -> bool:
    left, right = main_clause(first), main_clause(second)
    if not left or not right or left.embeds_another or left.verb in AUXILIARIES or "and" in left.rest:
        return False
    return capitalised(second).startswith(f"{pronoun_for(left, first)} {right.verb} ")
