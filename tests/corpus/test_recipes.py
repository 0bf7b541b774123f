import importlib
import subprocess
import sys
from pathlib import Path

import pytest

RECIPES = Path(__file__).parents[2] / "data_prep"


@pytest.mark.parametrize(
    ("published", "expected"),
    [
        (("織田信長の城。", "It is Nobunaga ODA's castle."), ("織田信長の城。", "It is Nobunaga Oda's castle.")),
        (("ＪＲの駅。", "It is a JR station."), ("ＪＲの駅。", "It is a JR station.")),
        (("武将である。", "He was a busho (military commander)."), ("武将である。", "He was a busho.")),
        (("天正18年（1590年）に没した。", "He died in 1590."), ("1590年に没した。", "He died in 1590.")),
        (("美濃（岐阜県）の人。", "He is from Mino (Gifu)."), ("美濃（岐阜県）の人。", "He is from Mino (Gifu).")),
        (("「花」という。", "It's called 'hana.'"), ("「花」という。", 'It\'s called "hana."')),
    ],
)
def test_kyoto_style_becomes_news_style(monkeypatch, published, expected):
    monkeypatch.syspath_prepend(RECIPES)
    assert importlib.import_module("kyoto_habits").as_news(*published) == expected


def test_the_kyoto_recipe_takes_the_final_translation_and_skips_a_malformed_article(tmp_path):
    sentence = "<sen><j>寺である。</j><e>It's temple.</e><e>It is a temple.</e></sen>"
    (tmp_path / "BLD00001.xml").write_text(f"<art><par>{sentence}</par></art>", "utf-8")
    (tmp_path / "BLD00002.xml").write_text("<art>&</art>", "utf-8")
    (tmp_path / "kyoto_lexicon.csv").write_text('"日本語","英語",\n"山","yama (float)",\n', "utf-8")
    command = [sys.executable, RECIPES / "kyoto.py", tmp_path, tmp_path / "out"]
    assert "BLD00002.xml" in subprocess.run(command, check=True, capture_output=True, text=True).stderr
    written = [
        (tmp_path / "out" / name).read_text("utf-8") for name in ("kyoto.en", "kyoto.article", "kyoto-lexicon.en")
    ]
    assert written == ["It is a temple.\n", "BLD00001\n", "yama\n"]


def test_news_gets_its_quotes_and_spaces_back(monkeypatch):
    monkeypatch.syspath_prepend(RECIPES)
    aligned = [
        ("「雨だ。", '"It is raining.'),
        ("帰ろう」と彼は言った。", "Let's go,\" he said."),
        ("「寒い」とKenSatoは言った。", 'It is cold," Ken Sato said.'),
    ]
    assert list(importlib.import_module("news_repairs").repair(aligned)) == [
        ("「雨だ。帰ろう」と彼は言った。", '"It is raining. Let\'s go," he said.'),
        ("「寒い」とKen Satoは言った。", '"It is cold," Ken Sato said.'),
    ]
