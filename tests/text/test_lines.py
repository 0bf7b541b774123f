import csv
import gzip
import lzma
import os
import random
import sys
import unicodedata
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bunsu.errors import InputError
from bunsu.text.lines import MAX_LINE_LENGTH, open_text, read_lines, read_parallel

ARTICLE = ["水瀬川市は３日、新しい図書館を開いた。", "", "①髙﨑さんは「ガラスが多い」と話す。"]


@pytest.fixture
def saved(tmp_path):
    def save(data: bytes, name="text.txt"):
        (tmp_path / name).write_bytes(data)
        return tmp_path / name

    return save


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
@pytest.mark.parametrize(("newline", "last"), [("\n", "\n"), ("\r\n", "\r\n"), ("\r\n", "")])
@pytest.mark.parametrize(
    "lines",
    [ARTICLE, ["はい。"], ["関係者約3"], ["ASCII."] * 300 + ["東京"], ["ASCII only."] * 7000 + ARTICLE],
    ids=["article", "short", "kanji", "ascii start", "long ascii start"],
)
def test_every_way_of_saving_gives_the_same_lines(saved, lines, encoding, newline, last):
    assert list(read_lines(saved((newline.join(lines) + last).encode(encoding)))) == lines


@pytest.mark.parametrize("line", ["It’s fine.", "It cost £5.", "“Yes,” the café owner said."])
def test_english_from_windows_is_not_taken_for_japanese(saved, line):
    assert list(read_lines(saved(line.encode("cp1252")))) == [line]


def test_only_a_line_feed_ends_a_line(saved):
    line = "前\u2028後\x85と\x0c改頁\0と\r復帰"
    assert list(read_lines(saved(f"{line}\n次\n".encode()))) == [line, "次"]


def test_a_file_with_only_carriage_returns_has_lines(saved):
    assert list(read_lines(saved("一\r二\r".encode()))) == ["一", "二"]


def test_joined_files_lose_their_byte_order_marks(saved):
    assert list(read_lines(saved("一\n".encode("utf-8-sig") * 2))) == ["一", "一"]


def test_decomposed_text_is_composed_but_old_kanji_stay(saved):
    text = unicodedata.normalize("NFD", "ガラスのcafé") + "\ufa19田"
    assert list(read_lines(saved(text.encode()))) == ["ガラスのcafé\ufa19田"]


@pytest.mark.parametrize(("suffix", "module"), [("gz", gzip), ("xz", lzma)])
def test_compressed_files_are_read_and_cut_ones_refused(saved, suffix, module):
    data = module.compress("\n".join(ARTICLE).encode("cp932"))
    assert list(read_lines(saved(data, f"a.{suffix}"))) == ARTICLE
    with pytest.raises(InputError, match=f"b.{suffix}"):
        list(read_lines(saved(data[:-9], f"b.{suffix}")))


def test_a_named_encoding_is_obeyed_or_refused(saved):
    path = saved("はい".encode("iso2022_jp"))
    assert list(read_lines(path, "iso2022_jp")) == ["はい"]
    with pytest.raises(InputError, match="unknown encoding: base64"):
        list(read_lines(path, "base64"))


@pytest.mark.parametrize(
    "data",
    [random.Random(0).randbytes(5000), bytes(5000), gzip.compress(b"hello " * 99, mtime=0)],
    ids=["random", "zeros", "gzip"],
)
def test_binary_files_are_refused(saved, data):
    with pytest.raises(InputError, match=r"text\.txt, line 1: this is a binary file"):
        list(read_lines(saved(data)))


def test_a_damaged_byte_is_reported_with_its_line(saved):
    with pytest.raises(InputError, match="line 3: the bytes are not utf-8"):
        list(read_lines(saved("一行目\n二行目\n".encode() + b"\xe3\x81\n")))


@pytest.mark.parametrize("character", ["a", "あ"])
def test_a_line_past_the_limit_is_refused(saved, character):
    longest = character * MAX_LINE_LENGTH
    assert list(read_lines(saved(f"x\n{longest}\n".encode()))) == ["x", longest]
    with pytest.raises(InputError, match="line 2: the line is longer"):
        list(read_lines(saved(f"x\n{longest}{character}\n".encode())))


@pytest.mark.parametrize("encoding", ["utf-8", "cp932", "utf-16"])
def test_a_piped_line_is_seen_before_the_pipe_closes(monkeypatch, encoding):
    reading, writing = os.pipe()
    with os.fdopen(reading, "rb") as stdin, os.fdopen(writing, "wb", buffering=0) as pipe:
        monkeypatch.setattr(sys, "stdin", SimpleNamespace(buffer=stdin))
        pipe.write("こんにちは。\n".encode(encoding))
        assert next(read_lines(None)) == "こんにちは。"


def test_unequal_files_are_refused_before_the_first_row(saved):
    with pytest.raises(InputError, match=r"a has 2, .*b has 3"):
        next(read_parallel([saved(b"1\n2\n", "a"), saved(b"1\n2\n3", "b")]))


def test_an_unequal_pipe_is_refused_with_its_whole_length(saved, monkeypatch):
    with saved(b"1\n2\n3\n4\n").open("rb") as stdin:
        monkeypatch.setattr(sys, "stdin", SimpleNamespace(buffer=stdin))
        with pytest.raises(InputError, match=r"standard input has 4, .*b has 1"):
            list(read_parallel([None, saved(b"1\n", "b")]))


def test_csv_keeps_a_line_break_inside_a_cell(saved):
    with open_text(saved('日本語,"上の行\n下の行"\r\n次,行\r\n'.encode("cp932"))) as stream:
        assert list(csv.reader(stream)) == [["日本語", "上の行\n下の行"], ["次", "行"]]


@settings(derandomize=True, deadline=None, max_examples=50)
@given(lines=st.lists(st.text("aé 。あ漢😀\u2028\x0c\ufffd")))
def test_utf8_comes_back_as_written(tmp_path_factory, lines):
    path = tmp_path_factory.getbasetemp() / "written.txt"
    path.write_bytes("".join(f"{line}\n" for line in lines).encode())
    assert list(read_lines(path)) == lines
