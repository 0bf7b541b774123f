import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bunsu.checklist import Checklist
from bunsu.checklist.repeats import repeats

PAPER = Checklist(None, "paper", tokenized=True)
TEN = "a b c d e f g h i j"


def found(source, target, links=None, checklist=PAPER):
    sides = {"source": source, "target": target}
    return [(f.kind, sides[f.side][f.start : f.end]) for f in checklist.check(source, target, links)]


def test_a_doubled_sentence_is_a_repetition():
    assert found("It is late .", "Es ist spät . Es ist spät .") == [("repetition", "Es ist spät . Es ist spät .")]


def test_any_repeat_in_the_source_excuses_one_in_the_target():
    assert found("so on so on it is late", "Es ist spät Es ist spät") == []


def test_one_word_is_not_a_phrase():
    assert found("those who went", "die die gingen") == []


def test_a_seven_word_question_answered_in_two_is_a_termination():
    assert found("What do you make of it ?", "Was ?") == [("termination", "Was ?")]


@pytest.mark.parametrize(
    ("target", "ratio", "fires"), [("a b c d e", 0.5, 1), ("a b c d e f", 0.5, 0), ("a b c d e f", 0.6, 1)]
)
def test_termination_includes_the_limit(target, ratio, fires):
    assert len(found(TEN, target, checklist=Checklist(None, "paper", True, ratio))) == fires


def test_seven_unlinked_words_fire_and_six_do_not_even_at_the_edge():
    links = [(i, 0) for i in range(10)]
    assert found(TEN, TEN, [*links, (0, 8)]) == [("over-generation", "b c d e f g h")]
    assert found(TEN, TEN, [*links, (0, 3)]) == []
    assert found(TEN, TEN, [(2, j) for j in range(10)]) == [("under-generation", "d e f g h i j")]


def test_the_window_can_be_set():
    links = [(i, j) for i in range(10) for j in (0, 1, 2, 6, 7, 8, 9)]
    assert found(TEN, TEN, links, Checklist(None, "paper", True, window=1)) == [("over-generation", "d e f")]


def test_repetition_and_termination_are_removed_first():
    assert [kind for kind, _ in found(TEN, "x y x y", [])] == ["repetition"]
    assert [kind for kind, _ in found(TEN, "x y", [])] == ["termination"]


@settings(derandomize=True, max_examples=300)
@given(st.lists(st.sampled_from("abc"), max_size=14), st.integers(1, 3))
def test_repeats_agree_with_the_definition(words, shortest):
    n = len(words)
    expected = any(words[i : i + k] == words[i + k : i + 2 * k] for k in range(shortest, n) for i in range(n - k))
    runs = list(repeats(words, shortest))
    assert bool(runs) == expected
    assert all(words[run.first : run.end] == words[run.first : run.second] * run.copies for run in runs)
