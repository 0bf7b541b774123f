"""Stock Sockeye, run on a bundle's own weights."""

import json
import re
import subprocess
import sys
from pathlib import Path

from bunsu.bundle import Bundle
from bunsu.text.lines import read_lines
from bunsu.translation.engine import read_vocabularies


def translate(model: Path, sources: list[str]) -> tuple[float, list[str]]:
    """The seconds are by Sockeye's own clock, which leaves out starting up and loading."""
    command = [sys.executable, "-m", "sockeye.translate", "--models", model, "--use-cpu", "--output", model / "out"]
    command += ["--beam-size", "5", "--batch-size", str(min(32, len(sources)))]
    subprocess.run(command, input="\n".join(sources), encoding="utf-8", capture_output=True, check=True)
    seconds = re.findall(r"Total time: ([\d.]+)", (model / "out.log").read_text())[-1]
    return float(seconds), list(read_lines(model / "out"))


def write_model(bundle: Bundle, name: str, folder: Path) -> None:
    import torch
    from sockeye import data_io, model, train

    from bunsu.training.convert import from_ctranslate2
    from bunsu.training.options import check_options

    folder.mkdir()
    vocabularies, length = read_vocabularies(bundle.folder / name), bundle.max_length + 1
    sizes = [len(vocabulary) for vocabulary in vocabularies]
    statistics = data_io.DataStatistics(
        1, 0, 1, 1, 0, 0, length, length, *sizes, 1.1, 0.4, [(length, length)], [1], [1]
    )
    data = data_io.DataConfig(statistics, length, length, 1, 1)
    config = train.create_model_config(check_options(bundle.models[name]), sizes[:1], sizes[1:], length, length, data)
    config.save(str(folder / "config"))
    model.SockeyeModel.save_version(str(folder))
    torch.save(from_ctranslate2(bundle.folder / name, bundle.models[name]), folder / "params.best")
    for side, vocabulary in zip(("src", "trg"), vocabularies, strict=True):
        (folder / f"vocab.{side}.0.json").write_text(json.dumps({piece: n for n, piece in enumerate(vocabulary)}))
