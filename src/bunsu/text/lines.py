"""Text files as people save them, read one line at a time. Every byte of a user's text is decoded here.

Only a line feed ends a line, so U+2028 or a form feed cannot shift parallel files against each other.
"""

import codecs
import gzip
import lzma
import re
import sys
import unicodedata
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from io import BufferedIOBase, StringIO
from itertools import zip_longest
from pathlib import Path
from typing import Any, TextIO, cast

from bunsu.errors import InputError

MAX_LINE_LENGTH = 1_000_000  # characters

_BLOCK = 1 << 16
_OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".xz": lzma.open}
_CONTROLS = bytes([*range(0x09), *range(0x0E, 0x1B), *range(0x1C, 0x20)])
_JAPANESE_BYTES = re.compile(rb"[\x81-\x83]|[\x80-\xff]{2}")
_COMBINING = re.compile("[\u0300-\u036f\u3099\u309a]")
_DECOMPOSED = re.compile(f".{_COMBINING.pattern}{{1,3}}")


def read_lines(path: Path | None, encoding: str | None = None) -> Iterator[str]:
    """The lines of a file (plain, .gz or .xz) or of standard input, without their ends, as they arrive."""
    for line in _split_lines(path, encoding):
        yield line.rstrip("\r")


def read_parallel(paths: Sequence[Path | None], encoding: str | None = None) -> Iterator[tuple[str, ...]]:
    """The same line of every file. Unequal lengths are refused before the first row, or for pipes at the end."""
    if all(path is not None and path.is_file() for path in paths):
        require_same_length([(str(path), sum(1 for _ in _split_lines(path, encoding))) for path in paths])
    rows = zip_longest(*(read_lines(path, encoding) for path in paths))
    for number, row in enumerate(rows):
        if None in row:
            lengths = [number + (line is not None) for line in row]
            for rest in rows:
                lengths = [length + (line is not None) for length, line in zip(lengths, rest, strict=True)]
            require_same_length(list(zip(map(display_name, paths), lengths, strict=True)))
        yield row


@contextmanager
def open_text(path: Path, encoding: str | None = None) -> Iterator[TextIO]:
    """The decoded file with its line ends as they are, which is what the csv module wants."""
    with StringIO("\n".join([*_split_lines(path, encoding), ""]), newline="") as stream:
        yield stream


def display_name(path: Path | None) -> str:
    return "standard input" if path is None else str(path)


def require_same_length(lengths: Sequence[tuple[str, int]]) -> None:
    """`lengths` holds each file's name and number of lines."""
    if len({length for _, length in lengths}) > 1:
        each = ", ".join(f"{name} has {length}" for name, length in lengths)
        raise InputError(f"the files must have the same number of lines: {each}")


def _split_lines(path: Path | None, encoding: str | None) -> Iterator[str]:
    done, partial = 0, ""
    try:
        with _open_bytes(path) as stream:
            for text in _decode(stream, encoding):
                *lines, partial = _tidy(partial + text).split("\n")
                lengths = list(map(len, [*lines, partial]))
                if max(lengths) > MAX_LINE_LENGTH:
                    done += lengths.index(max(lengths))
                    raise ValueError(f"the line is longer than the limit of {MAX_LINE_LENGTH:,} characters")
                done += len(lines)
                yield from lines
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        raise InputError(f"{display_name(path)}: {getattr(error, 'strerror', None) or error}") from error
    except UnicodeDecodeError as error:
        line = done + 1 + error.object[: error.start].count(b"\n")
        problem = f"the bytes are not {error.encoding} text; save the file as UTF-8, or name its --encoding"
        raise InputError(f"{display_name(path)}, line {line}: {problem}") from error
    except ValueError as error:
        raise InputError(f"{display_name(path)}, line {done + 1}: {error}") from error
    if partial:
        # A file without one line feed but with carriage returns was saved by an old Macintosh program.
        yield from [partial] if done else partial.removesuffix("\r").split("\r")


