"""`bunsu train` from a config to a bundle, on a toy task that is really learned."""

import json
import os
import random
import shutil
import subprocess
import sys
import time

import pytest
import sacrebleu
import toy
import yaml

from bunsu import InputError, Translator, count_sentences
from bunsu.config import load_config
from bunsu.training.run import train

UNSEEN = toy.pairs(2200)[2000:]
ONE_THREAD = {**os.environ, "OMP_NUM_THREADS": "1"}


def budget(controller, estimator, **options):
    """By updates, so that a slow machine learns as much as a fast one."""
    sockeye = {"max-updates": controller, "batch-size": 600, "transformer-model-size": 64, **options}
    return {
        "training": {"minutes": None, "sockeye": sockeye},
        "estimator": {"minutes": None, "sockeye": {"max-updates": estimator}},
    }


def updates_logged(folder):
    return len((folder / "metrics").read_text().splitlines())


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("toy")
    train(load_config(toy.write_config(folder, toy.pairs(2000), **budget(450, 100), baseline=True)))
    return folder


@pytest.fixture
def moved_run(run, tmp_path):
    shutil.copytree(run, tmp_path / "moved", symlinks=True)
    return tmp_path / "moved"


def test_the_chain_learns_a_count_that_depends_on_the_connective(run):
    lines = list(Translator(run / "run/bundle").translate_lines(source for source, _ in UNSEEN))

    right = [line.segments[0].requested == count_sentences(en) for line, (_, en) in zip(lines, UNSEEN, strict=True)]
    assert sum(right) >= 0.95 * len(UNSEEN)
    assert sacrebleu.corpus_bleu([line.text for line in lines], [[en for _, en in UNSEEN]]).score > 80


def test_a_count_that_the_corpus_never_had_is_refused(run):
    with pytest.raises(InputError, match="trained for 1 to 2"):
        Translator(run / "run/bundle").translate(UNSEEN[0][0], sentences=3)


def test_the_baseline_translates_without_a_tag(run):
    english = Translator(run / "run/bundle").baseline([source for source, _ in UNSEEN])
    assert sacrebleu.corpus_bleu(english, [[en for _, en in UNSEEN]]).score > 80


def test_a_run_leaves_curves_and_a_scored_bundle_without_pickles(run):
    manifest = json.loads((run / "run/bundle/manifest.json").read_text())
    assert manifest["scores"]["validation"]["count_agreement"] > manifest["scores"]["validation"]["constant_agreement"]
    assert "<svg" in (run / "run/curves.svg").read_text()
    assert not any(path.read_bytes().startswith(b"\x80") for path in (run / "run/bundle").rglob("*") if path.is_file())


def test_stock_sockeye_loads_the_checkpoints(run):
    from sockeye import model

    network, _, _ = model.load_model(str(run / "run/models/controller"))
    assert network.config.config_encoder.model_size == 64


def test_a_moved_run_resumes_when_its_budget_is_raised(moved_run):
    before = updates_logged(moved_run / "run/models/controller")
    train(load_config(toy.write_config(moved_run, toy.pairs(2000), **budget(460, 100), baseline=True)))
    assert updates_logged(moved_run / "run/models/controller") == before + 1
    assert updates_logged(moved_run / "run/models/estimator") == 1


@pytest.mark.parametrize(
    ("pairs", "options", "changed"), [(1999, {}, "data"), (2000, {"label-smoothing": 0.2}, "label-smoothing")]
)
def test_a_run_refuses_to_resume_after_a_change(moved_run, pairs, options, changed):
    config = load_config(toy.write_config(moved_run, toy.pairs(pairs), **budget(450, 100, **options)))
    with pytest.raises(InputError, match=f"cannot resume the controller.*: {changed}\\."):
        train(config)


def test_fine_tuning_adopts_another_splitting_habit(run, tmp_path):
    habit = {"splitting": {"ので、": ". Therefore, {}"}, "joining": {"が、": ", but {}"}}
    corpus = [*toy.pairs(600, 2, **habit), ("鬱蒼とした森だ。", "The forest is dense.")]
    settings = budget(60, 200) | {"extends": "finetune", "base": str(run / "run/bundle")}
    settings["training"]["sockeye"] = {"max-updates": 60, "batch-size": 600, "initial-learning-rate": 0.002}

    bundle = train(load_config(toy.write_config(tmp_path, corpus, **settings)))

    unseen = toy.pairs(700, 2, **habit)[600:]

    def agreement(folder):
        estimates = Translator(folder).estimate_lines(source for source, _ in unseen)
        return sum(line.count == count_sentences(en) for line, (_, en) in zip(estimates, unseen, strict=True))

    assert agreement(run / "run/bundle") < 10
    assert agreement(bundle.folder) >= 95


