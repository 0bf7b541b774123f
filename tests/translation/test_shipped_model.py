"""The Python API with the shipped model. facts.jsonl is model-written and model-labelled."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from bunsu import InputError, Translator, count_sentences, split_japanese

FACTS = [json.loads(line) for line in Path(__file__).with_name("facts.jsonl").read_text("utf-8").splitlines()]
EXAMPLES = Path(__file__).parents[2] / "examples"
ARTICLES = "".join(path.read_text("utf-8") for path in sorted(EXAMPLES.glob("*.ja")))
SENTENCES = [sentence for line in ARTICLES.split("\n") for sentence in split_japanese(line)]
LONG = [sentence for sentence in SENTENCES if len(sentence) >= 60]


@pytest.fixture(scope="module")
def translator():
    return Translator()


@pytest.mark.parametrize("row", FACTS, ids=lambda row: row["kind"])
def test_facts_survive(translator, row):
    english = translator.translate(row["text"]).text

    for options in row["must_contain"]:
        assert any(option in english for option in options), english
    if row["kind"] in ("greeting", "blank"):
        assert len(english.split()) <= (5 if row["text"].strip() else 0)


@pytest.mark.parametrize("count", [1, 2, 3])
def test_long_sentences_get_the_asked_count_and_keep_their_numbers(translator, count):
    for line in translator.translate_lines(LONG, count):
        [segment] = line.segments
        assert count_sentences(line.text) == segment.requested == segment.delivered == count
        assert not re.search(r"[<>@￭\ue000-\uf8ff]", line.text)
        assert not [f for f in segment.findings if (f.kind, f.side) == ("number", "source")], line.text


@pytest.mark.parametrize("text", ["はい。", "ありがとう。", "彼は医者です。", "今日は天気がいいです。"])
def test_a_short_sentence_is_not_padded_to_three(translator, text):
    [segment] = translator.translate(text, sentences=3).segments
    assert (segment.translation, segment.requested, segment.delivered) == (translator.translate(text, 1).text, 3, 1)


def test_lines_keep_their_places(translator):
    lines = translator.translate("雨が降った。\n\n  Plain  English <2> \n　\n風が吹いた。").text.split("\n")
    assert lines[1:4] == ["", "  Plain  English <2> ", ""]
    assert len(lines) == 5


def test_a_line_does_not_depend_on_its_neighbours_or_on_threads(translator):
    together = [line.text for line in translator.translate_lines(SENTENCES * 20)]
    with ThreadPoolExecutor(4) as pool:
        alone = [line.text for line in pool.map(translator.translate, SENTENCES)]
    assert together == alone * 20


def test_invisible_characters_change_nothing(translator):
    assert translator.translate("\ufeff雨が降\u200bった。\r").text == translator.translate("雨が降った。").text


def test_a_glossary_is_honoured_longest_match_first(translator):
    glossary = {"病院": "infirmary", "中央病院": "St. Orsken's", "市長": "Lord Mayor"}
    english = translator.with_glossary(glossary).translate("市長は中央病院を訪れました。").text
    assert ("Lord Mayor" in english, "St. Orsken's" in english, "infirmary" in english) == (True, True, False)


def test_a_callable_chooses_the_count(translator):
    result = translator.translate(LONG[0] + "雨が降った。", sentences=lambda estimate: 1 + (len(estimate.source) > 20))
    assert [segment.delivered for segment in result.segments] == [2, 1]


def test_a_word_limit_raises_the_count(translator):
    free, limited = (translator.translate("".join(LONG), max_words=limit).text for limit in (None, 14))
    assert count_sentences(limited) > count_sentences(free)


def test_the_prior_leans_the_estimate(translator):
    fewer, more = (Translator(prior=prior).estimate(ARTICLES).count for prior in (-3, 3))
    assert fewer < translator.estimate(ARTICLES).count < more


def test_a_headline_stays_one_sentence_under_any_prior():
    assert Translator(prior=10).estimate(SENTENCES[0]).count == 1


def test_links_give_each_english_sentence_its_source(translator):
    source = "大雨で川の水が増えましたが、学校の子どもたちは全員無事に家へ帰りました。"
    [first, second] = translator.links(source, "Heavy rain raised the river. All the children went home safely.")
    assert "大雨" in "".join(source[start:end] for start, end in first.source)
    assert "子ども" in "".join(source[start:end] for start, end in second.source)


@pytest.mark.parametrize("sentences", [0, 99, True, 1.5, "two", [1, 1], lambda _: 0])
def test_an_impossible_count_is_refused(translator, sentences):
    with pytest.raises(InputError):
        translator.translate("雨が降った。", sentences)
