"""Japanese sentences joined into one, and put into the です/ます register of broadcast news."""

import re
from random import Random

from bunsu.corpus.restructure.predicates import Predicate, final_predicate

# A sentence's opening word tells which connective says the same thing, so the English stays a translation.
_CONTRAST = re.compile("(?:しかしながら|しかし|だが|ところが|けれども|ですが|でも(?=、))、?")
_CONSEQUENCE = re.compile(
    "(?:(?:その|この)(?:ため|為)に?(?![のかにもで])|したがって|従って|よって|それゆえに?|だから(?=、))、?"
)
_AFTERWARDS = re.compile("その後(?:、|(?![ぁ-ゖ継半方任裔身妻]))")
_BESIDES = re.compile("(?:この|その)(?:ほか|他)(?:にも?)?、")
_ADDITION = re.compile("(?:そして|また(?=、))、?")
# After these a writer would have to start a new sentence.
_FRESH_START = re.compile(
    "なお|ちなみに|ただし|但し|さて|ところで|なぜなら|というのも|つまり|すなわち|即ち|例えば|たとえば|[^\\w「『]"
)
_PRONOUN = re.compile("(?:彼女|彼ら|彼|私たち|私達|我々|私|僕|同氏)は、?")
_TOPIC = re.compile("([^ぁ-ゖ、「」（）()\\d]{2,20})は、?([^は「」]{6,45})")
_QUOTED = re.compile("「[^「」]*」|『[^『』]*』|（[^（）]*）")
_BRACKET_OR_STOP = re.compile("[「」『』（）。！？]")


def is_statement(sentence: str) -> bool:
    """One whole sentence, with its quotes closed."""
    return sentence.endswith("。") and not _BRACKET_OR_STOP.search(_QUOTED.sub("", sentence[:-1]))


def join(first: str, second: str, same_subject: bool, rng: Random) -> str | None:
    """Two statements as one sentence. With `same_subject`, the second's pronoun is left out, as a writer would."""
    predicate = final_predicate(first[:-1])
    if predicate is None or _FRESH_START.match(second) or _is_set_ending(predicate):
        return None
    if opening := _CONTRAST.match(second):
        clause = rng.choice([_but(predicate)] * 3 + [predicate.plain() + "ものの"])
    elif opening := _CONSEQUENCE.match(second):
        clause = predicate.plain() + rng.choice(["ため", "ため", "ことから", "ので"])
    elif (opening := _AFTERWARDS.match(second)) and _is_event(predicate):
        clause = predicate.plain() + rng.choice(["後", "あと", "のち"])
    elif (opening := _BESIDES.match(second)) and predicate.kind != "noun":
        clause = predicate.plain() + "ほか"
    else:
        opening = _ADDITION.match(second)
        clause = _run_on(predicate, first, rng)
    rest = second[opening.end() :] if opening else second
    if same_subject and (pronoun := _PRONOUN.match(rest)):
        rest = rest[pronoun.end() :]
        topic = _TOPIC.fullmatch(predicate.plain())
        if topic and not opening and not _PRONOUN.match(first) and rng.random() < 0.4:
            return f"{topic[2]}{topic[1]}は、{rest}"  # the first sentence becomes a relative clause
    return f"{clause}、{rest}"


def _run_on(predicate: Predicate, sentence: str, rng: Random) -> str:
    """A connective that adds no meaning. They vary, so that no one pattern gives a join away."""
    choices = {predicate.continuative(): 6.0}
    choices.setdefault(predicate.te_form(), 4 if predicate.is_progressive or predicate.kind == "copula" else 0.8)
    if predicate.kind != "noun" and "が、" not in sentence:
        choices[_but(predicate)] = 1.2  # が also just sets the scene
    if _is_event(predicate) and "ほか" not in sentence and predicate.word not in ("いう", "言う"):
        choices[predicate.plain() + "ほか"] = 0.3
        if predicate.word not in ("なる", "くる", "いく", "しまう"):
            choices[predicate.te_form() + rng.choice(["おり", "いて"])] = 0.7
    return rng.choices(list(choices), list(choices.values()))[0]


def _but(predicate: Predicate) -> str:
    return (predicate.polite() if predicate.was_polite else predicate.plain()) + "が"


def _is_event(predicate: Predicate) -> bool:
    return (
        predicate.kind == "verb"
        and predicate.past
        and not predicate.negative
        and predicate.word not in ("ある", "いる")
    )


def _is_set_ending(predicate: Predicate) -> bool:
    """Endings such as のだ and かもしれない have no natural form for running on."""
    if predicate.kind == "copula":
        return predicate.before.endswith(("の", "ん", "から", "そう"))
    return predicate.negative and predicate.word in ("しれる", "知れる", "いける", "すむ")


def unfinished(sentence: str, rng: Random) -> str:
    """Without its stop, like a headline, or running on, like the first part of a sentence too long to take whole."""
    predicate = final_predicate(sentence[:-1]) if is_statement(sentence) else None
    if predicate is None or _is_set_ending(predicate):
        return sentence
    return sentence[:-1] if rng.random() < 0.5 else _run_on(predicate, sentence, rng) + "、"


def polite(sentence: str, rng: Random) -> str:
    """A statement as a newsreader would say it. Anything else comes back as it is."""
    if sentence.endswith(("だろう。", "であろう。")):
        return re.sub("(?:だろう|であろう)。$", "でしょう。", sentence)
    predicate = final_predicate(sentence[:-1]) if is_statement(sentence) else None
    if predicate is None or predicate.was_polite or predicate.kind == "noun":
        return sentence
    if predicate.word == "いう" and not predicate.past and re.search("[たるい]と$", predicate.before):
        ending = predicate.before + "いうことです"
    elif predicate.past and rng.random() < (0.6 if "によると" in sentence else 0.05):
        ending = predicate.plain().replace("であった", "だった") + "ということです"  # hearsay, which English leaves out
    else:
        ending = predicate.polite()
    if rng.random() < 0.7:
        ending = re.sub("によると|によれば", "によりますと", ending)
    return "が、".join(_polite_clauses(ending.split("が、"))) + "。"


def _polite_clauses(clauses: list[str]) -> list[str]:
    """A clause that ends in が takes the register of the sentence, unless it is inside a quote."""
    for index, clause in enumerate(clauses[:-1]):
        predicate = final_predicate(clause) if clause.endswith(tuple("たるいだうくすつむ")) else None
        if predicate and predicate.kind != "noun" and is_statement("".join(clauses[: index + 1]) + "。"):
            clauses[index] = predicate.polite()
    return clauses
