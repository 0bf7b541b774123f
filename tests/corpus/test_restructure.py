from random import Random

from bunsu.corpus.restructure import Pair, Restructurer
from bunsu.corpus.settings import Restructuring

ARTICLE = [
    Pair("大雨が降った。", ("Heavy rain fell.",), 0),
    Pair("川があふれた。", ("The river flooded.",), 1),
    Pair("道路が閉鎖された。", ("The road was closed.",), 2),
    Pair("住民は避難した。", ("The residents left.",), 3),
]
OFF = dict.fromkeys(["join", "split", "merge", "quote", "polite", "contrast", "concatenate", "fragment"], 0)


def restructure(pairs, seeds=60, **shares):
    settings = Restructuring(**OFF | shares)
    return [list(Restructurer(settings, 5, True, Random(seed)).restructure(pairs)) for seed in range(seeds)]


def test_a_join_replaces_its_parts_and_reaches_four_sentences():
    results = restructure(ARTICLE, join=1)
    for result in results:
        assert [sentence for versions in result for sentence in versions.controller[0]] == [
            p.target[0] for p in ARTICLE
        ]
    assert {len(result[0].controller[0]) for result in results} == {2, 3, 4}


def test_keep_parts_repeats_them():
    for result in restructure(ARTICLE[:2], join=1, keep_parts=1):
        assert [len(versions.controller[0]) for versions in result] == [2, 1, 1]


def test_a_join_respects_the_length_limit():
    assert all(len(result) == 4 for result in restructure(ARTICLE, join=1, max_characters=10))


def test_the_controller_sees_two_counts_and_the_estimator_the_fewest_short_sentences():
    for words, expected in ((25, 1), (4, 2)):
        for (versions,) in restructure(ARTICLE[:2], join=1, merge=0.5, contrast=1, sentence_words=words):
            assert set(versions.controller) == {
                ("Heavy rain fell.", "The river flooded."),
                ("Heavy rain fell, and the river flooded.",),
            }
            assert len(versions.estimator) == expected


def test_a_quote_holds_the_sentences_of_both_sides():
    quotes = [result[0] for result in restructure(ARTICLE[:2], quote=1) if len(result) == 1]
    assert quotes
    for versions in quotes:
        assert "「大雨が降った。川があふれた」と" in versions.source
        assert len(versions.estimator) == 2
        assert " ".join(versions.estimator).count('"') in (2, 4)


def test_a_headline_is_never_joined():
    headline = Pair("大雨で避難指示", ("Evacuation ordered",), 9)
    for result in restructure([ARTICLE[0], headline, ARTICLE[1]], join=1, concatenate=1):
        assert [versions.source for versions in result] == ["大雨が降った。", "大雨で避難指示", "川があふれた。"]
