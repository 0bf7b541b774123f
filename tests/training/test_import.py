"""`bunsu import`, on models from stock Sockeye 3 and on recordings of Sockeye 2."""

import io
import json
import shutil
import sys
from pathlib import Path
from unittest.mock import patch

import ipadic
import pytest
import sockeye.train
import torch
import toy
from click.testing import CliRunner
from fugashi import GenericTagger
from sacremoses import MosesDetokenizer, MosesTokenizer
from sockeye import inference
from sockeye.model import load_model
from subword_nmt.apply_bpe import BPE
from subword_nmt.learn_bpe import learn_bpe

from bunsu import InputError, Translator, corpus, count_sentences
from bunsu.bundle import Bundle
from bunsu.cli.importing import import_models
from bunsu.config import load_config
from bunsu.training.convert import to_ctranslate2
from bunsu.training.importing.folder import SockeyeModel
from bunsu.training.options import training_arguments
from bunsu.training.run import train
from bunsu.translation.engine import Engine

pytestmark = pytest.mark.filterwarnings("ignore::torch.jit.TracerWarning")

SOCKEYE_2 = Path(__file__).parent / "sockeye2"
PAIRS = toy.pairs(1040)
SEEN, UNSEEN = PAIRS[:1000], PAIRS[1000:]
SMALL = {
    "num-layers": 1, "transformer-model-size": 32, "transformer-attention-heads": 4,
    "transformer-feed-forward-num-hidden": 32, "transformer-dropout-attention": 0, "transformer-dropout-act": 0,
    "transformer-dropout-prepost": 0, "batch-size": 500, "initial-learning-rate": 0.01, "max-seq-len": 60,
}  # fmt: skip


def stock_sockeye(source, target, output, updates, **options):
    data = {"source": source, "target": target, "validation-source": source, "validation-target": target}
    run = {"output": output, "max-updates": updates, "use-cpu": True, "quiet": True, "decode-and-evaluate": 0}
    with patch.object(sys, "excepthook"):
        sockeye.train.train(training_arguments({**SMALL, "weight-tying-type": "trg_softmax", **data, **run, **options}))


def bunsu_import(folder, *options, **paths):
    paths = {"estimator": folder / "estimator", "controller": folder / "controller", "out": folder / "out", **paths}
    words = [str(word) for name, path in paths.items() if path for word in (f"--{name}", path)]
    CliRunner().invoke(import_models, [*words, *options], catch_exceptions=False, standalone_mode=False)
    return Bundle.open(paths["out"])


def import_paper(folder, *options, **paths):
    return bunsu_import(folder, "--japanese", "sudachi", *options, **{"codes": folder / "codes", **paths})


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new), "utf-8")


@pytest.fixture(scope="module")
def trained_paper(tmp_path_factory):
    """The paper's two models as someone else would make them: MeCab, Moses, joint BPE, and Sockeye's vocabularies."""
    folder = tmp_path_factory.mktemp("paper")
    mecab, moses, codes = GenericTagger(f"{ipadic.MECAB_ARGS} -Owakati"), MosesTokenizer("en"), io.StringIO()
    words = [(mecab.parse(japanese), moses.tokenize(english, return_str=True)) for japanese, english in SEEN]
    learn_bpe([line for pair in words for line in pair], codes, 100)
    (folder / "codes").write_text(codes.getvalue(), "utf-8")
    bpe = BPE(codes)
    rows = [(bpe.segment(source), bpe.segment(target), target.split().count(".")) for source, target in words]
    for name, forms, updates in (("estimator", ("{0}", "<{2}> {1}"), 100), ("controller", ("<{2}> {0}", "{1}"), 150)):
        files = [folder / f"{name}.{side}" for side in ("source", "target")]
        for file, form in zip(files, forms, strict=True):
            file.write_text("".join(form.format(*row) + "\n" for row in rows), "utf-8")
        stock_sockeye(*files, folder / name, updates)
    return folder


@pytest.fixture
def paper(trained_paper, tmp_path):
    return Path(shutil.copytree(trained_paper, tmp_path / "paper", symlinks=True))


@pytest.mark.parametrize("version", ["2.1.7", "2.2.8", "2.3.24"])
def test_a_sockeye_2_model_gives_the_scores_that_it_gave_on_mxnet(version, tmp_path):
    model = SockeyeModel.read(SOCKEYE_2 / version)
    to_ctranslate2(model.weights, model.architecture, (model.source, model.target), tmp_path / "model", "float32")
    for record in json.loads((SOCKEYE_2 / version / "scores.json").read_bytes()):
        [scores] = Engine(tmp_path / "model", 20).score([record["source"].split()], [record["target"].split()])
        assert scores == pytest.approx(record["scores"], abs=1e-3)


