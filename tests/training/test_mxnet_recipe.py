"""A config's settings as Sockeye 2's options. `make mxnet-check` runs the real thing."""

import runpy
from pathlib import Path

import pytest

from bunsu.config import ModelSettings

RECIPE = runpy.run_path(str(Path(__file__).parents[2] / "train" / "mxnet.py"))


def translated(sockeye, **settings):
    options, differences = RECIPE["sockeye_2_options"](ModelSettings(sockeye=sockeye, **{"average": 1, **settings}))
    return " ".join(RECIPE["words"](options)), [line.split(":")[0] for line in differences]


def test_sockeye_options_carry_over_with_nothing_to_report():
    words, differences = translated({"num-layers": [6, 2], "optimizer-betas": [0.9, 0.98], "shared-vocab": False})
    assert words == "--num-layers 6:2 --optimizer-params beta1:0.9,beta2:0.98,epsilon:0.00000001000000000000"
    assert differences == []


@pytest.mark.parametrize(
    ("sockeye", "settings", "present", "absent"),
    [
        ({}, {"minutes": 1.5}, "--max-seconds 90", "minutes"),
        ({"max-updates": 9}, {"cooldown": 0.5}, "--learning-rate-scheduler-type linear-decay", "cooldown"),
        ({"weight-decay": 0.05}, {"muon": True}, "beta1", "weight-decay"),
        ({}, {"tag_weight": 5}, "beta1", "tag"),
    ],
)
def test_a_setting_that_mxnet_lacks_is_reported(sockeye, settings, present, absent):
    words, differences = translated(sockeye, **settings)
    assert present in words and absent not in words
    assert differences == list(settings)


def test_the_rate_of_inverse_square_root_decay_is_its_peak():
    options = {"learning-rate-scheduler-type": "inv-sqrt-decay", "learning-rate-warmup": 100}
    assert "--initial-learning-rate 5.0 " in translated({**options, "initial-learning-rate": 0.5})[0]
