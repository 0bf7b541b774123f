"""The same English in more sentences, or in fewer."""

import re
from collections.abc import Callable, Iterator

from bunsu.corpus.restructure import clauses
from bunsu.corpus.restructure.clauses import (
    Clause,
    capitalised,
    is_finite,
    is_verb,
    main_clause,
    mid_sentence,
    words_of,
)

Sentences = tuple[str, ...]

_MIN_WORDS = 4
_CUT = re.compile(
    r"(?:[,;] | (?=and |but |because ))"
    r"(?P<link>(?:and|but|so|yet|however,?|while|whereas|although|though|because|which|who|where|including|according to) )?"
)
_OPENING = re.compile(r"(Although|Though|Even though|While|Because|Since|After|According to) ")
_LINKS = {
    "": "",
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
}
_REPORTING = {"saying": "said", "adding": "added", "stating": "stated", "noting": "noted", "claiming": "claimed",
              "calling": "called", "citing": "cited", "describing": "described", "urging": "urged"}  # fmt: skip
_RESULTS = {"making": "made", "causing": "caused", "leaving": "left", "resulting": "resulted", "leading": "led",
            "killing": "killed", "injuring": "injured", "forcing": "forced", "bringing": "brought", "giving": "gave",
            "allowing": "allowed", "prompting": "prompted", "creating": "created", "marking": "marked"}  # fmt: skip
_ADDITIVE = re.compile(r"(?:And|Also,|In addition,|Moreover,|Furthermore,|Additionally,) ")
_ADVERSATIVE = re.compile(r"(?:But,?|However,|Yet,?|Nevertheless,) ")
_CAUSAL = re.compile(r"(?:So,?|Therefore,|Thus,|As a result,|Consequently,|For this reason,) ")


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
    if not re.search(r"[a-z\d)]{2}\.$", first) or first.endswith(("etc.", "Ltd.", "Inc.")) or second.endswith("?"):
        return None
    link, rest = "and", mid_sentence(second, first)
    for word, pattern in (("and", _ADDITIVE), ("but", _ADVERSATIVE), ("so", _CAUSAL)):
        if opening := pattern.match(second):
            link, rest = word, second[opening.end() :]
    if rest is None or (link != "and" and f" {link} " in first):
        return None
    left, right = main_clause(first), main_clause(rest)
    if left and right and link == "and" and _same_subject(left, right, first, rest) and " and " not in first:
        return f"{first[:-1]} and {rest.split(' ', 1)[1]}"
    return f"{first[:-1]}, {link} {rest}"


def _same_subject(left: Clause, right: Clause, first: str, rest: str) -> bool:
    pronoun = clauses.pronoun_for(left, first)
    is_simple = not clauses.RELATIVES.intersection(left.rest) and left.verb not in clauses.AUXILIARIES
    return pronoun is not None and is_simple and capitalised(rest).startswith(f"{pronoun} {right.verb} ")


def split(sentence: str) -> tuple[str, str] | None:
    """The most even cut that leaves two whole sentences."""
    hidden = clauses.hide_asides(sentence)
    if sentence.count(" ") < 2 * _MIN_WORDS or not sentence.endswith((".", '."')) or re.search('["“”():]', hidden):
        return None
    middle = len(sentence) / 2
    for cut in sorted(_CUT.finditer(hidden), key=lambda cut: abs(cut.start() - middle)):
        left, right = sentence[: cut.start()], sentence[cut.end() :]
        if min(left.count(" "), right.count(" ")) + 1 >= _MIN_WORDS and (parts := _cut(left, cut, right)):
            first, second = parts
            return capitalised(first[:-1] + '."' if first.endswith('"') else first.rstrip(".") + "."), capitalised(
                second
            )
    return None


def _cut(left: str, cut: re.Match[str], right: str) -> tuple[str, str] | None:
    link = (cut["link"] or "").strip(", ")
    if cut[0] == ", " and (parts := _after_opening_clause(left, right)):
        return parts
    clause = main_clause(left)
    if clause is None or not _is_complete(clause):
        return None
    rule = _RULES.get(link, _coordinated) if cut[0] != ", " else _participle
    second = rule(clause, left, link, right, cut[0][0] != " ")
    return (_close_series(left, clause), second) if second else None


def _after_opening_clause(left: str, right: str) -> tuple[str, str] | None:
    """Although A, B → A. However, B."""
    opening = _OPENING.match(left)
    if (
        opening is None
        or "," in clauses.hide_asides(left)
        or not main_clause(right)
        or right.startswith(("and ", "or "))
    ):
        return None
    word, rest = opening[1].lower(), left[opening.end() :]
    if word == "according to":
        return (right[:-1], f"This is according to {rest}.") if right.endswith(".") else None
    clause = main_clause(rest)
    if clause is None or not _is_complete(clause) or (word == "since" and re.search(r"\bha(?:s|ve|d)\b", right)):
        return None
    if word == "after":
        return (rest, f"After that, {right}") if clause.verb not in ("is", "are", "has", "have") else None
    return rest, _LINKS.get(word, "Therefore, ") + right


def _is_complete(clause: Clause) -> bool:
    """False if something before the cut waits for what follows it: a list, a condition or a "not only"."""
    rest = clause.rest
    if (
        not rest
        or rest[-1] in clauses.PREPOSITIONS
        or rest[-1] in clauses.AUXILIARIES
        or rest[-1] in (",", "and", "that")
    ):
        return False
    text = f" {' '.join(rest)} "
    if re.search(
        r" (?:not only|either|whether|(?:that|and|but|,) (?:,? ?)(?:if|when|although|while|because|since|as|after)) ",
        text,
    ):
        return False
    if re.search(r" (?:between|both) (?!.* and )", text):
        return False
    # A relative clause that has not reached its verb.
    last = max((index for index, word in enumerate(rest) if word in clauses.RELATIVES | {"and", "but"}), default=None)
    return last is None or rest[last] == "and" or any(map(is_verb, rest[last:]))


