"""Stands before the application: refuses foreign and oversized requests, and keeps their text out of the log."""

import asyncio
import logging
import re
import traceback
from contextlib import suppress

from fastapi.responses import JSONResponse
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from bunsu.server.limits import MAX_BODY

_LOOPBACK = re.compile(r"(?:localhost|127(?:\.[0-9]{1,3}){3}|\[::1\])(?::[0-9]{1,5})?", re.IGNORECASE)
_LINGER = 5  # seconds
_log = logging.getLogger("bunsu.server")


def error_response(status: int, message: str, headers: dict[str, str] | None = None) -> JSONResponse:
    """Every error has LibreTranslate's shape."""
    return JSONResponse({"error": message}, status, headers)


class Guard:
    """With `loopback`, no web page but the editor can reach the server, whether by a form or by DNS rebinding."""

    def __init__(self, app: ASGIApp, loopback: bool) -> None:
        self._app, self._loopback = app, loopback

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and (refusal := self._refusal(Headers(scope=scope))):
            await _refuse(refusal, receive, send)
            return
        try:
            await self._app(scope, receive, send)
        except Exception as error:
            # The application has answered 500. An exception's message may quote the article, so is left out.
            _log.error("a request failed with %s:\n%s", type(error).__name__, _frames(error))

    def _refusal(self, headers: Headers) -> JSONResponse | None:
        host = headers.get("host", "")
        if self._loopback and not _LOOPBACK.fullmatch(host):
            return error_response(403, "this server answers only to localhost; the Host header names another")
        if self._loopback and headers.get("origin", f"http://{host}") != f"http://{host}":
            return error_response(403, "requests from other web pages are refused")
        if int(headers.get("content-length", 0)) > MAX_BODY:
            return error_response(413, f"the body is larger than the limit of {MAX_BODY:,} bytes")
        return None


async def _refuse(response: JSONResponse, receive: Receive, send: Send) -> None:
    """Answers at once, then discards the body: closing on a client that is still sending would lose it the answer."""
    await send({"type": "http.response.start", "status": response.status_code, "headers": response.raw_headers})
    await send({"type": "http.response.body", "body": response.body, "more_body": True})
    with suppress(TimeoutError):
        async with asyncio.timeout(_LINGER):
            while (await receive()).get("more_body"):
                pass
    await send({"type": "http.response.body"})


def _frames(error: Exception) -> str:
    return "".join(traceback.format_tb(error.__traceback__))
