from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bunsu.text.placeholders import placeholder
from bunsu.text.subwords import JOINER, Subwords, english_tokens, fold, japanese_tokens, join_english, learn_codes
from bunsu.text.tags import boundary, is_tag, tag

NUMBER = placeholder("number", 0)
TRAINING = 'The harbour reopened, "at last" (the mayor\'s words), and the harbourmaster agreed. ' * 3
CODES = learn_codes(Counter(english_tokens(TRAINING)), 40)
AWKWARD = ["<2>", "<+1>", "<unk>", "</s>", "<number0>", "@@", "</w>", JOINER, NUMBER, "'s", "’t", "the", " ", ".", "\0"]
texts = st.lists(st.sampled_from(AWKWARD) | st.text(max_size=4), max_size=12).map("".join)


@settings(derandomize=True, max_examples=400)
@given(texts, st.booleans())
def test_english_round_trips_apart_from_runs_of_spaces(text, small_vocabulary):
    subwords = Subwords(CODES, CODES, None, {"the", f"h{JOINER}"} if small_vocabulary else None)
    assert join_english(subwords.target(english_tokens(text))) == " ".join(text.split())


@settings(derandomize=True, max_examples=200)
@given(texts)
def test_a_users_text_is_never_a_tag_or_a_symbol(text):
    subwords = Subwords(CODES, CODES)
    for piece in subwords.source(japanese_tokens(text)) + subwords.target(english_tokens(text)):
        assert not is_tag(piece)
        assert piece not in ("<unk>", "</s>", "")
        assert piece != "<number0>" or NUMBER in text


def test_a_word_is_the_same_token_beside_any_punctuation():
    assert [token for token in english_tokens('"Kyoto," (Kyoto) Kyoto\'s') if "Kyoto" in token] == ["Kyoto"] * 3


def test_tags_are_left_out_of_the_text():
    assert join_english([tag(2), "Yes", f"{JOINER}.", boundary(1), "No", f"{JOINER}."]) == "Yes. No."


def test_a_placeholder_is_one_japanese_token_even_beside_a_symbol():
    assert japanese_tokens(f"{NUMBER}%増") == ["<number0>", "%", "増"]


@pytest.mark.parametrize(("text", "folded"), [("ＡＩ１２", "AI12"), ("ｶﾞｽ", "ガス"), ("10²", "10²"), ("①", "①")])
def test_only_widths_are_folded(text, folded):
    assert fold(text) == folded


def test_a_corpus_too_small_for_any_merge_still_works():
    codes = learn_codes(Counter(["ab"]), 10)
    assert Subwords(codes, codes).target(["ab"]) == [f"a{JOINER}", "b"]
