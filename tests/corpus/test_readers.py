import gzip

import pytest
from openpyxl import Workbook

from bunsu.corpus.readers import Row, read_corpus
from bunsu.corpus.settings import Corpus
from bunsu.errors import InputError


def read(path, content=None, encoding="utf-8", **columns):
    if content is not None:
        path.write_bytes(content.encode(encoding))
    return list(read_corpus(Corpus(file=path, **columns)))


def workbook(path, **sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
@pytest.mark.parametrize("mark", [",", ";", "\t"])
def test_a_table_is_read_below_its_title_with_the_users_row_numbers(tmp_path, mark, encoding):
    rows = [
        "ニュース対訳の一覧です",
        "",
        "No| 日本語 |ENGLISH",
        'A1|雨が降りました。|"It ""rained"",\nhard."',
        "||",
        "A2|晴れた。",
    ]
    content = "\r\n".join(rows).replace("|", mark)
    assert read(tmp_path / "desk.csv", content, encoding, source="日本語", target="English", id="No") == [
        Row(4, "雨が降りました。", 'It "rained",\nhard.', id="A1"),
        Row(6, "晴れた。", "", id="A2"),
    ]


@pytest.mark.parametrize("english", ['"Yes," he said.', '"Yes."', '"An unclosed quote.'])
def test_quotes_are_text_in_a_tsv_file_that_no_spreadsheet_wrote(tmp_path, english):
    rows = read(tmp_path / "raw.tsv", f"はい。\t{english}\nいいえ。\tNo.\n", source=1, target=2)
    assert rows == [Row(1, "はい。", english), Row(2, "いいえ。", "No.")]


def test_a_spreadsheets_tsv_is_unquoted(tmp_path):
    rows = read(tmp_path / "excel.tsv", 'Japanese\tEnglish\nはい。\t"""Yes,"" he said."\nプラス1。\t\'+1.\n')
    assert [row.target for row in rows] == ['"Yes," he said.', "+1."]


def test_a_quoted_first_cell_does_not_hide_the_delimiter(tmp_path):
    assert read(tmp_path / "a.csv", 'en;ja\n"Rain; snow.";雨と雪。\n') == [Row(2, "雨と雪。", "Rain; snow.")]


def test_a_table_may_be_compressed(tmp_path):
    (tmp_path / "a.csv.gz").write_bytes(gzip.compress("ja,en\n雨。,Rain.\n".encode()))
    assert read(tmp_path / "a.csv.gz") == [Row(2, "雨。", "Rain.")]


def test_the_sheet_with_the_columns_is_found(tmp_path):
    path = workbook(
        tmp_path / "a.xlsx", notes=[["memo"]], pairs=[[], [None, "id", "ja", "en"], [None, 7, "雨。", "Rain."]]
    )
    assert read(path, id="id") == [Row(3, "雨。", "Rain.", id="7")]


def test_two_such_sheets_need_a_choice(tmp_path):
    path = workbook(
        tmp_path / "a.xlsx", train=[["ja", "en"], ["雨。", "Rain."]], test=[["ja", "en"], ["雪。", "Snow."]]
    )
    with pytest.raises(InputError, match="choose one with `sheet`: train, test"):
        read(path)
    assert read(path, sheet="test") == [Row(2, "雪。", "Snow.")]


@pytest.mark.parametrize(("declared", "encoding"), [("UTF-8", "utf-8"), ("UTF-16", "utf-16"), ("Shift_JIS", "cp932")])
def test_tmx_keeps_the_text_of_inline_tags_and_drops_their_codes(tmp_path, declared, encoding):
    content = f"""<?xml version="1.0" encoding="{declared}"?><!DOCTYPE tmx SYSTEM "tmx14.dtd"><tmx><body>
        <tu tuid="u1"><tuv xml:lang="EN-us">
        <seg><bpt i="1">&lt;b></bpt>Heavy<ept i="1">&lt;/b></ept> <hi>rain</hi>.</seg></tuv>
        <tuv xml:lang="fr"><seg>Pluie.</seg></tuv>
        <tuv xml:lang="ja-JP"><seg>①大雨<ph>{{1}}</ph>になりました。</seg></tuv></tu>
        </body></tmx>"""
    assert read(tmp_path / "memory.tmx", content, encoding) == [Row(2, "①大雨になりました。", "Heavy rain.", id="u1")]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "原稿,訳\n雨。,Rain.\n", "name its `source` and `target` columns.*'原稿', '訳'"),
        ("a.csv", 'ja,en\n雨。,"Rain.\n雪。,Snow.\n', "row 2: a quotation mark"),
        ("a.csv", "ja,en\n雨。,Rain, then snow.\n", "row 2: 3 cells"),
        ("a.csv", "ja,en,en\n", "several columns"),
        ("a.xlsx", "not a workbook", "cannot be read as a workbook"),
        ("a.tmx", "<tmx><body>\n<tu>", "not valid TMX"),
        ("a.docx", "", "must be .csv"),
    ],
)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(tmp_path, name, content, message):
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        read(tmp_path / name, content)
