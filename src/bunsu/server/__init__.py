"""The HTTP API and the editor's page. Needs the `serve` extra."""

from bunsu.server.app import create_app
from bunsu.server.listening import listen, web_server

__all__ = ["create_app", "listen", "web_server"]
