"""Just enough English grammar to tell a clause from a phrase. When in doubt, the answer is no."""

import re
from itertools import takewhile
from typing import NamedTuple

from bunsu.text import word_lists as lists
from bunsu.text.word_lists import DETERMINERS, PREPOSITIONS, PRONOUNS, RELATIVES, SUBORDINATORS

Sentences = tuple[str, ...]

_WORD = re.compile(r"[^\s,]+|,")
_ASIDE = re.compile(r'\([^()]*\)|"[^"]*"|“[^“”]*”')
_ADVERB = re.compile("[a-z]{3,}(?:al|ent|ant|ed|ing|ive|ous|ful|ate|ck|t|w|n)ly")
_AWAITS_MORE = re.compile(
    r" (?:either|whether|(?:that|and|but|,) (?:, )?(?:if|when|although|while|because|since|as|after)) "
    r"| (?:between|both) (?!.* and )"
)
_EMBEDDING = RELATIVES | PRONOUNS - {"it"} | lists.words("when if because while until")
_LONGEST_SUBJECT = 15


class Clause(NamedTuple):
    subject: list[str]
    verb: str
    rest: list[str]

    @property
    def is_past(self) -> bool:
        return self.verb.endswith("ed") or self.verb in lists.PAST

    @property
    def embeds_another(self) -> bool:
        """If so, whatever follows may belong to the inner clause."""
        return self.verb in ("said", "says") or not _EMBEDDING.isdisjoint(self.rest)

    @property
    def is_complete(self) -> bool:
        """False if it waits for what follows, as after an "if" or an "either"."""
        rest = self.rest
        if not rest or rest[-1] in PREPOSITIONS or rest[-1] in lists.AUXILIARIES or rest[-1] in (",", "and", "that"):
            return False
        if _AWAITS_MORE.search(f" {' '.join(rest)} "):
            return False
        links = [index for index, word in enumerate(rest) if word in RELATIVES or word in ("and", "but")]
        return not links or rest[links[-1]] == "and" or any(map(is_verb, rest[links[-1] :]))


def hide_asides(text: str) -> str:
    """Quotes and brackets become one name of the same length, so nothing in them is taken for grammar."""
    return _ASIDE.sub(lambda match: "X" * len(match[0]), text)


def words_of(text: str) -> list[str]:
    return _WORD.findall(hide_asides(text).rstrip("."))


def without_adverbs(words: list[str]) -> list[str]:
    return [word for word in words if word not in lists.ADVERBS and not _ADVERB.fullmatch(word)]


def is_verb(word: str) -> bool:
    """A finite verb, or a past form that may be a participle."""
    if word in lists.AUXILIARIES or word in lists.FINITE or word in lists.PAST_OR_PARTICIPLE:
        return True
    return word.endswith("ed") and word.isalpha() and word.islower() and word not in lists.NOT_VERBS


def is_finite(word: str, following: str) -> bool:
    """An object after a past form shows that it is not a participle."""
    if word in lists.AUXILIARIES or word in lists.FINITE:
        return True
    return is_verb(word) and word not in lists.DESCRIBING and following in lists.OBJECTS


def main_clause(text: str, opens_sentence: bool = False) -> Clause | None:
    """The subject and the verb, after any opening phrases that commas set off."""
    words = words_of(text)
    while words and _opens_phrase(words):
        if "," not in words:
            return _from_pronoun(words)
        words = words[words.index(",") + 1 :]
    words = _without_apposition(words)
    for index, word in enumerate(words[: _LONGEST_SUBJECT + 1]):
        if word == "," or (word in SUBORDINATORS and word not in lists.ADVERBS):
            return None
        if index and (word in RELATIVES or word in PRONOUNS):
            return None
        if is_verb(word):
            clause = Clause(without_adverbs(words[:index]), word, words[index + 1 :])
            if not clause.subject or clause.subject[-1] in ("to", "and"):
                return None
            if _has_main_verb(clause, opens_sentence):
                return clause
    return None


def _has_main_verb(clause: Clause, opens_sentence: bool) -> bool:
    """Tells "the temple burned down" from "a temple built in 1200"."""
    subject, verb, rest = clause
    following = rest[0] if rest else ""
    if is_finite(verb, following) or subject[-1].lower() in PRONOUNS:
        return True
    if following == "by" or verb in lists.DESCRIBING:
        return False
    is_name = all(word[0].isupper() or word == "no" for word in subject) and subject[0].lower() not in DETERMINERS
    in_sight = takewhile(lambda word: word not in RELATIVES and word not in (",", "and"), rest)
    return is_name or (opens_sentence and not any(map(is_verb, in_sight)))


def _without_apposition(words: list[str]) -> list[str]:
    """Sato, the mayor, said → Sato said"""
    commas = [index for index, word in enumerate(words[: 2 * _LONGEST_SUBJECT]) if word == ","]
    if len(commas) < 2 or any(map(is_verb, words[: commas[0]])):
        return words
    after = without_adverbs(words[commas[1] + 1 : commas[1] + 4])
    return words[: commas[0]] + words[commas[1] + 1 :] if after and is_verb(after[0]) else words


def _opens_phrase(words: list[str]) -> bool:
    first = words[0].lower()
    if first in SUBORDINATORS or first in PREPOSITIONS or (first in RELATIVES and first != "that"):
        return True
    is_adverb = first in lists.OPENERS or first.endswith(("ly", "more", "while"))
    return first.endswith("ing") or (is_adverb and words[1:2] == [","])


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
    looks_plural = head.lower() in ("police", "people") or re.fullmatch("[a-z]+[^sui']s", head)
    if clause.verb in ("are", "were", "have") or (looks_plural and clause.verb not in ("is", "was", "has", "comes")):
        return "They"
    if "and" in subject:
        return None
    if head.lower() in lists.THINGS:
        return "It"
    # "His" may be somebody else's once a second person is in the sentence.
    is_alone = not re.search(r"\b(?:whose|who|wife|husband)\b", sentence)
    if head[0].isupper() and subject[0].lower() not in DETERMINERS and is_alone:
        male = re.search(r"\b(?:his|himself|Mr)\b", sentence)
        female = re.search(r"\b(?:her|herself|Mrs|Ms)\b", sentence)
        if bool(male) != bool(female):
            return "He" if male else "She"
    return None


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
    is_person = clause.verb in ("said", "told", "says") or lists.TITLES.intersection(subject[:-1])
    is_name = len(subject) > 1 and all(re.fullmatch("[A-Z][a-z-]+", word) for word in subject[-2:])
    return subject[-1] if is_person and is_name and subject[0] != "The" else None


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def mid_sentence(sentence: str, context: str = "") -> str | None:
    """`sentence` as it is written after other words; None if its first word may or may not be a name."""
    first = re.match(r"[A-Za-z]+\b", sentence)
    if first is None:
        return None
    if first[0].lower() in lists.OPENERS:
        return sentence[0].lower() + sentence[1:]
    is_name = first[0].isupper() or re.match(r"\w+ (?:no )?[A-Z]", sentence) or f" {first[0]}" in context
    return sentence if is_name else None
