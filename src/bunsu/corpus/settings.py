"""The `data:` section of a config. Validate it with the context {"folder": the config's folder}."""

from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationInfo, model_validator


def _resolve(path: Path, info: ValidationInfo) -> Path:
    folder: Path = (info.context or {}).get("folder", Path())
    return (folder / path.expanduser()).absolute()


RelativePath = Annotated[Path, AfterValidator(_resolve)]
Share = Annotated[float, Field(ge=0, le=1)]


class _Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class Restructuring(_Section):
    """How often each construction is used where it is possible."""

    join: Share = 0.3
    split: Share = 1.0
    merge: Share = 0.25
    quote: Share = 0.02
    polite: Share = 0.4
    concatenate: Share = 0.01  # several Japanese sentences on one line, as they are
    fragment: Share = 0.02  # a source without its final stop, or ending in a comma
    contrast: Share = 0.3  # the controller also sees the same source with a second count
    keep_parts: Share = 0.0  # the pairs in a join or a quote also stay on their own
    max_characters: int = Field(130, ge=1)  # of a joined or quoted source
    sentence_words: int = Field(25, ge=1)  # the estimator learns the fewest sentences that are no longer than this


def switch(value: Any) -> Any:
    return {} if value is True else None if value is False else value


_Restructure = Annotated[Restructuring | None, BeforeValidator(switch)]
_COLUMNS = ("source", "target", "reference", "article", "id")


class Corpus(_Section):
    """With `file`, the first five settings are its columns, by name or by number. Without, they are text files."""

    source: str | int | None = None
    target: str | int | None = None
    reference: str | int | None = None  # a second translation
    article: str | int | None = None
    id: str | int | None = None
    file: RelativePath | None = None
    sheet: str | None = Field(None, coerce_numbers_to_str=True)
    encoding: str | None = None
    weight: float = Field(1.0, gt=0, le=1000)
    credit: str | None = None
    in_order: bool = False  # each line follows on from the one before; implied by `article`
    restructure: _Restructure = None

    @model_validator(mode="before")
    @classmethod
    def _resolve_files(cls, given: Any, info: ValidationInfo) -> Any:
        if not isinstance(given, dict) or given.get("file") is not None:
            return given
        files = {key: str(_resolve(Path(str(given[key])), info)) for key in _COLUMNS if given.get(key) is not None}
        return given | files

    @model_validator(mode="after")
    def _require_sides(self) -> Self:
        if self.file is None and (self.source is None or self.target is None):
            raise ValueError("a corpus needs `source` and `target`, or `file`")
        return self

    @property
    def columns(self) -> dict[str, str | int]:
        return {key: value for key in _COLUMNS if (value := getattr(self, key)) is not None}

    @property
    def paths(self) -> list[Path]:
        return [self.file] if self.file else [Path(str(value)) for value in self.columns.values()]

    @property
    def name(self) -> str:
        return str(self.paths[0])


def _listed(value: Any) -> Any:
    return () if value is None else [value] if isinstance(value, dict | Corpus) else value


_Corpora = Annotated[tuple[Corpus, ...], BeforeValidator(_listed)]


class DataSettings(_Section):
    train: _Corpora = Field(min_length=1)
    validation: _Corpora = ()
    validation_size: int = Field(2000, ge=1)  # pairs to split off when no validation corpus is named
    test: _Corpora = ()
    restructure: _Restructure = None
    source_merges: int = Field(8000, ge=0)
    target_merges: int = Field(8000, ge=0)
    min_piece_count: int = Field(10, ge=1)  # a rarer piece is spelled out
    max_length: int = Field(150, ge=2)  # pieces on either side, tags included
    dictionary: RelativePath | None = None
    drop_flagged: bool = False
    aligner: RelativePath | None = None  # for `drop_flagged`; the base or the shipped bundle's by default
    encoding: str | None = None
    seed: int = 1

    @property
    def credits(self) -> list[str]:
        return list(dict.fromkeys(corpus.credit for corpus in self.train if corpus.credit))

    def restructuring(self, corpus: Corpus) -> Restructuring | None:
        """A corpus's own `restructure` turns it on or off, or changes some of the shares."""
        if "restructure" not in corpus.model_fields_set:
            return self.restructure
        if corpus.restructure is None or self.restructure is None:
            return corpus.restructure
        return self.restructure.model_copy(update=corpus.restructure.model_dump(exclude_unset=True))
