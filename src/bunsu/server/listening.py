"""The socket, and the web server that runs on it."""

import ipaddress
import socket
from typing import NamedTuple

import uvicorn
from starlette.types import ASGIApp

from bunsu.errors import BunsuError, InputError


class Listener(NamedTuple):
    socket: socket.socket
    url: str
    is_loopback: bool


def listen(host: str, port: int, api_key: str | None) -> Listener:
    """Port 0 takes a free one. Without a key, only a loopback address is opened."""
    if api_key is not None and not (api_key.isascii() and api_key.isprintable() and api_key.split() == [api_key]):
        raise InputError("the API key must be ASCII letters, digits or signs, without spaces")
    try:
        found = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        raise InputError(f"--host: no address is known for {host!r}") from None
    family, _, _, _, address = min(found, key=lambda entry: entry[0] != socket.AF_INET)
    is_loopback = ipaddress.ip_address(address[0]).is_loopback
    if not is_loopback and api_key is None:
        raise InputError(f"other computers can reach {host}, so it needs an API key: set BUNSU_API_KEY or --api-key")
    try:
        listener = socket.create_server(address, family=family)
    except OSError as error:
        reason = str(error.strerror).partition(" (")[0]
        raise BunsuError(f"cannot listen on {host} port {port}: {reason}; choose another with --port") from None
    # Connections inherit this. Without it, an answer's body waits 40 ms for its head to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    name = f"[{address[0]}]" if family == socket.AF_INET6 else address[0]
    return Listener(listener, f"http://{name}:{listener.getsockname()[1]}", is_loopback)


def web_server(app: ASGIApp) -> uvicorn.Server:
    config = uvicorn.Config(
        app,
        access_log=False,  # a query string can hold an article
        log_level="warning",
        lifespan="off",
        ws="none",
        proxy_headers=False,
        timeout_graceful_shutdown=3,
    )
    return uvicorn.Server(config)
