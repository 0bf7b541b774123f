import pytest

from bunsu import InputError
from bunsu.config import SHIPPED_CONFIGS, load_config

SMALLEST = "extends: tiny\noutput: run\ndata:\n  train:\n    - {source: pairs.ja, target: pairs.en}\n"


def load(folder, text, name="config.yaml", encoding="utf-8"):
    (folder / name).parent.mkdir(exist_ok=True)
    (folder / name).write_text(text, encoding)
    return load_config(folder / name)


def test_paths_are_relative_to_the_file_that_names_them(tmp_path):
    load(tmp_path, SMALLEST + "    - {file: desk.xlsx, source: 日本語, target: English}\n", "shared/parent.yaml")
    config = load(tmp_path, "extends: shared/parent.yaml\noutput: mine\n")

    assert config.output == tmp_path / "mine"
    assert config.data.train[0].paths == [tmp_path / "shared/pairs.ja", tmp_path / "shared/pairs.en"]
    assert (config.data.train[1].file, config.data.train[1].source) == (tmp_path / "shared/desk.xlsx", "日本語")


def test_a_models_settings_are_laid_over_the_shared_ones(tmp_path):
    own = "training: {minutes: 7, sockeye: {seed: 3, batch_size: 50}}\nestimator: {minutes: 2, sockeye: {seed: 4}}\n"
    controller, estimator = load(tmp_path, SMALLEST + own).models.values()

    assert (controller.minutes, controller.sockeye["seed"], controller.sockeye["batch-size"]) == (7, 3, 50)
    assert (estimator.minutes, estimator.sockeye["seed"], estimator.sockeye["batch-size"]) == (2, 4, 50)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp932"])
def test_a_config_may_be_saved_in_any_usual_encoding(tmp_path, encoding):
    assert load(tmp_path, SMALLEST.replace("run", "学習の結果"), encoding=encoding).output.name == "学習の結果"


@pytest.mark.parametrize("name", [path.stem for path in SHIPPED_CONFIGS.glob("*.yaml")])
def test_every_shipped_config_can_be_extended(tmp_path, name):
    assert {"controller", "estimator"} <= load(tmp_path, SMALLEST.replace("tiny", name)).models.keys()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (SMALLEST + "trainig: {}", "unknown key trainig"),
        (SMALLEST + "text: {boundary: true}", "unknown key text.boundary"),
        (SMALLEST + "baseline: {minuts: 3}", "unknown key baseline.minuts"),
        (SMALLEST + "training: {minutes: -1}", "training.minutes"),
        (SMALLEST + "text: {counter: dots}", "default or period"),
        (SMALLEST + "output: again", "config.yaml:6: .*output"),
        (SMALLEST + "\ttraining: {}", "config.yaml:6: not valid YAML"),
        (SMALLEST.replace("tiny", "huge"), "huge is neither a file nor one of .*tiny"),
        ("extends: config.yaml", "extends itself"),
        ("", "expected settings"),
    ],
)
def test_a_bad_config_names_its_fault(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        load(tmp_path, text)
