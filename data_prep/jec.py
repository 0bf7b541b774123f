"""The JEC basic sentences: a folder with jec.ja and jec.en."""

import re
from collections.abc import Iterable, Iterator

from recipe import arguments, find, pairs, write

BLANK = re.compile(r"(?<![A-Za-z])[XＸ](?![A-Za-z線])")


def complete(rows: Iterable[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    """Drop the sentence patterns with a blank X, and add the final stop that the Japanese leaves out."""
    for japanese, english in rows:
        if not BLANK.search(japanese):
            yield japanese if japanese.endswith(tuple("。？！?!")) else japanese + "。", english


if __name__ == "__main__":
    corpus, output = arguments(__doc__)
    write(output, "jec", complete(pairs(find(corpus, "jec.ja"), find(corpus, "jec.en"))))
