"""`bunsu import`."""

from pathlib import Path

import click

from bunsu.cli.common import FILE
from bunsu.text.foreign import ENGLISH, JAPANESE

_MODEL = click.Path(exists=True, path_type=Path)
_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command("import")
@click.option("--estimator", type=_MODEL, required=True, help="The model that writes the count tag first.")
@click.option("--controller", type=_MODEL, required=True, help="The model that reads the count tag first.")
@click.option("--baseline", type=_MODEL, help="A model without tags, for `bunsu compare`.")
@click.option("--out", type=click.Path(path_type=Path), required=True, help="The bundle's folder.")
@click.option("--prepared", type=_FOLDER, help="The data from `bunsu prepare`, if the models were trained on that.")
@click.option("--japanese", type=click.Choice(JAPANESE), help="Otherwise, how the Japanese was split into words.")
@click.option("--dictionary", type=_FOLDER, help="MeCab's dictionary, which is copied into the bundle.")
@click.option("--codes", type=FILE, help="subword-nmt's BPE codes: the joint ones, or the Japanese ones.")
@click.option("--english", type=click.Choice(ENGLISH), help="How the English was split into words. [default: moses]")
@click.option("--tag", "tag_format", default="<{}>", show_default=True, help="A count tag, with {} for the count.")
@click.option(
    "--counter",
    type=click.Choice(["default", "period"]),
    help="How the tags were counted. [default: period, or the prepared data's]",
)
@click.option(
    "--precision",
    type=click.Choice(["float32", "int8"]),
    default="float32",
    show_default=True,
    help="float32 gives Sockeye's own output. int8 is smaller and faster.",
)
def import_models(
    out: Path,
    prepared: Path | None,
    japanese: str | None,
    dictionary: Path | None,
    codes: Path | None,
    english: str | None,
    tag_format: str,
    counter: str | None,
    precision: str,
    **models: Path | None,
) -> None:
    """Make a bundle from Sockeye 3 or Sockeye 2 (MXNet) models.

    Each model is a Sockeye folder, for its best checkpoint, or a parameter file in such a folder.
    """
    if prepared and (japanese or dictionary or codes or english):
        raise click.UsageError("--prepared brings its own --japanese, --dictionary, --codes and --english")
    if not prepared and not japanese:
        raise click.UsageError(f"say how the models' text was made: --prepared DIR, or --japanese {'|'.join(JAPANESE)}")
    if (japanese == "mecab") != bool(dictionary):
        raise click.UsageError("--japanese mecab and --dictionary go together; `mecab -D` shows where yours is")
    if tag_format.count("{}") != 1:
        raise click.UsageError("--tag needs one {} where the count stands, as in <{}>")

    from bunsu.training import require_sockeye

    require_sockeye()
    from bunsu.training.importing.run import import_bundle
    from bunsu.training.importing.texts import ForeignText, PreparedText

    text = PreparedText(prepared) if prepared else ForeignText(str(japanese), english or "moses", codes, dictionary)
    paths = {name: path for name, path in sorted(models.items()) if path}
    bundle = import_bundle(paths, text, out, counter=counter, tag_format=tag_format, precision=precision)
    highest = bundle.calibration.get("highest_count", bundle.text.max_count)
    click.echo(
        f"Imported {len(paths)} models: 1 to {highest} sentences by the {bundle.text.counter} counter, "
        f"up to {bundle.max_length} pieces.\nTry it: bunsu translate -m {bundle.folder}"
    )
