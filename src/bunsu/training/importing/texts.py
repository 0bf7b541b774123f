"""The two kinds of text that imported models were trained on: Bunsu's prepared data, or the user's own."""

import re
import shutil
from dataclasses import dataclass, replace
from itertools import count as count_from
from itertools import islice
from pathlib import Path

from bunsu.bundle import LEXICON, MECAB, TEXT_FILES, Bundle, TextSettings
from bunsu.errors import InputError
from bunsu.text.counting import count_sentences
from bunsu.text.facts import has_japanese
from bunsu.text.foreign import SEPARATOR, SYMBOL, ForeignSubwords
from bunsu.text.lines import read_lines
from bunsu.text.subwords import JOINER, join_english
from bunsu.text.tags import boundary, tag
from bunsu.training.export import fit_temperature, highest_count
from bunsu.training.importing.folder import SockeyeModel
from bunsu.training.summary import validation_scores
from bunsu.translation.engine import SYMBOLS

_MECAB_FILES = ("char.bin", "dicrc", "matrix.bin", "sys.dic", "unk.dic")
_CODES_VERSION = re.compile(r"#version: 0\.[12]")
_STRAY_SHARE = 0.05  # of a model's pieces, that its vocabulary or codes may fail to explain


@dataclass(frozen=True)
class PreparedText:
    """The folder that `bunsu prepare` wrote."""

    folder: Path

    def __post_init__(self) -> None:
        if missing := [name for name in (*TEXT_FILES, "report.json") if not (self.folder / name).is_file()]:
            raise InputError(f"{self.folder}: not a folder that `bunsu prepare` wrote (it has no {missing[0]})")

    @property
    def inputs(self) -> list[Path]:
        return [self.folder]

    @property
    def counter(self) -> str:
        """The one that explains more of the validation tags."""
        lines = [line.split(" ") for line in islice(read_lines(self.folder / "estimator" / "valid.target"), 5000)]
        return max(
            ("default", "period"),
            key=lambda counter: sum(tag(count_sentences(join_english(line), counter)) == line[0] for line in lines),
        )

    def vocabularies(self, shared: bool) -> tuple[list[str], list[str]]:
        """In the order that `bunsu train` numbers them."""
        source, target = (
            [*SYMBOLS, *(self.folder / f"{side}.vocab").read_text("utf-8").split("\n")[:-1]]
            for side in ("source", "target")
        )
        joint = list(dict.fromkeys(source + target))
        return (joint, joint) if shared else (source, target)

    def fit(self, model: SockeyeModel) -> SockeyeModel:
        """Sockeye numbers pieces by frequency. In Bunsu's order, the model can be fine-tuned like any other."""
        known = set(self.vocabularies(shared=True)[0])
        pieces = {piece for piece in model.source + model.target if not SYMBOL.fullmatch(piece)}
        if len(stray := sorted(pieces - known)) > _STRAY_SHARE * len(pieces):
            raise InputError(
                f"{model.folder}: not trained on {self.folder}, which lacks {len(stray):,} of its pieces, "
                f"such as {stray[-1]}"
            )
        return model.renumbered(*self.vocabularies(shared="src" in model.architecture["weight-tying-type"]))

    def complete(self, bundle: Bundle, controller: SockeyeModel) -> Bundle:
        placeholders = (self.folder / LEXICON).exists()
        for name in (*TEXT_FILES, LEXICON) if placeholders else TEXT_FILES:
            shutil.copyfile(self.folder / name, bundle.folder / name)
        # The vocabularies now have every tag of the prepared data, whether or not the models learned it.
        learned = min(bundle.text.max_count, highest_count(self.folder, None))
        max_count = next(count for count in count_from(1) if tag(count + 1) not in controller.source)
        text = TextSettings(bundle.text.counter, max_count, boundary(1) in controller.target, placeholders)
        bundle = replace(bundle, text=text)
        temperature = fit_temperature(bundle, self.folder / "estimator")
        bundle = replace(bundle, calibration={"temperature": temperature, "highest_count": learned})
        bundle.save()
        return replace(bundle, scores={"validation": validation_scores(bundle.folder, self.folder)})


