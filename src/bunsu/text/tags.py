"""The tokens that carry a sentence count through the models."""

import re

from bunsu.text.placeholders import TOKENS

_TAG = re.compile(r"<\+?\d+>")


def tag(count: int) -> str:
    return f"<{count}>"


def boundary(left: int) -> str:
    """Stands before a later English sentence. It counts down, so the decoder need not remember how many it wrote."""
    return f"<+{left}>"


def is_tag(piece: str) -> bool:
    """True for counts and boundaries. Text never yields such a piece, because `<` is always split off."""
    return "<" in piece and _TAG.fullmatch(piece) is not None


def special_tokens(max_count: int, boundaries: bool, placeholders: bool) -> list[str]:
    tokens = [tag(count) for count in range(1, max_count + 1)]
    if boundaries:
        tokens += [boundary(left) for left in range(1, max_count)]
    if placeholders:
        tokens += TOKENS.values()
    return tokens
