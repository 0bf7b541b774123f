"""The JEC basic sentences: the published workbook, or a folder with jec.ja and jec.en."""

import re
from collections.abc import Iterable, Iterator

from recipe import arguments, find, pairs, write

from bunsu.corpus.readers import read_corpus
from bunsu.corpus.settings import Corpus

BLANK = re.compile(r"(?<![A-Za-z])[XＸ](?![A-Za-z線])")


def complete(rows: Iterable[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    """Drop the sentence patterns with a blank X, and add the final stop that the Japanese leaves out."""
    for japanese, english in rows:
        if not BLANK.search(japanese):
            yield japanese if japanese.endswith(tuple("。？！?!")) else japanese + "。", english


if __name__ == "__main__":
    corpus, output = arguments(__doc__)
    if corpus.is_file():  # id, Japanese, English and Chinese, without a header
        rows = ((row.source, row.target) for row in read_corpus(Corpus(file=corpus, source=2, target=3)))
    else:
        rows = pairs(find(corpus, "jec.ja"), find(corpus, "jec.en"))
    write(output, "jec", complete(rows))
