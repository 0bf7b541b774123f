import pytest

from bunsu.text.facts import Protector


@pytest.mark.parametrize(
    ("japanese", "masked", "english"),
    [
        ("３００人が避難した。", "{} families left.", "300 people left."),
        ("３００人が避難した。", "{} students left.", "300 students left."),
        ("１２棟が壊れた。", "{} houses fell.", "12 houses fell."),
        ("売り上げは５００円となった。", "Sales rose by {}.", "Sales rose to 500 yen."),
        ("売り上げは５００円増えた。", "Sales rose by {}.", "Sales rose by 500 yen."),
        ("午後５時まで雨が降った。", "It rained from {}.", "It rained until 5 p.m."),
        ("４月から始まる。", "It runs until {}.", "It runs from April."),
        ("定員は３０人までだ。", "Choose from {} people.", "Choose from 30 people."),
    ],
)
def test_a_figure_is_put_to_the_use_that_the_source_gives_it(japanese, masked, english):
    protected = Protector().protect(japanese)
    assert protected.restore(masked.format(*protected.spans)) == english


def test_two_counts_side_by_side_are_found():
    protected = Protector().protect("１２世帯、３０人が避難した。")
    assert [span.english for span in protected.colliding("{} {} people".format(*protected.spans))] == ["12"]
    assert protected.colliding("{} homes, {} people".format(*protected.spans)) == []
