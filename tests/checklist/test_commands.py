import json

import pytest
from click.testing import CliRunner

from bunsu.cli import bunsu
from bunsu.errors import InputError

PAIRS = [("雨です。", "It is raining."), ("", ""), ("😀東海林さんが来た。", "<b>😀 東海林</b> came.\x1b[2J")]


@pytest.fixture
def run(tmp_path):
    def run(command, pairs, *options):
        for side, name in enumerate(("source", "target")):
            (tmp_path / name).write_text("".join(pair[side] + "\n" for pair in pairs), "utf-8")
        files = ["--source", str(tmp_path / "source"), "--target", str(tmp_path / "target")]
        return CliRunner().invoke(bunsu, [*command.split(), *files, *map(str, options)], catch_exceptions=False)

    return run


def test_jsonl_has_a_record_for_every_line_with_offsets_in_code_points(run):
    result = run("check", PAIRS, "--format", "jsonl")
    records = [json.loads(line) for line in result.stdout.splitlines()]
    assert result.exit_code == 0
    assert [(record["line"], record["flag"]) for record in records] == [(1, 0), (2, 0), (3, 1)]
    assert [(f["start"], f["end"]) for f in records[2]["findings"] if f["kind"] == "untranslated"] == [(5, 8)]


def test_findings_fail_a_pipeline_only_on_request(run):
    assert run("check", PAIRS, "--fail-on-findings").exit_code == 3
    assert run("check", PAIRS[:2], "--fail-on-findings").exit_code == 0


def test_the_users_text_stays_text(run):
    page = run("check", PAIRS, "--format", "html").stdout
    assert '<td dir="auto">&lt;' in page.replace("<mark>", "") and "<b>😀" not in page and "</mark>" in page
    assert "came.\ufffd[2J" in run("check", PAIRS).stdout


def test_the_summary_counts_each_pair_under_its_first_test(run, tmp_path):
    long = "a b c d e f g h"
    (tmp_path / "links").write_text("\n0-0\n0-0\n3-3\n")
    pairs = [(long, "x y x y"), (long, "x"), (long, long), (long, long)]
    result = run("check", pairs, "--rules", "paper", "--tokenized", "--alignments", tmp_path / "links")
    assert dict(line.split() for line in result.stdout.splitlines()[-6:]) == {
        "pairs": "4", "repetition": "1", "termination": "1", "over-generation": "1",
        "under-generation": "0", "none": "1",
    }  # fmt: skip


@pytest.mark.parametrize(("links", "problem"), [("0-2", "outside"), ("0:1", "not a link")])
def test_bad_links_are_refused_with_their_line(run, tmp_path, links, problem):
    (tmp_path / "links").write_text(f"0-0\n{links}\n")
    with pytest.raises(InputError, match=f"line 2.*{problem}"):
        run("check", [("a b", "c d")] * 2, "--tokenized", "--alignments", tmp_path / "links")


def test_pairs_that_the_aligner_cannot_judge_are_mentioned(run):
    assert "1 of the pairs" in run("check", [("Good morning.", "Guten Morgen."), PAIRS[0]]).stderr


def test_train_then_apply_keeps_every_line_in_its_place(run, toy, tmp_path):
    assert run("align train", toy.pairs, "--out", tmp_path / "aligner").exit_code == 0
    source, target = toy.unseen[0]
    result = run("align apply", [("", "x"), ("x " * 1001, "x"), (source, target)], "--aligner", tmp_path / "aligner")
    n = len(source.split())
    assert result.stdout.splitlines() == ["", "", " ".join(f"{i}-{n - 1 - i}" for i in range(n))]
    assert "line 2" in result.stderr