@contextmanager
def _open_bytes(path: Path | None) -> Iterator[BufferedIOBase]:
    if path is None:
        yield cast(BufferedIOBase, sys.stdin.buffer)
    else:
        with _OPENERS.get(path.suffix.lower(), open)(path, "rb") as stream:
            yield stream


def _decode(stream: BufferedIOBase, encoding: str | None) -> Iterator[str]:
    """Blocks of text. ASCII says nothing about the encoding, so the choice waits for the first other byte."""
    decoder = _decoder(encoding) if encoding else None
    while block := stream.read1(_BLOCK):
        if decoder is None and not (block.isascii() and _is_plain(block)):
            if not block.endswith((b"\n", b"\n\0")):
                block += stream.readline(4 * MAX_LINE_LENGTH)
            decoder = _decoder(_encoding_of(block))
        yield decoder.decode(block) if decoder else block.decode("ascii")
    if decoder:
        yield decoder.decode(b"", final=True)


def _decoder(encoding: str) -> codecs.IncrementalDecoder:
    try:
        "".encode(encoding)  # refuses codecs such as base64, too
    except LookupError as error:
        raise InputError(f"unknown encoding: {encoding}") from error
    return codecs.getincrementaldecoder(encoding)()


def _encoding_of(block: bytes) -> str:
    # UTF-8 proves itself, even with a damaged byte to report. A statistical guess would misjudge short or odd lines.
    text = block.decode("utf-8", "replace")
    damaged = text.count("\ufffd") - block.count("\ufffd".encode())
    multibyte = len(text) - len(text.encode("ascii", "ignore")) - damaged
    if multibyte >= 3 * damaged and _is_plain(block):
        return "utf-8"

    from charset_normalizer import from_bytes

    sample, candidates = _evidence(block)
    # The threshold is out of reach because a headline full of symbols looks like noise to the library.
    match = from_bytes(sample, cp_isolation=candidates, threshold=100, preemptive_behaviour=False).best()
    if match is None or not _is_plain(str(match).encode()):
        raise ValueError("this is a binary file, or text in an unusual encoding that needs --encoding")
    return match.encoding


def _evidence(block: bytes) -> tuple[bytes, list[str]]:
    """The bytes worth judging, and the encodings they could be in: given every one, short text is judged wrongly."""
    has_wide_newlines = (b"\n\0" in block or b"\0\n" in block) and block.count(0) >= block.count(b"\n")
    if has_wide_newlines or block.startswith((codecs.BOM_LE, codecs.BOM_BE)):
        # A block that ends at a line feed's byte may end in the middle of a character.
        return block[: max(len(block) // 4 * 4, 2)], ["utf_16", "utf_32", "utf_16_le", "utf_16_be"]
    sample = b"\n".join(line for line in block.split(b"\n") if not (line.isascii() and _is_plain(line)))
    # "It’s" from Windows is also valid CP932, as "It痴". Its high bytes are few and stand alone, unlike Japanese ones.
    high = len(sample) - len(sample.decode("ascii", "ignore"))
    is_western = high < len(sample) / 4 and len(_JAPANESE_BYTES.findall(sample)) <= high // 10
    return sample, ["cp1252"] if is_western else ["cp932", "euc_jp"]


def _is_plain(data: bytes) -> bool:
    """Text may hold a stray control character. Binary data and UTF-16 are full of them."""
    return len(data) - len(data.translate(None, _CONTROLS)) <= 3 + len(data) // 8


def _tidy(text: str) -> str:
    """Drop byte-order marks, which joined files have inside, and compose the accents that macOS takes apart.

    Plain NFC would also replace the old forms of kanji that personal names are spelled with.
    """
    text = text.replace("\ufeff", "")
    if not text.isascii() and _COMBINING.search(text):
        return _DECOMPOSED.sub(lambda match: unicodedata.normalize("NFC", match[0]), text)
    return text
