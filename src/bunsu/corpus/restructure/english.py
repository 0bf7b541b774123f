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
_MAX_WORDS = 60
_CUT = re.compile(
    r"(?:[,;] | (?=and |but |because |after |while ))"
    r"(?P<link>(?:and|but|so|yet|however,?|while|whereas|although|though|because|after|at which point|which|who|where|including|according to) )?"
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
    "at which point": "At that point, ",
}
# Participles and their past tense. The subject does the first kind; the whole event does the second.
_ACTIONS = dict(
    re.findall(
        r"(\w+):(\w+)",
        """saying:said adding:added stating:stated noting:noted claiming:claimed calling:called citing:cited
        describing:described urging:urged warning:warned telling:told arguing:argued explaining:explained
        accusing:accused asking:asked insisting:insisted winning:won beating:beat defeating:defeated scoring:scored
        becoming:became taking:took receiving:received serving:served finishing:finished losing:lost using:used""",
    )
)
_RESULTS = dict(
    re.findall(
        r"(\w+):(\w+)",
        """making:made causing:caused leaving:left resulting:resulted leading:led killing:killed injuring:injured
        forcing:forced bringing:brought giving:gave allowing:allowed prompting:prompted creating:created
        marking:marked wounding:wounded destroying:destroyed damaging:damaged ending:ended raising:raised
        sparking:sparked triggering:triggered enabling:enabled putting:put sending:sent reducing:reduced""",
    )
)
_APPOSITION = re.compile(
    r"(?P<name>(?:[A-Z][\w.-]+ )*(?P<last>[A-Z][\w-]+)), (?:who (?P<clause>[^,]+)|(?P<role>(?:an?|the) [^,]+)), (?P<rest>.+)"
)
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
    # Nobody would write a third clause with the same link, or a sentence this long.
    if (
        rest is None
        or (first + second).count(f", {link} ") > (link == "and")
        or (first + second).count(" ") > _MAX_WORDS
    ):
        return None
    left, right = main_clause(first), main_clause(rest)
    if left and right and link == "and" and _same_subject(left, right, first, rest) and " and " not in first:
        return f"{first[:-1]} and {rest.split(' ', 1)[1]}"
    if link == "and" and ", and " in first[-70:] and left:  # A, and B + C → A, B, and C
        first = ", ".join(first.rsplit(", and ", 1)) if main_clause(first.rsplit(", and ", 1)[1]) else first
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
        left, right = sentence[: cut.start()].rstrip(" -–—"), sentence[cut.end() :]
        if min(left.count(" "), sentence.count(" ", cut.start() + 2)) + 1 >= _MIN_WORDS and (
            parts := _cut(left, cut, right)
        ):
            first, second = parts
            return capitalised(first[:-1] + '."' if first.endswith('"') else first.rstrip(".") + "."), capitalised(
                second
            )
    return _apposition(sentence)


def _apposition(sentence: str) -> tuple[str, str] | None:
    """Ken Sato, a lawyer, said A → Ken Sato is a lawyer. Sato said A."""
    found = _APPOSITION.fullmatch(sentence)
    if found is None or found["name"].startswith("The ") or mid_sentence(sentence) != sentence:
        return None
    second = f"{found['last']} {found['rest']}"
    if clauses.is_thing(found["last"]):
        return None
    clause, aside = main_clause(second), words_of(found["clause"] or found["role"])
    if clause is None or clause.subject != [found["last"]] or len(aside) < 3 or re.search('["(]', " ".join(aside)):
        return None
    pronoun = clauses.pronoun_for(clause, sentence)
    second = f"{pronoun} {found['rest']}" if pronoun in ("He", "She") else second
    if found["clause"]:
        return (f"{found['name']} {found['clause']}.", second) if is_verb(aside[0]) else None
    is_present = clause.verb in ("said", "told", "says", "is", "has", "will")
    return f"{found['name']} {'is' if is_present else 'was'} {found['role']}.", second


