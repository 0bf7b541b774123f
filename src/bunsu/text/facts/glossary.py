"""A user's own terms, honoured exactly."""

import csv
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from bunsu.errors import InputError
from bunsu.text.facts.lexicon import headword
from bunsu.text.facts.span import Span, has_japanese
from bunsu.text.lines import read_lines
from bunsu.text.morphemes import Morpheme

_LONGEST_TERM = 200
_LETTER = re.compile(".[ﾞﾟ\u3099\u309a]?", re.DOTALL)
_INSIDE_FIGURE_OR_LATIN = re.compile("[0-9]{2}|[A-Za-z]{2}")
_INSIDE_KATAKANA = re.compile("[ァ-ヺー\u3099\u309a]{2}")
_HEADINGS = {"english", "en", "target", "translation", "英語", "英訳", "英文", "訳", "訳語", "英語表記", "英語名"}


def read_glossary(path: Path, encoding: str | None = None) -> dict[str, str]:
    """A table of Japanese terms and their English. Columns after the second are notes."""
    lines = [
        (number, line)
        for number, line in enumerate(read_lines(path, encoding), 1)
        if line.strip(" \t,;　") and not line.startswith(("# ", "sep=")) and (line[0] != "#" or "\t" in line.strip())
    ]
    delimiter = max("\t,;", key=lambda mark: sum(mark in line for _, line in lines))
    terms: dict[str, str] = {}
    rows = [(number, _cells(line, delimiter)) for number, line in lines]
    heading = next((i for i, (_, row) in enumerate(rows[:5]) if _HEADINGS & {cell.lower() for cell in row[1:2]}), -1)
    if heading >= 0 and rows[heading][1][0] in ("翻訳", "英語", "目標", "ターゲット"):  # a term, not a heading
        heading = -1
    for number, row in rows[heading + 1 :]:
        if len(row) < 2 or not all(row[:2]):
            raise InputError(f"{path}, line {number}: expected a Japanese term, a tab and its English")
        japanese, english = headword(row[0]), row[1]
        if has_japanese(english) and not has_japanese(japanese):
            raise InputError(f"{path}, line {number}: the Japanese must be in the first column")
        if len(japanese) > _LONGEST_TERM:
            raise InputError(f"{path}, line {number}: a term may have at most {_LONGEST_TERM} characters")
        if terms.setdefault(japanese, english) != english:
            raise InputError(f'{path}, line {number}: {row[0]} is already given as "{terms[japanese]}"')
    return terms


def _cells(line: str, delimiter: str) -> list[str]:
    try:
        cells = next(csv.reader([line], delimiter=delimiter, strict=True))
    except csv.Error:  # quotation marks that were typed, not added by a spreadsheet
        cells = line.split(delimiter)
    return [" ".join(cell.split()) for cell in cells]


class Glossary:
    def __init__(self, terms: Mapping[str, str]) -> None:
        self._terms = {headword(japanese).strip(): english.strip() for japanese, english in terms.items()}
        self._prefixes = {term[:length] for term in self._terms for length in range(1, len(term) + 1)}

    def find(self, text: str, words: Sequence[Morpheme]) -> list[Span]:
        """Every term that starts and ends on a word boundary, longest first."""
        return sorted(self._matches(text, words), key=lambda span: span.start - span.end)

    def _matches(self, text: str, words: Sequence[Morpheme]) -> Iterator[Span]:
        starts = {word.start: word for word in words}
        letters = [(headword(letter[0]), *letter.span()) for letter in _LETTER.finditer(text)]
        for first, (_, start, _) in enumerate(letters):
            term = ""
            for last in range(first, len(letters)):
                term, end = term + letters[last][0], letters[last][2]
                if term not in self._prefixes:
                    break
                english = self._terms.get(term)
                if english and all(_is_boundary(text, edge, term, edge in starts) for edge in (start, end)):
                    is_person = start in starts and starts[start].pos[2] == "人名"
                    kind = "term" if english[0].islower() else "person" if is_person else "name"
                    yield Span(start, end, kind, english, exact=True)


def _is_boundary(text: str, position: int, term: str, is_between_morphemes: bool) -> bool:
    """The analyser does not know the user's names, so a change of script or a long term's edge counts too."""
    if position in (0, len(text)):
        return True
    around = headword(text[position - 1 : position + 1])
    if _INSIDE_FIGURE_OR_LATIN.fullmatch(around):
        return False
    if is_between_morphemes:
        return True
    if _INSIDE_KATAKANA.fullmatch(around):
        return False
    return len(term) >= 4 or re.search("[ァ-ヺーA-Za-z]", around) is not None
