"""Runs concurrent requests as shared batches, on worker threads."""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from math import ceil
from typing import Any, TypeVar

from bunsu.errors import BunsuError
from bunsu.server.limits import MAX_QUEUED_REQUESTS, MAX_QUEUED_TEXT
from bunsu.translation.chunks import regroup

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")
Task = Callable[[list[_Item]], list[_Result]]  # one result for each item; requests with equal tasks share a batch

_WORKERS = 2  # so that one batch's text work overlaps the other's decoding
_BATCH = 3000  # characters: a long request goes in slices, so a short one never waits long behind it
_PATIENCE = 0.01  # seconds that a free worker waits for its share of the requests


class BusyError(BunsuError):
    """The queue is full."""


@dataclass(eq=False)
class _Request:
    task: Task[Any, Any]
    items: Sequence[Any]
    size: int
    answer: asyncio.Future[list[Any]]
    results: list[Any] = field(default_factory=list)

    def next_items(self, characters: int) -> Sequence[Any]:
        start = len(self.results)
        return self.items[start : start + max(1, characters * len(self.items) // self.size)]


class Batcher:
    """Belongs to one event loop.

    Clients that were just answered usually send again at once. So a free worker waits a moment for its share of the
    requests that were open when the last batch ended. A lone client's share is one request: it never waits.
    """

    def __init__(self, max_requests: int = MAX_QUEUED_REQUESTS) -> None:
        self._max_requests = max_requests
        self._pool = ThreadPoolExecutor(_WORKERS)
        self._waiting: deque[_Request] = deque()
        self._timer: asyncio.TimerHandle | None = None
        self._share = 1
        self._running = 0
        self._characters = 0
        self.open_requests = 0

    async def run(self, task: Task[_Item, _Result], items: Sequence[_Item], size: int) -> list[_Result]:
        """`size` is the characters in all the items."""
        if not items:
            return []
        if self.open_requests >= self._max_requests or self._characters + size > MAX_QUEUED_TEXT:
            raise BusyError("the server is busy; try again in a moment")
        request = _Request(task, items, size + len(items), asyncio.get_running_loop().create_future())
        self._waiting.append(request)
        self.open_requests += 1
        self._characters += size
        try:
            self._dispatch()
            return await request.answer
        finally:
            self.open_requests -= 1
            self._characters -= size

    def _dispatch(self, patient: bool = True) -> None:
        loop = asyncio.get_running_loop()
        while self._waiting and self._running < _WORKERS:
            if patient and len(self._waiting) < self._share:
                self._timer = self._timer or loop.call_later(_PATIENCE, self._dispatch, False)
                return
            if self._timer:
                self._timer.cancel()
                self._timer = None
            batch = self._next_batch()
            slices = [request.next_items(_BATCH // len(batch)) for request in batch]
            self._running += 1
            work = loop.run_in_executor(self._pool, _work, batch[0].task, slices)
            work.add_done_callback(partial(self._finish, batch))

    def _next_batch(self) -> list[_Request]:
        """The oldest request, and all that can go with it."""
        batch = [request for request in self._waiting if request.task == self._waiting[0].task]
        for request in batch:
            self._waiting.remove(request)
        return batch

    def _finish(self, batch: list[_Request], work: asyncio.Future[list[list[Any] | Exception]]) -> None:
        self._running -= 1
        self._share = ceil(self.open_requests / _WORKERS)
        for request, outcome in zip(batch, work.result(), strict=True):
            if request.answer.cancelled():
                continue
            if isinstance(outcome, Exception):
                request.answer.set_exception(outcome)
                continue
            request.results += outcome
            if len(request.results) == len(request.items):
                request.answer.set_result(request.results)
            else:
                self._waiting.append(request)
        self._dispatch()


def _work(task: Task[_Item, _Result], slices: Sequence[Sequence[_Item]]) -> list[list[_Result] | Exception]:
    """Each slice's results. If the batch fails, each slice is tried alone, so that only the one at fault fails."""
    try:
        return [*regroup(task([item for items in slices for item in items]), slices)]
    except Exception as error:
        return [error] if len(slices) == 1 else [_work(task, [items])[0] for items in slices]
