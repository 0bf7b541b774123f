"""Japanese news into English with the right number of sentences."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from bunsu.errors import BunsuError, InputError
    from bunsu.text.counting import count_sentences
    from bunsu.text.splitting import split_japanese
    from bunsu.translation import Translator

__all__ = ["BunsuError", "InputError", "Translator", "count_sentences", "split_japanese"]

# Imported on first use, so that `import bunsu` loads nothing heavy.
_HOMES = {
    "BunsuError": "bunsu.errors",
    "InputError": "bunsu.errors",
    "Translator": "bunsu.translation",
    "count_sentences": "bunsu.text.counting",
    "split_japanese": "bunsu.text.splitting",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'bunsu' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
