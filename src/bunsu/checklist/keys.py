"""What a word is filed under in the aligner, and the spellings by which two unknown words can still be matched."""

import re
import unicodedata

from bunsu.text.facts.dates import ERAS
from bunsu.text.facts.matching import consonants
from bunsu.text.facts.romaji import romanise, shorten_vowels
from bunsu.text.words import JAPANESE

_STEM_LENGTH = 7
_ENDING = re.compile(r"(?<=[a-z]{3})(?:ies|ied|ings?|edly|ed|es|ily|ly|(?<![su])s|e|y)$")
YEAR = re.compile("(?:18|19|20)[0-9]{2}")
_A_YEAR = "#year"  # 令和 is translated by 2024
_KATAKANA = re.compile("[ァ-ヺー]+")


def fold(word: str) -> str:
    """Without case, width or Latin accents."""
    if word.isascii():
        return word.lower()
    plain = "".join(c for c in unicodedata.normalize("NFKD", word) if not "\u0300" <= c <= "\u036f")
    return unicodedata.normalize("NFC", plain).casefold().replace("’", "'")


def stem(word: str) -> str:
    """Pools a word's inflections. Cutting it short serves most languages in Latin script, not only English."""
    word = fold(word)
    if not (word.isascii() and word.isalpha()):
        return word
    word = _ENDING.sub("", word)
    return (word[:-1] if len(word) > 3 and word[-1] == word[-2] else word)[:_STEM_LENGTH]


def spellings(word: str, reading: str) -> tuple[str, ...]:
    """Two words that share a spelling are the same name, number or loanword."""
    word = fold(word)
    if digits := "".join(filter(str.isdecimal, word)):
        found = [word, "#" + digits.strip("0")]  # 1万2000 and 12,000; 3200億 and 320 billion
        return (*found, _A_YEAR) if YEAR.fullmatch(word) else tuple(found)
    if word in ERAS:
        return (_A_YEAR,)
    if not word.isalpha():
        return ()
    latin = romanise(reading) if JAPANESE.match(word) else word
    found = [stem(word)]
    if latin.isascii() and len(latin) >= 3:
        found.append("=" + shorten_vowels(latin))
    if word.isascii() or _KATAKANA.fullmatch(word):
        # Katakana drops the r of Carter, but keeps that of Merkel.
        skeletons = {consonants(latin), consonants(latin.replace("r", "l"))}
        found += sorted("~" + skeleton for skeleton in skeletons if len(skeleton) >= 3)
    return tuple(found)
