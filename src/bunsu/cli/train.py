"""`bunsu prepare` and `bunsu train`."""

from pathlib import Path

import click

from bunsu.cli.common import FILE


@click.command()
@click.argument("config", type=FILE)
def prepare(config: Path) -> None:
    """Turn CONFIG's corpora into training data in <output>/prepared."""
    from bunsu import corpus
    from bunsu.config import load_config

    settings = load_config(config)
    base = settings.open_base()
    report = corpus.prepare(settings.data, base.text if base else settings.text, settings.output / "prepared", base)
    click.echo(report.summary())


@click.command()
@click.argument("config", type=FILE)
def train(config: Path) -> None:
    """Train CONFIG's models into <output>/bundle. Prepares when needed, and resumes."""
    from bunsu.config import load_config
    from bunsu.training import require_sockeye

    settings = load_config(config)
    require_sockeye()
    from bunsu.training import run, summary

    if bundle := run.train(settings):
        click.echo(summary.describe(bundle))
