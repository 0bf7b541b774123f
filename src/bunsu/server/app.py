"""The application: the routes, the editor's files, and how errors are answered."""

import mimetypes
from collections.abc import Mapping
from importlib.metadata import version
from pathlib import Path
from typing import Any

from fastapi import Request, Response
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from fastapi_offline import FastAPIOffline
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp

from bunsu.errors import InputError
from bunsu.server import libretranslate, routes
from bunsu.server.batching import Batcher, BusyError
from bunsu.server.guard import Guard, error_response
from bunsu.server.limits import MAX_BODY, MAX_QUEUED_REQUESTS
from bunsu.server.service import Service
from bunsu.translation import Translator

_STATIC = Path(__file__).parent / "static"
_PAGE_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",  # so that an upgrade never mixes old and new scripts
}


def create_app(
    translator: Translator,
    *,
    glossary: Mapping[str, str] | None = None,
    api_key: str | None = None,
    loopback: bool = True,
    max_queue: int = MAX_QUEUED_REQUESTS,
) -> ASGIApp:
    """`loopback=False` accepts any Host and Origin, which is safe only with an `api_key`."""
    service = Service(translator, glossary or {}, Batcher(max_queue))
    service.warm_up()
    app = FastAPIOffline(
        title="Bunsu",
        summary="Japanese news into English with the right number of sentences",
        version=version("bunsu"),
        redoc_url=None,
        max_body_size=MAX_BODY,  # for a chunked body; the guard refuses a declared length sooner
        exception_handlers=dict.fromkeys((HTTPException, InputError, BusyError, ClientDisconnect, Exception), _answer),
    )
    app.state.api_key = api_key
    routes.add_routes(app, service)
    libretranslate.add_routes(app, service)

    @app.get("/", include_in_schema=False)
    async def editor() -> Response:
        return FileResponse(_STATIC / "index.html", headers=_PAGE_HEADERS)

    mimetypes.add_type("text/javascript", ".js")  # the Windows registry may say otherwise, and modules would not load
    app.mount("/static", _PageFiles(directory=_STATIC))
    return Guard(app, loopback)


class _PageFiles(StaticFiles):
    def file_response(self, *args: Any, **kwargs: Any) -> Response:
        response = super().file_response(*args, **kwargs)
        response.headers.update(_PAGE_HEADERS)
        return response


async def _answer(request: Request, error: Exception) -> Response:
    match error:
        case HTTPException():
            return error_response(error.status_code, error.detail, dict(error.headers or {}))
        case InputError() | ClientDisconnect():
            return error_response(400, str(error))
        case BusyError():
            return error_response(429, str(error), {"Retry-After": "1"})
    return error_response(500, "the server failed; its log says where")
