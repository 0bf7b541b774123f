import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bunsu.bundle import Bundle
from bunsu.translation.estimator import likeliest_count, share_count, total_probabilities
from bunsu.translation.parts import Reader

READER = Reader(Bundle.open(), None)


def test_the_total_is_the_distribution_of_a_sum():
    assert total_probabilities([np.array([0.5, 0.5]), np.array([0.8, 0.2])]) == {2: 0.4, 3: 0.5, 4: 0.1}


@pytest.mark.parametrize(("count", "shares"), [(1, [1, 1]), (2, [1, 1]), (3, [1, 2]), (4, [1, 3]), (5, [2, 3])])
def test_further_sentences_go_to_the_part_that_most_likely_needs_them(count, shares):
    assert share_count(count, [np.array([0.7, 0.3, 0.0]), np.array([0.1, 0.4, 0.5])]) == shares


@pytest.mark.parametrize(
    ("source", "count"), [("あ" * 8 + "。", 1), ("あ" * 12 + "。", 2), ("あ" * 19, 1), ("あ" * 20, 2)]
)
def test_a_short_sentence_or_a_headline_stays_whole(source, count):
    assert likeliest_count(source, {1: 0.3, 2: 0.7}, shortest_split=10) == count


PHRASES = [
    "雨が降り、",
    "風が吹いた。",
    "１２人",
    "https://a.example/b",
    "「",
    "」",
    " ",
    "あいうえお" * 30,
    "鬱",
    "ABC",
    "\0",
    "\ue000",
]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.sampled_from(PHRASES), min_size=1, max_size=60).map(lambda phrases: "雨" + "".join(phrases)))
def test_parts_fit_the_model_and_lose_no_text(text):
    parts = READER.read(text)

    assert all(len(part.pieces) < Bundle.open().max_length and not part.protected.overflow for part in parts)
    assert all(text[part.start : part.start + len(part.text)] == part.text for part in parts)
    assert "".join(part.text for part in parts).replace(" ", "") == text.replace(" ", "")
    urls = sum(part.text.count("https://a.example/b") for part in parts)
    assert urls == text.count("https://a.example/b")
