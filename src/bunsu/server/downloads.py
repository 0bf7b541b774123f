"""Corrected pairs as files that `prepare`, a spreadsheet or a translation memory reads."""

import csv
import re
from collections.abc import Callable, Sequence
from importlib.metadata import version
from io import StringIO
from xml.etree import ElementTree

Pairs = Sequence[tuple[str, str]]

_NOT_TEXT = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff]+")  # line breaks, tabs and what XML forbids
# An apostrophe before these keeps a spreadsheet from running the cell. The corpus reader takes it off again.
_FORMULA = re.compile(r"'*[=+\-@＝＋－＠]")


def write_tsv(pairs: Pairs) -> bytes:
    table = StringIO()
    writer = csv.writer(table, csv.excel_tab)
    writer.writerow(["Japanese", "English"])
    writer.writerows([_defused(_one_line(text)) for text in pair] for pair in pairs)
    return table.getvalue().encode("utf-8-sig")  # without the mark, Excel assumes the system's encoding


def write_tmx(pairs: Pairs) -> bytes:
    root = ElementTree.Element("tmx", version="1.4")
    header = {"creationtool": "Bunsu", "creationtoolversion": version("bunsu"), "o-tmf": "Bunsu"}
    ElementTree.SubElement(
        root, "header", header, segtype="sentence", adminlang="en", srclang="ja", datatype="plaintext"
    )
    body = ElementTree.SubElement(root, "body")
    for pair in pairs:
        unit = ElementTree.SubElement(body, "tu")
        for language, text in zip(("ja", "en"), pair, strict=True):
            variant = ElementTree.SubElement(unit, "tuv", {"xml:lang": language})
            ElementTree.SubElement(variant, "seg").text = _one_line(text)
    ElementTree.indent(root)
    document: bytes = ElementTree.tostring(root, "UTF-8", xml_declaration=True)
    return document + b"\n"


FORMATS: dict[str, tuple[str, Callable[[Pairs], bytes]]] = {
    "tsv": ("text/tab-separated-values", write_tsv),
    "tmx": ("application/x-tmx+xml", write_tmx),
}


def _one_line(text: str) -> str:
    return _NOT_TEXT.sub(" ", text).strip()


def _defused(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) else cell
