"""Just enough English grammar to tell a clause from a phrase. When in doubt, the answer is no."""

import re
from itertools import takewhile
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
    "instead further also then later soon thus now still often never already again once first even always sometimes thereafter "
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
DESCRIBING = _words("called named titled entitled located based related aged dated armed alleged so-called")
_OBJECTS = DETERMINERS | _words("him them it us me himself herself themselves that")
_OPENERS = (
    PRONOUNS | DETERMINERS | ADVERBS | SUBORDINATORS | PREPOSITIONS
    | _words("there that one two three most other others another people police officials today nothing every however")
) - {"i"}  # fmt: skip
_TITLES = _words(
    "President Minister Secretary Senator Governor Mayor Judge Chancellor Professor Dr Dr. spokesman leader"
)
_THINGS = _words(
    "corporation airlines airways association institute province prefecture island news series temple shrine castle company government group station line building book city town village school organization "
    "agency ministry team bank court law bill report system area train plane aircraft ship storm fire name word term "
    "festival river road clan army party committee council university museum project program site country film work"
)
_ADVERB = re.compile("[a-z]{3,}(?:al|ent|ant|ed|ing|ive|ous|ful|ate|ck|t|w|n)ly")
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
        word in AUXILIARIES or word in _FINITE or (is_verb(word) and word not in DESCRIBING and following in _OBJECTS)
    )


def main_clause(text: str, is_whole: bool = False) -> Clause | None:
    """The subject and the verb, after any opening phrases that commas set off. `is_whole`: it opens a sentence."""
    words = words_of(text)
    while words and _opens_phrase(words):
        if "," not in words:
            return _from_pronoun(words)
        words = words[words.index(",") + 1 :]
    words = _without_apposition(words)
    for index, word in enumerate(words[:16]):
        if word == "," or word in SUBORDINATORS - ADVERBS or (index and (word in RELATIVES or word in PRONOUNS)):
            return None
        if is_verb(word):
            subject = without_adverbs(words[:index])
            if not subject:
                return None
            is_name = (
                all(part[0].isupper() or part == "no" for part in subject) and subject[0].lower() not in DETERMINERS
            )
            is_sure = (is_name and word not in DESCRIBING) or subject[-1].lower() in PRONOUNS
            following = "".join(words[index + 1 : index + 2])
            # A sentence needs a verb: after a name, or with no other in sight, a past form is it.
            is_sure = is_sure or (
                is_whole and word not in DESCRIBING and not _has_verb_before_comma(words[index + 1 :])
            )
            if is_finite(word, following) or (is_sure and following != "by"):
                return Clause(subject, word, words[index + 1 :]) if subject[-1] not in ("to", "and") else None
    return None


def without_adverbs(words: list[str]) -> list[str]:
    return [word for word in words if word not in ADVERBS and not _ADVERB.fullmatch(word)]


def _has_verb_before_comma(words: list[str]) -> bool:
    return any(map(is_verb, takewhile(lambda word: word not in RELATIVES and word not in (",", "and"), words)))


def _without_apposition(words: list[str]) -> list[str]:
    """Sato, the mayor, said → Sato said"""
    commas = [index for index, word in enumerate(words[:30]) if word == ","]
    if len(commas) < 2 or any(map(is_verb, words[: commas[0]])):
        return words
    after = without_adverbs(words[commas[1] + 1 : commas[1] + 4])
    return words[: commas[0]] + words[commas[1] + 1 :] if after and is_verb(after[0]) else words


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
    is_plural = head in ("police", "people") or re.fullmatch("[a-z]+[^sui']s", head)
    if clause.verb in ("are", "were", "have") or (is_plural and clause.verb not in ("is", "was", "has", "comes")):
        return "They"
    if "and" in subject:
        return None
    if is_thing(head):
        return "It"
    if (
        head[0].isupper()
        and subject[0].lower() not in DETERMINERS
        and not re.search(r"\b(?:whose|who|wife|husband)\b", sentence)
    ):
        male = re.search(r"\b(?:his|himself|Mr)\b", sentence)
        female = re.search(r"\b(?:her|herself|Mrs|Ms)\b", sentence)
        if bool(male) != bool(female):
            return "He" if male else "She"
    return None


def is_thing(noun: str) -> bool:
    return noun.lower() in _THINGS


def stand_in(clause: Clause, sentence: str) -> str | None:
    """A pronoun for the subject, or else a shorter form of it."""
    subject = clause.subject
    if pronoun := pronoun_for(clause, sentence):
        return pronoun
    if any(word in PREPOSITIONS or word == "and" or "XXX" in word for word in subject):
        return None
    if subject[0].lower() in ("the", "a", "an") and re.fullmatch("[a-z]+", subject[-1]):
        return f"The {subject[-1]}"
    # Only a person speaks or has a title, and a person's last name can stand alone.
    is_person = clause.verb in ("said", "told", "says") or _TITLES.intersection(subject[:-1])
    is_name = len(subject) > 1 and all(re.fullmatch("[A-Z][a-z-]+", word) for word in subject[-2:])
    return subject[-1] if is_person and is_name and subject[0] != "The" else None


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
    return sentence if is_name else None
