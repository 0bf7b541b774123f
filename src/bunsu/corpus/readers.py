"""A corpus in any format as one stream of rows."""

import csv
import re
import unicodedata
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from bunsu.corpus.settings import Corpus
from bunsu.errors import InputError
from bunsu.text.lines import MAX_LINE_LENGTH, read_lines, read_parallel

_HEADER_ROWS = 50  # how far down a title may push the header
_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
# Their contents are the original file's formatting codes, not text.
_TMX_CODES = ("bpt", "ept", "it", "ph", "ut")
_FORMULA_GUARD = re.compile(r"^'(?='*[=+\-@＝＋－＠])")  # how an export keeps a spreadsheet from running a cell
_NEEDLESS_QUOTES = re.compile(r'(?:^|\t)"[^",;\t]+"(?:\t|$)')
_BARE_JAPANESE = re.compile(r'(?:^|\t)[^\x00-\x7f][^"\t]*(?:\t|$)')
_USUAL_HEADERS = {"source": ("japanese", "日本語", "ja", "source"), "target": ("english", "英語", "en", "target")}


class Row(NamedTuple):
    line: int  # as the user's editor or spreadsheet numbers it; in TMX, the line where the unit starts
    source: str = ""
    target: str = ""
    reference: str = ""
    article: str = ""
    id: str = ""


def read_corpus(corpus: Corpus, encoding: str | None = None) -> Iterator[Row]:
    """Every row that has any text."""
    encoding = corpus.encoding or encoding
    rows: Iterator[Row]
    if corpus.file is None:
        lines = read_parallel(corpus.paths, encoding)
        rows = (Row(line, **dict(zip(corpus.columns, cells, strict=True))) for line, cells in enumerate(lines, 1))
    else:
        rows = _read_file(corpus.file, corpus, encoding)
    return (row for row in rows if row.source.strip() or row.target.strip())


def _read_file(path: Path, corpus: Corpus, encoding: str | None) -> Iterator[Row]:
    suffix = Path(path.name.lower().removesuffix(".gz").removesuffix(".xz")).suffix
    if suffix == ".tmx":
        return _read_tmx(path, encoding)
    if suffix in _WORKBOOKS:
        return _read_table(path, _sheet(path, corpus), corpus)
    if suffix in (".csv", ".tsv", ".txt"):
        delimiter = _delimiter(path, ",;\t" if suffix == ".csv" else "\t,;", corpus, encoding)
        return _read_table(path, _delimited(path, delimiter, encoding), corpus)
    raise InputError(f"{path}: `file` must be .csv, .tsv, .xlsx or .tmx; text files are given as `source` and `target`")


def _read_table(path: Path, rows: Iterator[list[str]], corpus: Corpus) -> Iterator[Row]:
    top = list(islice(rows, _HEADER_ROWS))
    found = _find_columns(top, corpus)
    if found is None:
        widest = max(top, key=lambda cells: sum(map(bool, cells)), default=[])
        seen = ", ".join(repr(cell[:30]) for cell in widest[:12] if cell) or "nothing"
        if corpus.source is None or corpus.target is None:
            raise InputError(f"{path}: name its `source` and `target` columns; the top of the file has {seen}")
        wanted = ", ".join(map(repr, corpus.columns.values()))
        raise InputError(f"{path}: no header row has the columns {wanted}; the top of the file has {seen}")
    start, columns = found
    header = top[start - 1] if start else None
    for line, cells in enumerate(chain(top[start:], rows), start + 1):
        if header and any(cells[len(header) :]):
            cause = "a cell that holds the delimiter needs quotation marks"
            raise InputError(f"{path}, row {line}: {len(cells)} cells under a header of {len(header)}; {cause}")
        if cells != header:  # joined exports repeat it
            texts = {key: _FORMULA_GUARD.sub("", cells[index]) for key, index in columns.items() if index < len(cells)}
            yield Row(line, **texts)


def _find_columns(rows: Iterable[list[str]], corpus: Corpus) -> tuple[int, dict[str, int]] | None:
    """The header's row number (0 if every column is given by number), and where each column is."""
    given = {key: _label(column) for key, column in corpus.columns.items() if isinstance(column, str)}
    numbered = {key: column - 1 for key, column in corpus.columns.items() if isinstance(column, int)}
    for line, cells in enumerate(islice(rows, _HEADER_ROWS), 1):
        labels = [_label(cell) for cell in cells]
        named = given | {
            key: next((name for name in names if name in labels), names[0])
            for key, names in _USUAL_HEADERS.items()
            if key not in corpus.columns
        }
        if all(name in labels for name in named.values()) and all(
            0 <= index < len(cells) for index in numbered.values()
        ):
            if repeated := [name for name in named.values() if labels.count(name) > 1]:
                raise InputError(f"{corpus.file}, row {line}: several columns are called {repeated[0]!r}; rename one")
            return line if named else 0, numbered | {key: labels.index(name) for key, name in named.items()}
    return None


