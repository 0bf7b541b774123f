"""One of a bundle's models, on CTranslate2."""

import json
import os
from collections.abc import Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import Any, NamedTuple

import ctranslate2
import numpy as np

from bunsu.errors import InputError

Pieces = list[str]
SYMBOLS = ("<pad>", "<unk>", "<s>", "</s>")  # Sockeye's, at the start of every vocabulary
END = SYMBOLS[3]
_BATCH_PIECES = 1000  # of source, at beam 1: enough for fast matrix products, little enough to stay in the cache


class Hypothesis(NamedTuple):
    pieces: Pieces
    score: float  # mean log-probability of a piece
    ended: bool  # false if it ran into the length cap


class Engine:
    def __init__(self, folder: Path, max_length: int) -> None:
        self.max_length = max_length
        gpu = ctranslate2.get_cuda_device_count() > 0
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        try:
            # Models this small run faster as one batch on each core than as one batch across them.
            self._model = ctranslate2.Translator(
                str(folder),
                device="cuda" if gpu else "cpu",
                compute_type="float16" if gpu else "default",  # as stored, which is int8
                inter_threads=1 if gpu else min(cores, 8),
                intra_threads=1,
                max_queued_batches=-1,
            )
        except (RuntimeError, ValueError, IndexError, MemoryError) as error:
            raise InputError(f"{folder}: cannot load the model: {str(error).splitlines()[0]}") from error
        self._folder, self.workers = folder, self._model.num_translators
        self._batch = 64 * _BATCH_PIECES if gpu else _BATCH_PIECES

    def decode(
        self,
        sources: Sequence[Pieces],
        beam: int,
        prefixes: Sequence[Pieces] | None = None,
        end: str = END,
        banned: Sequence[str] = (),
        **options: Any,
    ) -> list[list[Hypothesis]]:
        """The beam for each source, best first. A prefix's pieces are part of the result, but score 0."""
        results = self._translate(
            sources,
            prefixes,
            beam_size=beam,
            num_hypotheses=beam,
            max_decoding_length=self.max_length,
            end_token=end,
            return_end_token=True,
            return_scores=True,
            # With a penalty CTranslate2 stops once `beam` hypotheses have ended, even if the best is still going.
            length_penalty=0,
            suppress_sequences=[[piece] for piece in (*SYMBOLS, *banned) if piece != end],
            **options,
        )
        beams = [list(map(partial(_hypothesis, end), result.hypotheses, result.scores)) for result in results]
        return [sorted(beam, key=lambda hypothesis: -hypothesis.score) for beam in beams]

    def first_logits(self, sources: Sequence[Pieces], wanted: Pieces) -> np.ndarray:
        """(sources, wanted): the scores of one decoder step."""
        ids = [self._ids[piece] for piece in wanted]
        results = self._translate(sources, None, beam_size=1, max_decoding_length=1, return_logits_vocab=True)
        rows = [_array(result.logits[0][0])[ids] for result in results]
        return np.array(rows).reshape(len(sources), len(ids))

    def log_probabilities(self, source: Pieces, target: Pieces, wanted: Pieces) -> np.ndarray:
        """(target, wanted): how likely each wanted piece is in the place of each of the target's."""
        [result] = self._translate(
            [source], [target], beam_size=1, max_decoding_length=len(target), return_logits_vocab=True
        )
        logits = np.array([_array(step) for step in result.logits[0]])
        logits -= logits.max(axis=1, keepdims=True)
        logits -= np.log(np.exp(logits).sum(axis=1, keepdims=True))
        return logits[:, [self._ids[piece] for piece in wanted]]

    def score(self, sources: Sequence[Pieces], targets: Sequence[Pieces]) -> list[list[float]]:
        """The log-probability of each target piece, and of the end."""
        results = self._model.score_batch(sources, targets, max_batch_size=self._batch // 2, batch_type="tokens")
        return [result.log_probs for result in results]

    @cached_property
    def _ids(self) -> dict[str, int]:
        return {piece: number for number, piece in enumerate(read_vocabularies(self._folder)[1])}

    def _translate(self, sources: Sequence[Pieces], prefixes: Sequence[Pieces] | None, **options: Any) -> Any:
        # CTranslate2 sorts by length before it batches. A short list is still shared between the cores.
        share = -(-len(sources) // self.workers) * max(map(len, sources), default=1)
        size = min(int(self._batch / options["beam_size"] ** 0.5), share)
        return self._model.translate_batch(
            sources, prefixes, max_batch_size=max(size, 1), batch_type="tokens", max_input_length=0, **options
        )


def read_vocabularies(folder: Path) -> tuple[list[str], list[str]]:
    """A CTranslate2 model's source and target tokens, in order."""
    names = ("shared", "shared") if (folder / "shared_vocabulary.json").exists() else ("source", "target")
    source, target = (json.loads((folder / f"{name}_vocabulary.json").read_bytes()) for name in names)
    return source, target


def _hypothesis(end: str, pieces: Pieces, total: float) -> Hypothesis:
    ended = pieces[-1] == end
    return Hypothesis(pieces[:-1] if ended else pieces, total / len(pieces), ended)


def _array(view: Any) -> np.ndarray:
    if view.device != "cpu":
        view = view.to(ctranslate2.DataType.float32).to_device(ctranslate2.Device.cpu)
    return np.array(view).ravel()
