import itertools
import math
import random
import shutil
from collections import Counter

import numpy as np
import pytest

from bunsu.checklist import Aligner, Checklist, diagonal, jumps, train_aligner
from bunsu.checklist.calibration import plant
from bunsu.checklist.counts import ID_BITS, MAX_WORDS, Numbering
from bunsu.checklist.symmetrise import grow_diag_final_and
from bunsu.errors import InputError


def test_one_pass_of_the_diagonal_model_follows_its_formulas():
    pairs = [("a b c", "x y"), ("a c", "x z z"), ("b", "y")]
    source, target = Numbering(str), Numbering(str)
    counts = Counter()
    for x, y in ((x.split(), y.split()) for x, y in pairs):
        source.add(x)
        target.add(y)
        for j, made in enumerate(y, 1):
            prior = [math.exp(-4 * abs(i / len(x) - j / len(y))) for i in range(1, len(x) + 1)]
            for given, weight in zip(x, prior, strict=True):
                counts[given, made] += 0.92 * weight / sum(prior)

    def digamma(x):
        return (math.lgamma(x + 1e-6) - math.lgamma(x - 1e-6)) / 2e-6

    tables = diagonal.train(source.side(), target.side(), 1, lambda: None)
    forward = dict(zip(tables.pairs.tolist(), tables.forward.tolist(), strict=True))
    for (given, made), count in counts.items():
        total = sum(other + 0.01 for (word, _), other in counts.items() if word == given)
        expected = math.exp(digamma(count + 0.01) - digamma(total))
        assert forward[source[given] << ID_BITS | target[made]] == pytest.approx(expected, rel=1e-3)


def test_the_jump_models_posteriors_equal_a_sum_over_all_paths():
    rng = np.random.default_rng(0)
    n, m = 6, 3
    t, null, movement = (rng.random(shape, np.float32) for shape in ((m, n), m, 2 * jumps.REACH + 2))
    expected, total = np.zeros((m, n)), 0.0
    for start, *path in itertools.product(range(n), *[[None, *range(n)]] * m):
        weight, at = 1.0, start
        for j, i in enumerate(path):
            if i is None:
                weight *= jumps.NULL * null[j]
            else:
                short = movement[i - at + jumps.REACH] if abs(i - at) <= jumps.REACH else 0
                weight, at = weight * (1 - jumps.NULL) * (short + movement[-1] / n) * t[j, i], i
        total += weight
        for j, i in enumerate(path):
            if i is not None:
                expected[j, i] += weight
    jumps._posteriors(t, null, movement, np.zeros(0))
    assert t == pytest.approx(expected / total, rel=1e-3)


def test_grow_diag_final_and():
    forward, backward = np.zeros((2, 6, 6), np.bool_)
    forward[[0, 1, 4, 0], [0, 1, 4, 5]] = True
    backward[[0, 2, 4], [0, 1, 3]] = True
    # 1-1 and 2-1 grow from 0-0. Of the links apart, 4-4 has two free words; then 0-5 and 4-3 have only one.
    assert np.argwhere(grow_diag_final_and(forward, backward)).tolist() == [[0, 0], [1, 1], [2, 1], [4, 4]]


@pytest.mark.parametrize("method", ["agreement", "fast_align"])
def test_a_saved_aligner_finds_the_true_links_in_new_text(toy, tmp_path, method):
    train_aligner(toy.pairs, tmp_path / "aligner", method=method, tokenized=True)
    aligner = Aligner.load(tmp_path / "aligner")
    assert aligner.settings.pairs == len(toy.pairs)
    for source, target in toy.unseen:
        n = len(source.split())
        assert aligner.links(source, target, tokenized=True) == [(i, n - 1 - i) for i in range(n)]


@pytest.mark.parametrize(("error", "kind"), [("omission", "under-generation"), ("addition", "over-generation")])
def test_an_aligner_for_other_languages_calibrates_itself(toy, error, kind):
    checklist, rng = Checklist(Aligner.load(toy.folder)), random.Random(1)
    faulty = [(x, " ".join(plant(error, y.split(), rng.choice(toy.pairs)[1].split(), rng))) for x, y in toy.unseen]
    assert sum(map(bool, checklist.check_many(toy.unseen))) <= 5
    assert sum(any(f.kind == kind for f in findings) for findings in checklist.check_many(faulty)) >= 90


def test_a_dictionary_teaches_words_that_the_corpus_lacks(toy, tmp_path):
    aligner = train_aligner(toy.pairs, tmp_path / "aligner", dictionary=[("ψψ", "юю"), ("ωω", "яя")])
    assert aligner.links("ψψ ωω", "юю яя") == [(0, 0), (1, 1)]
    assert aligner.links("ψψ ωω", "яя юю") == [(0, 1), (1, 0)]


@pytest.mark.parametrize("method", ["agreement", "fast_align"])
@pytest.mark.parametrize("size", [1, 7, 200])
def test_a_tiny_templated_corpus_is_enough(tmp_path, size, method):
    pairs = [(f"{n}人が来た。", f"{n} people came.") for n in range(10, 10 + size)]
    checklist = Checklist(train_aligner([*pairs, ("", "Empty.")], tmp_path / "aligner", method=method))
    assert checklist.check("５００人が来た。", "500 people came.") == []
    assert checklist.can_align(*pairs[0]) == (size >= 100)


def test_empty_and_overlong_pairs_have_no_links(shipped):
    assert shipped.links("雨", "") == shipped.links("雨", "rain " * (MAX_WORDS + 1)) == []


def test_the_shipped_aligner_links_given_tokens_in_either_direction(shipped):
    japanese, english = "警察 が 男 を 捕ま え た", "police caught a man"
    links = shipped.links(japanese, english, tokenized=True)
    assert {(0, 0), (2, 3), (4, 1), (5, 1)} <= set(links)
    assert shipped.links(english, japanese, tokenized=True) == sorted((j, i) for i, j in links)


def test_a_damaged_aligner_is_refused(toy, tmp_path):
    folder = shutil.copytree(toy.folder, tmp_path / "copy")
    (folder / "pairs.bin").write_bytes((folder / "pairs.bin").read_bytes()[:-8])
    with pytest.raises(InputError, match=r"damaged.*pairs\.bin"):
        Aligner.load(folder)


def test_training_leaves_other_files_alone_and_nothing_half_written(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(InputError, match="other than an aligner"):
        train_aligner([("a", "b")], tmp_path)
    with pytest.raises(InputError, match="no pair"):
        train_aligner([("", "b")], tmp_path / "new")
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]
