"""The cases are model-written and model-labelled. In english_boundaries.txt, | marks each end of a sentence."""

import time
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bunsu.errors import InputError
from bunsu.text.counting import count_sentences, sentence_spans, split_english
from bunsu.text.lines import read_lines
from bunsu.text.placeholders import placeholder

CASES = Path(__file__).with_name("cases")
PERSON, NUMBER, DAY = placeholder("person", 0), placeholder("number", 1), placeholder("day", 0)


@pytest.mark.parametrize("row", list(read_lines(CASES / "english_counts.tsv"))[1:])
def test_each_kind_of_line_has_its_count(row):
    count, _, text = row.split("\t")
    assert count_sentences(text) == int(count)


@pytest.mark.parametrize("row", list(read_lines(CASES / "english_boundaries.txt")))
def test_sentences_end_where_marked(row):
    assert split_english(row.replace("| ", "")) == [sentence.strip() for sentence in row.split("|")]


@pytest.mark.parametrize(
    ("text", "count"),
    [
        (f"It was {PERSON}. {PERSON} left on {DAY}. {NUMBER} stayed.", 3),
        (f"Mr. {PERSON} met the U.S. {PERSON}.", 1),
        (f'"Why?" {PERSON} asked.', 1),
        (f'"Why?" {PERSON} left.', 2),
        (f"Typhoon No. {NUMBER} came.", 1),
        (f"{NUMBER}. Turn off the gas.", 1),
        (PERSON, 1),
    ],
)
def test_a_placeholder_is_a_word(text, count):
    assert count_sentences(text) == count


@pytest.mark.parametrize(
    ("text", "count"),
    [("A headline", 0), ("Why? Who knows.", 1), ('"Go." He went.', 2), ("Mr. Sato ran 5.8 km in the U.S. today.", 1),
     ("Well... no.", 1), ("He left . She came .", 2), ("He is in the U.S.", 1)],
)  # fmt: skip
def test_the_period_counter_counts_period_tokens(text, count):
    assert count_sentences(text, "period") == count


def test_a_no_break_space_is_a_space():
    assert count_sentences('"Why?"\xa0Dr.\xa0Sato\xa0asked.\xa0Nobody knew.') == 2


def test_an_unknown_counter_is_named():
    with pytest.raises(InputError, match="'comma'"):
        count_sentences("Yes.", "comma")


PIECES = [*" .!?…\"'“”()[],:\t1", "[1]", "Mr", "U.S", "The", "he", "said", "No", "A", "etc", "é", PERSON]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join) | st.text())
def test_sentences_cover_the_text_in_order(text):
    sentences = split_english(text)
    assert "".join("".join(sentences).split()) == "".join(text.split())
    assert all(sentence and sentence == sentence.strip() for sentence in sentences)


@pytest.mark.parametrize("unit", [".", ". ", "a.", "A. ", '"A?" ', "a.' A.' ", "(a!) B ", "a", ".[1", "a. -"])
def test_repetitive_text_takes_no_longer_than_its_length(unit):
    started = time.process_time()
    sentence_spans("It " + unit * (50_000 // len(unit)))
    assert time.process_time() - started < 1
