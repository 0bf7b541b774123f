import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bunsu.corpus.readers import read_corpus
from bunsu.corpus.settings import Corpus
from bunsu.server.downloads import FORMATS, write_tsv

PAIRS = [
    ("雨が降りました。", "It rained."),
    ("=SUM(A1)と入力した。", "=SUM(A1) was typed."),
    ("＋５度になった。", "+5 degrees was reached."),
    ("－３度だった。", "-3 degrees."),
    ("＠ｎｅｗｓが伝えた。", "@news said so."),
    ("'=は式ではない。", "'=' is no formula."),
    ("’９０年代の話。", "'90s talk."),
    ("「はい」と答えた。", '"Yes," he said; "no", she said.'),
    ("<script>alert(1)</script>と書いた。", "<seg>&amp;</seg> ]]> 𠮷"),
]


def read_back(folder, layout, pairs):
    path = folder / f"pairs.{layout}"
    path.write_bytes(FORMATS[layout][1](pairs))
    columns = {"source": "Japanese", "target": "English"} if layout == "tsv" else {}
    return [(row.source, row.target) for row in read_corpus(Corpus(file=path, **columns))]


@pytest.mark.parametrize("layout", FORMATS)
def test_prepare_reads_back_the_same_pairs(tmp_path, layout):
    assert read_back(tmp_path, layout, PAIRS) == PAIRS


@pytest.mark.parametrize("layout", FORMATS)
def test_breaks_and_control_characters_become_spaces(tmp_path, layout):
    assert read_back(tmp_path, layout, [("雨\0だ。", "\t=One.\r\nTwo\t\x0bwords.")]) == [
        ("雨 だ。", "=One. Two words.")
    ]


texts = st.text("あ雨a1 '\"=+-@＝,;<>&\\#", min_size=1).map(str.strip).filter(bool)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.tuples(texts, texts), min_size=1, max_size=5), st.sampled_from(list(FORMATS)))
def test_any_mix_of_signs_is_read_back(tmp_path_factory, pairs, layout):
    assert read_back(tmp_path_factory.getbasetemp(), layout, pairs) == pairs


def test_no_cell_starts_a_formula():
    table = write_tsv([*PAIRS, (" =1", "\r\t=1")]).decode("utf-8-sig")
    cells = [cell for row in csv.reader(io.StringIO(table), csv.excel_tab) for cell in row]
    assert len(cells) == 2 * (len(PAIRS) + 2)
    assert [cell for cell in cells if cell.lstrip()[0] in "=+-@＝＋－＠"] == []
