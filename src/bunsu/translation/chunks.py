"""Streams work in chunks: large enough to batch well, and several at once, so that text work overlaps decoding."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence, Sized
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from typing import TypeVar

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")
_LINES = 192
_CHARACTERS = 20_000
_AT_ONCE = 3


def in_chunks(
    work: Callable[[list[_Item]], list[_Result]], items: Iterable[_Item], length: Callable[[_Item], int]
) -> Iterator[_Result]:
    chunks = _chunks(items, length)
    first = list(islice(chunks, _AT_ONCE))
    if len(first) == 1:
        yield from work(first[0])
        return
    with ThreadPoolExecutor(_AT_ONCE) as pool:
        running = deque(pool.submit(work, chunk) for chunk in first)
        while running:
            yield from running.popleft().result()
            running.extend(pool.submit(work, chunk) for chunk in islice(chunks, 1))


def regroup(items: Iterable[_Item], like: Sequence[Sized]) -> list[list[_Item]]:
    """Undoes flattening: `items` in groups of the same sizes as `like`."""
    remaining = iter(items)
    return [list(islice(remaining, len(group))) for group in like]


def _chunks(items: Iterable[_Item], length: Callable[[_Item], int]) -> Iterator[list[_Item]]:
    chunk, characters = [], 0
    for item in items:
        chunk.append(item)
        characters += length(item)
        if len(chunk) == _LINES or characters >= _CHARACTERS:
            yield chunk
            chunk, characters = [], 0
    if chunk:
        yield chunk
