"""Replaces the English of a prepared folder's controller data with a bundle's own best translations.

Usage: python train/distil.py BUNDLE PREPARED

A controller that is then trained on them finds with a narrow beam much of what it needed a wide one for (Kim and
Rush 2016). The original English stays beside it as train.original, and a second run changes nothing.
"""

import shutil
import sys
from pathlib import Path

from tqdm import tqdm

from bunsu.bundle import Bundle
from bunsu.checklist.repeats import repeats
from bunsu.text.files import atomic_file
from bunsu.text.lines import read_parallel
from bunsu.text.placeholders import TOKENS
from bunsu.text.tags import is_tag
from bunsu.translation.chunks import in_chunks
from bunsu.translation.engine import Engine, Hypothesis, Pieces

BEAM = 4
PLACEHOLDERS = frozenset(TOKENS.values())


def main(bundle: Bundle, data: Path) -> None:
    original, target = data / "train.original", data / "train.target"
    if original.exists() and original.read_bytes() != target.read_bytes():
        return
    shutil.copyfile(target, original)
    engine = Engine(bundle.folder / "controller", bundle.max_length - 1)

    def distil(pairs: list[tuple[str, ...]]) -> list[Pieces]:
        beams = engine.decode([source.split() for source, _ in pairs], BEAM)
        return [choose(beam, english.split()) for beam, (_, english) in zip(beams, pairs, strict=True)]

    with atomic_file(target) as file:
        chosen = in_chunks(distil, read_parallel([data / "train.source", original]), lambda _: 1)
        file.writelines(" ".join(pieces) + "\n" for pieces in tqdm(chosen, unit=" pairs", disable=None))


def choose(beam: list[Hypothesis], original: Pieces) -> Pieces:
    """The likeliest text that has the original's boundaries and placeholders and no loop; or else the original."""
    for hypothesis in beam:
        if hypothesis.ended and marks(hypothesis.pieces) == marks(original) and not any(repeats(hypothesis.pieces, 2)):
            return hypothesis.pieces
    return original


def marks(pieces: Pieces) -> Pieces:
    return sorted(piece for piece in pieces if piece in PLACEHOLDERS or is_tag(piece))


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(Bundle.open(sys.argv[1]), Path(sys.argv[2], "controller"))
