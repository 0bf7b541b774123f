"""Rewrites a hypothesis until it has each of its source's placeholders once.

CTranslate2's beam search takes no constraints but a prefix and a list of banned pieces. So the text is kept up to the
first fault, and the model writes on from there without the placeholders that it has used.
"""

from collections.abc import Iterator

from bunsu.text.placeholders import TOKENS
from bunsu.translation.engine import Engine, Pieces

_PLACEHOLDERS = frozenset(TOKENS.values())
_ROUNDS = 5
_BEAM = 2


def place_spans(engine: Engine, source: Pieces, pieces: Pieces, required: list[str]) -> Iterator[Pieces]:
    """Better and better attempts. Placeholders that are not `required` may stay lost."""
    allowed, settled = _PLACEHOLDERS.intersection(source), 0

    def faults(attempt: Pieces) -> int:
        used = [piece for piece in attempt if piece in _PLACEHOLDERS]
        return len(used) - 2 * len(allowed.intersection(used))

    for _ in range(_ROUNDS):
        lost = [piece for piece in required if piece not in pieces]
        if (surplus := _first_surplus(pieces, allowed)) is not None:
            prefix = pieces[:surplus]
        elif lost and settled < len(pieces):
            odds = engine.log_probabilities(source, pieces, lost)[settled:]
            step, which = divmod(int(odds.argmax()), len(lost))
            prefix = [*pieces[: settled + step], lost[which]]
        else:
            return
        banned = _PLACEHOLDERS - allowed.difference(prefix)
        [beam] = engine.decode([source], _BEAM, [prefix], banned=sorted(banned))
        if not (attempts := [hypothesis.pieces for hypothesis in beam if hypothesis.ended]):
            return
        pieces, settled = min(attempts, key=faults), len(prefix)
        yield pieces


def _first_surplus(pieces: Pieces, allowed: frozenset[str]) -> int | None:
    for position, piece in enumerate(pieces):
        if piece in _PLACEHOLDERS and (piece not in allowed or piece in pieces[:position]):
            return position
    return None
