import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bunsu.checklist import Checklist, source_spans
from bunsu.errors import InputError

SOURCE = "政府は新しい経済対策を発表し、警察は銀行を襲った男を逮捕しました。"
FIRST, SECOND = "The government announced new economic measures.", "Police arrested a man who attacked a bank."


def found(checklist, source, target, kind=None):
    sides = {"source": source, "target": target}
    findings = checklist.check(source, target)
    return [(f.kind, sides[f.side][f.start : f.end]) for f in findings if kind in (None, f.kind)]


@pytest.mark.parametrize(
    ("source", "target", "kind", "span"),
    [
        ("彼は生まれた。", "He was born. He was born.", "repetition", "He was born. He was born"),
        ("はい。", "Yes. Yes.", "repetition", "Yes. Yes"),
        ("市の中心部で火事があった。", "A fire broke out in the in the city.", "repetition", "in the in the"),
        ("火事があった。", "There was a fire fire fire.", "repetition", "fire fire fire"),
        ("はい、はい。", "Yes, yes, yes, yes, yes, yes.", "repetition", "Yes, yes, yes, yes, yes, yes"),
        (SOURCE, "The government.", "termination", "The government."),
        (SOURCE, f"{FIRST} Police arrested a man who attacked the", "termination", "the"),
        ("雨です。", " ", "termination", "雨です。"),
        ("", "Names", "over-generation", "Names"),
        ("１万２０００人が避難した。", "Many people evacuated.", "number", "１万２０００"),
        ("多くの人が避難した。", "Some 500 people evacuated.", "number", "500"),
        ("東海林さんが話した。", "Ms. 東海林 spoke about it.", "untranslated", "東海林"),
        ("He says it is up to us.", "彼 says it is up to us と。", "untranslated", "says it is up to us"),
        ("「行く」と彼は言った。", 'He said, "I will go.', "unbalanced-quote", '"'),
        ('He said, "I will go."', "彼は「行くと言った。", "unbalanced-quote", "「"),
    ],
)  # fmt: skip
def test_rules_that_need_no_aligner(source, target, kind, span):
    assert found(Checklist(None), source, target, kind) == [(kind, span)]


def test_a_wrong_value_is_shown_on_both_sides_however_small():
    assert found(Checklist(None), "３人がけがをした。", "Two people were hurt.") == [
        ("number", "３"),
        ("number", "Two"),
    ]


@pytest.mark.parametrize(
    ("source", "target"),
    [
        (SOURCE, f"{FIRST} {SECOND}"),
        ("男は警察に通報し、警察はすぐに到着した。", "The man called the police. The police arrived at once."),
        ("ありがとう、ありがとう。", "Thank you. Thank you."),
        ("彼はニューヨーク州ニューヨークに住んでいる。", "He lives in New York, New York."),
        ("彼女は６－４、６－４で勝った。", "She won 6-4, 6-4."),
        ("令和６年に１万２０００人が避難した。", "In 2024, 12,000 people evacuated."),
        ("首相は１４日、記者団に話した。", "The prime minister spoke to reporters on Tuesday."),
        ("価格は１５００円です。", "The price is 1,500 yen (about $10)."),
        ("２人は結婚した。", "They got married."),
        ("「私は行く。", '"I will go.'),
        ("55インチのテレビを買った。", 'I bought a 55" television.'),
        ("よろしくお願いします。", "Thank you."),
        ("大雨で避難指示", "Evacuation ordered over heavy rain"),
        ("", ""),
    ],
)
def test_good_translations_raise_no_alarm(shipped, source, target):
    assert Checklist(shipped).check(source, target) == []


def test_an_omission_is_found_in_the_source_in_either_direction(shipped):
    [(_, japanese)] = found(Checklist(shipped), SOURCE, FIRST, "under-generation")
    assert "銀行を襲った男を逮捕" in japanese and "経済" not in japanese
    [(_, english)] = found(
        Checklist(shipped), f"{FIRST} {SECOND}", "政府は新しい経済対策を発表しました。", "under-generation"
    )
    assert "arrested a man who attacked a bank" in english and "economic" not in english


def test_an_addition_is_found_in_the_target(shipped):
    [(kind, span)] = found(Checklist(shipped), "政府は新しい経済対策を発表しました。", f"{FIRST} {SECOND}")
    assert kind == "over-generation" and "arrested a man" in span and "economic" not in span


def test_the_coverage_score_orders_candidates(shipped):
    good, partial, empty = Checklist(shipped).coverage([(SOURCE, text) for text in (f"{FIRST} {SECOND}", FIRST, "")])
    assert good < 0.5 < partial <= empty


def test_a_japanese_aligner_does_not_judge_german(shipped):
    pair = (
        "The court will hear the appeal in December of this year.",
        "Das Gericht verhandelt die Berufung im Dezember.",
    )
    assert Checklist(shipped).check(*pair) == Checklist(shipped, "paper").check(*pair) == []
    assert not Checklist(shipped).can_align(*pair)


@pytest.mark.parametrize("order", [1, -1])
def test_each_sentence_is_traced_to_its_clause(shipped, order):
    spans = source_spans(shipped, SOURCE, " ".join([FIRST, SECOND][::order]))[::order]
    assert [[SOURCE[start:end] for start, end in each] for each in spans] == [[SOURCE[:15]], [SOURCE[15:]]]


PIECES = st.lists(
    st.sampled_from([*'雨が。「」 \t\0"1２😀', "政府", "発表した", "The ", "rain ", ". ", "万"]), max_size=30
)


@settings(derandomize=True, deadline=None)
@given(PIECES.map("".join), PIECES.map("".join), st.booleans())
def test_every_span_is_inside_its_text(shipped, source, target, tokenized):
    for finding in Checklist(shipped, tokenized=tokenized).check(source, target):
        assert 0 <= finding.start < finding.end <= len(source if finding.side == "source" else target)
        assert 0.5 <= finding.score <= 1
    spans = sorted(span for each in source_spans(shipped, source, target) for span in each)
    if spans:
        assert "".join("".join(source[start:end] for start, end in spans).split()) == "".join(source.split())


def test_threads_get_the_same_findings(shipped):
    checklist, pairs = Checklist(shipped), [(f"{n}日、{SOURCE}", FIRST) for n in range(100)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(checklist.check, *zip(*pairs, strict=True))) == checklist.check_many(pairs)


def test_the_default_rules_load_nothing_slow():
    code = f"""import sys
from bunsu.bundle import SHIPPED
from bunsu.checklist import Aligner, Checklist, source_spans
aligner = Aligner.load(SHIPPED / "aligner")
Checklist(aligner).check({SOURCE!a}, "Rain. Snow.")
source_spans(aligner, {SOURCE!a}, "Rain. Snow.")
print(sorted({{"numba", "scipy", "jinja2", "tqdm"}} & set(sys.modules)))"""
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout.strip() == "[]"


def test_unknown_rules_are_refused():
    with pytest.raises(InputError, match="default or paper"):
        Checklist(None, "strict")
