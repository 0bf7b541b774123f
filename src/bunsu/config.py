"""A training run's YAML file, parsed once into typed records."""

from pathlib import Path
from typing import Annotated, Any, Literal, Self

import yaml
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, field_validator, model_validator

from bunsu.bundle import Bundle, TextSettings
from bunsu.corpus.settings import DataSettings, RelativePath, switch
from bunsu.errors import InputError
from bunsu.text.lines import open_text

SHIPPED_CONFIGS = Path(__file__).parent / "configs"
_PATH_KEYS = ("output", "base", "file", "source", "target", "reference", "article", "id", "dictionary", "aligner")


class _Settings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class ModelSettings(_Settings):
    minutes: float | None = Field(default=None, gt=0)  # the time budget, summed over resumed runs
    cooldown: float | None = Field(default=None, ge=0, le=1)  # the rate falls to 0 over this share of the budget
    muon: bool = False
    average: int = Field(default=4, ge=1)  # checkpoints
    tag_weight: float = Field(default=1, gt=0)  # of the estimator's tag in its loss, against 1 for an English piece
    start_from: Literal["controller"] | None = None
    sockeye: dict[str, Any] = {}

    @field_validator("sockeye")
    @classmethod
    def _dashed(cls, options: dict[str, Any]) -> dict[str, Any]:
        return {name.lstrip("-").replace("_", "-"): value for name, value in options.items()}


class Config(_Settings):
    output: RelativePath
    data: DataSettings
    base: Literal["shipped"] | RelativePath | None = Field(default=None, union_mode="left_to_right")
    text: TextSettings = TextSettings()
    device: Literal["auto", "cpu", "gpu"] = "auto"
    training: ModelSettings = ModelSettings()  # what the three models share
    controller: ModelSettings = ModelSettings()
    estimator: ModelSettings = ModelSettings()
    baseline: Annotated[ModelSettings | None, BeforeValidator(switch)] = None
    # "auto" copies the base's, or for a small corpus the shipped one, and otherwise trains one.
    aligner: Literal["auto", "shipped"] | bool | RelativePath = Field(default="auto", union_mode="left_to_right")
    credits: list[str] = []  # for the manifest, besides each corpus's own
    shortest_split: int = Field(default=0, ge=0)  # characters: under `auto`, a shorter sentence stays whole
    first_beam: int = Field(default=4, ge=1, le=32)  # of the exact search; a distilled model needs less

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if self.text.counter not in ("default", "period"):
            raise ValueError("text.counter must be default or period")
        if not 2 <= self.text.max_count <= 20:
            raise ValueError("text.max_count must be from 2 to 20")
        if self.models["controller"].start_from:
            raise ValueError("the controller cannot start from itself")
        if self.base and "text" in self.model_fields_set:
            raise ValueError("text cannot be set with base: a fine-tuned model keeps its base's")
        return self

    @property
    def models(self) -> dict[str, ModelSettings]:
        """The models to train, in order, each with its own settings laid over the shared ones."""
        own = {"controller": self.controller, "estimator": self.estimator}
        if self.baseline:
            own["baseline"] = self.baseline
        shared = self.training.model_dump()
        return {
            name: ModelSettings(**_merge(shared, item.model_dump(exclude_unset=True))) for name, item in own.items()
        }

    def open_base(self) -> Bundle | None:
        return None if self.base is None else Bundle.open(None if self.base == "shipped" else self.base).trainable()


class _Loader(yaml.SafeLoader):
    """PyYAML lets the second of two equal keys silently replace the first."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> Any:
        names = [key.value for key, _ in node.value]
        for position, (key, _) in enumerate(node.value):
            if key.value in names[:position]:
                raise yaml.MarkedYAMLError(problem=f"{key.value} is set twice", problem_mark=key.start_mark)
        return super().construct_mapping(node, deep)


def load_config(path: Path) -> Config:
    try:
        return Config.model_validate(_read(path, ()), context={"folder": path.resolve().parent})
    except ValidationError as error:
        raise InputError(f"{path}: " + "; ".join(dict.fromkeys(map(_describe, error.errors())))) from None


def _read(path: Path, children: tuple[Path, ...]) -> dict[str, Any]:
    """The file's settings laid over those of the file that it extends."""
    if path.resolve() in children:
        raise InputError(f"{path}: extends itself")
    try:
        with open_text(path) as stream:
            settings = yaml.load(stream.read(), _Loader)
    except yaml.YAMLError as error:
        line = f":{mark.line + 1}" if (mark := getattr(error, "problem_mark", None)) else ""
        raise InputError(f"{path}{line}: not valid YAML: {getattr(error, 'problem', None) or error}") from None
    if not isinstance(settings, dict):
        raise InputError(f"{path}: expected settings such as `output:` and `data:`")
    if (name := settings.pop("extends", None)) is None:
        return settings
    shipped = {file.stem: file for file in SHIPPED_CONFIGS.glob("*.yaml")}
    parent = shipped.get(str(name), path.parent / str(name))
    if not parent.is_file():
        raise InputError(f"{path}: extends: {name} is neither a file nor one of {', '.join(sorted(shipped))}")
    inherited = _read(parent, (*children, path.resolve()))
    if name not in shipped:
        inherited = _anchored(inherited, parent.resolve().parent)
    return _merge(inherited, settings)


def _anchored(value: Any, folder: Path, key: str = "") -> Any:
    """Makes a parent's paths absolute, since they are relative to the parent. A shipped config's are the child's."""
    if isinstance(value, list):
        return [_anchored(item, folder, key) for item in value]
    if isinstance(value, dict):
        names_columns = "file" in value
        return {k: v if names_columns and k != "file" else _anchored(v, folder, k) for k, v in value.items()}
    is_path = key in _PATH_KEYS and isinstance(value, str) and value not in ("shipped", "auto")
    return str(folder / Path(value).expanduser()) if is_path else value


def _merge(under: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    merged = dict(under)
    for key, value in over.items():
        both_nest = isinstance(value, dict) and isinstance(under.get(key), dict)
        merged[key] = _merge(under[key], value) if both_nest else value
    return merged


def _describe(error: Any) -> str:
    key = ".".join(str(part) for part in error["loc"])
    if error["type"] in ("extra_forbidden", "unexpected_keyword_argument"):
        return f"unknown key {key}"
    return f"{key + ': ' if key else ''}{error['msg'].removeprefix('Value error, ')}"
