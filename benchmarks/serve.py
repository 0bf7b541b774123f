"""Measures `bunsu serve`: a count switch, and 16 clients against the command line's batch.

    python benchmarks/serve.py JAPANESE_TEXT [--sentences 2000] [--soak SECONDS] [-m BUNDLE]

The load comes from one thread on plain sockets, because it shares the cores with the server.
"""

import argparse
import json
import re
import selectors
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

import psutil

from bunsu.text.lines import read_lines
from bunsu.text.splitting import split_japanese

CLIENTS = 16
MALFORMED = (b"{", b"[]", b'{"text": 5}', b'{"text": "\\ud800"}', b'{"text": "\xff"}', b'{"text": "", "sentences": 0}')


class Request(NamedTuple):
    message: bytes
    status: bytes  # how the right answer starts,
    content: bytes  # and what its body holds


class Answer(NamedTuple):
    seconds: float
    is_right: bool


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("text", type=Path, help="Japanese news")
    parser.add_argument("--sentences", type=int, default=2000, help="use at most this many")
    parser.add_argument("--soak", type=float, metavar="SECONDS", help="then keep up the load, with some bad requests")
    parser.add_argument("-m", "--model", metavar="BUNDLE")
    options = parser.parse_args()
    found = (sentence for line in read_lines(options.text) for sentence in split_japanese(line))
    sentences = list(dict.fromkeys(found))[: options.sentences]
    model = ["-m", options.model] if options.model else []

    start_up = min(command_line_seconds(sentences[:1], model) for _ in range(2))
    whole = command_line_seconds(sentences, model)
    with server(model) as (process, port):
        started = time.perf_counter()
        wrong = sum(not answer.is_right for answer in load(port, map(translation, sentences), CLIENTS))
        served = time.perf_counter() - started
        print(f"{len(sentences):,} different sentences")
        print(f"command line: {len(sentences) / (whole - start_up):.0f} a second, after {start_up:.2f} s to start")
        print(f"{CLIENTS} clients: {len(sentences) / served:.0f} a second, {wrong} wrong answers")
        print(f"ratio: {(whole - start_up) / served:.0%}, or {whole / served:.0%} if the command's start is counted")
        switch_counts(port, sentences[:100])
        if options.soak:
            soak(process, port, sentences, options.soak)


def command_line_seconds(sentences: Sequence[str], model: list[str]) -> float:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "sentences.ja"
        path.write_text("\n".join(sentences) + "\n", "utf-8")
        started = time.perf_counter()
        subprocess.run([sys.executable, "-m", "bunsu", "translate", path, *model], check=True, capture_output=True)
        return time.perf_counter() - started


def switch_counts(port: int, sentences: Sequence[str]) -> None:
    """The request that the editor sends for one click."""
    for count in (1, 2, 3):
        requests = (translation(sentence, sentences=count, split=False, links=True) for sentence in sentences)
        times = sorted(1000 * answer.seconds for answer in load(port, requests, 1))
        median, high = statistics.median(times), times[int(0.95 * len(times))]
        print(f"switch to {count}: median {median:.0f} ms, 95% within {high:.0f} ms, slowest {times[-1]:.0f} ms")


def soak(process: psutil.Process, port: int, sentences: Sequence[str], seconds: float) -> None:
    requests = list(map(translation, sentences))
    for place, body in zip(range(len(requests), 0, -50), cycle(MALFORMED)):
        requests.insert(place, Request(message(body), b"HTTP/1.1 400", b'"error"'))
    started, errors, tenths = time.perf_counter(), 0, 0
    print("seconds  requests  errors  resident MB")
    for done, answer in enumerate(load(port, cycle(requests), CLIENTS), 1):
        errors += not answer.is_right
        if (elapsed := time.perf_counter() - started) >= tenths * seconds / 10:
            print(f"{elapsed:7.0f} {done:9,} {errors:7} {process.memory_info().rss / 1e6:12.0f}", flush=True)
            if (tenths := tenths + 1) > 10:
                return


@contextmanager
def server(model: list[str]) -> Iterator[tuple[psutil.Process, int]]:
    command = [sys.executable, "-m", "bunsu", "serve", "--port", "0", *model]
    with psutil.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            greeting = process.stderr.readline()
            if not (address := re.search(r"127\.0\.0\.1:(\d+)", greeting)):
                sys.exit(greeting)
            port = int(address[1])
            next(load(port, iter([translation("")]), 1))
            yield process, port
        finally:
            process.terminate()


def translation(sentence: str, **options: object) -> Request:
    return request("/v1/translate", {"text": sentence, **options}, json.dumps(sentence, ensure_ascii=False))


def request(route: str, body: object, expected: str = "") -> Request:
    return Request(message(json.dumps(body, ensure_ascii=False).encode(), route), b"HTTP/1.1 200", expected.encode())


def message(body: bytes, route: str = "/v1/translate") -> bytes:
    head = f"POST {route} HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nContent-Length: {len(body)}"
    return head.encode() + b"\r\n\r\n" + body


def load(port: int, requests: Iterator[Request], clients: int) -> Iterator[Answer]:
    """Each client keeps one connection, and sends its next request when it has the answer to its last."""
    with ExitStack() as stack:
        selector = stack.enter_context(selectors.DefaultSelector())

        def send(connection: socket.socket, request: Request) -> None:
            selector.register(connection, selectors.EVENT_READ, (request, time.perf_counter(), bytearray()))
            connection.sendall(request.message)

        for request in islice(requests, clients):
            send(stack.enter_context(socket.create_connection(("127.0.0.1", port))), request)
        while selector.get_map():
            for (connection, _, _, (request, sent, received)), _ in selector.select():
                received += connection.recv(1 << 16) or sys.exit("the server closed a connection")
                head, gap, body = received.partition(b"\r\n\r\n")
                if gap and len(body) >= int(re.search(rb"content-length: (\d+)", head)[1]):
                    selector.unregister(connection)
                    yield Answer(
                        time.perf_counter() - sent, head.startswith(request.status) and request.content in body
                    )
                    if following := next(requests, None):
                        send(connection, following)


if __name__ == "__main__":
    main()
