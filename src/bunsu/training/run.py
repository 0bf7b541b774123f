"""`bunsu train`: from a config to a bundle, carrying on from wherever an earlier run stopped."""

import json
import shutil
import sys
from argparse import Namespace
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from torch import Tensor

from bunsu import corpus
from bunsu.bundle import Bundle
from bunsu.config import Config, ModelSettings
from bunsu.errors import InputError
from bunsu.text.files import atomic_file
from bunsu.training.convert import from_ctranslate2
from bunsu.training.export import export_bundle
from bunsu.training.machine import Machine
from bunsu.training.model import has_checkpoint, train_model, trained_parameters
from bunsu.training.options import ARCHITECTURE, check_options, option

_RUN_FORMAT = 1
# Settings that say when to stop or what to keep. All others must stay as they are for a run to resume.
_MAY_CHANGE = frozenset(
    "minutes cooldown average checkpoint-interval keep-last-params max-updates min-updates max-num-epochs "
    "min-num-epochs max-samples min-samples max-checkpoints device-id".split()
)


def train(config: Config) -> Bundle | None:
    """Returns the bundle, except in the secondary processes of a distributed run."""
    machine, base = Machine.find(config.device), config.open_base()
    models = {name: completed_settings(name, settings, config, base) for name, settings in config.models.items()}
    arguments = {name: check_options(settings.sockeye) for name, settings in models.items()}
    _check_plan(config, models, arguments)
    with _lock(config.output, machine):
        with machine.primary_first():
            if machine.is_primary:
                _prepare(config, base, models)
                print(f"Training on {machine}.", file=sys.stderr)
        for name, settings in models.items():
            start = _starting_weights(config.output, name, settings, base)
            train_model(config.output, name, settings, arguments[name], machine, start)
        return export_bundle(config, base, arguments) if machine.is_primary else None


def completed_settings(name: str, settings: ModelSettings, config: Config, base: Bundle | None) -> ModelSettings:
    """With the options that follow from the data, and from the model that it starts from."""
    options = {"max-seq-len": config.data.max_length, "weight-tying-type": "trg_softmax", **settings.sockeye}
    if base:
        inherited = base.models["controller" if settings.start_from or name not in base.models else name]
        if has_checkpoint(config.output / "models" / name):  # an upgrade may have replaced the base since
            started = _stored_plan(config.output, name)
            inherited = {key: started.get(key, value) for key, value in inherited.items()}
        options = options | inherited | (settings.sockeye if settings.start_from else {})
    return settings.model_copy(update={"sockeye": options})


def _check_plan(config: Config, models: dict[str, ModelSettings], arguments: dict[str, Namespace]) -> None:
    for name, args in arguments.items():
        settings = models[name]
        if settings.cooldown is not None and not (settings.minutes or args.max_updates):
            raise InputError(f"the {name}'s cooldown needs a budget: set minutes, or max-updates under sockeye")
        limits = (args.max_updates, args.max_num_epochs, args.max_samples, args.max_num_checkpoint_not_improved)
        if not (settings.minutes or args.max_checkpoints or any(limits)):
            raise InputError(
                f"the {name} would train for ever: set minutes, or a limit such as max-updates under sockeye"
            )
        if min(args.max_seq_len) < config.data.max_length:  # Sockeye would drop the longer pairs unseen
            raise InputError(f"the {name}'s max-seq-len is below data.max_length; set only data.max_length")
        for key in ARCHITECTURE if settings.start_from else ():
            if key != "num-layers" and option(args, key) != option(arguments["controller"], key):
                raise InputError(f"the {name} starts from the controller, so it needs the same {key}")


def _lock(output: Path, machine: Machine) -> Any:
    output.mkdir(parents=True, exist_ok=True)
    try:
        return FileLock(output / ".lock").acquire(blocking=False) if machine.is_primary else nullcontext()
    except Timeout:
        raise InputError(f"{output}: another `bunsu train` is using this folder") from None


def _prepare(config: Config, base: Bundle | None, models: dict[str, ModelSettings]) -> None:
    """Refuses to mix two data sets or two sets of options in one model, then brings prepared/ up to date."""
    text = base.text if base else config.text
    fingerprint = corpus.fingerprint(config.data, text, base)
    for name, settings in models.items():
        _record_plan(
            config.output,
            name,
            {
                "data": fingerprint,
                **settings.model_dump(exclude={"sockeye"}, exclude_defaults=True),
                **settings.sockeye,
            },
        )
    report = config.output / "prepared" / "report.json"
    if not report.exists() or json.loads(report.read_bytes())["fingerprint"] != fingerprint:
        print(corpus.prepare(config.data, text, report.parent, base).summary(), file=sys.stderr)


def _stored_plan(output: Path, name: str) -> dict[str, Any]:
    path = output / "models" / f"{name}.json"
    stored: dict[str, Any] = json.loads(path.read_bytes()) if path.exists() else {"format": _RUN_FORMAT, "plan": {}}
    if stored["format"] > _RUN_FORMAT:
        raise InputError(f"{output}: this run was started by a newer Bunsu; upgrade to resume it")
    return dict(stored["plan"])


def _record_plan(output: Path, name: str, plan: dict[str, Any]) -> None:
    plan = json.loads(json.dumps({key: value for key, value in plan.items() if key not in _MAY_CHANGE}))
    stored = _stored_plan(output, name)
    changed = sorted(key for key in plan | stored if plan.get(key) != stored.get(key))
    if changed and has_checkpoint(output / "models" / name):
        raise InputError(
            f"{output}: cannot resume the {name}, because these changed since it was started: {', '.join(changed)}. "
            f"Undo the change, choose another output, or delete {output / 'models' / name}"
        )
    if changed:
        shutil.rmtree(output / "shards" / name, ignore_errors=True)
        with atomic_file(output / "models" / f"{name}.json") as file:
            json.dump({"format": _RUN_FORMAT, "plan": plan}, file, indent=2)


def _starting_weights(
    output: Path, name: str, settings: ModelSettings, base: Bundle | None
) -> dict[str, Tensor] | None:
    if settings.start_from:
        return trained_parameters(output / "models" / settings.start_from)
    if base is None:
        return None
    name = name if name in base.models else "controller"
    return from_ctranslate2(base.folder / name, base.models[name])
