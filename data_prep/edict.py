"""EDICT and ENAMDICT (EUC-JP, as in Debian's `edict` and `enamdict`) to dictionary.tsv.

    python data_prep/edict.py /usr/share/edict data

A row is: Japanese, kind, best English, further glosses. The kinds are `term` (a common noun whose first gloss can
stand in a sentence), `name`, `person` and `word` (anything else: good for alignment, never put into a translation).
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import click

from bunsu.text.facts.romaji import shorten_vowels

_ENTRY = re.compile(r"(\S+) (?:\[(\S+)\] )?/(.+)/")
_TAGS = re.compile(r"(?:\([^() ]+\) |\{\w+\} )*")
_ASIDE = re.compile(r" ?\([^()]*\)")
_CLEAN = re.compile(r"[^\W\d_][\w'.&-]*(?:,? [\w'.&-]+)*")
_KATAKANA = re.compile("[ァ-ヶー・=＝]+")
_HIRAGANA = re.compile("[ぁ-ゖー]+")
_NOT_A_PLAIN_NOUN = {"n-adv", "n-t", "adv", "adv-to", "exp", "int", "pn", "num", "ctr", "conj", "on-mim"}
_UNFIT = {"arch", "obs", "obsc", "vulg", "derog", "sl", "m-sl", "X", "ok", "sens"}
_DESCRIPTION = re.compile(r"^(?:to|being|type|kind|any|a|an) |\b(?:one's|oneself|someone|something|etc|e\.g|esp)\b")


class Entry(NamedTuple):
    reading: str
    tags: frozenset[str]  # of the first sense
    glosses: list[str]
    common: bool


def read_entries(path: Path) -> dict[str, list[Entry]]:
    entries = defaultdict(list)
    with path.open(encoding="euc_jp", errors="replace") as lines:
        next(lines)  # the file's own description
        for match in filter(None, map(_ENTRY.match, lines)):
            fields = match[3].split("/")
            tags = frozenset(re.findall(r"[\w-]+", _TAGS.findall(fields[0])[0]))
            glosses = [_ASIDE.sub("", _ASIDE.sub("", _TAGS.sub("", field, 1))).strip() for field in fields]
            if glosses[0]:
                entries[match[1]].append(Entry(match[2] or "", tags, list(filter(None, glosses)), "(P)" in fields))
    return entries


def word_rows(words: dict[str, list[Entry]]) -> Iterator[list[str]]:
    for japanese, entries in words.items():
        entries.sort(key=lambda entry: (not entry.common, bool(entry.tags & _UNFIT)))
        glosses = list(dict.fromkeys(gloss for entry in entries for gloss in entry.glosses))
        yield [japanese, _word_kind(japanese, entries[0]), *glosses]


def _word_kind(japanese: str, entry: Entry) -> str:
    gloss = entry.glosses[0]
    if "n" not in entry.tags or entry.tags & (_NOT_A_PLAIN_NOUN | _UNFIT) or _HIRAGANA.fullmatch(japanese):
        return "word"
    if not _CLEAN.fullmatch(gloss) or _DESCRIPTION.search(gloss):
        return "word"
    words = gloss.split()
    if words[0][0].isupper() and words[-1][0].isupper():
        return "name" if len(words) <= 10 else "word"
    return "term" if len(words) <= 4 and "," not in gloss and "adj-na" not in entry.tags else "word"


def name_rows(names: dict[str, list[Entry]]) -> Iterator[list[str]]:
    """Names that cannot be had from their reading: foreign ones, organisations, and known people's full names."""
    for japanese, entries in names.items():
        entry = entries[0]
        gloss = entry.glosses[0]
        native = bool(_HIRAGANA.fullmatch(entry.reading or japanese))
        if "h" in entry.tags:
            gloss = gloss.split(",")[0]
            if native:
                if len(gloss.split()) != 2:
                    continue
                gloss = " ".join(shorten_vowels(part) for part in reversed(gloss.split()))
        elif native and not entry.tags & {"o", "c", "pr"}:
            continue
        if _CLEAN.fullmatch(gloss) and not gloss.islower() and not entry.tags & {"wk", "st"}:
            kind = "person" if entry.tags & {"h", "s", "g", "m", "f"} else "name"
            yield [japanese, kind, gloss, *entry.glosses[1:]]


@click.command(help=__doc__)
@click.argument("edict_folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("out_folder", type=click.Path(file_okay=False, path_type=Path))
def main(edict_folder: Path, out_folder: Path) -> None:
    rows = [*word_rows(read_entries(edict_folder / "edict")), *name_rows(read_entries(edict_folder / "enamdict"))]
    out_folder.mkdir(parents=True, exist_ok=True)
    (out_folder / "dictionary.tsv").write_text("".join("\t".join(row) + "\n" for row in rows), encoding="utf-8")


if __name__ == "__main__":
    main()
