import json
import sys
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from bunsu.cli import bunsu
from bunsu.evaluation import compare
from bunsu.evaluation.report import html_report

# A count here depends on the connective, and length says nothing.
SOURCES = ["雨が降り、止んだ。", "大雨がまた降った。"] * 10 + ["", "強い雨が続く日だ。"]
COUNTS = [2, 1] * 10 + [0, 4]


def english(count):
    return " ".join(["The rain fell all day."] * count)


class FakeTranslator:
    """Knows the counts, up to 3. Its tag alone never gives more than one sentence."""

    max_count = 3

    def __init__(self, has_baseline=True, search="exact", asked=None):
        self.bundle = SimpleNamespace(has_baseline=has_baseline, text=SimpleNamespace(counter="default"))
        self.search, self.asked = search, [] if asked is None else asked

    def with_search(self, search):
        return FakeTranslator(search=search, asked=self.asked)

    def baseline(self, lines):
        return [english(bool(line)) for line in lines]

    def estimate_lines(self, lines, split=True):
        for line in lines:
            segments = [SimpleNamespace(probabilities={1: 0.2 if "、" in line else 0.9})] if line else []
            yield SimpleNamespace(count=len(segments) + ("、" in line), segments=segments)

    def translate_lines(self, lines, sentences="auto", split=True):
        if sentences == "auto":
            sentences = [estimate.count for estimate in self.estimate_lines(lines)]
        else:
            self.asked += [(self.search, *job) for job in zip(lines, sentences, strict=True)]
        for line, count in zip(lines, sentences, strict=True):
            yield SimpleNamespace(text=line and english(count if self.search == "exact" else 1))


@pytest.fixture(scope="module")
def run():
    translator = FakeTranslator()
    return translator, compare(translator, SOURCES, [("a.en", [english(count) for count in COUNTS])])


def test_each_row_takes_its_count_from_its_own_place(run):
    agreed = {row.name: round(row.count_agreement * len(SOURCES) / 100) for row in run[1].evaluation.systems}
    assert agreed == {
        "Baseline": 11,
        "Tag(1), tag": 11,
        "Tag(1), exact": 11,
        "Estimator alone": 21,
        "Length alone": agreed["Length and inner stops"],
        "Length and inner stops": pytest.approx(8, abs=4),
        "Assume_Tag, tag": 11,
        "Assume_Tag, exact": 21,
        "Tag(refA), tag": 11,
        "Tag(refA), exact": 21,
        "Default (split, auto)": 21,
    }


def test_a_count_beyond_the_model_is_clamped_and_still_a_miss(run):
    translator, result = run
    assert {count for _, _, count in translator.asked} == {1, 2, 3}
    oracle = next(row for row in result.evaluation.systems if row.name == "Tag(refA), exact")
    assert oracle.delivered == pytest.approx(100 * 21 / 22)


def test_nothing_is_translated_twice(run):
    assert len(run[0].asked) == len(set(run[0].asked))


def test_the_estimator_is_ranked_beside_length(run):
    auc = {row.name: row.auc for row in run[1].rankings[0].scores}
    assert auc["Length alone"] == 50
    assert auc["P(k>1), whole line"] == pytest.approx(100 * 10.5 / 11)


def test_one_line_and_no_baseline_are_enough_for_a_report():
    result = compare(FakeTranslator(has_baseline=False), SOURCES[:1], [("a", [english(2)]), ("b", [english(1)])])
    page = html_report(result.evaluation, result.rankings)
    assert "Tag(refB), exact" in page
    assert "Baseline" not in page
    assert "nothing to rank" in page


def test_the_command_prints_text_or_json_and_writes_the_page(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    translation = SimpleNamespace(Translator=lambda model, check: FakeTranslator())
    monkeypatch.setitem(sys.modules, "bunsu.translation", translation)
    (tmp_path / "ja").write_text("\n".join(SOURCES), encoding="utf-8")
    (tmp_path / "en").write_text("\n".join(map(english, COUNTS)))
    text, record = (
        CliRunner().invoke(bunsu, f"compare --source ja --reference en {options}", catch_exceptions=False).stdout
        for options in ("--report out.html", "--format json")
    )
    assert "Confusion of counts: Estimator alone" in text
    assert json.loads(record)["rankings"][0]["split_lines"] == 11
    assert "Assume_Tag, exact" in (tmp_path / "out.html").read_text(encoding="utf-8")
