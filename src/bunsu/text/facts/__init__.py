"""Facts are not left to the network: they are rendered by rule, carried as placeholders and checked by value."""

from bunsu.text.facts.glossary import read_glossary
from bunsu.text.facts.grammar import balance_quotes
from bunsu.text.facts.lexicon import Lexicon, build_lexicon
from bunsu.text.facts.numbers import Number, added_numbers, english_numbers, japanese_numbers, missing_numbers
from bunsu.text.facts.protector import Protected, Protector
from bunsu.text.facts.span import Span, has_japanese

__all__ = [
    "Lexicon",
    "Number",
    "Protected",
    "Protector",
    "Span",
    "added_numbers",
    "balance_quotes",
    "build_lexicon",
    "english_numbers",
    "has_japanese",
    "japanese_numbers",
    "missing_numbers",
    "read_glossary",
]
