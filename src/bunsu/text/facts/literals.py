"""What is copied rather than translated: addresses, phone numbers, emoji, markup and Latin script."""

import re
from collections.abc import Iterator

from bunsu.text.facts.span import Span
from bunsu.text.facts.units import UNIT

_URL_CHARACTER = r"[A-Za-z0-9._~:/?#@!$&*+,;=%'-]"
_EMOJI = "[\U0001f000-\U0001faff\u2600-\u27bf\u2b00-\u2bff\u231a-\u23ff]"
_ADDRESS = re.compile(
    rf"(?:https?://|ftp://|www\.)(?:{_URL_CHARACTER}|\({_URL_CHARACTER}{{1,99}}\))+(?<![.,;:!?'])"
    r"|(?<![A-Za-z0-9._+-])[A-Za-z0-9._+-]{1,64}@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)+"
    r"|(?<![A-Za-z0-9.-])(?:[a-z0-9-]{1,63}\.){1,5}(?:com|org|net|jp|gov|edu|io|example)"
    rf"(?![A-Za-z])(?:/{_URL_CHARACTER}*(?<![.,;:!?']))?"
    r"|(?<![A-Za-z0-9])[@#][A-Za-z][A-Za-z0-9_]*|#[0-9]{4}(?![0-9])"
    r"|</?[A-Za-z0-9_|]{1,20}/?>|@{2,}"
)
_PHONE = re.compile(
    r"(?<![0-9])(?:(?:\+[0-9]{1,3}[- ][0-9]{1,4}|0[0-9]{1,4})[-・(][0-9]{1,4}[-・)][0-9]{3,4}"
    r"|\(0[0-9]{1,4}\) ?[0-9]{1,4}-[0-9]{4}|〒 ?[0-9]{3}-[0-9]{4})(?![0-9])"
)
_SYMBOLS = re.compile(rf"[0-9#*]\ufe0f?\u20e3|(?:(?:{_EMOJI}|[\ue000-\uf8ff￭])[\ufe0f\u200d\U000e0020-\U000e007f]*)+")
_LETTER = "A-Za-zÀ-ÖØ-öø-ɏ"
_WORD = f"[{_LETTER}0-9]+(?:[-.&'’/_][{_LETTER}0-9]+)*(?:\\+\\+?(?![{_LETTER}0-9]))?"
_LATIN = re.compile(
    rf"(?<![{_LETTER}0-9])(?:(?=[{_LETTER}])|(?<![0-9][.,])(?=[0-9]{{1,3}}(?!{UNIT})[{_LETTER}])){_WORD}"
    rf"(?:(?:[,.]? | & ){_WORD})*(?:(?<=\.[A-Z])\.|(?<=Inc|Ltd| Co| Jr)\.)?"
)
_QUOTED = re.compile(f'(?<=[「『“"])(?=[^」』”"]{{0,400}}?[a-z] )[{_LETTER}][ -!#-~’{_LETTER}]{{1,400}}(?=[」』”"])')
_TRAILING_AMOUNT = re.compile(rf"(?<![0-9.,])[ -]?[0-9][0-9.,]{{0,20}}(?:[万億兆千人件台社個本位歳月時]|{UNIT})")
_COMMON_NOUNS = {
    "CEO",
    "CFO",
    "COO",
    "CTO",
    "AI",
    "IT",
    "GDP",
    "EV",
    "PC",
    "TV",
    "DVD",
    "CD",
    "DNA",
    "NGO",
    "NPO",
    "SNS",
}


def find_literals(original: str, text: str) -> Iterator[Span]:
    """Spans in order of priority; they may overlap. `text` is `original` with widths folded."""
    for match in _ADDRESS.finditer(text):
        is_markup = match[0][0] == "<"
        if not is_markup or original[match.start()] == "<":
            yield Span(*match.span(), "literal", match[0])
    for match in _PHONE.finditer(text):
        yield Span(*match.span(), "literal", "-".join(re.findall(r"\+?[0-9]+", match[0])), (match[0],))
    for match in _SYMBOLS.finditer(original):
        yield Span(*match.span(), "literal", match[0])


def find_latin(text: str) -> Iterator[Span]:
    for match in _QUOTED.finditer(text):
        yield Span(*match.span(), "literal", match[0].strip())
    for match in _LATIN.finditer(text):
        start, end = match.span()
        if re.search("[0-9万億兆千] ?$", text[max(0, start - 2) : start]) and re.match(UNIT, text[start : end + 4]):
            continue
        # In GDP3% the figure is not part of the name; in G7 and iPhone 12 it is.
        amount = _TRAILING_AMOUNT.search(text, start + 2, end + 8)
        if amount and amount.start() < end <= amount.end() and not text[start].isdigit():
            end = start + len(text[start : amount.start()].rstrip(" ,"))
        name = text[start:end]
        yield Span(start, end, "term" if name in _COMMON_NOUNS or name.islower() else "name", name)