def _label(cell: str) -> str:
    return "".join(unicodedata.normalize("NFKC", cell).casefold().split())


def _delimiter(path: Path, candidates: str, corpus: Corpus, encoding: str | None) -> str:
    """The one under which the header appears: many spreadsheets write "CSV" with semicolons."""
    top = list(islice(read_lines(path, encoding), _HEADER_ROWS))
    for delimiter in candidates:
        found = _find_columns(_parse((line.replace("\r", " ") for line in top), delimiter, strict=False), corpus)
        if found and found[0]:
            return delimiter
    return candidates[0]


def _delimited(path: Path, delimiter: str, encoding: str | None) -> Iterator[list[str]]:
    if delimiter == "\t" and not _quotes_its_cells(path, encoding):
        yield from (line.split("\t") for line in read_lines(path, encoding))
        return
    done = 0
    try:
        for cells in _parse(read_lines(path, encoding), delimiter):
            done += 1
            yield cells
    except csv.Error as error:
        raise InputError(f"{path}, row {done + 1}: a quotation mark is unclosed or out of place ({error})") from error


def _parse(lines: Iterable[str], delimiter: str, strict: bool = True) -> Iterator[list[str]]:
    csv.field_size_limit(MAX_LINE_LENGTH)
    return csv.reader((f"{line}\n" for line in lines), delimiter=delimiter, strict=strict)


def _quotes_its_cells(path: Path, encoding: str | None) -> bool:
    """TSV has two dialects. A spreadsheet quotes the cells that need it; elsewhere a quotation mark is just text."""
    try:
        deque(_parse(read_lines(path, encoding), "\t"), maxlen=0)
    except csv.Error:
        return False
    return not any(_NEEDLESS_QUOTES.search(line) and _BARE_JAPANESE.search(line) for line in read_lines(path, encoding))


def _sheet(path: Path, corpus: Corpus) -> Iterator[list[str]]:
    """The named sheet, or else the one that has the columns."""
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        with CalamineWorkbook.from_path(path) as book:
            names = book.sheet_names
            if corpus.sheet is not None and corpus.sheet not in names:
                raise InputError(f"{path}: no sheet is called {corpus.sheet!r}; it has {', '.join(names)}")
            sheets = {
                name: book.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False)
                for name in names
                if corpus.sheet in (None, name)
            }
    except (CalamineError, OSError) as error:
        raise InputError(f"{path}: cannot be read as a workbook ({error})") from error
    matching = [name for name, rows in sheets.items() if _find_columns(map(_as_text, rows), corpus)]
    if len(matching) > 1:
        raise InputError(f"{path}: several sheets have these columns; choose one with `sheet`: {', '.join(matching)}")
    return map(_as_text, sheets[matching[0] if matching else next(iter(sheets))])


def _as_text(row: Iterable[object]) -> list[str]:
    return [str(int(value) if isinstance(value, float) and value.is_integer() else value) for value in row]


def _read_tmx(path: Path, encoding: str | None) -> Iterator[Row]:
    from lxml import etree

    # The text is decoded like any other file's, because declarations are often wrong: Shift_JIS means CP932.
    parser = etree.XMLPullParser(tag="{*}tu", encoding="utf-8", resolve_entities=False)
    try:
        for line in read_lines(path, encoding):
            parser.feed(f"{line}\n".encode())
            for _, unit in parser.read_events():
                yield _translation_unit(unit)
                unit.getparent().remove(unit)
        parser.close()
    except etree.XMLSyntaxError as error:
        raise InputError(f"{path}: not valid TMX ({' '.join(error.msg.split())})") from error


def _translation_unit(unit: Any) -> Row:
    texts: dict[str, list[str]] = {"ja": [], "en": []}
    for variant in unit.iterfind("{*}tuv"):
        code = variant.get("{http://www.w3.org/XML/1998/namespace}lang") or variant.get("lang", "")
        language = code.lower().replace("jp", "ja")[:2]
        if language in texts:
            texts[language] += map(_segment_text, variant.iterfind("{*}seg"))
    return Row(unit.sourceline, "".join(texts["ja"][:1]), *texts["en"][:2])._replace(id=unit.get("tuid", ""))


def _segment_text(element: Any) -> str:
    parts = [element.text or ""]
    for child in element:
        if isinstance(child.tag, str) and child.tag.rpartition("}")[2] not in _TMX_CODES:
            parts.append(_segment_text(child))
        parts.append(child.tail or "")
    return "".join(parts)
