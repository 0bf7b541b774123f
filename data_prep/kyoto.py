"""The Japanese-English Bilingual Corpus of Wikipedia's Kyoto Articles: its archive, or the unpacked folder.

Writes kyoto.{ja,en,article} and kyoto-lexicon.{ja,en}, and holds out whole articles as kyoto-test and kyoto-dev.
These come in news style like the training data, with the first draft as a second reference (.draft.en), and as
published (.published.ja, .published.en).
"""

import csv
import sys
import tarfile
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from kyoto_habits import as_news, surnames_in_lower_case, without_brackets
from recipe import arguments, find, write

HELD_OUT = {"kyoto-test": range(15), "kyoto-dev": range(15, 25)}  # of 1,000 hash values
HELD_OUT_LINES = 2000


class Sentence(NamedTuple):
    japanese: str
    english: str
    draft: str
    article: str


def convert(corpus: Path, output: Path) -> None:
    articles, held_out = divide(corpus)
    training = [
        (*as_news(sentence.japanese, sentence.english), sentence.article)
        for path in articles
        for sentence in read_article(path)
    ]
    write(output, "kyoto", training, ("ja", "en", "article"))
    seen = {japanese for japanese, _, _ in training}
    for name, paths in held_out.items():
        write(output, name, new_sentences(paths, seen), ("ja", "en", "draft.en", "published.ja", "published.en"))
    write(output, "kyoto-lexicon", read_lexicon(find(corpus, "kyoto_lexicon.csv")))


def divide(corpus: Path) -> tuple[list[Path], dict[str, list[Path]]]:
    """The articles to train on, and those of each held-out set."""
    articles = sorted(corpus.rglob("*.xml"), key=lambda path: path.stem)
    held_out = {name: [path for path in articles if _hash(path.stem) % 1000 in part] for name, part in HELD_OUT.items()}
    unseen = {path for paths in held_out.values() for path in paths}
    return [path for path in articles if path not in unseen], held_out


def read_article(path: Path) -> Iterator[Sentence]:
    try:
        article = ElementTree.parse(path)
    except ElementTree.ParseError as error:
        print(f"Skipped {path.name}: {error}", file=sys.stderr)
        return
    for element in article.iter():
        if element.tag in ("tit", "sen"):
            japanese = element.findtext("j") or ""
            versions = [version.text or "" for version in element.findall("e")]
            if japanese.strip() and versions and versions[-1].strip():
                yield Sentence(japanese.strip(), versions[-1].strip(), versions[0].strip(), path.stem)


def new_sentences(articles: list[Path], seen: set[str]) -> list[tuple[str, ...]]:
    """Full sentences that are not in `seen`, sampled evenly from all the articles."""
    rows = []
    for path in articles:
        for sentence in read_article(path):
            japanese, english = as_news(sentence.japanese, sentence.english)
            if japanese.endswith("。") and japanese not in seen:
                seen.add(japanese)
                draft = as_news(sentence.japanese, sentence.draft or sentence.english)[1]
                rows.append((japanese, english, draft, sentence.japanese, sentence.english))
    chosen = set(sorted(rows, key=lambda row: _hash(row[3]))[:HELD_OUT_LINES])
    return [row for row in rows if row in chosen]


def read_lexicon(path: Path) -> Iterator[tuple[str, str]]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        for japanese, english, *_ in [row for row in csv.reader(file) if len(row) > 1][1:]:
            yield without_brackets(japanese), surnames_in_lower_case(japanese, without_brackets(english))


def _hash(text: str) -> int:
    return zlib.crc32(text.encode())


@contextmanager
def unpacked(corpus: Path) -> Iterator[Path]:
    if corpus.is_dir() and any(corpus.rglob("*.xml")):
        yield corpus
    else:
        with tempfile.TemporaryDirectory() as folder, tarfile.open(find(corpus, "*.tar.*")) as archive:
            archive.extractall(folder, filter="data")
            yield Path(folder)


if __name__ == "__main__":
    corpus, output = arguments(__doc__)
    with unpacked(corpus) as folder:
        convert(folder, output)
