import csv
import json
import lzma
import string
from itertools import product
from xml.sax.saxutils import escape

import pytest
from openpyxl import Workbook
from pydantic import ValidationError

from bunsu.bundle import Bundle, TextSettings
from bunsu.checklist import train_aligner
from bunsu.corpus import DataSettings, fingerprint, preparation, prepare
from bunsu.errors import InputError
from bunsu.text.subwords import join_english

WHO = {"市長": "The mayor", "医師": "The doctor", "教師": "The teacher", "学生": "The student", "記者": "The reporter"}
WHAT = {"本": "a book", "手紙": "a letter", "新聞": "a newspaper", "地図": "a map"}
DID = {"読んだ": "read", "買った": "bought", "見つけた": "found"}
PAIRS = [
    (f"{who}は{what}を{did}。", f"{WHO[who]} {DID[did]} {WHAT[what]}.") for who, what, did in product(WHO, WHAT, DID)
]
TWO = ("雨が降り、３人がけがをした。", "It rained. Three people were hurt.")


@pytest.fixture
def text_files(tmp_path):
    def write(name, pairs):
        for side, suffix in enumerate(("ja", "en")):
            (tmp_path / f"{name}.{suffix}").write_text("".join(f"{pair[side]}\n" for pair in pairs), "utf-8")
        return {"source": f"{name}.ja", "target": f"{name}.en"}

    return write


@pytest.fixture
def settings(tmp_path):
    def validate(train, **more):
        given = {"train": train, "source_merges": 30, "target_merges": 30, "min_piece_count": 2} | more
        return DataSettings.model_validate(given, context={"folder": tmp_path})

    return validate


def lines(path):
    return path.read_text("utf-8").splitlines()


def contents(folder):
    files = [path for path in folder.rglob("*.*") if path.name != "report.json"]
    return {path.relative_to(folder): path.read_bytes() for path in files}


def test_the_tag_is_on_the_controllers_source_and_the_estimators_target(tmp_path, text_files, settings):
    data = settings(text_files("a", [TWO, *PAIRS[1:]]), validation=text_files("v", PAIRS[:1]))
    prepare(data, TextSettings(placeholders=False), tmp_path / "out")

    def first(model):
        return tuple(lines(tmp_path / "out" / model / f"train.{side}")[0] for side in ("source", "target"))

    source, target = first("baseline")
    assert first("controller") == (f"<2> {source}", target)
    assert first("estimator") == (source, f"<2> {target}")
    assert [join_english(part.split()) for part in target.split("<+1>")] == ["It rained.", "Three people were hurt."]


def test_the_papers_settings_add_nothing_to_the_text(tmp_path, text_files, settings):
    data = settings(
        text_files("a", [("来た。見た？", "He came. Did he see? He did."), ("大雨", "Heavy rain"), TWO]),
        validation=text_files("v", PAIRS),
    )
    report = prepare(data, TextSettings("period", 5, boundaries=False, placeholders=False), tmp_path / "out")
    assert [line.split()[0] for line in lines(tmp_path / "out/controller/train.source")] == ["<2>", "<2>"]
    assert "<" not in (tmp_path / "out/controller/train.target").read_text("utf-8")
    assert report.reasons == {"no sentence by the period counter": 1}


def test_a_number_is_the_same_placeholder_on_both_sides(tmp_path, text_files, settings):
    prepare(settings(text_files("a", [TWO]), validation=text_files("v", PAIRS)), TextSettings(), tmp_path / "out")
    source, target = (lines(tmp_path / f"out/baseline/train.{side}")[0].split() for side in ("source", "target"))
    (placeholder,) = (piece for piece in source if piece.startswith("<number"))
    assert placeholder in target


def test_every_rejection_is_listed_with_its_line_and_reason(tmp_path, text_files, settings):
    bad = {
        "duplicate": PAIRS[0],
        "empty target": ("雪だ。", ""),
        "no Japanese in the source": ("It snows.", "雪だ。"),
        "Japanese in the target": ("雪だ。", "It is 雪."),
        "lengths do not match": ("雪。", "It is " + "very " * 20 + "cold."),
        "more than 5 sentences": ("はい、はい、はい。", "Yes. " * 6),
        "longer than 40 pieces": ("雪、" * 30, "It is snow" + ", snow" * 5),
        "source is in the test set": ("風だ。", "It is windy."),
        "source is in the validation set": ("雨だ。", "It is raining."),
    }
    data = settings(
        text_files("a", [*PAIRS, *bad.values()]),
        validation=text_files("v", [("雨だ。", "It rains.")]),
        test=text_files("t", [("風だ 。", "Wind.")]),
        max_length=40,
    )
    prepare(data, TextSettings(), tmp_path / "out")
    report = json.loads((tmp_path / "out/report.json").read_bytes())
    assert [(item["line"], item["reason"]) for item in report["rejections"]] == list(enumerate(bad, 61))
    assert (report["read"], report["kept"]) == (70, 61)
    assert lines(tmp_path / "out/pairs.ja") == [source for source, _ in PAIRS]
    assert "too few" in report["warnings"][0]


