import json
import re

import pytest
from click.testing import CliRunner

from bunsu.cli import bunsu
from bunsu.errors import InputError

REFERENCE = "The river rose. Schools closed at 3 p.m.\nThe mayor resigned on Monday.\n"


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "ref.en").write_text(REFERENCE)
    (tmp_path / "same.en").write_text(REFERENCE, encoding="utf-16", newline="\r\n")
    (tmp_path / "a&b.en").write_text("The river rose and schools closed.\nThe mayor quit.\n")
    (tmp_path / "short.en").write_text("One line.\n")
    (tmp_path / "src.ja").write_text(
        "川が増水し、学校は午後３時に閉まった。\n市長が月曜に辞任した。\n", encoding="cp932"
    )
    return lambda command, stdin=None: CliRunner().invoke(bunsu, command.split(), stdin, catch_exceptions=False).stdout


def test_count_answers_every_line(run):
    assert run("count ref.en") == "2\n1\n"
    assert run("count", "Why? No.\n\nHeadline") == "2\n0\n1\n"
    assert run("count - --counter period", "Why? No.\n\nHeadline") == "1\n0\n0\n"


def test_json_has_the_first_system_at_the_top_and_the_rest_below(run):
    result = json.loads(run("evaluate --hypothesis same.en --hypothesis a&b.en --reference ref.en --format json"))
    assert [round(result[key]) for key in ("bleu", "chrf", "count_agreement", "constant_agreement")] == [100] * 3 + [50]
    assert result["signature"].startswith("nrefs:1|case:mixed")
    assert result["systems"][1]["count_agreement"] == 50


def test_the_report_is_one_escaped_page(run, tmp_path):
    text = run("evaluate --hypothesis a&b.en --reference ref.en --source src.ja --report out.html")
    page = (tmp_path / "out.html").read_text(encoding="utf-8")
    assert "Constant: always 1" in text
    assert "a&amp;b.en" in page
    assert "Count 2: 1 of 1 lines" in page
    assert not re.search(r"a&b|<script|src=|href=", page)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--hypothesis short.en --report out.html", "short.en has 1, ref.en has 2"),
        ("--hypothesis same.en --report ref.en", "would overwrite"),
    ],
)
def test_bad_input_writes_nothing(run, tmp_path, options, message):
    with pytest.raises(InputError, match=message):
        run(f"evaluate --reference ref.en {options}")
    assert not (tmp_path / "out.html").exists()
    assert (tmp_path / "ref.en").read_text() == REFERENCE