def _cut(left: str, cut: re.Match[str], right: str) -> tuple[str, str] | None:
    link = (cut["link"] or "").strip(", ")
    if cut[0] == ", " and (parts := _after_opening_clause(left, right)):
        return parts
    clause = main_clause(left, is_whole=True)
    if clause is None or "not only" in left.lower() or not _is_complete(clause):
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
    """False if something before the cut waits for what follows it, such as a condition or an "either"."""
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
        r" (?:either|whether|(?:that|and|but|,) (?:,? ?)(?:if|when|although|while|because|since|as|after)) ",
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
    is_active = len(tail) > 1 and is_verb(tail[0]) and tail[0] not in clauses.DESCRIBING and tail[1] not in ("by", "in")
    if "," in clause.rest and len(tail) > 1 and "and" not in tail and (is_active or tail[0] in clauses.PRONOUNS):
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
    if not has_comma and (_is_embedded(clause) or (link == "while" and has_pronoun)):
        return None
    return _LINKS[link] + right


def _with_subject(clause: Clause, left: str, predicate: str) -> str | None:
    words = clauses.without_adverbs(words_of(predicate))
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
    pronoun = clauses.stand_in(clause, f"{left} {predicate}")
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
    words = clauses.without_adverbs(words_of(right))
    if not words or not is_verb(words[0]) or _resumes(words):
        return None
    if words[0] in ("are", "were", "have"):
        return f"They {right}"
    if link == "which":
        return f"This {right}"
    # A repeated short name is safe where the person's gender is unknown.
    name = re.search(r"(?:\b(?:by|to|with|of|was|is)|,) (?:[A-Z][a-z]+ (?:no )?)+([A-Z][a-z]+)$", left)
    return name and f"{name[1]} {right}"


def _resumes(words: list[str]) -> bool:
    """After a comma, a verb or a conjunction goes back to the main clause."""
    return "," in words and any(is_verb(word) or word == "but" for word in words[words.index(",") :])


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
    if not is_past or (participle in _ACTIONS and _is_embedded(clause) and clause.verb != "said"):
        return None
    if re.search(r"(?:and|,) (?:\w+ly )?[a-z]+ing |,", clauses.hide_asides(rest)):
        return None
    if participle in _RESULTS:
        return f"This {_RESULTS[participle]} {rest}"
    pronoun = clauses.stand_in(clause, f"{left} {right}") if participle in _ACTIONS else None
    return pronoun and f"{pronoun} {_ACTIONS[participle]} {rest}"


def _reason(clause: Clause, left: str, link: str, right: str, has_comma: bool) -> str | None:
    # With "not", the reason may be what is denied.
    is_plain = main_clause(right) and "," not in words_of(right) and not _is_embedded(clause)
    is_whole = len(clause.rest) > 2 and not re.search(
        r"\b(?:not|is|was|partly|mainly|only|probably|\w+ly)$|^(?:This|It|That) ", left
    )
    return f"This is because {right}" if is_plain and is_whole else None


def _earlier(clause: Clause, left: str, link: str, right: str, has_comma: bool) -> str | None:
    following = main_clause(right, is_whole=True)
    is_plain = following and not _is_embedded(clause) and not _resumes(words_of(right)) and len(clause.rest) > 2
    # "Two days after" and "named after" belong together.
    is_bound = re.search(
        r"\b(?:\w+ly|soon|just|only|even|right|long|and|not|(?:minute|hour|day|week|month|year)s?|\w+ed)$", left
    )
    is_past = clause.verb.endswith("ed") or clause.verb in ("was", "were", "has", "have")
    return f"This came after {right}" if is_plain and is_past and not is_bound else None


def _phrase(clause: Clause, left: str, link: str, right: str, has_comma: bool) -> str | None:
    if any(map(is_verb, words_of(right))) or (link != "including" and "," in words_of(right)):
        return None
    if link == "including":
        return f"These include {right}" if re.fullmatch("people|[a-z]+[^s]s", clause.rest[-1]) else None
    return f"This is according to {right}"


_RULES: dict[str, Callable[[Clause, str, str, str, bool], str | None]] = {
    "which": _relative,
    "who": _relative,
    "because": _reason,
    "after": _earlier,
    "including": _phrase,
    "according to": _phrase,
}
