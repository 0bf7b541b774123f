import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bunsu.checklist.keys import spellings, stem
from bunsu.text.words import japanese_side, retokenize, words

TEXT = st.text(
    st.sampled_from("東京は雨ですコーヒー。、「」 \u3000\t\0ab1２,.'’é\u0301😀𠮷ｶﾞ㍻") | st.characters(codec="utf-8")
)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It's 12,000.5 km (or so).", ["It", "'s", "12,000.5", "km", "(", "or", "so", ")", "."]),
        ("雨が降った。", ["雨", "が", "降っ", "た", "。"]),
        ("नमस्ते दुनिया।", ["नमस्ते", "दुनिया", "।"]),
        ("„Größe“, sagte er", ["„", "Größe", "“", ",", "sagte", "er"]),
    ],
)
def test_words_of_several_languages(text, expected):
    assert [word.text for word in words(text)] == expected


@settings(derandomize=True, deadline=None)
@given(TEXT)
def test_words_hold_every_character_but_spaces_at_its_own_offset(text):
    found = words(text)
    assert all(word.text and text[word.start : word.end] == word.text for word in found)
    assert "".join(word.text for word in found) == "".join(text.split())


def test_another_tools_cuts_inside_a_word_are_undone():
    text = "真宗 を 名乗 る 。"
    assert [(word.lemma, text[word.start : word.end]) for word in retokenize(text)][2] == ("名乗る", "名乗 る")


@pytest.mark.parametrize(
    ("source", "target", "side"),
    [
        ("雨です。", "Rain.", 0),
        ("Rain in 東京 today.", "東京は雨。", 1),
        ("「雨」です。", "雨", 0),
        ("Rain", "Regen", None),
    ],
)
def test_the_japanese_side_of_a_pair(source, target, side):
    assert japanese_side(source, target) == side


@pytest.mark.parametrize("forms", ["city Cities", "stop stopped stopping", "announce announces", "Kyōto ＫＹＯＴＯ"])
def test_inflections_share_a_stem(forms):
    assert len({stem(form) for form in forms.split()}) == 1


@pytest.mark.parametrize(
    ("japanese", "english", "alike"),
    [
        ("佐藤", "Satō", True),
        ("ティモシェンコ", "Tymoshenko", True),
        ("メルケル", "Merkel", True),
        ("１万２０００", "12,000", True),
        ("ＮＨＫ", "NHK", True),
        ("佐藤", "Suzuki", False),
        ("１万２０００", "13,000", False),
    ],
)
def test_names_and_numbers_match_by_spelling(japanese, english, alike):
    (word,) = words(japanese)
    assert bool(set(spellings(word.lemma, word.reading)) & set(spellings(english, ""))) == alike