def test_the_papers_models_turn_raw_japanese_into_plain_english(paper):
    dictionary = shutil.copytree(ipadic.DICDIR, paper / "a dictionary")
    bundle = bunsu_import(paper, "--japanese", "mecab", codes=paper / "codes", dictionary=dictionary)
    for name in ("estimator", "controller", "a dictionary"):
        shutil.rmtree(paper / name)

    assert (bundle.text.max_count, bundle.text.counter, bundle.max_length) == (2, "period", 60)
    assert " ".join(bundle.subwords.read(SEEN[0][0])) == (paper / "estimator.source").read_text("utf-8").split("\n")[0]
    translator, vocabulary = Translator(bundle.folder, check=False), {w for _, e in SEEN for w in e.split()}
    results = list(translator.translate_lines([japanese for japanese, _ in UNSEEN]))
    agree = [count_sentences(r.text) == count_sentences(e) for r, (_, e) in zip(results, UNSEEN, strict=True)]
    assert sum(agree) >= 36  # a fixed count gets about 20
    assert sum(set(result.text.split()) <= vocabulary for result in results) >= 36
    assert not set("<>@") & set(translator.translate("<2> 宇宙人は＜２＞を見た。").text)


def test_the_tag_search_gives_sockeye_3s_own_greedy_output(paper):
    bundle = bunsu_import(paper, "--japanese", "mecab", codes=paper / "codes", dictionary=ipadic.DICDIR)
    ours = Translator(bundle.folder, search="tag", beam=1, check=False)
    network, *vocabularies = load_model(str(paper / "controller"), inference_only=True)
    theirs = inference.Translator(
        torch.device("cpu"), "linear", inference.CandidateScorer(), 1, "all", [network], *vocabularies,
        beam_size=1, max_output_length=60,  # by default it cuts outputs that are unusually long for their source
    )  # fmt: skip
    sources = (paper / "controller.source").read_text("utf-8").split("\n")
    for (japanese, english), source in zip(SEEN[:20], sources, strict=False):
        [output] = theirs.translate([inference.make_input_from_plain_string(0, source)])
        expected = MosesDetokenizer("en").detokenize(output.translation.replace("@@ ", "").split())
        assert ours.translate(japanese, count_sentences(english)).text == expected


def test_tags_in_another_spelling_a_named_checkpoint_and_a_baseline(paper):
    for file in (paper / "estimator" / "vocab.trg.0.json", paper / "controller" / "vocab.src.0.json"):
        for count in (1, 2):
            edit(file, f'"<{count}>"', f'"__{count}"')
    with pytest.raises(InputError, match="no <1> in its target vocabulary"):
        import_paper(paper)
    bundle = import_paper(paper, "--tag", "__{}", baseline=paper / "estimator" / "params.00001")
    assert Translator(bundle.folder, check=False).baseline([SEEN[0][0]])[0].startswith("The ")


def test_windows_line_ends_and_byte_order_marks_change_nothing(paper):
    edit(paper / "controller" / "vocab.trg.0.json", '"the":', '"\ufeffThe":')  # beside "The"
    clean = (paper / "codes").read_text("utf-8")
    (paper / "codes").write_text(clean + "\ufeff T\n\n", "utf-8-sig", newline="\r\n")
    assert (import_paper(paper).folder / "source.codes").read_text("utf-8") == clean


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("controller/config", "decoder_type: transformer", "decoder_type: ssru_transformer", "decoder ssru_trans"),
        ("controller/config", "use_glu: false", "use_glu: true", "transformer-feed-forward-use-glu"),
        ("controller/config", "postprocess_sequence: dr", "postprocess_sequence: drn", "transformer-postprocess"),
        ("controller/config", "factor_configs: null", "factor_configs: [!FactorConfig {a: 1}]", "source-factors"),
        ("controller/config", "\nlhuc: false", "\nlhuc: true", "lhuc"),
        ("controller/config", "dtype: float32", "dtype: int8", "dtype int8"),
        ("controller/config", "num_layers: 1", "num_layers: 2", "layers.1.* is missing"),
        ("controller/config", "attention_heads: 4", "attention_heads: 3", "transformer-attention-heads"),
        ("controller/config", "config_encoder:", "config_encoder: [", r"config:\d+: not valid YAML"),
        ("controller/version", "3.1.34", "1.18.115", "Sockeye 1.18.115"),
        ("controller/vocab.src.0.json", '"<unk>": 1', '"<unk>": 999', "not a Sockeye vocabulary"),
        ("controller/vocab.trg.0.json", '".":', '"!":', 'no "." piece'),
        ("codes", "#version: 0.2\n", "#version: 0.2\na b 12\n", "line 2: not subword-nmt codes"),
    ],
)
def test_what_cannot_be_converted_is_refused_by_name(paper, file, old, new, message):
    edit(paper / file, old, new)
    with pytest.raises(InputError, match=message):
        import_paper(paper)
    assert not list(paper.glob("*out*"))