def test_articles_are_held_out_whole_and_never_joined_across(tmp_path, settings):
    # One sheet row names each article; the rows below inherit it.
    rows = [f"{index},{'' if index % 3 else index},{source},{target}" for index, (source, target) in enumerate(PAIRS)]
    (tmp_path / "a.csv").write_text("\n".join(["id,story,ja,en", *rows, "X9,,雪だ。,"]), "utf-8")
    off = dict.fromkeys(["merge", "quote", "concatenate"], 0)
    data = settings({"file": "a.csv", "article": "story", "id": "id"}, restructure={"join": 1, **off})
    report = prepare(data, TextSettings(placeholders=False), tmp_path / "out")
    article = {target: index // 3 for index, (_, target) in enumerate(PAIRS)}
    held_out = {article[line] for line in lines(tmp_path / "out/valid.en")}
    assert len(held_out) == 2
    for part in ("train", "valid"):
        for line in lines(tmp_path / f"out/controller/{part}.target"):
            sentences = join_english(line.split()).replace(". ", ".\n").split("\n")
            (only,) = {article[sentence] for sentence in sentences}
            assert (only in held_out) == (part == "valid")
    assert report.constructed[2] and report.constructed[3]
    assert report.rejections[0].origin.id == "X9"


def test_every_format_gives_the_same_prepared_data(tmp_path, text_files, settings):
    pairs = [*PAIRS, ("彼は「はい」と言った。", '"Yes," he said & left.')]
    wrapped = [(source.replace("は", "は\n"), target.replace(" ", "\n", 1)) for source, target in pairs]
    table = [["対訳"], [], ["日本語", "English"], *wrapped[:9], ["", ""], *wrapped[9:]]
    for name, encoding, dialect in (("a.csv", "cp932", "excel"), ("a.tsv", "utf-16", "excel-tab")):
        with (tmp_path / name).open("w", encoding=encoding, newline="") as file:
            csv.writer(file, dialect).writerows(table)
    book = Workbook()
    for row in table:
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    unit = '<tu><tuv xml:lang="ja-JP"><seg>{}</seg></tuv><tuv xml:lang="en-US"><seg>{}</seg></tuv></tu>'
    units = "".join(unit.format(*map(escape, pair)) for pair in wrapped)
    (tmp_path / "a.tmx").write_text(f"<tmx><body>{units}</body></tmx>", "utf-8")
    plain = text_files("a", pairs)
    (tmp_path / "a.ja.xz").write_bytes(lzma.compress((tmp_path / "a.ja").read_bytes()))

    corpora = [plain, plain | {"source": "a.ja.xz"}, *({"file": f"a.{kind}"} for kind in ("csv", "tsv", "xlsx", "tmx"))]
    results = []
    for corpus in corpora:
        prepare(settings(corpus | {"in_order": True}, restructure=True), TextSettings(), tmp_path / "out")
        results.append(contents(tmp_path / "out"))
    assert len(results[0]) == 21
    assert all(result == results[0] for result in results)


def test_the_seed_decides_the_result_and_the_workers_do_not(tmp_path, text_files, settings, monkeypatch):
    def run(seed):
        corpora = [text_files(name, part) | {"in_order": True} for name, part in (("a", PAIRS[:40]), ("b", PAIRS[40:]))]
        prepare(settings(corpora, restructure=True, seed=seed), TextSettings(), tmp_path / "out")
        return contents(tmp_path / "out")

    alone, other_seed = run(1), run(2)
    monkeypatch.setattr(preparation, "_worker_count", lambda pairs: 2)
    assert run(1) == alone != other_seed


@pytest.mark.parametrize(("weight", "least", "most"), [(0.5, 20, 40), (3, 180, 180)])
def test_a_weight_samples_or_repeats(tmp_path, text_files, settings, weight, least, most):
    data = settings(text_files("a", PAIRS) | {"weight": weight}, validation=text_files("v", [TWO]))
    prepare(data, TextSettings(), tmp_path / "out")
    assert least <= len(lines(tmp_path / "out/controller/train.source")) <= most
    assert len(lines(tmp_path / "out/pairs.ja")) == 60


@pytest.mark.parametrize(("restructure", "counts"), [(False, 2), ({"polite": 0, "fragment": 0, "quote": 0}, 1)])
def test_a_second_reference_is_a_pair_but_restructured_data_has_one_count(
    tmp_path, text_files, settings, restructure, counts
):
    (tmp_path / "a.csv").write_text(f"ja,en,B\n{TWO[0]},{TWO[1]},Rain hurt three people.\n", "utf-8")
    data = settings({"file": "a.csv", "reference": "B"}, validation=text_files("v", PAIRS), restructure=restructure)
    report = prepare(data, TextSettings(), tmp_path / "out")
    assert len(report.data_sets["controller/train"]) == 2
    assert len(report.data_sets["estimator/train"]) == counts


def test_the_vocabulary_covers_the_data_and_all_printable_ascii(tmp_path, text_files, settings):
    prepare(
        settings(text_files("a", [*PAIRS, ("檸檬の店だ。", "It is a lemon café.")]), validation=text_files("v", [TWO])),
        TextSettings(),
        tmp_path / "out",
    )
    for side in ("source", "target"):
        vocabulary = lines(tmp_path / f"out/{side}.vocab")
        assert vocabulary[0] == "<1>" and len(set(vocabulary)) == len(vocabulary)
        assert set((tmp_path / f"out/controller/train.{side}").read_text("utf-8").split()) <= set(vocabulary)
    assert set(string.printable.strip()) <= set(vocabulary)


def test_fine_tuning_keeps_the_bases_subwords(tmp_path, text_files, settings):
    prepare(settings(text_files("a", PAIRS)), TextSettings(), tmp_path / "base")
    base = Bundle(tmp_path / "base", TextSettings(), 150, {})
    new = [
        ("市長の本だ。", "It’s the mayor’s “café” book."),
        ("本を買った。", "He bought a book for a ₩."),
        ("鰻の本だ。", "It is an eel book."),
    ]
    report = prepare(
        settings(text_files("b", new), validation=text_files("v", PAIRS)), base.text, tmp_path / "out", base
    )
    for name in ("source.codes", "target.vocab", "lexicon.marisa"):
        assert (tmp_path / "out" / name).read_bytes() == (tmp_path / "base" / name).read_bytes()
    assert [join_english(line.split()) for line in lines(tmp_path / "out/controller/train.target")] == [
        "It's the mayor's \"cafe\" book.",
        "It is an eel book.",
    ]
    assert report.reasons == {"the target has a character that the vocabulary lacks": 1}


def test_the_fingerprint_follows_contents_and_settings_but_not_names(text_files, settings):
    def of(name, pairs, text=None, **more):
        return fingerprint(settings(text_files(name, pairs), **more), text or TextSettings())

    assert of("a", PAIRS) == of("moved", PAIRS)
    changed = [
        of("a", PAIRS[1:]),
        of("a", PAIRS, seed=2),
        of("a", PAIRS, TextSettings(max_count=3)),
        of("a", PAIRS, restructure=True),
    ]
    assert len({of("a", PAIRS), *changed}) == 5


@pytest.mark.parametrize(
    ("corpus", "message"),
    [
        ({"source": "a.ja", "target": "short.en"}, "a.ja has 60.*short.en has 59"),
        ({"source": "a.en", "target": "a.ja"}, "no pairs are left.*60 rejected: no Japanese in the source"),
        ({"source": "a.ja", "target": "missing.en"}, "missing.en: no such file"),
    ],
)
def test_bad_input_leaves_the_old_folder_alone(tmp_path, text_files, settings, corpus, message):
    text_files("short", PAIRS[1:])
    prepare(settings(text_files("a", PAIRS)), TextSettings(), tmp_path / "run/out")
    before = contents(tmp_path / "run")
    with pytest.raises(InputError, match=message):
        prepare(settings(corpus), TextSettings(), tmp_path / "run/out")
    assert contents(tmp_path / "run") == before


def test_a_corpus_overrides_only_the_shares_it_names(settings):
    files = {"source": "a.ja", "target": "a.en"}
    data = settings(
        [files, files | {"restructure": False}, files | {"restructure": {"join": 0.9}}], restructure={"polite": 0.1}
    )
    inherited, off, changed = map(data.restructuring, data.train)
    assert (inherited.polite, off, changed.polite, changed.join) == (0.1, None, 0.1, 0.9)
    with pytest.raises(ValidationError, match="wieght"):
        settings(files | {"wieght": 2})


def test_flagged_pairs_are_dropped_on_request(tmp_path, text_files, settings):
    train_aligner(PAIRS, tmp_path / "aligner")
    corpus = text_files("a", [*PAIRS, ("市長は本を25冊読んだ。", "The mayor read 52 books.")])
    for drop, reasons in ((False, {}), (True, {"checklist: number": 1})):
        data = settings(corpus, validation=text_files("v", [TWO]), drop_flagged=drop, aligner="aligner")
        assert prepare(data, TextSettings(), tmp_path / "out").reasons == reasons
