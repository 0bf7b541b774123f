import subprocess
import sys
from pathlib import Path

from bunsu.bundle import SHIPPED, Bundle
from bunsu.text.subwords import english_tokens, join_english

RECIPE = Path(__file__).parents[2] / "train" / "distil.py"


def test_the_english_is_rewritten_once_unless_a_placeholder_would_be_lost(tmp_path):
    subwords, data = Bundle.open().subwords, tmp_path / "controller"
    data.mkdir()
    source = " ".join(["<1>", *subwords.read("雨が降った。")])
    (data / "train.source").write_text(f"{source}\n" * 2, "utf-8")
    originals = [" ".join(subwords.target(english_tokens("Not this."))), "It <name7>"]
    (data / "train.target").write_text("".join(line + "\n" for line in originals), "utf-8")

    for _ in range(2):
        subprocess.run([sys.executable, RECIPE, SHIPPED, tmp_path], check=True)

    rewritten, kept = (data / "train.target").read_text("utf-8").splitlines()
    assert "rain" in join_english(rewritten.split())
    assert kept == originals[1]
    assert (data / "train.original").read_text("utf-8").splitlines() == originals
