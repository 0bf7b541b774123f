import subprocess
import sys
from pathlib import Path

RECIPE = Path(__file__).parents[2] / "data_prep" / "edict.py"
EDICT = """\
header
滑走路 [かっそうろ] /(n) airstrip (paved)/runway/(P)/
走る [はしる] /(v5r,vi) (1) to run/(v5r,vi) (2) to flee/
国連 [こくれん] /(n) (abbr) United Nations/UN/
五輪 [ごりん] /(n) Olympic rings/
"""
ENAMDICT = """\
header
ジョン /(g) Jon/John/
ジョンレノン /(h) John Lennon/
佐藤太郎 [さとうたろう] /(h) Satou Tarou (1950-)/
佐藤 [さとう] /(s) Satou/
"""


def test_the_dictionary_puts_the_usual_english_first(tmp_path):
    (tmp_path / "edict").write_text(EDICT, encoding="euc_jp")
    (tmp_path / "enamdict").write_text(ENAMDICT, encoding="euc_jp")
    (tmp_path / "news.ja").write_text("滑走路だ。\nカバノフの滑走路。\n", encoding="utf-8")
    (tmp_path / "news.en").write_text("A runway.\nThe runways of Kavanoff.\n", encoding="utf-8")
    subprocess.run([sys.executable, RECIPE, tmp_path, tmp_path, "--corpus", tmp_path / "news"], check=True)
    lines = (tmp_path / "dictionary.tsv").read_text(encoding="utf-8").splitlines()
    rows = {japanese: rest for japanese, *rest in (line.split("\t") for line in lines)}
    assert rows["滑走路"] == ["term", "runway", "airstrip"]
    assert rows["走る"] == ["word", "to run", "to flee"]
    assert rows["国連"] == ["name", "United Nations", "UN"]
    assert rows["五輪"][:2] == ["name", "the Olympics"]
    assert rows["ジョン"] == ["person", "John", "Jon"]
    assert rows["佐藤太郎"][:2] == ["person", "Taro Sato"]
    assert rows["カバノフ"] == ["name", "Kavanoff"]
    assert "佐藤" not in rows
