"""The text processing of a model that was trained elsewhere: a word splitter, subword-nmt's "@@", and Moses."""

import io
import os
import re
import shlex
import unicodedata
from collections.abc import Callable, Iterable, Set
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from bunsu.errors import BunsuError, InputError
from bunsu.text.morphemes import surfaces
from bunsu.text.tags import is_tag

JAPANESE = ("mecab", "sudachi", "characters", "spaces")
ENGLISH = ("moses", "spaces")
SEPARATOR = "@@"
SYMBOL = re.compile(r"<(?:unk|/?s|pad\d*)>")  # Sockeye's; the numbered ones round up a vocabulary's size

_WIDTHS = [(chr(code), chr(code + 0xFEE0)) for code in range(0x21, 0x7F)]
_NARROW_KANA = re.compile("[｡-ﾟ]+")
_ANGLE = re.compile("([<>])")
_QUOTES = frozenset(['"', "'", "&quot;", "&apos;", "“", "‘", "”", "’"])


class ForeignSubwords:
    """Stands in for `Subwords`. Without `codes` the model reads whole words. `dictionary` is MeCab's."""

    full_stop = "."

    def __init__(self, japanese: str, english: str, codes: str, vocabulary: Set[str], dictionary: Path) -> None:
        self._words = _word_splitter(japanese, dictionary)
        self._is_moses = english == "moses"
        self._codes, self._vocabulary = codes, vocabulary
        self._widths = _known_widths(vocabulary)
        self._pieces = lru_cache(maxsize=200_000)(self._split)

    def read(self, japanese: str) -> list[str]:
        text = _NARROW_KANA.sub(lambda match: unicodedata.normalize("NFKC", match[0]), japanese)
        words = " ".join(self._words(text.translate(self._widths).replace("\0", " ")))
        # Angle brackets stand alone, so that the user's own <2> is never a tag.
        return [piece for word in _ANGLE.sub(r" \1 ", words).split() for piece in self._pieces(word)]

    def write(self, pieces: Iterable[str]) -> str:
        text = "".join(
            piece.removesuffix(SEPARATOR) if piece.endswith(SEPARATOR) else f"{piece} "
            for piece in pieces
            if not _is_markup(piece)
        )
        words = [word for word in text.split() if not _is_markup(word)]  # BPE may have split a rare tag
        return str(self._moses.detokenize(_capitalised(words))) if self._is_moses else " ".join(words)

    def _split(self, word: str) -> list[str]:
        if not self._codes:
            return [word]
        pieces: list[str] = self._bpe.segment_tokens([word])
        self._bpe.cache.clear()  # it has no bound
        return pieces

    @cached_property
    def _bpe(self) -> Any:
        from subword_nmt.apply_bpe import BPE

        # With the vocabulary, a piece that the model lacks is split into ones that it has.
        return BPE(io.StringIO(self._codes), separator=SEPARATOR, vocab=self._vocabulary)

    @cached_property
    def _moses(self) -> Any:
        from sacremoses import MosesDetokenizer

        return MosesDetokenizer("en")


def _word_splitter(name: str, dictionary: Path) -> Callable[[str], list[str]]:
    if name == "mecab":
        return _mecab(dictionary)
    splitters: dict[str, Callable[[str], list[str]]] = {"sudachi": surfaces, "characters": list, "spaces": str.split}
    return splitters[name]


def _mecab(dictionary: Path) -> Callable[[str], list[str]]:
    try:
        from fugashi import GenericTagger
    except ImportError:
        raise BunsuError("this model's Japanese is split by MeCab. Run: pip install fugashi") from None
    try:
        tagger = GenericTagger(shlex.join(["-r", os.devnull, "-d", str(dictionary), "-Owakati"]))
    except RuntimeError as error:
        raise InputError(f"{dictionary}: MeCab cannot load this dictionary") from error
    if (charset := tagger.dictionary_info[0]["charset"]).lower().replace("-", "") != "utf8":
        raise InputError(f"{dictionary}: the dictionary is in {charset}; give its UTF-8 build")
    return lambda text: tagger.parse(text).split()


def _known_widths(vocabulary: Set[str]) -> dict[int, str]:
    """Corpora are often folded to one width. Where a model knows only one of 2 and ２, it is given that one."""
    known = {letter for piece in vocabulary if not _is_markup(piece) for letter in piece.removesuffix(SEPARATOR)}
    pairs = [*_WIDTHS, *((wide, narrow) for narrow, wide in _WIDTHS)]
    return {ord(one): other for one, other in pairs if one not in known and other in known}


def _is_markup(piece: str) -> bool:
    return is_tag(piece) or SYMBOL.fullmatch(piece) is not None


def _capitalised(words: list[str]) -> list[str]:
    """Undoes truecasing. Moses makes "." a token only at a sentence's end, so cased text stays as it is."""
    result, starts = [], True
    for word in words:
        result.append(word[0].upper() + word[1:] if starts and word.islower() else word)
        starts = word == "." or (starts and word in _QUOTES)
    return result
