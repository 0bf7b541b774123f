import asyncio
import threading

import pytest

from bunsu.server.batching import Batcher, BusyError
from bunsu.server.limits import MAX_QUEUED_TEXT


class Shout:
    """Records its batches, and holds them until it is released."""

    def __init__(self):
        self.batches, self.released = [], threading.Event()

    def __call__(self, words):
        self.batches.append(words)
        assert self.released.wait(10)
        if "bad" in words:
            raise ValueError("bad")
        return [word.upper() for word in words]


def together(batcher, requests):
    """Each (task, items) request's results or error. All are queued before any batch ends."""

    async def main():
        running = [asyncio.create_task(batcher.run(task, items, sum(map(len, items)))) for task, items in requests]
        await asyncio.sleep(0)
        for task, _ in requests:
            task.released.set()
        return await asyncio.gather(*running, return_exceptions=True)

    return asyncio.run(main())


def test_waiting_requests_share_a_batch_and_each_gets_its_own_answer():
    task = Shout()
    answers = together(Batcher(), [(task, [f"a{n}", f"b{n}"]) for n in range(16)])
    assert answers == [[f"A{n}", f"B{n}"] for n in range(16)]
    assert sorted(map(len, task.batches)) == [2, 2, 28]


def test_requests_for_different_tasks_never_share_a_batch():
    even, odd = Shout(), Shout()
    together(Batcher(), [(odd if n % 2 else even, [str(n)]) for n in range(10)])
    assert sorted(word for batch in odd.batches for word in batch) == ["1", "3", "5", "7", "9"]


def test_a_short_request_does_not_wait_for_the_end_of_long_ones():
    task = Shout()
    long = [f"{n:050}x" for n in range(1000)]
    answers = together(Batcher(), [(task, long), (task, long), (task, ["short"])])
    assert answers == [[word.upper() for word in long]] * 2 + [["SHORT"]]
    assert len(task.batches) > 20
    assert any("short" in batch for batch in task.batches[:4])


def test_a_failing_request_spares_the_rest_of_its_batch():
    task = Shout()
    answers = together(Batcher(), [(task, [word]) for word in ("a", "b", "c", "bad", "d")])
    assert isinstance(answers.pop(3), ValueError)
    assert answers == [["A"], ["B"], ["C"], ["D"]]


@pytest.mark.parametrize(
    ("batcher", "word"), [(Batcher(3), "a"), (Batcher(), "a" * (MAX_QUEUED_TEXT // 3))], ids=["requests", "text"]
)
def test_a_full_queue_refuses_and_then_recovers(batcher, word):
    task = Shout()
    answers = together(batcher, [(task, [word])] * 5)
    assert [isinstance(answer, BusyError) for answer in answers] == [False] * 3 + [True] * 2
    assert together(batcher, [(task, [word])]) == [[word.upper()]]
