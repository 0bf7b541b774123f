"""The `bunsu` command: argument parsing and printing only."""

import os
import sys
from importlib import import_module

import click

from bunsu.errors import BunsuError

# Each command's module, imported only when the command runs.
_COMMANDS = {
    "translate": "translate",
    "estimate": "translate",
    "count": "count",
    "check": "check",
    "align": "align",
    "prepare": "train",
    "train": "train",
    "import": "importing",
    "evaluate": "evaluate",
    "compare": "evaluate",
    "serve": "serve",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        module = import_module(f"bunsu.cli.{_COMMANDS[cmd_name]}")
        return next(item for item in vars(module).values() if isinstance(item, click.Command) and item.name == cmd_name)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="bunsu")
def bunsu() -> None:
    """Translate Japanese news into English with the right number of sentences."""


def main() -> None:
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    try:
        status = bunsu.main(prog_name="bunsu", standalone_mode=False)
        sys.stdout.flush()
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        status = error.exit_code
    except click.ClickException as error:
        status = _fail(error.format_message(), error.exit_code)
    except BunsuError as error:
        status = _fail(str(error), error.exit_status)
    except (click.Abort, KeyboardInterrupt):
        status = _fail("interrupted", 130)
    except OSError as error:
        # What could not be written must not be tried again at exit, which would print a second error.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        where = f"{error.filename}: " if error.filename else ""
        status = 1 if isinstance(error, BrokenPipeError) else _fail(f"{where}{error.strerror or error}", 1)
    sys.exit(status)


def _fail(message: str, status: int) -> int:
    click.echo(f"bunsu: {message}", err=True)
    return status
