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
_COMMENT = re.compile(r"#(?: |[^\t]*$)|sep=.$")  # but #tag, a tab and English is a term
_JAPANESE_HEADINGS = {"japanese", "ja", "jp", "source", "term", "日本語", "用語", "原文", "原語", "和文", "単語"}
_ENGLISH_HEADINGS = {"english", "en", "target", "translation", "英語", "英訳", "英文", "訳", "訳語", "英語表記"}


def read_glossary(path: Path, encoding: str | None = None) -> dict[str, str]:
    """A table of Japanese terms and their English, in either order. Further columns are notes."""
    rows = _read_table(path, encoding)
    for number in list(rows)[:5]:  # a title may stand above the heading
        if len(cells := rows[number]) > 1 and any(
            english.lower() in _ENGLISH_HEADINGS and japanese.lower() in _JAPANESE_HEADINGS
            for japanese, english in (cells[:2], cells[1::-1])
        ):
            rows = {line: row for line, row in rows.items() if line > number}
            break
    if not rows:
        raise InputError(f"{path}: the glossary has no terms")
    first, second = (sum(has_japanese("".join(row[i : i + 1])) for row in rows.values()) for i in (0, 1))
    terms: dict[str, str] = {}
    for number, row in rows.items():
        if len(row) < 2 or not all(row[:2]):
            raise InputError(f"{path}, line {number}: expected a Japanese term, a tab and its English")
        term, english = row[:2] if first >= second else row[1::-1]
        if has_japanese(english) and not has_japanese(term):
            raise InputError(f"{path}, line {number}: the Japanese and the English have changed columns")
        if len(term) > _LONGEST_TERM:
            raise InputError(f"{path}, line {number}: a term may have at most {_LONGEST_TERM} characters")
        if (earlier := terms.setdefault(headword(term), english)) != english:
            raise InputError(f'{path}, line {number}: {term} is already given as "{earlier}"')
    return terms


def _read_table(path: Path, encoding: str | None) -> dict[int, list[str]]:
    """Cells by line number, without comments, blank rows and blank columns."""
    lines = {
        number: line
        for number, line in enumerate(read_lines(path, encoding), 1)
        if line.strip(" \t,;　") and not _COMMENT.match(line)
    }
    delimiter = max("\t,;", key=lambda mark: sum(mark in line for line in lines.values()))
    rows = {number: _cells(line, delimiter) for number, line in lines.items()}
    used = {column for row in rows.values() for column, cell in enumerate(row) if cell}
    return {number: [cell for column, cell in enumerate(row) if column in used] for number, row in rows.items()}


def _cells(line: str, delimiter: str) -> list[str]:
    try:
        cells = next(csv.reader([line], delimiter=delimiter, strict=True))
    except csv.Error:  # quotation marks that were typed, not added by a spreadsheet
        cells = line.split(delimiter)
    return [" ".join(cell.replace("\0", "").split()) for cell in cells]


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
