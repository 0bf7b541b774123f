"""What a training run ends with: validation scores, loss curves and a few lines for the terminal."""

from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import Any

from sockeye import constants, utils

from bunsu.bundle import Bundle
from bunsu.evaluation import System, evaluate
from bunsu.text.lines import read_parallel
from bunsu.translation import Translator

CURVES = "curves.svg"
_SCORED_PAIRS = 1000


def validation_scores(bundle: Path, prepared: Path) -> dict[str, Any]:
    pairs = list(islice(read_parallel([prepared / "valid.ja", prepared / "valid.en"], "utf-8"), _SCORED_PAIRS))
    # The models alone: the exact search would flatter a weak one, and spend its whole budget on every line.
    translator = Translator(bundle, search="tag", beam=2, check=False)
    english = [line.text for line in translator.translate_lines((source for source, _ in pairs), split=False)]
    references = [("validation", [target for _, target in pairs])]
    evaluation = evaluate([System("auto", english)], references, counter=translator.bundle.text.counter).as_json()
    keys = ("lines", "bleu", "chrf", "count_agreement", "constant_agreement")
    return {key: round(evaluation[key], 2) for key in keys} | {"signature": evaluation["signature"]}


def draw_curves(output: Path, models: Iterable[str]) -> None:
    from matplotlib.figure import Figure

    names = list(models)
    figure = Figure(figsize=(4.5 * (len(names) + 1), 3.6), layout="constrained")
    *panels, tag_panel = figure.subplots(1, len(names) + 1)
    for name, panel in zip(names, panels, strict=True):
        rows = utils.read_metrics_file(str(output / "models" / name / constants.METRICS_NAME))
        minutes = [row["time-elapsed"] / 60 for row in rows]
        for key, label in (("perplexity-train", "training"), ("perplexity-val", "validation")):
            panel.semilogy(minutes, [row[key] for row in rows], marker=".", label=label)
        panel.set(title=name, xlabel="minutes", ylabel="perplexity")
        panel.legend()
        if name == "estimator":
            tag_panel.plot(minutes, [row["tag-loss-val"] for row in rows], marker=".", color="C1")
            tag_panel.set(title="estimator's tag", xlabel="minutes", ylabel="validation log-loss")
    figure.savefig(output / CURVES)


def describe(bundle: Bundle) -> str:
    scores = bundle.scores["validation"]
    return (
        f"On {scores['lines']} validation pairs: BLEU {scores['bleu']:.1f}, chrF {scores['chrf']:.1f}, count agreement "
        f"{scores['count_agreement']:.1f}% (the best fixed count: {scores['constant_agreement']:.1f}%).\n"
        f"Loss curves: {bundle.folder.parent / CURVES}\n"
        f"Bundle: {bundle.folder}\n"
        f"Try it: bunsu translate -m {bundle.folder}"
    )
