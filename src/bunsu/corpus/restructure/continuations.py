"""What follows a cut in an English sentence, made a sentence of its own. Each rule returns None when unsure."""

import re
from collections.abc import Callable
from typing import NamedTuple

from bunsu.corpus.restructure.clauses import (
    Clause,
    hide_asides,
    is_finite,
    is_verb,
    main_clause,
    mid_sentence,
    stand_in,
    without_adverbs,
    words_of,
)
from bunsu.text import word_lists as lists

# How a sentence opens in place of each conjunction.
LINKS = {
    "and": "",
    "but": "But ",
    "yet": "But ",
    "so": "So ",
    "however": "However, ",
    "although": "However, ",
    "though": "However, ",
    "even though": "However, ",
    "while": "Meanwhile, ",
    "whereas": "Meanwhile, ",
    "where": "There, ",
    "at which point": "At that point, ",
}
# These belong with the next word: "partly because", "two days after", "named after".
_BINDS_NEXT = re.compile(
    r"\b(?:\w+ly|\w+ed|not|is|was|and|part|soon|just|even|right|long|(?:minute|hour|day|week|month|year)s?)$"
)
_NAME_AT_END = re.compile(r"\b(?:by|to|with|of|was|is) (?:[A-Z][a-z]+ (?:no )?)+([A-Z][a-z]+)$")
_SECOND_PARTICIPLE = re.compile(r",|and (?:\w+ly )?[a-z]+ing ")


class Cut(NamedTuple):
    left: str
    clause: Clause  # of `left`
    mark: str  # a comma, a semicolon or nothing
    link: str
    right: str


def _coordinated(cut: Cut) -> str | None:
    """A, and he B → A. He B."""
    opening = LINKS.get(cut.link, "")
    following = main_clause(cut.right)
    if following is None:
        shared = _with_subject(cut) if cut.link in ("and", "but", "yet") else None
        return opening + (mid_sentence(shared) or shared) if shared else None
    has_pronoun = following.subject[0] in lists.PRONOUNS | {"there", "I"}
    if cut.right.startswith(("that ", "or ")):
        return None
    if cut.link in lists.SUBORDINATORS and main_clause(cut.right.partition(", ")[2]):
        return None  # in "A, while B, C" it opens the clause before C
    if cut.link == "where" and {"in", "to", "at"}.isdisjoint(cut.clause.rest[-5:]):
        return None
    # "And" may join two nouns, of which the second only looks like a subject.
    if cut.link == "and" and not has_pronoun and (not cut.mark or _may_end_in_list(cut.clause)):
        return None
    if not cut.mark and (cut.clause.embeds_another or (cut.link == "while" and has_pronoun)):
        return None
    return opening + cut.right


def _may_end_in_list(clause: Clause) -> bool:
    before, _, last = " ".join(clause.rest).rpartition(",")
    return bool(before) and not any(map(is_verb, last.split()))


def _with_subject(cut: Cut) -> str | None:
    """He A, and did B → He A. He did B."""
    clause, words = cut.clause, without_adverbs(words_of(cut.right))
    if len(words) < 3 or not is_verb(words[0]) or words[1] == "by" or clause.embeds_another:
        return None
    # In "was built and opened in May" the auxiliary serves both verbs.
    has_auxiliary = not (lists.AUXILIARIES | {"be", "being", "been"}).isdisjoint([clause.verb, *clause.rest])
    if has_auxiliary and not is_finite(words[0], words[1] if clause.verb in ("was", "were") else ""):
        return None
    # So does the "to" of "to go and have a look", and the object of "wrote and printed it".
    if (words[0] in ("have", "do") and "to" in clause.rest) or is_verb(clause.rest[-1]):
        return None
    subject = stand_in(clause, f"{cut.left} {cut.right}")
    return subject and f"{subject} {cut.right}"


def _relative(cut: Cut) -> str | None:
    """A, which B → A. This B."""
    words = without_adverbs(words_of(cut.right))
    if not words or not is_verb(words[0]) or _resumes(words):
        return None
    if words[0] in ("are", "were", "have"):
        return f"They {cut.right}"
    if cut.link == "which":
        return f"This {cut.right}"
    name = _NAME_AT_END.search(cut.left)  # safe where the person's gender is unknown
    return f"{name[1]} {cut.right}" if name else None


def _resumes(words: list[str]) -> bool:
    """After a comma, a verb or a conjunction goes back to the main clause."""
    return "," in words and any(is_verb(word) or word in ("but", "or") for word in words[words.index(",") :])


def _participle(cut: Cut) -> str | None:
    """A, killing B → A. This killed B."""
    participle, _, rest = cut.right.partition(" ")
    if not cut.clause.is_past or _SECOND_PARTICIPLE.search(hide_asides(rest)):
        return None
    if participle in lists.RESULTS:
        return f"This {lists.RESULTS[participle]} {rest}"
    if participle not in lists.ACTIONS or (cut.clause.embeds_another and cut.clause.verb != "said"):
        return None
    subject = stand_in(cut.clause, f"{cut.left} {cut.right}")
    return subject and f"{subject} {lists.ACTIONS[participle]} {rest}"


def _subordinate(cut: Cut) -> str | None:
    """A because B → A. This is because B."""
    clause = cut.clause
    if clause.embeds_another or len(clause.rest) < 3 or _BINDS_NEXT.search(cut.left) or _resumes(words_of(cut.right)):
        return None
    if not main_clause(cut.right, opens_sentence=True):
        return None
    if cut.link == "after":
        return f"This came after {cut.right}" if clause.is_past or clause.verb in ("has", "have") else None
    return None if clause.subject[0] in ("This", "It", "That") else f"This is because {cut.right}"


def _phrase(cut: Cut) -> str | None:
    """A, according to B → A. This is according to B."""
    words = words_of(cut.right)
    if any(map(is_verb, words)):
        return None
    if cut.link == "including":
        return f"These include {cut.right}" if re.fullmatch("people|[a-z]+[^s]s", cut.clause.rest[-1]) else None
    return None if "," in words else f"This is according to {cut.right}"


def _unlinked(cut: Cut) -> str | None:
    if cut.mark != ";":
        return _participle(cut)
    return None if ";" in cut.left + cut.right else _coordinated(cut)  # several semicolons make a list


RULES: dict[str, Callable[[Cut], str | None]] = {
    "": _unlinked,
    **dict.fromkeys(LINKS, _coordinated),
    "which": _relative,
    "who": _relative,
    "because": _subordinate,
    "after": _subordinate,
    "including": _phrase,
    "according to": _phrase,
}
