"""Kana in Hepburn without macrons, as English news writes Japanese names."""

import re
import unicodedata

_HEPBURN = {"si": "shi", "ti": "chi", "tu": "tsu", "hu": "fu", "zi": "ji", "di": "ji", "du": "zu", "wo": "o"}


def _sound(kana: str) -> str:
    """Unicode names a kana by its sound. A small one, which modifies its neighbour, is marked with +."""
    *_, size, sound = unicodedata.name(kana).lower().split()
    return "+" + sound if size == "small" else _HEPBURN.get(sound, sound)


_SOUNDS = {code: _sound(chr(code)) for code in (*range(0x3041, 0x3097), *range(0x30A1, 0x30FB))}
_SOUNDS |= {ord("ー"): "", ord("・"): " "}
_JOINS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"(sh|ch|j)i\+(?:y|(?=[aueo]))", r"\1"),
        (r"[ieu]\+y", "y"),
        (r"(?<![a-z])u\+(?=[aieo])|(?<=[aiueo])u\+(?=[aieo])", "w"),
        (r"[aiueo]\+(?=[aiueow])", ""),
        (r"\+tuch", "tch"),
        (r"\+tu([^aiueo+ ])", r"\1\1"),
        (r"\+tu|\+", ""),
    )
]
_LONG = re.compile(r"(?i)o(?:u(?!e|chi|ra\b|mi\b)|o(?!ka\b))|uu(?!ra\b|chi\b|e)")  # not Inoue, Matsuura, Tomooka


def romanise(kana: str) -> str:
    text = unicodedata.normalize("NFKC", kana).translate(_SOUNDS)
    if "+" in text:
        for pattern, replacement in _JOINS:
            text = pattern.sub(replacement, text)
    return shorten_vowels(text)


def shorten_vowels(romaji: str) -> str:
    return _LONG.sub(lambda vowels: vowels[0][0], romaji).replace("n'", "n")
