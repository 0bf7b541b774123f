"""The search's choices, with a scripted model in place of the controller."""

from dataclasses import replace

import pytest

from bunsu.bundle import Bundle
from bunsu.checklist import Aligner, Checklist
from bunsu.text.subwords import english_tokens
from bunsu.translation.candidates import judge
from bunsu.translation.controller import failures, join_parts
from bunsu.translation.engine import END, Hypothesis
from bunsu.translation.parts import Reader
from bunsu.translation.search import Search

BUNDLE = Bundle.open()
[STORM] = Reader(BUNDLE, None).read(
    "雨が強く降って川の水が増え、町の人は家を出て、近くの学校へ歩いて行き、そこで朝まで静かに待っていました。"
)
[SHORT] = Reader(BUNDLE, None).read("彼は毎日学校へ歩いて行きます。")
[FIGURE] = Reader(BUNDLE, None).read("２４５人が町を出ました。")
[NUMBER] = FIGURE.protected.spans
ONE = "Heavy rain raised the river, and people walked to a school."
TWO = "Heavy rain raised the river. People walked to a school."


def hypothesis(text, score=-0.5, ended=True):
    return Hypothesis(english_tokens(text), score, ended)


class ScriptedEngine:
    """Offers the listed texts for each tag, best first, as far as the beam is wide."""

    max_length, workers = 100, 1

    def __init__(self, **texts):
        self.texts = {f"<{name[1:]}>": beam for name, beam in texts.items()}

    def decode(self, sources, beam, prefixes=None, end=END, **_):
        if prefixes is not None:
            return [[] for _ in sources]
        return [
            [hypothesis(text, -0.5 - rank / 100) for rank, text in enumerate(self.texts[s[0]][:beam])] for s in sources
        ]

    def score(self, sources, targets):
        return [[-0.5] for _ in targets]


def exact(part, count, engine):
    return Search(engine, BUNDLE, 2, None).exact([part], [count])[0].text


def test_a_lower_hypothesis_with_the_right_count_wins():
    assert exact(STORM, 2, ScriptedEngine(k2=[ONE, TWO])) == TWO


def test_the_beam_widens_when_the_narrow_one_misses():
    assert exact(STORM, 2, ScriptedEngine(k2=[ONE, ONE, ONE, TWO])) == TWO


@pytest.mark.parametrize(
    ("calibration", "texts", "widths"),
    [({}, [TWO], [4]), ({"first_beam": 1}, [TWO], [1]), ({"first_beam": 1}, [ONE, TWO], [1, 4])],
    ids=["a bundle that names no width", "settled at once", "a miss"],
)
def test_the_bundle_sets_the_first_beam(calibration, texts, widths):
    used = []

    class Watched(ScriptedEngine):
        def decode(self, sources, beam):
            used.append(beam)
            return super().decode(sources, beam)

    [candidate] = Search(Watched(k2=texts), replace(BUNDLE, calibration=calibration), None, None).exact([STORM], [2])
    assert (candidate.text, used) == (TWO, widths)


def test_a_split_that_leaves_a_sentence_without_a_verb_gives_way():
    assert exact(STORM, 2, ScriptedEngine(k2=["The heavy rain on the river. People walked to a school.", TWO])) == TWO


def test_an_unflagged_hypothesis_is_preferred():
    whole = "Heavy rain fell and the river rose, so people left home, walked to a school and waited until morning."
    engine = ScriptedEngine(k1=["Heavy rain fell and the river rose.", whole])
    checklist = Checklist(Aligner.load(BUNDLE.aligner_folder))
    assert Search(engine, BUNDLE, 2, checklist).exact([STORM], [1])[0].text == whole


