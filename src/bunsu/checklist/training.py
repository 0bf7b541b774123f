"""Trains an aligner on a parallel corpus, and calibrates the checklist's coverage test for it."""

import random
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

from bunsu.checklist.aligner import KEYS, MANIFEST, Aligner, Method, Settings
from bunsu.checklist.calibration import FALSE_ALARMS, calibrate
from bunsu.checklist.counts import ID_MASK, MAX_WORDS, Numbering
from bunsu.checklist.packing import pack
from bunsu.errors import InputError
from bunsu.text.files import atomic_folder
from bunsu.text.words import japanese_share, token_texts, words

Pair = tuple[str, str]

# Passes of the diagonal model, then of the jump model. fast_align's "5 iterations" are four passes and a decoding.
_PASSES: dict[Method, tuple[int, int]] = {"fast_align": (4, 0), "agreement": (3, 2)}
_HELD_OUT = 2000  # pairs at most, and at most a fifth
_SMALL = 100_000  # pairs; a smaller corpus misses its held-out pairs, so it is trained on again, whole


def train_aligner(
    pairs: Iterable[Pair],
    folder: Path | str,
    *,
    method: Method = "agreement",
    tokenized: bool = False,
    dictionary: Iterable[Pair] = (),
    calibration: Sequence[Pair] | None = None,
    false_alarms: float = FALSE_ALARMS,
    max_size: int | None = None,
) -> Aligner:
    """Trains, calibrates and saves. Pairs with an empty side or more than MAX_WORDS words on one are left out.

    `calibration` is good pairs that are not in the corpus; without it, some are held out. `dictionary` is words and
    their translations. `max_size` limits the pairs of words that are kept, at 8 bytes each.
    """
    folder = Path(folder)
    if folder.is_dir() and any(folder.iterdir()) and not (folder / MANIFEST).is_file():
        raise InputError(f"{folder}: this folder holds something other than an aligner; name a new one")
    with atomic_folder(folder) as staged:
        corpus = _Corpus(method, tokenized)
        held_out = corpus.read(pairs, _HELD_OUT if calibration is None else 0)
        if corpus.size == 0:
            raise InputError(f"there is no pair to train on: each needs 1 to {MAX_WORDS} words on both sides")
        is_small = corpus.size < _SMALL
        corpus.read(dictionary, 0)
        aligner = corpus.train(max_size)
        fitted = calibrate(aligner, held_out if calibration is None else calibration, false_alarms)
        if held_out and is_small:
            corpus.read(held_out, 0)
            aligner = corpus.train(max_size)
        aligner.settings = replace(aligner.settings, calibration=fitted)
        aligner.save(staged)
    return aligner


class _Corpus:
    """Numbered words, which take a few bytes each; the text is not kept."""

    def __init__(self, method: Method, tokenized: bool) -> None:
        self.method, self.tokenized = method, tokenized
        self.source, self.target = Numbering(KEYS[method]), Numbering(KEYS[method])
        self.size = 0
        self.japanese = [0.0, 0.0]

    def read(self, pairs: Iterable[Pair], hold: int) -> list[Pair]:
        """Adds the pairs, except for an even sample of `hold`, which is returned."""
        rng = random.Random(0)
        held: list[Pair] = []
        for index, pair in enumerate(tqdm(pairs, "reading", unit=" pairs", leave=False, disable=None, delay=1)):
            if hold and index % 5 == 4:
                if len(held) < hold:
                    held.append(pair)
                    continue
                if (place := rng.randrange(index // 5 + 1)) < hold:
                    held[place], pair = pair, held[place]
            self._add(*pair)
        return held

    def train(self, max_size: int | None) -> Aligner:
        from bunsu.checklist import diagonal, jumps

        if max(len(self.source.numbers), len(self.target.numbers)) >= ID_MASK:
            raise InputError(f"the corpus has more than {ID_MASK:,} different words in one language")
        source, target = self.source.side(), self.target.side()
        first, second = _PASSES[self.method]
        with tqdm(desc="aligning", total=2 * first + second, unit=" passes", leave=False, disable=None, delay=1) as bar:
            tables = diagonal.train(source, target, first, bar.update)
            if second:
                tables = jumps.train(source, target, tables, second, bar.update)
        japanese = [share > 0.2 * min(self.size, _HELD_OUT) for share in self.japanese]
        files = pack(tables, source, target, (list(self.source.numbers), list(self.target.numbers)), max_size)
        return Aligner(Settings(self.method, self.tokenized, japanese, self.size, tables.movement), files)

    def _add(self, source: str, target: str) -> None:
        x, y = self._split(source), self._split(target)
        if 0 < len(x) <= MAX_WORDS and 0 < len(y) <= MAX_WORDS:
            self.source.add(x)
            self.target.add(y)
            self.size += 1
            if self.size <= _HELD_OUT:
                self.japanese[0] += japanese_share(source)
                self.japanese[1] += japanese_share(target)

    def _split(self, text: str) -> list[str]:
        return token_texts(text) if self.tokenized else [word.lemma for word in words(text)]
