"""Rewrites the Kyoto corpus's house style as a news desk's: no surnames in capitals, no added glosses."""

import re
import unicodedata
import zlib

BRACKET = re.compile(r" ?[（(][^（）()]*[）)]")
# What the Japanese has in brackets and a translation leaves out: a reading, or Wikipedia's "Title (topic)".
SILENT = re.compile(r"[（(][ぁ-ゖー・、/／ 　]+[）)]|(?<=[^\x00-\x7f])[ _]\([^（）()\d]{1,15}\)")
ERA_YEAR = r"[一-鿿]{2}(?:\d{1,2}|元)年?"
ERA_FIRST = re.compile(rf"(?:天平)?{ERA_YEAR}[（(](\d{{3,4}})年?[）)]")
ERA_SECOND = re.compile(rf"(?<=\d{{3}}年)[（(][一-鿿]{{0,2}}{ERA_YEAR}(?:[/／]{ERA_YEAR})?[）)]")
CAPITALS = re.compile(r"\b[A-Z]{2,}\b")
ROMAJI = re.compile(r"(?:(?:[KSTPC]?(?:SH|CH|TS|[KGNHBPMR]Y|[KGSZJTDNHFBPMYRW]))?[AIUEO]H?|[NM])+")
ACRONYMS = {"II", "III", "AM", "UN", "EU", "USA", "NATO", "ASEAN"}
SINGLE_QUOTES = re.compile(r"(?<![\w.,!?'])'(?=\S)((?:[^'\"]|(?<=\w)'(?=\w))+?)(?<=\S)'(?!\w)")
SPACED_NAME = re.compile(r"(?<=[一-鿿])[ 　](?=[一-鿿]+[（(][ぁ-ゖ])")


def as_news(japanese: str, english: str) -> tuple[str, str]:
    japanese = SPACED_NAME.sub("", japanese)
    plain = ERA_SECOND.sub("", ERA_FIRST.sub(r"\1年", SILENT.sub("", japanese)))
    brackets = len(BRACKET.findall(plain))
    if brackets != len(BRACKET.findall(english)) and BRACKET.search(english):
        # Which English bracket is a gloss cannot be told, so both sides lose them all.
        if brackets:
            japanese = plain = without_brackets(plain)
        english = without_brackets(english)
    # News gives readings too, so some stay for the model to learn to pass over them.
    keep_silent = zlib.crc32(japanese.encode()) % 5 == 0
    return japanese if keep_silent else plain, _double_quotes(surnames_in_lower_case(japanese, english))


def without_brackets(text: str) -> str:
    shorter = BRACKET.sub("", text).strip()
    return text if shorter == text or not re.search(r"\w", shorter) else without_brackets(shorter)


def surnames_in_lower_case(japanese: str, english: str) -> str:
    def lower(match: re.Match[str]) -> str:
        word = match[0]
        is_name = word not in ACRONYMS and word not in unicodedata.normalize("NFKC", japanese)
        return word.capitalize() if is_name and (len(word) > 6 or ROMAJI.fullmatch(word)) else word

    return CAPITALS.sub(lower, english)


def _double_quotes(english: str) -> str:
    return english if '"' in english else SINGLE_QUOTES.sub(r'"\1"', english)
