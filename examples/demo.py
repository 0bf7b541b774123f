"""Shows each sentence of an article with its estimated count, and in 1, 2 and 3 English sentences."""

import sys
from pathlib import Path

from bunsu import Translator
from bunsu.text.lines import read_lines

article = "\n".join(read_lines(Path(sys.argv[1])))
translator = Translator()
versions = [translator.translate(article, sentences=count).segments for count in (1, 2, 3)]

for estimate, *segments in zip(translator.estimate(article).segments, *versions, strict=True):
    odds = ", ".join(f"{count}: {share:.0%}" for count, share in estimate.probabilities.items() if share >= 0.01)
    print(f"{estimate.source}\n  estimated count: {estimate.count} ({odds})")
    for segment in segments:
        miss = f"  [nearest faithful count: {segment.delivered}]" if segment.delivered != segment.requested else ""
        print(f"  {segment.requested}: {segment.translation}{miss}")
    print()
