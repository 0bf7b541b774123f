"""The cases are model-written and model-labelled. In japanese_boundaries.txt, | marks each end of a sentence."""

import json
import time
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bunsu.text.lines import read_lines
from bunsu.text.splitting import split_japanese

CASES = Path(__file__).with_name("cases")


@pytest.mark.parametrize("case", list(map(json.loads, read_lines(CASES / "japanese_splits.jsonl"))))
def test_each_kind_of_paragraph_has_its_sentences(case):
    assert split_japanese(case["text"]) == case["sentences"]


@pytest.mark.parametrize("row", list(read_lines(CASES / "japanese_boundaries.txt")))
def test_sentences_end_where_marked(row):
    assert split_japanese(row.replace("|", "")) == [sentence.strip() for sentence in row.split("|")]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.text('。！？!.．「」『』（）)"、 　とがた市１a…\0', max_size=30) | st.text())
def test_sentences_cover_the_text_in_order(text):
    sentences = split_japanese(text)
    assert "".join("".join(sentences).split()) == "".join(text.split())
    assert all(sentence and sentence == sentence.strip() for sentence in sentences)


@pytest.mark.parametrize("unit", ["。", "「", "」", "た。", "「た。", "（「）", '"た。', "www.!", "。　　", "！、"])
def test_repetitive_text_takes_no_longer_than_its_length(unit):
    started = time.process_time()
    split_japanese("雨" + unit * (50_000 // len(unit)) + "だ")
    assert time.process_time() - started < 1
