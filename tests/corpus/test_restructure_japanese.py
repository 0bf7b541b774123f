from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bunsu.corpus.restructure import japanese
from bunsu.corpus.restructure.predicates import final_predicate


def joins(first, second, same_subject=False):
    return {japanese.join(first, second, same_subject, Random(seed)) for seed in range(200)}


@pytest.mark.parametrize(
    ("plain", "polite", "continuative"),
    [
        ("家督を継承した", "家督を継承しました", "家督を継承し"),
        ("本を読んだ", "本を読みました", "本を読み"),
        ("東京へ行った", "東京へ行きました", "東京へ行き"),
        ("川を泳いだ", "川を泳ぎました", "川を泳ぎ"),
        ("友人を待つ", "友人を待ちます", "友人を待ち"),
        ("友達が来た", "友達が来ました", "友達が来て"),
        ("男が逮捕された", "男が逮捕されました", "男が逮捕され"),
        ("原因を調べている", "原因を調べています", "原因を調べており"),
        ("まだ分かっていない", "まだ分かっていません", "まだ分かっておらず"),
        ("会議に出席しなかった", "会議に出席しませんでした", "会議に出席せず"),
        ("おそれがある", "おそれがあります", "おそれがあり"),
        ("けが人はなかった", "けが人はありませんでした", "けが人はなく"),
        ("気温が高い", "気温が高いです", "気温が高く"),
        ("彼は学生である", "彼は学生です", "彼は学生であり"),
        ("町は静かだった", "町は静かでした", "町は静かであり"),
        ("問題を論じた", "問題を論じました", "問題を論じ"),
    ],
)
def test_a_predicate_is_inflected_from_either_register(plain, polite, continuative):
    assert final_predicate(plain).polite() == polite
    assert final_predicate(plain).continuative() == continuative
    assert final_predicate(polite).continuative() == continuative


@pytest.mark.parametrize(
    "clause", ["早く行け", "行きますか", "本当だよ", "座ってください", "何も分からぬ", "もう帰ろう"]
)
def test_orders_questions_and_classical_forms_are_not_statements(clause):
    assert final_predicate(clause) is None


def test_joins_vary_their_connective():
    assert joins("雨が降った。", "川があふれた。") >= {
        "雨が降り、川があふれた。",
        "雨が降って、川があふれた。",
        "雨が降ったが、川があふれた。",
    }


@pytest.mark.parametrize(
    ("second", "connectives"),
    [
        ("しかし、試合は続いた。", ["が", "ものの"]),
        ("このため、試合は続いた。", ["ため", "ことから", "ので"]),
        ("その後、試合は続いた。", ["後", "あと", "のち"]),
    ],
)
def test_an_opening_conjunction_becomes_a_connective_of_the_same_meaning(second, connectives):
    assert joins("雨が降った。", second) == {f"雨が降った{word}、試合は続いた。" for word in connectives}


def test_a_repeated_subject_is_left_out_or_takes_a_relative_clause():
    joined = joins("田中は大阪の大学を卒業した。", "彼は教師になった。", same_subject=True)
    assert {"田中は大阪の大学を卒業し、教師になった。", "大阪の大学を卒業した田中は、教師になった。"} <= joined
    assert not any("彼" in sentence for sentence in joined)


@pytest.mark.parametrize(
    ("first", "second"), [("雨が降った。", "なお、詳細は不明だ。"), ("雨が降ったのだ。", "川があふれた。")]
)
def test_sentences_that_cannot_run_on_are_not_joined(first, second):
    assert joins(first, second) == {None}


@pytest.mark.parametrize(
    ("plain", "polite"),
    [
        ("雨は降ったが、試合は続く。", "雨は降りましたが、試合は続きます。"),
        ("「雨は降ったが、平気だ」と話している。", "「雨は降ったが、平気だ」と話しています。"),
        ("けが人はいないという。", "けが人はいないということです。"),
        ("明日は雨になるだろう。", "明日は雨になるでしょう。"),
        ("もう終わりました。", "もう終わりました。"),
        ("大雨で避難指示", "大雨で避難指示"),
    ],
)
def test_polite_changes_the_speakers_own_predicates_only(plain, polite):
    assert {japanese.polite(plain, Random(seed)) for seed in range(20)} == {polite}


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.lists(st.sampled_from([*"。、「」がだたでのん１ ", "ます", "です", "ない", "ある", "行っ", "雨", "う"])).map(
        "".join
    )
)
def test_any_text_keeps_its_quotes_and_digits(text):
    for changed in (japanese.polite(text + "。", Random(0)), japanese.unfinished(text + "。", Random(0))):
        assert [c for c in changed if c in "「」１"] == [c for c in text if c in "「」１"]