def test_the_halves_of_a_source_can_give_the_count():
    class Halves(ScriptedEngine):
        def decode(self, sources, beam, prefixes=None, **options):
            if prefixes is not None or not sources or sources[0][0] == "<2>":
                return super().decode(sources, beam, prefixes)
            first, second = hypothesis("Heavy rain raised the river."), hypothesis("People walked to a school.")
            return [[first if source[1] == STORM.pieces[0] else second] for source in sources]

    assert exact(STORM, 2, Halves(k2=[ONE])) == TWO


def test_the_tag_alone_enforces_nothing():
    assert Search(ScriptedEngine(k2=[ONE, TWO]), BUNDLE, 2, None).by_tag([STORM], [2])[0].text == ONE


def test_stages_force_the_boundary_that_the_beam_never_wrote():
    class Staged(ScriptedEngine):
        def decode(self, sources, beam, prefixes=None, end=END, **options):
            if prefixes is None:
                return super().decode(sources, beam)
            text = "People walked to a school." if end == END else "Heavy rain raised the river."
            return [[Hypothesis(prefix + english_tokens(text), 0, True)] for prefix in prefixes]

    assert exact(STORM, 2, Staged(k2=[ONE])) == TWO


@pytest.mark.parametrize(
    "padded",
    [
        TWO + " People walked to a school.",
        TWO + " They were people at the school.",
        TWO + " Yes.",
        "Heavy rain raised the river. People left their homes and. They walked to a school.",
        TWO + " It " + " ".join(f"w{letter}{other}" for letter in "abcdefghij" for other in "abcdefghij") + ".",
    ],
    ids=["repeated", "says nothing new", "fragment", "chopped", "blown up"],
)
def test_an_unfaithful_text_never_reaches_the_count(padded):
    assert exact(STORM, 3, ScriptedEngine(k3=[padded], k2=[TWO], k1=[ONE])) == TWO


def test_a_question_mark_in_a_url_does_not_excuse_a_fragment():
    [part] = Reader(BUNDLE, None).read("避難所の情報は https://a.example/list?id=1 で確認できます。")
    [url] = (key for key, span in part.protected.spans.items() if span.kind == "literal")
    assert not judge(part, hypothesis(f"Shelters are listed at {url}. This is."), BUNDLE, None).faithful


def test_a_short_source_is_not_padded_with_new_words():
    plain = "He walks to school every day."
    assert exact(SHORT, 2, ScriptedEngine(k2=[plain + " His father is a famous doctor."], k1=[plain])) == plain


def test_a_hypothesis_that_uses_each_span_once_and_adds_no_number_wins():
    beam = ["People left the town.", f"{NUMBER} people left {NUMBER} towns.", f"{NUMBER} people left in 1999."]
    assert exact(FIGURE, 1, ScriptedEngine(k1=[*beam, f"{NUMBER} people left."])) == "245 people left."


@pytest.mark.parametrize(
    ("bad", "kind", "text"),
    [
        (hypothesis("People left the town the town the town."), "repetition", "People left the town."),
        (hypothesis("People left the", ended=False), "termination", "People left the"),
    ],
)
def test_a_loop_or_a_cut_off_text_is_reported_as_a_failure(bad, kind, text):
    candidate = judge(SHORT, bad, BUNDLE, None)
    assert (join_parts([candidate], 1), [finding.kind for finding in failures(SHORT, candidate)]) == (text, [kind])


def test_a_span_that_was_not_placed_is_a_finding_at_its_place_in_the_source():
    [finding] = failures(FIGURE, judge(FIGURE, hypothesis("People left."), BUNDLE, None))
    assert (finding.kind, finding.side, FIGURE.text[finding.start : finding.end]) == ("number", "source", "２４５")


def test_parts_are_joined_by_semicolons_when_fewer_sentences_are_asked_for():
    candidates = [
        judge(SHORT, hypothesis(text), BUNDLE, None) for text in ("It rained.", "The river rose.", "Ito left.")
    ]
    assert join_parts(candidates, 1) == "It rained; the river rose; Ito left."
    assert join_parts(candidates, 2) == "It rained; the river rose. Ito left."
