import random
import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bunsu.errors import InputError
from bunsu.text.facts import (
    Lexicon,
    Protector,
    added_numbers,
    balance_quotes,
    build_lexicon,
    has_japanese,
    missing_numbers,
)
from bunsu.text.placeholders import PLACEHOLDER, SLOTS, placeholder

DICTIONARY = """\
容疑者\tterm\tsuspect
半導体\tterm\tsemiconductor
電池\tterm\tbattery
警察\tterm\tpolice
買収\tterm\tacquisition
月見\tterm\tmoon viewing
走る\tword\tto run
厚生労働省\tname\tMinistry of Health
トランプ\tterm\tplaying cards
トランプ\tperson\tTrump
ジョン\tperson\tJohn
"""


@pytest.fixture(scope="module")
def lexicon(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lexicon")
    (folder / "dictionary.tsv").write_text(DICTIONARY, encoding="utf-8")
    build_lexicon(
        folder / "dictionary.tsv", ["警察が京都に来た。"] * 3 + ["容疑者だ。"], folder / "lexicon", min_count=3
    )
    return Lexicon.load(folder / "lexicon")


@pytest.mark.parametrize(
    ("japanese", "english"),
    [
        ("警察は京都で容疑者を見た", ["suspect"]),
        ("厚生労働省は", ["the Ministry of Health"]),
        ("買収を終え、買収する", ["acquisition"]),
        ("トランプ大統領は", ["Trump"]),
        ("ｼﾞｮﾝ氏", ["John"]),
        ("ジョン・ミナセ氏", ["John Minase"]),
        ("ミナセ電機は", ["Minase Electric"]),
        ("月見川と青波市", ["Tsukimi", "Aonami"]),
    ],
)
def test_only_rare_nouns_and_names_are_carried(lexicon, japanese, english):
    assert [span.english for span in Protector(lexicon).protect(japanese).spans.values()] == english


def test_a_file_that_is_no_lexicon_is_refused(tmp_path):
    (tmp_path / "lexicon").write_text("nothing of the sort")
    with pytest.raises(InputError, match="not a lexicon"):
        Lexicon.load(tmp_path / "lexicon")


@pytest.mark.parametrize(
    ("japanese", "model_output", "english"),
    [
        ("８０％", "a {} rise", "an 80% rise"),
        ("３０％", "An {} percent rise", "A 30% rise"),
        ("３人", "{} died. Why?", "Three died. Why?"),
        ("３日間", "a {} visit", "a three-day visit"),
        ("３日間", "for {} days", "for three days"),
        ("１４日", "on the {}", "on the 14th"),
        ("厚生労働省", "The {} said", "The Ministry of Health said"),
        ("厚生労働省", "Japan's {} said", "Japan's Ministry of Health said"),
        ("午前５時", "at {}.", "at 5 a.m."),
        ("電池", "two {}s", "two batteries"),
        ("数百人", "It killed {}.", "It killed hundreds."),
        ("数百人", "{} people", "Hundreds of people"),
        ("iPhone", "{} sales", "iPhone sales"),
        ("🎉", "Won{}", "Won 🎉"),
    ],
)
def test_restoring_mends_the_grammar(lexicon, japanese, model_output, english):
    protected = Protector(lexicon).protect(japanese)
    assert protected.restore(model_output.format(*protected.spans)) == english


def test_an_invented_placeholder_is_dropped_and_a_forgotten_one_is_reported():
    protected = Protector().protect("３人と５人")
    output = f"He saw {placeholder('name', 4)} {placeholder('number', 1)} people {placeholder('day', 0)}."
    assert protected.restore(output) == "He saw five people."
    assert [(span.start, span.end) for span in protected.unplaced(output)] == [(0, 1)]


def test_more_spans_than_slots_is_an_overflow():
    assert not Protector().protect("２人と" * SLOTS).overflow
    assert Protector().protect("２人と" * (SLOTS + 1)).overflow


def test_characters_that_the_model_lacks_are_romanised_or_copied():
    protected = Protector(alphabet=set("とをみた")).protect("鰯と Привет мир をみた")
    assert [span.english for span in protected.spans.values()] == ["iwashi", "Привет мир"]


@pytest.mark.parametrize(
    ("japanese", "english", "masked"),
    [
        ("１万２０００人", "twelve thousand people", "_ people"),
        ("３２億ドルで", "for US$3.2bn.", "for _."),
        ("５．８％の", "by 5.8 per cent", "by _"),
        ("令和６年４月１日", "on 1st April, 2024.", "on _."),
        ("午後５時半", "at 5:30 p.m. today", "at _ today"),
        ("３日間の", "a three-day trip", "a _ trip"),
        ("１０キロ先", "10km away", "_ away"),
        ("佐藤太郎氏", "Mr. SATŌ Tarou's", "Mr. _'s"),
        ("ジョン・ハワード氏", "said John Howard.", "said _."),
        ("半導体を", "sells semiconductors.", "sells _s."),
        ("５月５日に５人", "five on May 5", "_ on _"),
    ],
)
def test_a_pair_is_masked_however_the_english_spells_it(lexicon, japanese, english, masked):
    source, target = Protector(lexicon).protect_pair(japanese, english, random.Random(0))
    assert PLACEHOLDER.sub("_", target) == masked
    assert sorted(PLACEHOLDER.findall(source)) == sorted(PLACEHOLDER.findall(target))


def test_a_span_on_one_side_only_stays_in_the_pair():
    pair = ("１２人が来た。", "Thirteen came.")
    assert Protector().protect_pair(*pair, random.Random(0)) == pair


def test_training_reaches_every_slot():
    rng = random.Random(0)
    seen = {Protector().protect_pair("１２人", "12", rng)[1] for _ in range(300)}
    assert seen == {placeholder("number", slot) for slot in range(SLOTS)}


@pytest.mark.parametrize(
    ("english", "balanced"),
    [
        ('He said, "Go.', 'He said, "Go."'),
        ('Go," he said.', "Go, he said."),
        ("“Go, he said.", "“Go, he said.”"),
        ("He said, 'Go.", "He said, Go."),
        ('"A," he said, "and \'b\'."', '"A," he said, "and \'b\'."'),
        ("the '90s and the players' union", "the '90s and the players' union"),
    ],
)
def test_quotes_are_balanced(english, balanced):
    assert balance_quotes(english) == balanced


def test_japanese_is_told_by_its_letters_not_its_punctuation():
    assert [has_japanese(text) for text in ("ｱ", "𠮷", "は", "Hello。", "１２・", "")] == [True] * 3 + [False] * 3


PIECES = [
    *"012５〇一二十百千万億.,・～-年月日時分半割円%間第目（）のA🎉\ue000\0 ㍻ッｱﾞ",
    "令和",
    "午後",
    "田中",
    "さん",
    "ドル",
]


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_spans_never_overlap_and_all_come_back(lexicon, japanese):
    protected = Protector(lexicon, {"田中": "Tanaka"}, set("の年月日")).protect(japanese)
    spans = list(protected.spans.values())
    edges = [edge for span in spans for edge in (span.start, span.end)]
    assert edges == sorted(edges)
    assert PLACEHOLDER.findall(protected.text) == list(protected.spans)
    assert len(PLACEHOLDER.findall(protected.restore(protected.text))) == japanese.count("\ue000")


@pytest.mark.parametrize(
    "piece", ["1", "一", "1,", "1.", "a ", "a.", "ア", "ア・", "「a ", "二人", "1年(", "田中", "1-"]
)
def test_a_long_run_takes_no_quadratic_time(lexicon, piece):
    text = piece * (10_000 // len(piece))
    started = time.process_time()
    Protector(lexicon, {"田中": "Tanaka"}, set("の")).protect(text)
    missing_numbers(text, text), added_numbers(text, text), balance_quotes(text)
    assert time.process_time() - started < 2


def test_a_bracketed_age_travels_with_its_person():
    protected = Protector().protect("山田太郎さん（６４）は３人に会った。")
    person, number = protected.spans

    assert protected.text == f"{person}さんは{number}人に会った。"
    assert protected.restore(f"{person} met {number} people.") == "Taro Yamada (64) met three people."
