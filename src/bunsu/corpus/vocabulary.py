"""Subword codes and vocabularies, from the counts of the training tokens."""

import string
from collections import Counter
from pathlib import Path

from bunsu.bundle import read_vocabulary
from bunsu.corpus.examples import Job
from bunsu.text.subwords import JOINER, Subwords, learn_codes
from bunsu.text.tags import special_tokens

_PRINTABLE = string.ascii_letters + string.digits + string.punctuation


def learn_vocabulary(side: str, tokens: Counter[str], job: Job, folder: Path) -> None:
    """Writes the side's .codes and .vocab."""
    is_source = side == "source"
    # Words seen once are half of all words, and barely move the counts that choose a merge.
    repeated = Counter({token: count for token, count in tokens.items() if count > 1})
    codes = learn_codes(repeated, job.data.source_merges if is_source else job.data.target_merges)

    subwords = Subwords(codes, codes)
    split = subwords.source if is_source else subwords.target
    pieces: Counter[str] = Counter()
    for token, count in tokens.items():
        for piece in split([token]):
            pieces[piece] += count

    special = special_tokens(job.text.max_count, job.text.boundaries, job.text.placeholders)
    characters = {character for token in tokens.keys() - special for character in token}
    if not is_source:
        characters |= {*_PRINTABLE, JOINER, *(letter + JOINER for letter in _PRINTABLE if letter.isalnum())}
    known = characters | {piece for piece, count in pieces.items() if count >= job.data.min_piece_count}
    vocabulary = special + sorted(known.difference(special), key=lambda piece: (-pieces[piece], piece))
    (folder / f"{side}.codes").write_text(codes, "utf-8", newline="\n")
    (folder / f"{side}.vocab").write_text("".join(f"{piece}\n" for piece in vocabulary), "utf-8", newline="\n")


def load_subwords(folder: Path) -> tuple[Subwords, frozenset[str]]:
    """The subwords of a prepared folder, and its target vocabulary."""
    codes = [(folder / f"{side}.codes").read_text("utf-8") for side in ("source", "target")]
    source, target = (frozenset(read_vocabulary(folder, side)) for side in ("source", "target"))
    return Subwords(codes[0], codes[1], source, target), target
