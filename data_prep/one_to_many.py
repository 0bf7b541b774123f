"""A stand-in for the corpus of Ito et al., constructed from the Kyoto corpus: its archive, or the unpacked folder.

Neighbouring Japanese sentences are joined into one. Two imagined habits, A and B, then write the English in the fewest
sentences that each finds short enough. Writes one-to-many.{ja,en}, one-to-many-dev.{ja,en} and, from held-out articles,
one-to-many-test.{ja,a.en,b.en}, where A starts from the final translation and B from its first draft.
"""

from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from random import Random

from kyoto import Sentence, divide, read_article, unpacked
from kyoto_habits import as_news
from recipe import arguments, write

from bunsu.corpus.restructure import first_short, japanese
from bunsu.corpus.restructure.merging import merges
from bunsu.corpus.restructure.splitting import splits
from bunsu.text.counting import split_english

TRAINING, VALIDATION, TEST = 96_000, 5_000, 1_000
HABITS = 23, 32  # the mean of the most words that A, and B, allow a sentence
SPREAD = 5
JOIN = 0.85
LONGEST = 100  # characters of a source
MOST_SENTENCES = 5


def convert(corpus: Path, output: Path) -> None:
    articles, held_out = divide(corpus)
    rng, seen = Random(1), set[str]()
    sources = passages(rng.sample(articles, len(articles)), seen, rng)
    for name, size in (("one-to-many", TRAINING), ("one-to-many-dev", VALIDATION)):
        rows = ((each.japanese, written(each.english, rng.choice(HABITS), rng)) for each in islice(sources, size))
        write(output, name, rows)
    unseen = list(passages(held_out["kyoto-test"], seen, rng))
    test = [
        (each.japanese, written(each.english, HABITS[0], rng), written(each.draft, HABITS[1], rng))
        for each in rng.sample(unseen, min(TEST, len(unseen)))
    ]
    write(output, "one-to-many-test", test, ("ja", "a.en", "b.en"))


def passages(articles: Iterable[Path], seen: set[str], rng: Random) -> Iterator[Sentence]:
    """Whole statements, each joined to those before it where that can be done. No sentence is used twice."""
    for path in articles:
        passage = None
        for published in read_article(path):
            source, english = as_news(published.japanese, published.english)
            draft = as_news(published.japanese, published.draft or published.english)[1]
            is_usable = japanese.is_statement(source) and len(source) <= LONGEST and source not in seen
            is_usable &= english.endswith(".") and draft.endswith(".")
            sentence = Sentence(source, english, draft, published.article) if is_usable else None
            seen.add(source)
            if passage and sentence and (both := joined(passage, sentence, rng)):
                passage = both
                continue
            if passage:
                yield passage
            passage = sentence
        if passage:
            yield passage


def joined(first: Sentence, second: Sentence, rng: Random) -> Sentence | None:
    if len(first.japanese + second.japanese) > LONGEST or rng.random() > JOIN:
        return None
    source = japanese.join(first.japanese, second.japanese, False, rng)
    english, draft = f"{first.english} {second.english}", f"{first.draft} {second.draft}"
    return Sentence(source, english, draft, first.article) if source else None


def written(english: str, habit: int, rng: Random) -> str:
    sentences = tuple(split_english(english))
    versions = [*reversed(list(merges(sentences))), sentences, *splits(sentences, MOST_SENTENCES)]
    return " ".join(first_short(versions, rng.gauss(habit, SPREAD)))


if __name__ == "__main__":
    corpus, output = arguments(__doc__)
    with unpacked(corpus) as folder:
        convert(folder, output)