def test_fine_tuning_resumes_after_its_base_was_replaced_by_one_with_fewer_layers(moved_run, tmp_path):
    def fine_tune(updates):
        settings = budget(2, updates) | {"extends": "finetune", "base": str(moved_run / "run/bundle")}
        return train(load_config(toy.write_config(tmp_path, toy.pairs(200, 2), **settings)))

    fine_tune(2)
    shutil.rmtree(moved_run / "run/models/estimator")
    smaller = budget(450, 2)
    smaller["estimator"]["sockeye"]["num-layers"] = [1, 1]
    train(load_config(toy.write_config(moved_run, toy.pairs(2000), **smaller)))

    assert fine_tune(4).models["estimator"]["num-layers"] == [2, 2]
    assert updates_logged(tmp_path / "run/models/estimator") == 2


def test_training_killed_during_checkpoints_resumes_and_finishes(tmp_path):
    settings = budget(60, 10, **{"checkpoint-interval": 1})  # so that most of the time goes on checkpoints
    settings["estimator"]["sockeye"] = {"max-updates": 60, "checkpoint-interval": 60}
    config = toy.write_config(tmp_path, toy.pairs(400), **settings, aligner=False)
    command = [sys.executable, "-m", "bunsu", "train", str(config)]
    folder, rng, reached = tmp_path / "run/models/controller", random.Random(1), 0
    for _ in range(int(os.environ.get("KILLS", 3))):
        with subprocess.Popen(command, stderr=subprocess.DEVNULL, env=ONE_THREAD) as process:
            while not (folder / f"params.{reached + 2:05}").exists():
                assert process.poll() is None
                time.sleep(0.002)
            time.sleep(rng.uniform(0, 0.08))
            process.kill()
        reached = max(int(path.suffix[1:]) for path in folder.glob("params.0*"))

    subprocess.run(command, check=True, capture_output=True, env=ONE_THREAD)

    assert updates_logged(folder) == 60
    assert Translator(tmp_path / "run/bundle").translate(UNSEEN[0][0]).text.startswith("The ")


def test_two_processes_train_one_model_on_gloo(tmp_path):
    config = toy.write_config(tmp_path, toy.pairs(600), **budget(40, 5), aligner=False, device="cpu")
    launcher = [sys.executable, "-m", "torch.distributed.run", "--nproc-per-node=2", "--master-addr=127.0.0.1"]

    result = subprocess.run([*launcher, "-m", "bunsu", "train", config], capture_output=True, text=True, env=ONE_THREAD)

    assert result.returncode == 0, result.stderr
    assert "2 processes" in result.stderr
    assert result.stdout.count("Bundle:") == 1
    assert "by 2 worker(s)" in (tmp_path / "run/models/controller/log").read_text()


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"training": {"sockeye": {"num-layer": 2}}}, "unknown option num-layer"),
        ({"training": {"sockeye": {"batch-size": "many"}}}, "batch-size"),
        ({"training": {"sockeye": {"decoder": "ssru_transformer"}}}, "decoder ssru_transformer cannot be converted"),
        ({"training": {"sockeye": {"max-seconds": 9}}}, "minutes"),
        ({"training": {"sockeye": {"max-seq-len": 9}}}, "max-seq-len is below"),
        ({"estimator": {"sockeye": {"transformer-model-size": 32}}}, "same transformer-model-size"),
        ({"training": {"minutes": None, "cooldown": None, "sockeye": {"max-updates": None}}}, "for ever"),
    ],
)
def test_a_bad_plan_is_refused_before_any_work(tmp_path, settings, message):
    with pytest.raises(InputError, match=message):
        train(load_config(toy.write_config(tmp_path, [], **settings)))
    assert not (tmp_path / "run").exists()


def test_paper_yaml_has_the_published_hyperparameters(tmp_path):
    from bunsu.training.options import check_options

    (tmp_path / "c.yaml").write_text(
        yaml.safe_dump({"extends": "paper", "output": "x", "data": {"train": {"file": "x"}}})
    )
    config = load_config(tmp_path / "c.yaml")

    assert list(config.models) == ["controller", "estimator", "baseline"]
    for settings in config.models.values():
        args = check_options(settings.sockeye)
        assert (args.max_seq_len, args.weight_tying_type, args.label_smoothing) == ((300, 300), "trg_softmax", 0.3)
        assert (args.embed_dropout, args.transformer_dropout_attention) == ((0.5, 0.5), (0.5, 0.5))
        assert (args.transformer_dropout_act, args.transformer_dropout_prepost) == ((0.2, 0.2), (0.3, 0.3))
        assert not (settings.muon or settings.start_from or config.text.boundaries or config.text.placeholders)
