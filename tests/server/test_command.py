import re
import signal
import socket
import subprocess
import sys

import httpx
import pytest
from click.testing import CliRunner

from bunsu.cli.serve import serve
from bunsu.errors import BunsuError, InputError


def failure(*arguments):
    return CliRunner().invoke(serve, arguments, env={"BUNSU_API_KEY": None}).exception


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process")
def test_it_serves_on_loopback_logs_no_text_and_stops_on_ctrl_c():
    command = [sys.executable, "-m", "bunsu", "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.STDOUT, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())[0]
            query = {"q": "embargoed", "source": "ja", "target": "en"}
            assert httpx.post(f"{url}/translate", params=query, timeout=30).json() == {"translatedText": "embargoed"}
        finally:
            server.send_signal(signal.SIGINT)
        assert (server.stdout.read(), server.wait()) == ("", 0)


def test_another_address_needs_a_key():
    error = failure("--host", "0.0.0.0")
    assert isinstance(error, InputError) and "API key" in str(error)


@pytest.mark.parametrize("key", ["", "two words", "胡麻"])
def test_a_key_that_no_header_can_carry_is_refused(key):
    assert isinstance(failure("--api-key", key), InputError)


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        error = failure("--port", port)
    assert isinstance(error, BunsuError) and port in str(error)


def test_without_the_extra_it_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    assert "[serve]" in str(failure())
