"""Text to the pieces that a model reads, and English pieces back to text.

English round-trips exactly, apart from runs of white space: a joiner on a piece says that no space stood on that side.
Japanese is only ever read, so its pieces carry no joiners.
"""

import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Set
from contextlib import redirect_stderr
from functools import lru_cache
from typing import Any

from bunsu.text.morphemes import surfaces
from bunsu.text.placeholders import PLACEHOLDER, TOKENS
from bunsu.text.tags import is_tag

JOINER = "￭"
_SPELLED = {**TOKENS, JOINER: "<joiner>"}
_UNSPELLED = {token: character for character, token in _SPELLED.items()}
_ENGLISH = re.compile(r"(?P<word>[^\W_]+)|(?<=\S)['’](?:s|t|re|ve|ll|d|m)\b|\S")
_OTHER_WIDTH = re.compile("[！-～｡-ﾟ　]+")
_AROUND_PLACEHOLDER = re.compile(f"({PLACEHOLDER.pattern})")
# Angle brackets fold the other way, so that the user's own <2> is never a tag. Invisible characters go.
_OTHER_FOLDS = str.maketrans("<>\0", "＜＞ ", "\xad\u200b\u2060\ufeff")
_VERSION_LINE = "#version: 0.2\n"


def fold(text: str) -> str:
    """One width for ASCII and katakana. Full NFKC would also turn 10² into 102."""
    narrow = _OTHER_WIDTH.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
    return unicodedata.normalize("NFC", narrow).translate(_OTHER_FOLDS)


def japanese_tokens(masked: str) -> list[str]:
    words = " ".join(surfaces(fold(masked)))
    return [TOKENS.get(word, word) for word in _AROUND_PLACEHOLDER.sub(r" \1 ", words).split()]


def english_tokens(masked: str) -> list[str]:
    """Joiners go on punctuation, so a word is the same token wherever it stands."""
    tokens: list[str] = []
    end, after_mark = -1, False
    for match in _ENGLISH.finditer(masked):
        token = _SPELLED.get(match[0], match[0])
        is_mark = not match.lastgroup and match[0] not in _SPELLED
        if match.start() == end:
            if is_mark:
                token = JOINER + token
            elif after_mark:
                tokens[-1] += JOINER
            else:
                tokens.append(JOINER)
        tokens.append(token)
        end, after_mark = match.end(), is_mark
    return tokens


def join_english(pieces: Iterable[str]) -> str:
    """The masked text of `pieces`, without their tags."""
    parts = []
    attached = True
    for piece in pieces:
        if is_tag(piece):
            continue
        if not attached and not piece.startswith(JOINER):
            parts.append(" ")
        parts.append(_UNSPELLED.get(piece) or piece.strip(JOINER))
        attached = piece.endswith(JOINER)
    return "".join(parts)


def learn_codes(counts: Counter[str], merges: int) -> str:
    """BPE codes in subword-nmt's format, from the counts of one language's tokens."""
    from subword_nmt.learn_bpe import learn_bpe

    words = [f"{token} {count}" for token, count in sorted(counts.items()) if len(token) > 1 and not _is_whole(token)]
    if not words:
        return _VERSION_LINE
    codes = io.StringIO()
    with redirect_stderr(io.StringIO()):
        learn_bpe(words, codes, merges, is_dict=True)
    return codes.getvalue()


class Subwords:
    """Applies a model's BPE codes. With a vocabulary, a piece outside it is split further."""

    full_stop = JOINER + "."

    def __init__(
        self,
        source_codes: str,
        target_codes: str,
        source_vocabulary: Set[str] | None = None,
        target_vocabulary: Set[str] | None = None,
    ) -> None:
        self._source_codes, self._target_codes = source_codes, target_codes
        self._source_vocabulary, self._target_vocabulary = source_vocabulary, target_vocabulary
        self._source_pieces = lru_cache(maxsize=200_000)(self._split_source)
        self._target_pieces = lru_cache(maxsize=200_000)(self._split_target)

    def read(self, masked_japanese: str) -> list[str]:
        return self.source(japanese_tokens(masked_japanese))

    def write(self, pieces: Iterable[str]) -> str:
        return join_english(pieces)

    def source(self, tokens: Iterable[str]) -> list[str]:
        return [piece for token in tokens for piece in self._source_pieces(token)]

    def target(self, tokens: Iterable[str]) -> list[str]:
        return [piece for token in tokens for piece in self._target_pieces(token)]

    def _split_source(self, token: str) -> list[str]:
        if _is_whole(token):
            return [token]
        known = self._source_vocabulary
        pieces = [piece.removesuffix(JOINER) for piece in _apply(self._source_codes, token)]
        return [part for piece in pieces for part in ([piece] if known is None or piece in known else piece)]

    def _split_target(self, token: str) -> list[str]:
        if token in _UNSPELLED or is_tag(token):
            return [token]
        known = self._target_vocabulary
        pieces = [token] if _is_whole(token) else _apply(self._target_codes, token)
        if known is None:
            return pieces
        return [part for piece in pieces for part in ([piece] if piece in known else _spell(piece, known))]


def _is_whole(token: str) -> bool:
    """Tags, placeholders and joined punctuation are never split."""
    return JOINER in token or (token.startswith("<") and len(token) > 1)


def _spell(piece: str, known: Set[str]) -> list[str]:
    """A piece letter by letter. The joiner alone is a piece too, so each character need only be known bare."""
    letters = piece.strip(JOINER)
    if not letters:
        return [piece]
    spelled = [JOINER] if piece.startswith(JOINER) else []
    for position, letter in enumerate(letters, 1):
        if position == len(letters) and not piece.endswith(JOINER):
            spelled.append(letter)
        else:
            spelled += [letter + JOINER] if letter + JOINER in known else [letter, JOINER]
    return spelled


def _apply(codes: str, token: str) -> list[str]:
    if codes == _VERSION_LINE:  # subword-nmt exits on codes without a merge
        return [letter + JOINER for letter in token[:-1]] + [token[-1]]
    bpe = _load(codes)
    pieces: list[str] = bpe.segment_tokens([token])
    bpe.cache.clear()  # it has no bound; Subwords keeps a bounded one
    return pieces


@lru_cache(maxsize=8)
def _load(codes: str) -> Any:
    from subword_nmt.apply_bpe import BPE

    return BPE(io.StringIO(codes), separator=JOINER)
