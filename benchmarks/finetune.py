"""Fine-tuning the shipped model against training from scratch, on a domain that it has not seen: software messages.

Usage: python benchmarks/finetune.py CATALOGUES OUT [--only finetuned|scratch]

CATALOGUES is searched for Japanese gettext .mo files, such as those of Debian's libreoffice-l10n-ja. Each run has 15
minutes on one core. Run it again to resume, or to print the scores.
"""

import gettext
import os
import random
import re
import subprocess
import sys
from pathlib import Path

import click
import yaml
from sacrebleu import corpus_bleu, corpus_chrf
from tabulate import tabulate

from bunsu import Translator
from bunsu.config import SHIPPED_CONFIGS
from bunsu.text.facts import has_japanese

TEST_PAIRS = 500
DATA = {"train": {"source": "train.ja", "target": "train.en"}, "test": {"source": "test.ja", "target": "test.en"}}


@click.command(help=__doc__)
@click.argument("catalogues", type=click.Path(exists=True, path_type=Path))
@click.argument("out", type=click.Path(path_type=Path))
@click.option("--only", type=click.Choice(["finetuned", "scratch"]), help="Train this one, and score nothing.")
def main(catalogues: Path, out: Path, only: str | None) -> None:
    pairs = read_messages(catalogues)
    test = [pair for pair in pairs if len(pair[1].split()) >= 6][:TEST_PAIRS]
    english = {target for _, target in test}
    out.mkdir(exist_ok=True)
    for name, part in (("test", test), ("train", [pair for pair in pairs if pair[1] not in english])):
        for side, language in enumerate(("ja", "en")):
            (out / f"{name}.{language}").write_text("".join(pair[side] + "\n" for pair in part), "utf-8")

    for name, config in configs().items():
        if only in (None, name):
            (out / f"{name}.yaml").write_text(yaml.safe_dump({"extends": "finetune", "output": name, **config}))
            command = [sys.executable, "-m", "bunsu", "train", out / f"{name}.yaml"]
            subprocess.run(command, check=True, stdout=sys.stderr, env=os.environ | {"OMP_NUM_THREADS": "1"})
    if not only:
        models = {"shipped": None} | {name: out / name / "bundle" for name in configs()}
        rows = [(name, *scores(model, test)) for name, model in models.items()]
        print(tabulate(rows, [f"{len(pairs) - len(test)} pairs, {len(test)} held out", "BLEU", "chrF"], floatfmt=".1f"))


def configs() -> dict[str, dict[str, object]]:
    """From scratch it has the shipped architecture, and the higher rate that suits a fresh model."""
    shipped = yaml.safe_load((SHIPPED_CONFIGS / "bundled.yaml").read_bytes())["training"]["sockeye"]
    options = {key: value for key, value in shipped.items() if "dropout" not in key and "interval" not in key}
    scratch = {"base": None, "training": {"sockeye": options}, "estimator": {"start_from": "controller"}}
    return {"finetuned": {"data": DATA}, "scratch": {"data": DATA | {"min_piece_count": 2}, **scratch}}


def read_messages(folder: Path) -> list[tuple[str, str]]:
    """Shuffled, one for each Japanese text, without menu shortcuts or messages that hold variables."""
    pairs = {}
    for path in sorted(folder.rglob("*.mo")):
        with path.open("rb") as file:
            messages = gettext.GNUTranslations(file)._catalog
        for key, japanese in messages.items():
            if isinstance(key, str) and has_japanese(japanese) and not re.search(r"[%$\n<]", key):
                pairs[re.sub(r"\([_~]\w\)|[_~]", "", japanese).strip()] = re.sub(
                    "[_~]", "", key.split("\x04")[-1]
                ).strip()
    usable = [pair for pair in sorted(pairs.items()) if "\n" not in pair[0] and pair[1]]
    return random.Random(1).sample(usable, len(usable))


def scores(model: Path | None, test: list[tuple[str, str]]) -> tuple[float, float]:
    english = [line.text for line in Translator(model).translate_lines(source for source, _ in test)]
    references = [[target for _, target in test]]
    return corpus_bleu(english, references).score, corpus_chrf(english, references).score


if __name__ == "__main__":
    main()
