import io
from pathlib import Path

import ipadic
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sacremoses import MosesTokenizer
from subword_nmt.apply_bpe import BPE

from bunsu.text.foreign import ForeignSubwords

CODES = "#version: 0.2\n市 長</w>\n警 察</w>\n警 報\n警報 器</w>\n< 2\n<2 ></w>\n"
PIECES = {"<2>", "<s>", "<unk>", "市長", "警察", "警報@@", "警@@", "報@@", "器", "は", "が", "。"}


def subwords(japanese="spaces", english="moses", codes=CODES, vocabulary=PIECES):
    return ForeignSubwords(japanese, english, codes, vocabulary, Path(ipadic.DICDIR))


def test_pieces_are_subword_nmts():
    line = "市長 は 警察 が 警報音 。"
    assert subwords().read(line) == BPE(io.StringIO(CODES)).segment(line).split()


def test_a_piece_that_the_model_lacks_is_split_into_ones_that_it_has():
    assert subwords().read("警報器") == ["警報@@", "器"]


@pytest.mark.parametrize(
    ("japanese", "words"),
    [
        ("mecab", "東京 都 で 委員 会 を 見 まし た"),
        ("sudachi", "東京 都 で 委員 会 を 見 まし た"),
        ("characters", "東 京 都 で 委 員 会 を 見 ま し た"),
        ("spaces", "東京都で 委員会を見ました"),
    ],
)
def test_words_are_split_as_in_training_and_a_nul_loses_nothing(japanese, words):
    assert subwords(japanese, codes="").read("東京都で\0委員会を見ました") == words.split()


@pytest.mark.parametrize(
    ("vocabulary", "expected"),
    [({"２", "Ａ", "<2>"}, "２ ２ Ａ ガ"), ({"2@@", "A"}, "2 2 A ガ"), ({"2", "２"}, "2 ２ A ガ")],
    ids=["wide", "narrow", "both"],
)
def test_text_takes_the_width_that_the_model_knows(vocabulary, expected):
    assert subwords(codes="", vocabulary=vocabulary).read("2 ２ A ｶﾞ") == expected.split()


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.sampled_from(["<2>", "＜２＞", "<s>", "</s>", "<unk>", "<", "2", ">", " ", "市長"])), st.booleans())
def test_a_users_text_never_becomes_a_tag_or_a_symbol(parts, with_codes):
    pieces = subwords(codes=CODES if with_codes else "", vocabulary=PIECES | {"2", "<", ">"}).read("".join(parts))
    assert not {"<2>", "<s>", "</s>", "<unk>"} & set(pieces)


@pytest.mark.parametrize(
    "english",
    [
        "He said, \"It's Smith & Son's (new) plan.\" Mr. Ito paid $3.50, or 5%.",
        '"Why?" he asked. A well-known U.S. firm lost 3,200 jobs.',
    ],
)
def test_moses_tokens_join_into_the_text_that_they_came_from(english):
    tokens = MosesTokenizer("en").tokenize(english, aggressive_dash_splits=True)
    assert subwords().write(tokens) == english


@pytest.mark.parametrize(
    ("pieces", "english"),
    [
        ("<2> the may@@ or left . he <unk> came .", "The mayor left. He came."),
        ("<@@ 1@@ 2@@ > It ra@@ <unk> ined <pad7> . c@@", "It rained. C"),
        ("iPhone sales fell . &quot; we tried , &quot; he said .", 'iPhone sales fell. "We tried," he said.'),
        ("", ""),
    ],
)
def test_no_marker_reaches_the_user_and_sentences_get_their_capital(pieces, english):
    assert subwords().write(pieces.split()) == english


def test_english_that_was_split_only_at_spaces_is_left_as_it_is():
    assert (
        subwords(english="spaces").write(["it", "rain@@", "ed@@", ".", "&amp;", ",", "so"]) == "it rained. &amp; , so"
    )
