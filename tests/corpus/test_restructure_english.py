import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bunsu.corpus.restructure.merging import merge
from bunsu.corpus.restructure.splitting import split, splits


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        (
            "The mayor opened the bridge, and he thanked the workers.",
            "The mayor opened the bridge.|He thanked the workers.",
        ),
        ("The road was closed today; it will open on Monday.", "The road was closed today.|It will open on Monday."),
        (
            "Police searched the house, but they found no weapon.",
            "Police searched the house.|But they found no weapon.",
        ),
        (
            "The company raised its prices and closed three old stores.",
            "The company raised its prices.|It closed three old stores.",
        ),
        ("Sato left the firm in May, and opened his own shop.", "Sato left the firm in May.|He opened his own shop."),
        ("The city built a new dam, which has never been used.", "The city built a new dam.|This has never been used."),
        (
            "Although it was raining hard, the game was not stopped.",
            "It was raining hard.|However, the game was not stopped.",
        ),
        (
            "The bus crashed into a wall, killing two of its passengers.",
            "The bus crashed into a wall.|This killed two of its passengers.",
        ),
        (
            "Two people were hurt badly, according to the local police.",
            "Two people were hurt badly.|This is according to the local police.",
        ),
        (
            "Ken Sato, a local lawyer, said the ruling was unfair.",
            "Ken Sato is a local lawyer.|Sato said the ruling was unfair.",
        ),
        ('He called the plan "a mistake", and he left the room.', 'He called the plan "a mistake."|He left the room.'),
    ],
)
def test_a_compound_sentence_splits_into_two_whole_ones(sentence, expected):
    assert split(sentence) == tuple(expected.split("|"))


@pytest.mark.parametrize(
    "sentence",
    [
        "Schools in Tokyo, Osaka, and the old capital were closed.",
        "They visited Tokyo, Osaka, and a town called Uji near Kyoto.",
        "If the rain has stopped, and the wind has dropped, we will leave.",
        "The hall was built in 1900, and repaired in 1950 after a fire.",
        'He said, "I came here alone, and I will leave alone."',
        "The bridge, which was built in 1900, is still in use.",
        "The winners were Ann and Bob; Cal and Dee were next; Eve was last.",
        "The line is short, while more trains are run, it is slow.",
        "He not only wrote the book, but he also printed it.",
        "Sato left the firm in May, and opened a small shop.",  # he or she?
    ],
)
def test_lists_conditions_quotes_and_shared_verbs_stay_whole(sentence):
    assert split(sentence) is None


def test_a_long_sentence_gives_every_count_up_to_the_limit():
    sentence = "He was born in Kyoto, and he studied law there, but he never took the exam."
    assert [len(version) for version in splits((sentence,), 5)] == [2, 3]
    assert [len(version) for version in splits((sentence,), 2)] == [2]


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("It rained.", "The river rose.", "It rained, and the river rose."),
        ("It rained.", "However, we played.", "It rained, but we played."),
        ("It rained.", "I stayed home.", "It rained, and I stayed home."),
        ("It rained.", "Ken Sato left.", "It rained, and Ken Sato left."),
        ("She opened the door.", "She looked outside.", "She opened the door and looked outside."),
        ("It rained.", "Rivers rose.", None),  # a name or not?
        ("It rained.", "Did it?", None),
    ],
)
def test_merging_keeps_the_link_and_the_capitals_of_names(first, second, expected):
    assert merge(first, second) == expected


PARTS = 'he won 1|the team was 2nd|, and|, but|, which|;|,|Although|Ken Sato|said|"|(|3|after|it is'


@settings(derandomize=True, max_examples=500, deadline=None)
@given(st.lists(st.sampled_from(PARTS.split("|")), min_size=3, max_size=14))
def test_no_figure_is_lost_or_repeated(parts):
    sentence = " ".join(parts).replace(" ,", ",").replace(" ;", ";") + "."
    for version in splits((sentence,), 5):
        assert sorted(re.findall(r"\d", " ".join(version))) == sorted(re.findall(r"\d", sentence))
