"""`bunsu translate` and `bunsu estimate`, as processes."""

import json
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from bunsu.bundle import SHIPPED

BUNSU = [sys.executable, "-m", "bunsu"]
TEXT = "雨が降った。風も吹いた。\n\nHello\n"
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


def bunsu(*words, text=TEXT, **options):
    return subprocess.run([*BUNSU, *map(str, words)], input=text, capture_output=True, encoding="utf-8", **options)


def test_jsonl_has_a_record_for_each_line():
    first, blank, english = map(json.loads, bunsu("translate", "--format", "jsonl").stdout.splitlines())

    assert [segment["source"] for segment in first["segments"]] == ["雨が降った。", "風も吹いた。"]
    assert first["translation"] == " ".join(segment["translation"] for segment in first["segments"])
    assert first["segments"][0].keys() >= {"requested", "delivered", "probabilities", "findings", "links"}
    assert sum(first["segments"][0]["probabilities"].values()) == pytest.approx(1, abs=1e-3)
    assert (blank["translation"], english["translation"]) == ("", "Hello")


def test_estimates_can_be_edited_and_fed_back_as_counts(tmp_path):
    counts = bunsu("estimate").stdout
    (tmp_path / "counts").write_text(counts)
    result = bunsu("translate", "--counts", tmp_path / "counts", "--format", "jsonl")

    assert counts == "2\n0\n1\n"
    assert [[s["requested"] for s in json.loads(line)["segments"]] for line in result.stdout.splitlines()] == [
        [2],
        [],
        [1],
    ]


@pytest.mark.parametrize(("counts", "text"), [("1\r\n\r\n\r\n", "Hello\n"), ("１", "Hello\n\n")])
def test_blank_lines_at_the_end_need_no_count(tmp_path, counts, text):
    (tmp_path / "counts").write_bytes(counts.encode())
    assert bunsu("translate", "--counts", tmp_path / "counts", text=text).stdout == text


def test_a_missed_count_is_summarised_and_is_no_failure():
    result = bunsu("translate", "-n", 3, text="はい。\n")
    assert result.returncode == 0
    assert "line 1: requested 3, delivered 1" in result.stderr


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (["-n", "9"], "trained for 1 to 5"),
        (["-n", "many"], "auto or a number"),
        (["-n", "2", "--max-words", "9"], "give only one"),
        (["--counts", "short"], "2 counts for 3 lines"),
        (["--counts", "words"], "words, line 2: expected a count"),
        (["-m", "nowhere"], "not a bundle"),
        (["missing.ja"], "does not exist"),
    ],
)
def test_bad_usage_is_one_line_and_status_2(tmp_path, words, reason):
    (tmp_path / "short").write_text("1\n1\n")
    (tmp_path / "words").write_text("1\ntwo\n1\n")
    result = bunsu("translate", *words, cwd=tmp_path)

    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert reason in result.stderr


@pytest.mark.parametrize(
    ("name", "damage", "reason"),
    [
        ("manifest.json", lambda data: data.replace(b'"format": 1', b'"format": 99'), "newer"),
        ("manifest.json", lambda data: data[:50], "damaged"),
        ("controller/model.bin", lambda data: data[:5000], "damaged"),
        ("controller/model.bin", lambda data: data[:-4000] + bytes(4000), "damaged"),
        ("lexicon.marisa", lambda data: bytes(len(data)), "damaged"),
    ],
)
def test_a_damaged_bundle_is_one_line_and_status_2(tmp_path, name, damage, reason):
    bundle = shutil.copytree(SHIPPED, tmp_path / "bundle")
    (bundle / name).write_bytes(damage((bundle / name).read_bytes()))
    result = bunsu("translate", "-m", bundle)

    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert reason in result.stderr


def test_a_typed_line_is_answered_at_once_and_ctrl_c_is_quiet():
    with subprocess.Popen([*BUNSU, "translate"], **PIPES) as process:
        process.stdin.write(b"Hello\n")
        process.stdin.flush()
        assert process.stdout.readline() == b"Hello\n"
        process.send_signal(signal.SIGINT)
        assert process.wait(timeout=60) == 130
        assert process.stderr.read().strip() == b"bunsu: interrupted"


def test_a_closed_pipe_is_quiet():
    with subprocess.Popen([*BUNSU, "translate"], **PIPES) as process:
        process.stdout.close()
        process.stdin.write(b"Hello\n")
        process.stdin.flush()
        assert (process.wait(), process.stderr.read()) == (1, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_is_one_line():
    with Path("/dev/full").open("w") as full:
        result = subprocess.run([*BUNSU, "translate"], input=b"Hello\n", stdout=full, stderr=subprocess.PIPE)
    assert (result.returncode, result.stderr) == (1, b"bunsu: No space left on device\n")


def test_importing_and_translating_load_nothing_heavy():
    script = """
import sys, bunsu
assert "numpy" not in sys.modules
bunsu.Translator().translate("雨が降った。")
print(sorted({"torch", "sockeye", "numba", "pydantic", "sacrebleu", "jinja2"} & sys.modules.keys()))
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "[]\n"
