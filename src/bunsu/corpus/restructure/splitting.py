"""The same English in more sentences."""

import re
from collections.abc import Iterator

from bunsu.corpus.restructure.clauses import (
    Clause,
    Sentences,
    capitalised,
    hide_asides,
    is_verb,
    main_clause,
    mid_sentence,
    pronoun_for,
    words_of,
)
from bunsu.corpus.restructure.continuations import LINKS, RULES, Cut
from bunsu.text import word_lists as lists

_MIN_WORDS = 4
_CUT = re.compile(rf"(?:[,;] | (?=(?:and|but|because|after|while) ))(?:(?P<link>{'|'.join(filter(None, RULES))}),? )?")
_OPENING = re.compile(r"(Although|Though|Even though|While|Because|Since|After|According to) ")
_APPOSITION = re.compile(
    r"(?P<name>(?:[A-Z][\w.-]+ )*(?P<last>[A-Z][\w-]+)), "
    r"(?:who (?P<clause>[^,]+)|(?P<role>(?:an?|the) [^,]+)), (?P<rest>.+)"
)


def splits(sentences: Sentences, limit: int) -> Iterator[Sentences]:
    """One more sentence at each step, by cutting the longest that can be cut, up to `limit` sentences."""
    while len(sentences) < limit:
        for index in sorted(range(len(sentences)), key=lambda index: -len(sentences[index])):
            if parts := split(sentences[index]):
                sentences = (*sentences[:index], *parts, *sentences[index + 1 :])
                yield sentences
                break
        else:
            return


def split(sentence: str) -> tuple[str, str] | None:
    """The most even cut that leaves two whole sentences."""
    hidden = hide_asides(sentence)
    if sentence.count(" ") < 2 * _MIN_WORDS or not sentence.endswith((".", '."')) or re.search('["“”():]', hidden):
        return None
    for place in sorted(_CUT.finditer(hidden), key=lambda place: abs(place.start() - len(sentence) / 2)):
        left, right = sentence[: place.start()].rstrip(" -–—"), sentence[place.end() :]
        words_after = sentence[place.start() + 1 :].split()
        if min(len(left.split()), len(words_after)) >= _MIN_WORDS and (parts := _cut(left, place, right)):
            return capitalised(_with_stop(parts[0])), capitalised(parts[1])
    return _apposition(sentence)


def _with_stop(text: str) -> str:
    return text[:-1].rstrip(",.") + '."' if text.endswith('"') else text.rstrip(".") + "."


def _cut(left: str, place: re.Match[str], right: str) -> tuple[str, str] | None:
    if place[0] == ", " and (parts := _after_opening_clause(left, right)):
        return parts
    clause = main_clause(left, opens_sentence=True)
    if clause is None or not clause.is_complete or "not only" in left.lower():
        return None
    link = place["link"] or ""
    second = RULES[link](Cut(left, clause, place[0][0].strip(), link, right))
    return (_close_series(left, clause) if link == "and" else left, second) if second else None


def _close_series(left: str, clause: Clause) -> str:
    """He came, saw → He came and saw, once the last of the series is cut off."""
    comma = hide_asides(left).rfind(", ")
    tail = words_of(left[comma + 2 :])
    if "," not in clause.rest or len(tail) < 2 or "and" in tail:
        return left
    is_active = is_verb(tail[0]) and tail[0] not in lists.DESCRIBING and tail[1] not in ("by", "in")
    return f"{left[:comma]} and {left[comma + 2 :]}" if is_active or tail[0] in lists.PRONOUNS else left


def _after_opening_clause(left: str, right: str) -> tuple[str, str] | None:
    """Although A, B → A. However, B."""
    opening = _OPENING.match(left)
    if opening is None or "," in hide_asides(left) or right.startswith(("and ", "or ")) or not main_clause(right):
        return None
    word, rest = opening[1].lower(), left[opening.end() :]
    if word == "according to":
        return (right, f"This is according to {rest}.") if right.endswith(".") else None
    clause = main_clause(rest)
    is_about_time = word == "since" and re.search(r"\bha(?:s|ve|d)\b", right)
    if clause is None or not clause.is_complete or is_about_time:
        return None
    if word == "after":
        return (rest, f"After that, {right}") if clause.is_past else None
    return rest, LINKS.get(word, "Therefore, ") + right


def _apposition(sentence: str) -> tuple[str, str] | None:
    """Ken Sato, a lawyer, said A → Ken Sato is a lawyer. Sato said A."""
    found = _APPOSITION.fullmatch(sentence)
    if found is None or found["last"].lower() in lists.THINGS or mid_sentence(sentence) != sentence:
        return None
    aside = found["clause"] or found["role"]
    clause = main_clause(f"{found['last']} {found['rest']}")
    if clause is None or clause.subject != [found["last"]] or aside.count(" ") < 2 or re.search('["(]', aside):
        return None
    pronoun = pronoun_for(clause, sentence)
    second = f"{pronoun if pronoun in ('He', 'She') else found['last']} {found['rest']}"
    if found["clause"]:
        return (f"{found['name']} {aside}.", second) if is_verb(aside.split()[0]) else None
    is_present = clause.verb in ("said", "told", "says", "is", "has", "will")
    return f"{found['name']} {'is' if is_present else 'was'} {aside}.", second
