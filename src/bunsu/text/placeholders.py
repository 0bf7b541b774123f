"""The characters that stand for protected spans while a sentence goes through the model.

Each is one private-use character, so no tokeniser can split it. Trained models depend on this table: only append.
"""

import re

# A kind tells the model how the span behaves in an English sentence.
KINDS = (
    "number",  # 28,500; 320 billion; three: a plural follows
    "one",  # a singular follows
    "ordinal",  # third; 21st
    "day",  # takes "on": April 1, 2024; the 14th
    "period",  # takes "in": 2024; July 2018; March
    "time",  # takes "at": 5:30 a.m.
    "person",
    "name",  # any other proper noun
    "term",  # a common noun
    "literal",  # a URL, a phone number, an emoji, quoted English
)
SLOTS = 10
_FIRST = 0xE000

PLACEHOLDER = re.compile(f"[{chr(_FIRST)}-{chr(_FIRST + len(KINDS) * SLOTS - 1)}]")


def placeholder(kind: str, slot: int) -> str:
    return chr(_FIRST + KINDS.index(kind) * SLOTS + slot)


# How placeholders are spelled in vocabularies and prepared data.
TOKENS = {placeholder(kind, slot): f"<{kind}{slot}>" for kind in KINDS for slot in range(SLOTS)}
