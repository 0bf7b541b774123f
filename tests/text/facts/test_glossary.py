import pytest

from bunsu.errors import InputError
from bunsu.text.facts import Protector, read_glossary

TERMS = {"ミナセ電機": "Minase Electric, Ltd.", "避難指示": "evacuation order"}
CLEAN = "ミナセ電機\tMinase Electric, Ltd.\n避難指示\tevacuation order\n"


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        "\tEnglish\tJapanese\n\tMinase Electric, Ltd.\tミナセ電機\n\tevacuation order\t避難指示\n".encode(),
        CLEAN.replace("\n", "\r\n").encode("cp932"),
        f"Desk glossary\n\n日本語\t英語\n# checked in May\n{CLEAN}\t\n{CLEAN}".encode(),
        CLEAN.replace("ミナセ", " ﾐﾅｾ").replace("\n", "\ta note\n").encode(),
        'Japanese,English\nミナセ電機,"Minase Electric, Ltd."\n避難指示,evacuation order'.encode(),
    ],
)
def test_a_glossary_reads_the_same_however_it_was_saved(tmp_path, saved):
    (tmp_path / "terms.tsv").write_bytes(saved)
    assert read_glossary(tmp_path / "terms.tsv") == TERMS


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("台風", "expected a Japanese term"),
        ("避難指示\tadvisory", "already given"),
        ("typhoon\t台風", "changed columns"),
    ],
)
def test_a_bad_row_is_named_by_its_line(tmp_path, row, message):
    (tmp_path / "terms.tsv").write_text(CLEAN + row, encoding="utf-8")
    with pytest.raises(InputError, match=f"line 3: .*{message}"):
        read_glossary(tmp_path / "terms.tsv")


@pytest.mark.parametrize(
    ("glossary", "japanese", "english"),
    [
        ({"避難": "A", "避難指示": "B"}, "避難指示と避難", ["B", "A"]),
        ({"京都": "A"}, "東京都の", []),
        ({"パン": "A"}, "パンダとパン", ["A"]),
        ({"ガス": "A"}, "ｶﾞｽの", ["A"]),
        ({"AI": "A"}, "ＡＩとAIR", ["A", "AIR"]),
        ({"3号機": "A"}, "３号機と１３号機", ["A", "13"]),
        ({"田中": "A"}, "田中さん", ["A"]),
    ],
)
def test_the_longest_term_on_word_boundaries_wins(glossary, japanese, english):
    assert [span.english for span in Protector(glossary=glossary).protect(japanese).spans.values()] == english


def test_a_term_is_neither_inflected_nor_capitalised():
    protected = Protector(glossary={"電池": "e-battery"}).protect("電池")
    assert protected.restore("{}s sold".format(*protected.spans)) == "e-battery sold"