def _close_series(left: str, clause: Clause) -> str:
    """He came, saw → He came and saw, once the last of the series is cut off."""
    comma = clauses.hide_asides(left).rfind(", ")
    tail = words_of(left[comma + 2 :])
    if (
        "," in clause.rest
        and len(tail) > 1
        and "and" not in tail
        and (is_finite(*tail[:2]) or tail[0] in clauses.PRONOUNS)
    ):
        return f"{left[:comma]} and {left[comma + 2 :]}"
    return left


def _coordinated(clause: Clause, left: str, link: str, right: str, has_comma: bool) -> str | None:
    """A, and he B. A and then B-ed. A; B."""
    following = main_clause(right)
    if following is None:
        shared = _with_subject(clause, left, right) if link in ("and", "but", "yet") else None
        return shared and _LINKS[link] + (mid_sentence(shared) or shared if _LINKS[link] else shared)
    if right.startswith(("that ", "or ")) or (link == "where" and not _ends_in_place(clause)):
        return None
    has_pronoun = following.subject[0] in clauses.PRONOUNS | {"there", "I"}
    # Otherwise "and" may only join two nouns, of which the second looks like a subject.
    if link == "and" and not has_pronoun and (not has_comma or _may_end_in_list(clause)):
        return None
    if not has_comma and _is_embedded(clause):
        return None
    return _LINKS[link] + right


def _with_subject(clause: Clause, left: str, predicate: str) -> str | None:
    words = [word for word in words_of(predicate) if word not in clauses.ADVERBS]
    if len(words) < 3 or not is_verb(words[0]) or words[1] == "by" or _is_embedded(clause):
        return None
    # In "was built and opened in May" the auxiliary serves both verbs.
    shares_auxiliary = any(
        word in clauses.AUXILIARIES or word in ("be", "being", "been") for word in (clause.verb, *clause.rest)
    )
    if shares_auxiliary and not is_finite(words[0], words[1] if clause.verb in ("was", "were") else ""):
        return None
    if words[0] in ("have", "do") and "to" in clause.rest or is_verb(clause.rest[-1]):
        return None
    pronoun = clauses.pronoun_for(clause, f"{left} {predicate}")
    return pronoun and f"{pronoun} {predicate}"


def _is_embedded(clause: Clause) -> bool:
    """What follows may belong to a clause inside this one."""
    return clause.verb in ("said", "says") or any(
        word in clauses.RELATIVES
        or word in clauses.PRONOUNS - {"it"}
        or word in ("when", "if", "because", "while", "until")
        for word in clause.rest
    )


def _may_end_in_list(clause: Clause) -> bool:
    tail = " ".join(clause.rest).rsplit(",", 1)
    return len(tail) == 2 and not any(map(is_verb, tail[1].split()))


def _ends_in_place(clause: Clause) -> bool:
    return any(word in ("in", "to", "at") for word in clause.rest[-5:])


def _relative(clause: Clause, left: str, link: str, right: str, has_comma: bool) -> str | None:
    """A, which B → A. This B. The clause must run to the sentence's end."""
    words = [word for word in words_of(right) if word not in clauses.ADVERBS]
    if not words or not is_verb(words[0]) or "," in words:
        return None
    if words[0] in ("are", "were", "have"):
        return f"They {right}"
    if link == "which":
        return f"This {right}"
    # A repeated short name is safe where the person's gender is unknown.
    name = re.search(r"(?:\b(?:by|to|with|of|was|is)|,) (?:[A-Z][a-z]+ (?:no )?)+([A-Z][a-z]+)$", left)
    return name and f"{name[1]} {right}"


def _participle(clause: Clause, left: str, link: str, right: str, has_comma: bool) -> str | None:
    """A, killing B → A. This killed B. The verb takes the past tense, so the sentence must have it too."""
    participle, _, rest = right.partition(" ")
    is_past = clause.verb.endswith("ed") or clause.verb in (
        "was",
        "were",
        "said",
        "told",
        "won",
        "made",
        "took",
        "became",
    )
    if not is_past or re.search(r"(?:and|,) (?:\w+ly )?[a-z]+ing |,", clauses.hide_asides(rest)):
        return None
    if participle in _RESULTS:
        return f"This {_RESULTS[participle]} {rest}"
    pronoun = clauses.pronoun_for(clause, f"{left} {right}") if participle in _REPORTING else None
    return pronoun and f"{pronoun} {_REPORTING[participle]} {rest}"


def _reason(clause: Clause, left: str, link: str, right: str, has_comma: bool) -> str | None:
    # With "not", the reason may be what is denied.
    is_plain = main_clause(right) and "," not in words_of(right) and not _is_embedded(clause)
    is_whole = len(clause.rest) > 2 and not re.search(
        r"\b(?:not|is|was|partly|mainly|only|probably|\w+ly)$|^(?:This|It|That) ", left
    )
    return f"This is because {right}" if is_plain and is_whole else None


def _phrase(clause: Clause, left: str, link: str, right: str, has_comma: bool) -> str | None:
    if any(map(is_verb, words_of(right))):
        return None
    if link == "including":
        return f"These include {right}" if re.fullmatch("people|[a-z]+[^s]s", clause.rest[-1]) else None
    return f"This is according to {right}"


_RULES: dict[str, Callable[[Clause, str, str, str, bool], str | None]] = {
    "which": _relative,
    "who": _relative,
    "because": _reason,
    "including": _phrase,
    "according to": _phrase,
}
