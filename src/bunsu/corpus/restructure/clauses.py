"""Just enough English grammar to tell a clause from a phrase. When in doubt, the answer is no."""

import re
from typing import NamedTuple


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


BE = _words("is are was were isn't aren't wasn't weren't")
HAVE = _words("has have had hasn't haven't hadn't")
MODALS = _words("will would can could may might must should cannot can't won't couldn't wouldn't")
AUXILIARIES = BE | HAVE | MODALS | _words("does did do doesn't didn't don't")
PRONOUNS = _words("he she it they we i you")
DETERMINERS = _words("the a an his her its their our my your this these those some many several no all each both")
ADVERBS = _words(
    "also then later soon thus now still often never already again once first even always sometimes thereafter "
    "therefore eventually finally subsequently gradually immediately currently recently previously usually generally"
)
SUBORDINATORS = _words(
    "although though because since as when whenever while whereas if unless after before until once whether even"
)
RELATIVES = _words("that which who whom whose where what how why")
PREPOSITIONS = _words(
    "in on at by for from to of with without during under over through into among between against around about "
    "despite according like unlike upon within due following including such"
)
# Forms that can only be a finite verb, and those that can also be a participle.
_FINITE = _words(
    "became came went took gave began wrote grew rose fell ran saw knew drew threw spoke broke chose drove flew ate "
    "wore withdrew underwent undertook overcame overthrew arose sank sang stole died said says becomes includes remains "
    "seems appears contains consists refers continues exists serves shows comes goes takes makes gives believes "
    "describes tells provides requires allows belongs depends involves represents suggests indicates expects wants"
)
_PARTICIPLES = _words(
    "made built left held sent won lost led met fought told found brought bought sold taught thought kept got spent "
    "paid sought caught fled felt heard stood put struck shot laid meant"
)
_NOT_VERBS = _words("hundred sacred indeed red bed need speed seed feed breed deed creed naked united proceed exceed")
_DESCRIBING = _words("called named titled entitled located based related aged dated armed alleged so-called")
_OBJECTS = DETERMINERS | _words("him them it us me himself herself themselves that")
_OPENERS = (
    PRONOUNS | DETERMINERS | ADVERBS | SUBORDINATORS | PREPOSITIONS
    | _words("there that one two three most other others another people police officials today nothing every however")
) - {"i"}  # fmt: skip
_THINGS = _words(
    "temple shrine castle company government group station line building book city town village school organization "
    "agency ministry team bank court law bill report system area train plane aircraft ship storm fire name word term "
    "festival river road clan army party committee council university museum project program site country film work"
)
_WORD = re.compile(r"[^\s,]+|,")
_ASIDE = re.compile(r'\([^()]*\)|"[^"]*"|“[^“”]*”')


class Clause(NamedTuple):
    subject: list[str]
    verb: str
    rest: list[str]


def hide_asides(text: str) -> str:
    """Quotes and brackets become one name of the same length, so nothing in them is taken for grammar."""
    return _ASIDE.sub(lambda match: "X" * len(match[0]), text)


def words_of(text: str) -> list[str]:
    return _WORD.findall(hide_asides(text).rstrip("."))


def is_verb(word: str) -> bool:
    """A finite verb, or a past form that may be a participle."""
    if word in AUXILIARIES or word in _FINITE or word in _PARTICIPLES:
        return True
    return word.endswith("ed") and word.isalpha() and word.islower() and word not in _NOT_VERBS


def is_finite(word: str, following: str) -> bool:
    """An object after a past form shows that it is not a participle."""
    return (
        word in AUXILIARIES or word in _FINITE or (is_verb(word) and word not in _DESCRIBING and following in _OBJECTS)
    )


def main_clause(text: str) -> Clause | None:
    """The subject and the verb, after any opening phrases that commas set off."""
    words = words_of(text)
    while words and _opens_phrase(words):
        if "," not in words:
            return _from_pronoun(words)
        words = words[words.index(",") + 1 :]
    for index, word in enumerate(words[:14]):
        subject = [word for word in words[:index] if word not in ADVERBS]
        if word == "," or word in SUBORDINATORS - ADVERBS or (index and (word in RELATIVES or word in PRONOUNS)):
            return None
        if is_verb(word):
            if not subject:
                return None
            is_name = (
                all(part[0].isupper() or part == "no" for part in subject) and subject[0].lower() not in DETERMINERS
            )
            is_sure = (is_name or subject[-1].lower() in PRONOUNS) and word not in _DESCRIBING
            following = "".join(words[index + 1 : index + 2])
            if is_finite(word, following) or (is_sure and following != "by"):
                return Clause(subject, word, words[index + 1 :]) if subject[-1] not in ("to", "and") else None
    return None


def _opens_phrase(words: list[str]) -> bool:
    first = words[0].lower()
    if first in SUBORDINATORS or first in PREPOSITIONS or first in RELATIVES - {"that"}:
        return True
    return first.endswith("ing") or (
        words[1:2] == [","] and (first in _OPENERS or first.endswith(("ly", "more", "while")))
    )


def _from_pronoun(words: list[str]) -> Clause | None:
    """In 1590 he…: a pronoun shows where an opening phrase ends."""
    if words[0].lower() in PREPOSITIONS:
        for index, word in enumerate(words[:7]):
            if word in ("he", "she", "they", "we"):
                return main_clause(" ".join(words[index:]))
            if is_verb(word) or word in RELATIVES or word in SUBORDINATORS:
                break
    return None


def pronoun_for(clause: Clause, sentence: str) -> str | None:
    """The pronoun that can stand for the subject, where the sentence itself shows which."""
    subject = clause.subject
    head = subject[next((index for index, word in enumerate(subject) if word in PREPOSITIONS), 0) - 1]
    if len(subject) == 1 and head.lower() in PRONOUNS | {"this"}:
        return "It" if head.lower() == "this" else capitalised(head)
    if subject[0].lower() in ("there", "no", "none", "few", "neither", "nobody", "nothing"):
        return None
    if clause.verb in ("are", "were", "have") or head in ("police", "people") or re.fullmatch("[a-z]+[^sui']s", head):
        return "They"
    if "and" in subject:
        return None
    if head.lower() in _THINGS:
        return "It"
    if head[0].isupper() and subject[0].lower() not in DETERMINERS:
        male = re.search(r"\b(?:his|himself|Mr)\b", sentence)
        female = re.search(r"\b(?:her|herself|Mrs|Ms)\b", sentence)
        if bool(male) != bool(female):
            return "He" if male else "She"
    return None


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def mid_sentence(sentence: str, context: str = "") -> str | None:
    """`sentence` as it is written after other words; None if its first word may or may not be a name."""
    first = re.match(r"[A-Za-z]+(?=\b)", sentence)
    if first is None:
        return None
    if first[0].lower() in _OPENERS:
        return sentence[0].lower() + sentence[1:]
    is_name = first[0].isupper() or re.match(r"\w+ (?:no )?[A-Z]", sentence) or f" {first[0]}" in context
    return sentence if is_name or context.startswith(f"{first[0]} ") else None
