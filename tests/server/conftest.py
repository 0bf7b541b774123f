import threading
from contextlib import ExitStack, contextmanager

import httpx
import pytest

from bunsu import Translator
from bunsu.server import create_app, listen, web_server


@pytest.fixture(scope="session")
def shipped():
    return Translator()


@contextmanager
def running(translator, **options):
    listener = listen("127.0.0.1", 0, None)
    server = web_server(create_app(translator, **options))
    thread = threading.Thread(target=server.run, args=([listener.socket],))
    thread.start()
    try:
        with httpx.Client(base_url=listener.url, timeout=60, trust_env=False) as client:
            client.get("/health").raise_for_status()
            yield client
    finally:
        server.should_exit = True
        thread.join()


@pytest.fixture(scope="session")
def client(shipped):
    """Of a real server on a free loopback port."""
    with running(shipped) as client:
        yield client


@pytest.fixture
def start(shipped):
    """Starts a server with other options, and gives its client."""
    with ExitStack() as stack:
        yield lambda translator=shipped, **options: stack.enter_context(running(translator, **options))
