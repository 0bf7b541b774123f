"""From Sockeye's folders to a bundle. Nothing is left behind unless all of it works."""

import shutil
from collections.abc import Mapping
from pathlib import Path

from bunsu.bundle import SHIPPED, Bundle, TextSettings
from bunsu.errors import InputError
from bunsu.text.files import atomic_folder
from bunsu.text.tags import tag
from bunsu.training.convert import to_ctranslate2
from bunsu.training.importing.folder import SockeyeModel
from bunsu.training.importing.texts import ForeignText, PreparedText
from bunsu.translation.engine import Engine

_COUNTS = range(1, 21)
_SAMPLE = 8  # pieces


def import_bundle(
    paths: Mapping[str, Path],
    text: PreparedText | ForeignText,
    out: Path,
    *,
    counter: str | None = None,
    tag_format: str = "<{}>",
    precision: str = "float32",
) -> Bundle:
    """`paths` has the estimator's and the controller's, and may have a baseline's."""
    _check_out(out, [*paths.values(), *text.inputs])
    tags = {tag_format.replace("{}", str(count)): tag(count) for count in _COUNTS}
    models = {name: SockeyeModel.read(path).renamed(tags) for name, path in paths.items()}
    max_count = min(_max_count(name, models[name], list(tags)) for name in ("estimator", "controller"))
    models = {name: text.fit(model) for name, model in models.items()}
    with atomic_folder(out) as folder:
        for name, model in models.items():
            to_ctranslate2(model.weights, model.architecture, (model.source, model.target), folder / name, precision)
        _check_controller(models["controller"], folder / "controller")
        bundle = Bundle(
            folder,
            TextSettings(counter or text.counter, max_count),
            min(model.max_length for model in models.values()),
            {name: model.architecture for name, model in models.items()},
        )
        if (aligner := SHIPPED / bundle.aligner_folder.name).exists():  # it knows nothing of the models
            shutil.copytree(aligner, bundle.aligner_folder)
        text.complete(bundle, models["controller"]).save()
    return Bundle.open(out)


def _check_out(out: Path, inputs: list[Path]) -> None:
    if not out.exists() or (out.is_dir() and not any(out.iterdir())):
        return
    try:
        Bundle.open(out)
    except InputError:
        raise InputError(f"{out}: exists and is not a bundle, so it will not be replaced") from None
    if inside := [path for path in inputs if path.resolve().is_relative_to(out.resolve())]:
        raise InputError(f"{out}: replacing it would delete {inside[0]}")


def _max_count(name: str, model: SockeyeModel, spellings: list[str]) -> int:
    """The last of the tags 1, 2, 3… before one that the model lacks."""
    side, pieces = ("target", model.target) if name == "estimator" else ("source", model.source)
    missing = next((count for count in _COUNTS if tag(count) not in pieces), _COUNTS.stop)
    if missing <= 2:
        raise InputError(
            f"{model.folder}: the {name} has no {spellings[missing - 1]} in its {side} vocabulary; "
            "check which model is which, and --tag"
        )
    return missing - 1


def _check_controller(model: SockeyeModel, converted: Path) -> None:
    """Where both sides share the tags, only its output tells a controller from an estimator."""
    source = [tag(1), *model.source[-min(_SAMPLE, model.max_length - 1) :]]
    [[first]] = Engine(converted, max_length=1).decode([source], beam=1)
    if set(first.pieces) & set(map(tag, _COUNTS)):
        raise InputError(f"{model.folder}: the controller starts its English with a count, as only an estimator does")
