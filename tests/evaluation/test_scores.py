import random

import numpy as np
import pytest
from sacrebleu.metrics import BLEU, CHRF

from bunsu.errors import InputError
from bunsu.evaluation import System, evaluate
from bunsu.evaluation.length import length_probabilities
from bunsu.evaluation.ranking import rank


def with_counts(*counts):
    return [" ".join(["It rained all day."] * count) for count in counts]


def noisy(seed, noise, lines=60):
    """The same made-up lines each time, with a share of their words replaced."""
    text, rng = random.Random(0), random.Random(seed)
    words = ["the", "mayor", "said", "river", "rose", "on", "Monday", "and", "schools", "closed", "early", "in", "town"]
    clean = [text.choices(words, k=text.randint(3, 15)) for _ in range(lines)]
    return [" ".join(rng.choice(words) if rng.random() < noise else word for word in line) + "." for line in clean]


def test_bleu_and_chrf_equal_sacrebleu_with_two_references_and_blank_lines():
    output, first, second = [*noisy(1, 0.4), "", "A line."], [*noisy(2, 0.1), "No.", ""], [*noisy(3, 0.2), "", "Line."]
    result = evaluate([System("mt", output)], [("a", first), ("b", second)])
    bleu, chrf = BLEU(), CHRF()
    assert result.systems[0].bleu == pytest.approx(bleu.corpus_score(output, [first, second]).score)
    assert result.systems[0].chrf == pytest.approx(chrf.corpus_score(output, [first, second]).score)
    assert (result.signature, result.chrf_signature) == (str(bleu.get_signature()), str(chrf.get_signature()))


def test_the_interval_is_as_wide_as_sacrebleus():
    output, reference = noisy(1, 0.4), noisy(2, 0)
    low, high = evaluate([System("mt", output)], [("a", reference)]).systems[0].intervals["bleu"]
    theirs = BLEU().corpus_score(output, [reference], n_bootstrap=1000)
    assert low < theirs.score < high
    assert (high - low) / 2 == pytest.approx(theirs._ci, rel=0.1)


def test_the_paired_test_finds_a_better_system_but_not_a_copy_or_an_equal():
    systems = [System("first", noisy(1, 0.4)), System("copy", noisy(1, 0.4)), System("equal", noisy(5, 0.4))]
    first, copy, equal, better = evaluate([*systems, System("better", noisy(4, 0.1))], [("a", noisy(2, 0))]).systems
    assert first.p_values == {}
    assert copy.p_values == {"bleu": 1, "chrf": 1, "count_agreement": 1}
    assert equal.p_values["bleu"] > 0.05
    assert better.p_values["bleu"] < 0.01


def test_count_scores_follow_their_definitions():
    references = [("a", with_counts(1, 2, 2, 3)), ("b", with_counts(1, 1, 2, 2))]
    result = evaluate([System("mt", with_counts(1, 1, 1, 3))], references)
    [system] = result.systems
    assert system.count_agreement == 75
    assert system.confusion == {1: {1: 3}, 2: {1: 3, 3: 1}, 3: {3: 1}}
    assert system.recall == {1: 100, 2: 0, 3: 100}
    assert system.macro_f1 == pytest.approx(100 * (2 / 3 + 0 + 2 / 3) / 3)
    assert system.words_per_sentence == 4
    assert (result.constant_count, result.constant_agreement) == (2, 75)
    assert result.reference_agreement == 50
    assert [reference.mean_count for reference in result.references] == [2, 1.5]


def test_numbers_are_compared_by_value():
    sources = ["予算は３２００億円だ。", "１２人が５台に乗った。"]
    right = ["The budget is 320 billion yen.", "Twelve people rode in 5 cars."]
    result = evaluate([System("mt", ["The budget is 3200 million yen.", right[1]])], [("a", right)], sources)
    assert (result.systems[0].number_accuracy, result.systems[0].added_numbers) == (pytest.approx(200 / 3), 1)
    assert result.references[0].number_accuracy == 100


@pytest.mark.parametrize(
    ("output", "reference", "message"), [(["a"], ["a", "b"], "mt has 1, a has 2"), ([], [], "empty")]
)
def test_unequal_or_empty_texts_are_refused(output, reference, message):
    with pytest.raises(InputError, match=message):
        evaluate([System("mt", output)], [("a", reference)])


def test_auc_is_the_share_of_pairs_in_order_with_ties_as_half():
    scores = {"score": np.array([3.0, 2, 2, 1, 9])}
    [result] = rank("some", scores, [True, True, False, False, False], [True] * 4 + [False]).scores
    assert result.auc == 87.5
    assert rank("none split", scores, [False] * 5, [True] * 5).scores == []


def test_the_length_estimator_learns_from_length():
    lengths = random.Random(0).choices([10, 60, 200], k=200)
    counts = [{10: 1, 60: 2, 200: 3}[length] for length in lengths]
    probabilities = length_probabilities(["あ" * length for length in lengths], [counts], 5, stops=False)
    assert (probabilities.argmax(axis=1) + 1).tolist() == counts
    assert probabilities.sum(axis=1) == pytest.approx(1)


def test_the_length_estimator_never_sees_the_line_it_scores():
    sources = ["あ" * (10 + index % 7) for index in range(49)] + ["あ" * 300]
    counts = [1, 2] * 24 + [1]
    as_one, as_two = (length_probabilities(sources, [[*counts, last]], 3, stops=True) for last in (1, 2))
    assert as_one[-1] == pytest.approx(as_two[-1])
    assert as_one[0] != pytest.approx(as_two[0])
