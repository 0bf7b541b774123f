"""Japanese morphemes, from Sudachi's shortest units (UniDic's parts of speech and inflections)."""

import threading
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any, NamedTuple

# Sudachi refuses more than 49,149 bytes at once, and its own normalisation can lengthen a text.
_CHUNK = 1000
_local = threading.local()
_loading = threading.Lock()  # threads that start together would each map the 200 MB dictionary


class Morpheme(NamedTuple):
    text: str
    start: int
    end: int
    pos: tuple[str, ...]  # four levels of part of speech, inflection type, inflection form
    lemma: str
    reading: str  # katakana


@lru_cache(maxsize=2048)  # protection and the checklist analyse the same sentence
def morphemes(text: str) -> tuple[Morpheme, ...]:
    """Every character of `text` is in one morpheme, spaces included."""
    return tuple(
        Morpheme(m.raw_surface(), offset + m.begin(), offset + m.end(), m.part_of_speech(), m.dictionary_form(),
                 m.reading_form())
        for offset, m in _analyse(text)
    )  # fmt: skip


def surfaces(text: str) -> list[str]:
    """The morphemes' text alone, without spaces."""
    return [word for _, m in _analyse(text) for word in m.raw_surface().split()]


def _analyse(text: str) -> Iterator[tuple[int, Any]]:
    if not hasattr(_local, "tokenizer"):  # a tokenizer must not be shared between threads
        with _loading:
            _local.tokenizer = _dictionary().tokenizer("A")
    for offset in range(0, len(text), _CHUNK):
        for morpheme in _local.tokenizer.tokenize(text[offset : offset + _CHUNK]):
            yield offset, morpheme


@cache
def _dictionary() -> Any:
    from sudachipy import Dictionary

    return Dictionary(dict="core")
