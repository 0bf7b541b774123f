"""A figure can be right and still be put to the wrong use. These are the wrong uses that the next words give away."""

import re
from collections.abc import Mapping

from bunsu.text.facts.span import Span
from bunsu.text.placeholders import PLACEHOLDER

_AMOUNTS = ("number", "one")
# What a counter counts, best noun first. Its number must not stand before another counter's noun.
_NOUNS = {
    re.compile("[人名]"): ("people", "persons", "residents"),
    re.compile("世帯|戸"): ("households", "families", "homes", "houses"),
    re.compile("[棟軒]"): ("buildings", "homes", "houses"),
    re.compile("件"): ("cases",),
    re.compile("社"): ("companies", "firms"),
    re.compile("[かカヵヶ]国"): ("countries", "nations"),
}
_ANY_NOUN = frozenset().union(*_NOUNS.values())
# What follows a figure or a date in Japanese: the word for it in English, then those that say the opposite.
_PREPOSITIONS = {
    re.compile("[人名件台]?(?:[とに]な[っりる]|に(?:増え|減[っり]|上が|下が))"): ("to", "by"),
    re.compile("から"): ("from", "until"),
    re.compile("まで"): ("until", "from", "since"),
}
_IN_CONTEXT = re.compile(rf"((?:\b[a-z]+ )?)({PLACEHOLDER.pattern})((?: [a-z]+s\b| people\b)?)")
_SIDE_BY_SIDE = re.compile(f"({PLACEHOLDER.pattern})(?= ({PLACEHOLDER.pattern}))")


def mend_uses(japanese: str, spans: Mapping[str, Span], masked_english: str) -> str:
    """With the noun after each count, and the preposition before each figure or date, as the source has them."""

    def mended(match: re.Match[str]) -> str:
        before, key, after = match.groups()
        if (span := spans.get(key)) is None or span.kind not in (*_AMOUNTS, "day", "period", "time"):
            return match[0]
        for counter, nouns in _NOUNS.items():
            if after[1:] in _ANY_NOUN and after[1:] not in nouns and counter.match(japanese, span.end):
                after = f" {nouns[0]}"
        for use, (right, *opposites) in _PREPOSITIONS.items():
            fits = (span.kind in _AMOUNTS) == (right == "to")  # the other two are for dates and times
            if fits and before[:-1] in opposites and use.match(japanese, span.end):
                before = f"{right} "
        return before + key + after

    return _IN_CONTEXT.sub(mended, masked_english)


def colliding(spans: Mapping[str, Span], masked_english: str) -> list[Span]:
    """Counts that run straight into another count, as in "300 12 homes". No rule can mend that."""
    counts = {key for key, span in spans.items() if span.kind in _AMOUNTS and not span.cue}
    return [spans[key] for key, following in _SIDE_BY_SIDE.findall(masked_english) if {key, following} <= counts]
