"""Bunsu's fast forward pass and its exported models against stock Sockeye, on the same weights."""

import random

import pytest
import torch
from sockeye import constants, data_io, inference, loss, model, train

from bunsu.training.convert import from_ctranslate2, to_ctranslate2
from bunsu.training.options import ARCHITECTURE, check_options, option
from bunsu.training.packed import PackedModel
from bunsu.training.patches import Loss
from bunsu.translation.engine import Engine

PIECES = [*constants.VOCAB_SYMBOLS, *(f"w{number}" for number in range(40))]
ARCHITECTURES = [
    {"num-layers": [2, 2], "transformer-attention-heads": 4, "weight-tying-type": "trg_softmax"},
    {
        "num-layers": [1, 3],
        "transformer-attention-heads": [2, 8],
        "weight-tying-type": "none",
        "transformer-activation-type": ["gelu", "swish1"],
        "transformer-positional-embedding-type": "learned",
    },
]


@pytest.fixture(params=ARCHITECTURES, ids=["usual", "unusual"])
def network(request):
    """A random Sockeye model, and its architecture as a bundle records it."""
    sizes = {"transformer-model-size": 32, "transformer-feed-forward-num-hidden": 48}
    dropout = {f"transformer-dropout-{place}": 0 for place in ("attention", "act", "prepost")}
    args = check_options({**sizes, **dropout, **request.param})
    statistics = data_io.DataStatistics(1, 0, 1, 1, 0, 0, 30, 30, 44, 44, 1.0, 0.1, [(30, 30)], [1], [1.0])
    data = data_io.DataConfig(statistics, 30, 30, 1, 1)
    torch.manual_seed(1)
    network = model.SockeyeModel(train.create_model_config(args, [len(PIECES)], [len(PIECES)], 30, 30, data))
    for parameter in network.parameters():
        if parameter.requires_grad:
            torch.nn.init.normal_(parameter, 1 if parameter.ndim == 1 and len(parameter) == 32 else 0, 0.25)
    with torch.no_grad():
        network.output_layer.bias[: constants.EOS_ID] = -100  # as in a trained model
    return network, {key: option(args, key) for key in ARCHITECTURE}


def random_sentences(count, seed):
    rng = random.Random(seed)
    return [rng.choices(PIECES[4:], k=rng.randint(1, 20)) for _ in range(count)]


def as_batch(sources, targets):
    def padded(rows):
        ids = [torch.tensor([PIECES.index(piece) for piece in row]) for row in rows]
        return torch.nn.utils.rnn.pad_sequence(ids, batch_first=True)[:, :, None]

    target, labels = data_io.create_target_and_shifted_label_sequences(padded([["<s>", *t, "</s>"] for t in targets]))
    batch = data_io.create_batch_from_parallel_sample(padded([[*s, "</s>"] for s in sources]), target, labels)
    return (batch.source, batch.source_length, batch.target, batch.target_length), batch.labels


def saved_parameters(network, folder):
    network.save_parameters(folder / "params")
    return torch.load(folder / "params")


@pytest.mark.parametrize("sentences", [1, 3, 40])
def test_packed_gradients_are_sockeyes(network, sentences):
    network, _ = network
    inputs, labels = as_batch(random_sentences(sentences, 1), random_sentences(sentences, 2))
    trained = [parameter for parameter in network.parameters() if parameter.requires_grad]
    theirs = loss.CrossEntropyLoss(label_smoothing=0.3)(network(*inputs), labels)[0]
    ours = Loss(smoothing=0.3, tag_weight=1)(PackedModel(network, torch.float32)(*inputs), labels)[0]

    for expected, actual in zip(torch.autograd.grad(theirs, trained), torch.autograd.grad(ours, trained), strict=True):
        torch.testing.assert_close(actual, expected, atol=1e-4, rtol=1e-3)
    torch.testing.assert_close(ours, loss.CrossEntropyLoss()(network(*inputs), labels)[0])


def test_exported_model_gives_sockeyes_scores_and_greedy_output(network, tmp_path):
    network, architecture = network
    to_ctranslate2(saved_parameters(network, tmp_path), architecture, (PIECES, PIECES), tmp_path / "model", "float32")
    engine = Engine(tmp_path / "model", max_length=12)
    sources, targets = random_sentences(20, 3), random_sentences(20, 4)
    inputs, labels = as_batch(sources, targets)

    network.eval()
    log_probabilities = network(*inputs)[constants.LOGITS_NAME].log_softmax(2)
    expected = log_probabilities.gather(2, labels[constants.TARGET_LABEL_NAME][:, :, None].long())[:, :, 0]
    for actual, row in zip(engine.score(sources, targets), expected.tolist(), strict=True):
        assert actual == pytest.approx(row[: len(actual)], abs=1e-3)

    numbers = [{piece: number for number, piece in enumerate(PIECES)}]
    sockeye = inference.Translator(
        torch.device("cpu"), "linear", inference.CandidateScorer(), 1, "all", [network], numbers, numbers,
        beam_size=1, max_output_length=20,
    )  # fmt: skip
    for source, beam in zip(sources, engine.decode(sources, beam=1, min_decoding_length=0), strict=True):
        [output] = sockeye.translate([inference.make_input_from_plain_string(0, " ".join(source))])
        assert beam[0].pieces == output.translation.split()[:12]


def test_weights_survive_the_trip_back_into_sockeye(network, tmp_path):
    network, architecture = network
    before = saved_parameters(network, tmp_path)
    to_ctranslate2(before, architecture, (PIECES, PIECES), tmp_path / "model")

    after = from_ctranslate2(tmp_path / "model", architecture)

    assert after.keys() == before.keys()
    for name, weight in before.items():
        torch.testing.assert_close(after[name], weight, atol=weight.abs().max() / 250, rtol=0)  # half an int8 step
