"""`bunsu serve`."""

from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

import click

from bunsu.cli.common import FILE, model_option
from bunsu.errors import BunsuError

_EXTRA = ("fastapi", "fastapi_offline", "python_multipart", "uvicorn")


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="Any but a loopback address needs an API key.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 takes a free one.")
@click.option("--api-key", envvar="BUNSU_API_KEY", show_envvar=True, metavar="KEY", help="Required of every client.")
@click.option("--glossary", type=FILE, help="A table of Japanese terms and their English, for every request.")
@click.option(
    "--max-queue", type=click.IntRange(1), metavar="N", help="Unanswered requests before one gets 429. [default: 128]"
)
@model_option
def serve(
    host: str, port: int, api_key: str | None, glossary: Path | None, max_queue: int | None, model: Path | None
) -> None:
    """Serve the editor's page and the HTTP API, until Ctrl-C."""
    if not all(map(find_spec, _EXTRA)):
        raise BunsuError("serving needs its extra; in Bunsu's folder, run: pip install '.[serve]'")
    from bunsu.server import create_app, listen, web_server
    from bunsu.server.limits import MAX_QUEUED_REQUESTS
    from bunsu.text.facts import read_glossary
    from bunsu.translation import Translator

    listener = listen(host, port, api_key)
    with listener.socket:
        app = create_app(
            Translator(model),
            glossary=read_glossary(glossary) if glossary else None,
            api_key=api_key,
            loopback=listener.is_loopback,
            max_queue=max_queue or MAX_QUEUED_REQUESTS,
        )
        click.echo(f"The editor is at {listener.url}/ and the API's manual at {listener.url}/docs", err=True)
        with suppress(KeyboardInterrupt):  # the usual way to stop a server is no failure
            web_server(app).run([listener.socket])
