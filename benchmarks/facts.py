"""How well facts are found, rendered and matched, with no model involved.

    python benchmarks/facts.py LEXICON STEM [STEM ...]

Each STEM names human translations, STEM.ja and STEM.en, that the lexicon's dictionary was not ranked on.
"""

import random
import time
from collections import Counter
from pathlib import Path

import click

from bunsu.text.facts import Lexicon, Protector, added_numbers, japanese_numbers, missing_numbers
from bunsu.text.facts.matching import Translation
from bunsu.text.lines import read_parallel

GROUPS = {"number": "amounts", "one": "amounts", "ordinal": "amounts", "day": "dates", "period": "dates"}
GROUPS |= {"time": "dates", "person": "names", "name": "names", "literal": "names", "term": "terms"}


def agreement(protector: Protector, pairs: list[tuple[str, ...]]) -> str:
    """The share of spans whose English the translator also wrote, and of numbers that the check finds."""
    spans: Counter[str] = Counter()
    agreed: Counter[str] = Counter()
    for japanese, english in pairs:
        translation = Translation(english)
        for span in protector.protect(japanese).spans.values():
            spans[GROUPS[span.kind]] += 1
            agreed[GROUPS[span.kind]] += translation.claim(span) is not None
    shares = [f"{group} {agreed[group] / count:.1%} of {count}" for group, count in sorted(spans.items())]
    numbers = sum(len(japanese_numbers(japanese)) for japanese, _ in pairs)
    missing = sum(len(missing_numbers(*pair)) for pair in pairs)
    alarmed = sum(bool(added_numbers(*pair)) for pair in pairs)
    checks = [
        f"numbers found {1 - missing / numbers:.1%} of {numbers}",
        f"added in {alarmed / len(pairs):.1%} of lines",
    ]
    return "; ".join(shares + checks)


@click.command(help=__doc__)
@click.argument("lexicon", type=click.Path(exists=True, path_type=Path))
@click.argument("stems", nargs=-1, required=True)
def main(lexicon: Path, stems: tuple[str, ...]) -> None:
    protector = Protector(Lexicon.load(lexicon))
    protector.protect("辞書を読み込む。")
    for stem in stems:
        pairs = list(read_parallel([Path(f"{stem}.ja"), Path(f"{stem}.en")]))
        started = time.process_time()
        for japanese, _ in pairs:
            protector.protect(japanese)
        click.echo(f"{stem}: {len(pairs) / (time.process_time() - started):,.0f} sentences a second")
        click.echo(f"  own translation:    {agreement(protector, pairs)}")
        others = random.Random(0).sample(pairs, len(pairs))
        shuffled: list[tuple[str, ...]] = [(pair[0], other[1]) for pair, other in zip(pairs, others, strict=True)]
        click.echo(f"  random translation: {agreement(protector, shuffled)}")


if __name__ == "__main__":
    main()
