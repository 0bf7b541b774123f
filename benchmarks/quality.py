"""A bundle's translations: BLEU, numbers, counts on long sentences, and glossary terms.

Usage: python benchmarks/quality.py SOURCE REFERENCE [-m BUNDLE] [--show N]

The second sentence counter is nupunkt, which shares no code or data with Bunsu's.
"""

import random
from pathlib import Path

import click
import nupunkt
from sacrebleu import corpus_chrf
from tabulate import tabulate

from bunsu import Translator, count_sentences, split_japanese
from bunsu.cli.common import FILE, model_option
from bunsu.evaluation import System, evaluate
from bunsu.text.lines import read_parallel
from bunsu.text.morphemes import morphemes

LONG = 60  # characters
GLOSSARY_SENTENCES = 200


@click.command(help=__doc__)
@click.argument("source", type=FILE)
@click.argument("reference", type=FILE)
@click.option("--show", default=0, help="Also print this many long sentences at each count.")
@model_option
def main(source: Path, reference: Path, show: int, model: Path | None) -> None:
    translator = Translator(model)
    pairs = list(read_parallel([source, reference]))
    overall(translator, [japanese for japanese, _ in pairs], [english for _, english in pairs])
    counts(translator, [pair for pair in pairs if len(pair[0]) >= LONG and len(split_japanese(pair[0])) == 1], show)
    glossary(translator, [japanese for japanese, _ in pairs])


def overall(translator: Translator, sources: list[str], references: list[str]) -> None:
    runs = {
        "-n 1": translator.translate_lines(sources, 1),
        "auto": translator.translate_lines(sources),
        "auto, tag alone": translator.with_search("tag").translate_lines(sources),
    }
    systems = [System(name, [line.text for line in lines]) for name, lines in runs.items()]
    scores = evaluate([*systems, System("source copied", sources)], [("reference", references)], sources).systems
    rows = [(s.name, s.bleu, s.chrf, s.p_values.get("bleu"), s.words_per_sentence, s.number_accuracy) for s in scores]
    print(
        tabulate(rows, [f"{len(sources)} lines", "BLEU", "chrF", "p", "words a sentence", "numbers %"], floatfmt=".2f")
    )


def counts(translator: Translator, pairs: list[tuple[str, ...]], show: int) -> None:
    sources, references = [japanese for japanese, _ in pairs], [english for _, english in pairs]
    rows, versions = [], []
    for count in (1, 2, 3):
        tagged = [line.text for line in translator.with_search("tag").translate_lines(sources, count)]
        exact = [line.text for line in translator.translate_lines(sources, count)]
        rows.append(
            (
                count,
                percent([count_sentences(text) == count for text in tagged]),
                percent([count_sentences(text) == count for text in exact]),
                percent([len(nupunkt.sent_tokenize(text)) == count_sentences(text) for text in exact]),
                corpus_chrf(exact, [references]).score,
            )
        )
        versions.append(exact)
    headers = [f"{len(pairs)} long sentences: k", "tag alone %", "exact %", "second counter agrees %", "chrF"]
    print("\n" + tabulate(rows, headers, floatfmt=".1f"))
    for texts in random.Random(1).sample(list(zip(sources, *versions, strict=True)), min(show, len(pairs))):
        print("", *texts, sep="\n")


def glossary(translator: Translator, sources: list[str]) -> None:
    """One noun of each sentence gets an English term that the model cannot have learned."""
    rng, found = random.Random(1), []
    for source in sources:
        nouns = [m.text for m in morphemes(source) if m.pos[:3] == ("名詞", "普通名詞", "一般") and len(m.text) > 1]
        if nouns and len(found) < GLOSSARY_SENTENCES:
            term = rng.choice(["Velmora Agreement", "orsken valve", "K-Torimura"])
            found.append(term in translator.with_glossary({rng.choice(nouns): term}).translate(source).text)
    print(f"\nGlossary terms that appear exactly: {percent(found):.1f}% of {len(found)}")


def percent(hits: list[bool]) -> float:
    return 100 * sum(hits) / max(1, len(hits))


if __name__ == "__main__":
    main()