@dataclass(frozen=True)
class ForeignText:
    """The user's own tokenisation. English is only ever joined, so its codes are not needed."""

    japanese: str
    english: str = "moses"
    codes: Path | None = None
    dictionary: Path | None = None  # MeCab's
    counter = "period"  # the paper's

    @property
    def inputs(self) -> list[Path]:
        return [path for path in (self.codes, self.dictionary) if path]

    def fit(self, model: SockeyeModel) -> SockeyeModel:
        if any(JOINER in piece for piece in model.target):
            raise InputError(f"{model.folder}: its pieces are joined by {JOINER}, as Bunsu's are; give --prepared")
        if sum(piece.startswith("▁") for piece in model.target) > _STRAY_SHARE * len(model.target):
            raise InputError(f"{model.folder}: its pieces are SentencePiece's; only subword-nmt's can be imported")
        if self.codes:
            _check_codes(self.codes, model)
        elif any(piece.endswith(SEPARATOR) and has_japanese(piece) for piece in model.source):
            raise InputError(f"{model.folder}: its Japanese was split by BPE, so give the --codes")
        return model

    def complete(self, bundle: Bundle, controller: SockeyeModel) -> Bundle:
        if ForeignSubwords.full_stop not in controller.target:
            raise InputError(f'{controller.folder}: its English has no "." piece, so sentences cannot be told apart')
        for name, lines in (("codes", _read_codes(self.codes) if self.codes else []), ("vocab", controller.source)):
            (bundle.folder / f"source.{name}").write_text("".join(f"{line}\n" for line in lines), "utf-8", newline="\n")
        if self.dictionary:
            self._copy_dictionary(self.dictionary, bundle.folder / MECAB)
        text = replace(bundle.text, boundaries=False, placeholders=False)
        return replace(bundle, text=text, tokenisation={"japanese": self.japanese, "english": self.english})

    def _copy_dictionary(self, source: Path, target: Path) -> None:
        if missing := [name for name in _MECAB_FILES if not (source / name).is_file()]:
            raise InputError(f"{source}: not a compiled MeCab dictionary (it has no {missing[0]})")
        ForeignSubwords(self.japanese, self.english, "", set(), source)  # raises if MeCab cannot use it
        target.mkdir()
        for name in _MECAB_FILES:
            shutil.copyfile(source / name, target / name)


def _read_codes(path: Path) -> list[str]:
    """Checked here, because subword-nmt ends the process at a line that it cannot read."""
    lines: list[str] = []
    for number, line in enumerate(read_lines(path), 1):
        if len(line.split(" ")) == 2 and "" in line.split(" "):
            continue  # the merge of a byte-order mark in the corpus, which reading drops
        if not (line := line.strip(" \t")):
            continue
        is_version = not lines and line.startswith("#version")
        if not (_CODES_VERSION.fullmatch(line) if is_version else len(line.split(" ")) == 2):
            raise InputError(f"{path}, line {number}: not subword-nmt codes, which have two pieces on a line")
        lines.append(line)
    if all(map(_CODES_VERSION.fullmatch, lines)):
        raise InputError(f"{path}: holds no BPE codes")
    return lines


def _check_codes(path: Path, model: SockeyeModel) -> None:
    """With the wrong codes a model still translates, only badly."""
    made = {line.replace(" ", "").removesuffix("</w>") for line in _read_codes(path)}
    pieces = {piece.removesuffix(SEPARATOR) for piece in model.source if has_japanese(piece)}
    merged = {piece for piece in pieces if len(piece) > 1}
    if len(stray := sorted(merged - made)) > _STRAY_SHARE * len(merged):
        raise InputError(
            f"{path}: not the Japanese codes of {model.folder}: they cannot make {len(stray):,} of its "
            f"{len(merged):,} merged pieces, such as {stray[0]}"
        )
