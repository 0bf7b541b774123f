"""Trains a config's models with Sockeye 2 on MXNet, and imports them into <output>/mxnet/bundle.

python train/mxnet.py CONFIG PYTHON, where PYTHON has Sockeye 2. `make mxnet CONFIG=...` runs it.
"""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

from bunsu import corpus
from bunsu.config import Config, ModelSettings, load_config
from bunsu.errors import BunsuError, InputError
from bunsu.training.importing.run import import_bundle
from bunsu.training.importing.texts import PreparedText
from bunsu.training.options import check_options
from bunsu.training.run import completed_settings


def train(config: Config, python: Path) -> Path:
    if config.base:
        raise InputError("base: MXNet cannot start from a bundle; fine-tune with `bunsu train`")
    models = {name: completed_settings(name, settings, config, None) for name, settings in config.models.items()}
    plans = {name: sockeye_2_options(settings) for name, settings in models.items()}
    folder, prepared = config.output / "mxnet", prepare(config)
    for name, (options, differences) in plans.items():
        print(f"Training the {name} on MXNet. Its log is {folder / name / 'log'}.", file=sys.stderr)
        for difference in differences:
            print(f"  {difference}", file=sys.stderr)
        options |= data_options(name, options, prepared, folder) | {"use-cpu": not uses_gpu(config, python)}
        command = [python.absolute(), "-W", "ignore", "-m", "sockeye.train", *words(options)]
        if subprocess.run(command, cwd=folder).returncode:
            raise BunsuError(f"Sockeye 2 could not train the {name}")
    paths = {name: folder / name for name in models}
    return import_bundle(paths, prepared, folder / "bundle", counter=config.text.counter).folder


def sockeye_2_options(settings: ModelSettings) -> tuple[dict[str, Any], list[str]]:
    """The nearest options that Sockeye 2 has, and a line for each setting that it does not follow."""
    options, args, differences = dict(settings.sockeye), check_options(settings.sockeye), []
    options.pop("optimizer-betas", None), options.pop("optimizer-eps", None)
    if args.optimizer == "adam":
        (first, second), epsilon = args.optimizer_betas, args.optimizer_eps
        options["optimizer-params"] = f"beta1:{first},beta2:{second},epsilon:{epsilon:.20f}"
    if "device-id" in options:
        options["device-ids"] = options.pop("device-id")
    if settings.start_from:
        options |= {"params": f"{settings.start_from}/params.best"}
        options |= {"allow-missing-params": True, "ignore-extra-params": True}
    if settings.minutes:
        options["max-seconds"] = max(1, round(60 * settings.minutes))
        differences.append("minutes: the clock is read only at checkpoints")
    if settings.cooldown is not None:
        schedule = "linear-decay" if settings.cooldown and args.max_updates else "plateau-reduce"
        options["learning-rate-scheduler-type"] = schedule
        differences.append(f"cooldown: the schedule is {schedule} instead")
    elif args.learning_rate_scheduler_type == "inv-sqrt-decay":  # in a config the rate is the peak
        options["initial-learning-rate"] = args.initial_learning_rate * max(1, args.learning_rate_warmup) ** 0.5
    if settings.muon:
        options.pop("weight-decay", None)  # Adam adds it to the gradient, where Muon's value would swamp the loss
        differences.append("muon: Adam is used instead, without weight decay")
    if settings.tag_weight != 1:
        differences.append("tag_weight: the tag counts as any other piece")
    if settings.average != 1:
        differences.append("average: the one checkpoint with the best perplexity is kept")
    return options, differences


def prepare(config: Config) -> PreparedText:
    """The data that `bunsu train` uses too. Sockeye would resume on changed data without noticing."""
    fingerprint = corpus.fingerprint(config.data, config.text, None)
    report, stamp = config.output / "prepared" / "report.json", config.output / "mxnet" / "fingerprint"
    if stamp.exists() and stamp.read_text() != fingerprint:
        raise InputError(f"{stamp.parent}: started on other data; choose another output, or delete this folder")
    if not report.exists() or json.loads(report.read_bytes())["fingerprint"] != fingerprint:
        print(corpus.prepare(config.data, config.text, report.parent).summary(), file=sys.stderr)
    stamp.parent.mkdir(exist_ok=True)
    stamp.write_text(fingerprint)
    return PreparedText(report.parent)


def data_options(name: str, options: dict[str, Any], prepared: PreparedText, folder: Path) -> dict[str, Any]:
    """Writes the vocabularies. Paths are relative to `folder`, so that a moved run resumes."""
    shared = options.get("shared-vocab") or "src" in options["weight-tying-type"]
    data: dict[str, Any] = {"output": name, "decode-and-evaluate": 0, "quiet": True}
    for side, pieces in zip(("source", "target"), prepared.vocabularies(shared), strict=True):
        (folder / f"{name}.{side}.json").write_text(json.dumps({piece: number for number, piece in enumerate(pieces)}))
        data[f"{side}-vocab"] = f"{name}.{side}.json"
        data[side], data[f"validation-{side}"] = (f"../prepared/{name}/{part}.{side}" for part in ("train", "valid"))
    return data | {"keep-last-params": options.get("keep-last-params", 2)}


def uses_gpu(config: Config, python: Path) -> bool:
    if config.device != "auto":
        return config.device == "gpu"
    count = subprocess.run([python, "-c", "import mxnet; print(mxnet.context.num_gpus())"], capture_output=True).stdout
    return count.strip() not in (b"", b"0")


def words(options: dict[str, Any]) -> list[str]:
    result = []
    for name, value in options.items():
        if value is True:
            result.append(f"--{name}")
        elif value is not None and value is not False:
            result += [f"--{name}", ":".join(map(str, value)) if isinstance(value, list | tuple) else str(value)]
    return result


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    try:
        print(f"Bundle: {train(load_config(Path(sys.argv[1])), Path(sys.argv[2]))}")
    except BunsuError as error:
        print(f"bunsu: {error}", file=sys.stderr)
        sys.exit(error.exit_status)
