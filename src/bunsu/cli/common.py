"""Options that several commands share."""

from pathlib import Path

import click

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)

model_option = click.option(
    "-m",
    "--model",
    type=click.Path(path_type=Path),
    metavar="BUNDLE",
    help="A bundle's folder. [default: the shipped one]",
)
encoding_option = click.option(
    "--encoding", metavar="NAME", help="The input's encoding. [default: UTF-8, UTF-16 or CP932]"
)