def test_mistakes_that_would_only_translate_badly_are_refused(paper):
    (paper / "other").write_text("#version: 0.2\nt h\n")
    with pytest.raises(InputError, match="not the Japanese codes"):
        import_paper(paper, codes=paper / "other")
    with pytest.raises(InputError, match="give the --codes"):
        import_paper(paper, codes=None)
    with pytest.raises(InputError, match="which model is which"):
        import_paper(paper, estimator=paper / "controller", controller=paper / "estimator")
    # As with a shared vocabulary, where both models have the tags on both sides.
    for piece, count in (("。", 1), ("は", 2)):
        edit(paper / "estimator" / "vocab.src.0.json", f'"{piece}"', f'"<{count}>"')
    with pytest.raises(InputError, match="as only an estimator does"):
        import_paper(paper, controller=paper / "estimator")


@pytest.mark.parametrize("model", [SOCKEYE_2 / "2.3.24", "controller"])
@pytest.mark.parametrize("kept", [0, 20, 3000, -10])
def test_a_cut_parameter_file_is_refused(paper, model, kept):
    file = Path(shutil.copytree(paper / model, paper / "cut"), "params.best")
    file.write_bytes(file.read_bytes()[:kept])
    with pytest.raises(InputError, match=r"params\.best: "):
        SockeyeModel.read(file.parent)


def test_nothing_in_a_models_folder_is_run(paper):
    class Trap:
        def __reduce__(self):
            return Path.touch, (paper / "ran",)

    edit(paper / "estimator" / "config", "\nlhuc:", f"\nx: !!python/object/apply:os.mkdir ['{paper / 'ran'}']\nlhuc:")
    import_paper(paper)
    torch.save({"weight": Trap()}, paper / "controller" / "params.best")
    with pytest.raises(InputError, match="not a Sockeye parameter file"):
        import_paper(paper)
    assert not (paper / "ran").exists()


def test_only_a_bundle_is_replaced_and_only_by_a_whole_one(paper):
    with pytest.raises(InputError, match="is not a bundle"):
        import_paper(paper, out=paper / "controller")
    import_paper(paper)
    assert import_paper(paper, "--counter", "default").text.counter == "default"
    with pytest.raises(InputError, match="would delete"):
        import_paper(paper, codes=paper / "out" / "source.codes")
    with pytest.raises(InputError, match="not a compiled MeCab dictionary"):
        bunsu_import(paper, "--japanese", "mecab", codes=paper / "codes", dictionary=paper)
    assert Bundle.open(paper / "out").text.counter == "default"


def test_fine_tuning_a_model_with_its_own_tokenisation_is_refused(paper):
    bundle = import_paper(paper)
    with pytest.raises(InputError, match="cannot fine-tune"):
        bundle.trainable()


def test_models_trained_on_prepared_data_keep_their_scores_and_can_be_fine_tuned(paper, tmp_path):
    config = load_config(toy.write_config(tmp_path, SEEN, data={"validation_size": 30}))
    prepared = config.output / "prepared"
    corpus.prepare(config.data, config.text, prepared)
    for name, tying in (("estimator", "none"), ("controller", "src_trg_softmax")):
        files = (prepared / name / f"train.{side}" for side in ("source", "target"))
        stock_sockeye(*files, tmp_path / name, 40, **{"weight-tying-type": tying})

    bundle = bunsu_import(tmp_path, prepared=prepared)

    assert (bundle.text, bundle.calibration["highest_count"]) == (config.text, 2)
    still = {"minutes": None, "start_from": None, "sockeye": {"max-updates": 1, "initial-learning-rate": 1e-9}}
    tuning = {"base": str(bundle.folder), "output": "tuned", "training": still, "estimator": still, "aligner": False}
    tuned = train(load_config(toy.write_config(tmp_path, SEEN[:200], data={"validation_size": 10}, **tuning)))
    for name in ("estimator", "controller"):
        model = SockeyeModel.read(tmp_path / name)
        to_ctranslate2(model.weights, model.architecture, (model.source, model.target), paper / f"as-is-{name}")
        pair = [
            [(prepared / name / f"valid.{s}").read_text("utf-8").split("\n")[0].split()] for s in ("source", "target")
        ]
        [expected] = Engine(paper / f"as-is-{name}", 60).score(*pair)
        for folder in (bundle.folder, tuned.folder):
            assert Engine(folder / name, 60).score(*pair)[0] == pytest.approx(expected, abs=0.15)
    with pytest.raises(InputError, match="not trained on"):
        bunsu_import(paper, prepared=prepared)
    with pytest.raises(InputError, match="give --prepared"):
        bunsu_import(tmp_path, "--japanese", "sudachi")
