"""From trained tables to the few megabytes that are kept."""

import numpy as np
from marisa_trie import Trie  # type: ignore[import-not-found, unused-ignore]

from bunsu.checklist.aligner import storable, to_byte
from bunsu.checklist.counts import ID_BITS, ID_MASK, Array, Side, Tables

_UNLIKELY = 1e-4  # fast_align's own limit for what it saves
_STRONG = 0.02


def pack(
    tables: Tables, source: Side, target: Side, keys: tuple[list[str], list[str]], max_size: int | None
) -> dict[str, bytes]:
    """An aligner's files. Past `max_size` pairs of words, those linked least often are dropped."""
    x, y = tables.pairs >> ID_BITS, tables.pairs & ID_MASK
    strength = np.sqrt(tables.forward * tables.backward)
    kept = np.flatnonzero(np.maximum(tables.forward, tables.backward) > _UNLIKELY)
    if max_size is not None:
        worth = strength * np.minimum(source.counts[x], target.counts[y])  # about the number of times they were linked
        kept = kept[np.argsort(-worth[kept], kind="stable")[:max_size]]
    x, y, forward, backward, strength = (a[kept] for a in (x, y, tables.forward, tables.backward, strength))
    files = {}
    for name, side, side_keys, unlinked, words, t in (
        ("source", source, keys[0], tables.source_unlinked, x, forward),
        ("target", target, keys[1], tables.target_unlinked, y, backward),
    ):
        linked = np.clip(1 - unlinked / side.counts, 0, 1)
        reliability = linked * np.bincount(words, t * (strength > _STRONG), len(side.counts))
        columns = to_byte(np.stack([unlinked / unlinked.sum(), 1 / side.counts, reliability], axis=1))
        used = np.unique(words)
        names = [storable(side_keys[word]) for word in used]
        trie = Trie(names)
        numbers = np.zeros(len(side.counts), np.int64)
        numbers[used] = [trie[key] for key in names]
        files[f"{name}.marisa"] = trie.tobytes()
        files[f"{name}.bin"] = columns[used[np.argsort(numbers[used])]].tobytes()
        words[:] = numbers[words]
    table: Array = (x << ID_BITS | y) << 16 | to_byte(forward).astype(np.int64) << 8 | to_byte(backward)
    files["pairs.bin"] = np.append(np.sort(table), np.iinfo(np.int64).max).astype("<i8").tobytes()
    return files
