"""EDICT and ENAMDICT (EUC-JP, as in Debian's `edict` and `enamdict`) to dictionary.tsv.

    python data_prep/edict.py /usr/share/edict data --corpus data/alt --corpus data/jec

A row is: Japanese, kind, best English, further glosses. The kinds are `term` (a common noun whose first gloss can
stand in a sentence), `name`, `person` and `word` (anything else: good for alignment, never put into a translation).
The model-written rows of news_terms.tsv take precedence: a dictionary's first sense is often not the one in the news.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import click

from bunsu.text.facts.grammar import plural
from bunsu.text.facts.lexicon import compounds
from bunsu.text.facts.matching import consonants
from bunsu.text.facts.romaji import romanise, shorten_vowels
from bunsu.text.files import atomic_file
from bunsu.text.lines import read_lines, read_parallel
from bunsu.text.morphemes import morphemes

_ENTRY = re.compile(r"(\S+) (?:\[(\S+)\] )?/(.+)/")
_TAGS = re.compile(r"(?:\([^() ]+\) |\{\w+\} )*")
_ASIDE = re.compile(r" ?\([^()]*\)")
_CLEAN = re.compile(r"[^\W\d_][\w'.&-]*(?:,? [\w'.&-]+)*")
_KATAKANA = re.compile("[ァ-ヶー・=＝]+")
_HIRAGANA = re.compile("[ぁ-ゖー]+")
_NOT_A_PLAIN_NOUN = {"n-adv", "n-t", "adv", "adv-to", "exp", "int", "pn", "num", "ctr", "conj", "on-mim"}
_UNFIT = {"arch", "obs", "obsc", "vulg", "derog", "sl", "m-sl", "X", "ok", "sens"}
_DESCRIPTION = re.compile(
    r"^(?:to|being|type|kind|any|a|an|for|in|on|at|by|with|many|several) "
    r"|\b(?:one's|oneself|someone|something|etc|e\.g|esp|or|said|the same)\b|-$|^of$"
)
_OFFICE = re.compile(r"\b(?:Minister|Secretary|President|Governor|Director|Chief)\b")
_COMPANY_FORM = re.compile(r"(?:,? (?:Co|Corp|Inc|Ltd)\.?)+$")
_ALSO_NOUNS = {"ビル", "マーク", "ポール"}


class Entry(NamedTuple):
    reading: str
    tags: frozenset[str]  # of the first sense
    glosses: list[str]
    common: bool
    described: bool  # has dates or a note, as well-known people do


class Evidence:
    """What translators wrote in the sentences that hold a word."""

    def __init__(self, pairs: Iterable[tuple[str, ...]], headwords: set[str]) -> None:
        self._translations: dict[str, list[str]] = defaultdict(list)
        self._spellings: dict[str, Counter[str]] = defaultdict(Counter)
        for japanese, english in pairs:
            words = morphemes(japanese)
            searchable = f" {' '.join(re.findall(r'[^ ,.;:!?()]+', english.replace(chr(34), ' ').lower()))} "
            for word in {word for first in range(len(words)) for _, word in compounds(words, first)} & headwords:
                self._translations[word].append(searchable)
            for name in set(re.findall("[ァ-ヺ][ァ-ヺー]{2,}", japanese)) - headwords:
                sound = consonants(romanise(name))
                alike = {word for word in re.findall(r"\b[A-Z][^\W\d]+", english) if consonants(word) == sound}
                if len(alike) == 1 and len(sound) > 1:
                    self._spellings[name].update(alike)

    def best(self, japanese: str, glosses: list[str]) -> str:
        """The first gloss, unless translators clearly prefer another."""
        translations = self._translations.get(japanese, [])[:300]
        uses = Counter({glosses[0]: 0})
        for gloss in glosses if translations else ():
            forms = (f" {gloss.lower()} ", f" {plural(gloss).lower()} ")
            uses[gloss] = sum(forms[0] in english or forms[1] in english for english in translations)
        favourite, count = uses.most_common(1)[0]
        enough = 1 if favourite[0].isupper() else max(2, len(translations) / 5)
        return favourite if count >= enough and count > 1.5 * uses[glosses[0]] else glosses[0]

    def unlisted_names(self) -> Iterator[list[str]]:
        """Katakana that the dictionaries lack, with the capitalised word that sounds like it."""
        for name, spellings in self._spellings.items():
            yield [name, "name", spellings.most_common(1)[0][0]]


def read_entries(path: Path) -> dict[str, list[Entry]]:
    entries = defaultdict(list)
    with path.open(encoding="euc_jp", errors="replace") as lines:
        next(lines)  # the file's own description
        for match in filter(None, map(_ENTRY.match, lines)):
            fields = match[3].split("/")
            tags = frozenset(re.findall(r"[\w-]+", _TAGS.findall(fields[0])[0]))
            glosses = [_ASIDE.sub("", _ASIDE.sub("", _TAGS.sub("", field, 1))).strip() for field in fields]
            if glosses[0]:
                entry = Entry(match[2] or "", tags, list(filter(None, glosses)), "(P)" in fields, " (" in fields[0])
                entries[match[1]].append(entry)
    return entries


def word_rows(words: dict[str, list[Entry]], evidence: Evidence) -> Iterator[list[str]]:
    for japanese, entries in words.items():
        entries.sort(key=lambda entry: (not entry.common, bool(entry.tags & _UNFIT)))
        glosses = list(dict.fromkeys(gloss for entry in entries for gloss in entry.glosses))
        kind = _word_kind(japanese, entries[0].tags, glosses[0])
        if kind != "word":
            usable = [gloss for gloss in glosses if _word_kind(japanese, entries[0].tags, gloss) == kind]
            glosses.insert(0, glosses.pop(glosses.index(evidence.best(japanese, usable))))
            glosses[0] = glosses[0].removeprefix("the ") if kind == "term" else glosses[0]
        yield [japanese, kind, *glosses]


def _word_kind(japanese: str, tags: frozenset[str], gloss: str) -> str:
    is_loan = bool(_KATAKANA.fullmatch(japanese))  # its gloss is the word it was borrowed from, whatever its use
    if tags & _UNFIT or _HIRAGANA.fullmatch(japanese) or not _CLEAN.fullmatch(gloss) or _DESCRIPTION.search(gloss):
        return "word"
    if tags & _NOT_A_PLAIN_NOUN or not (is_loan or ("n" in tags and "adj-na" not in tags)):
        return "word"
    words = gloss.removeprefix("the ").split()
    if words[0][0].isupper() and words[-1][0].isupper() and not _OFFICE.search(gloss):
        return "name" if len(words) <= 10 else "word"
    return "term" if len(words) <= 4 and "," not in gloss else "word"


def name_rows(names: dict[str, list[Entry]], evidence: Evidence) -> Iterator[list[str]]:
    """Names that cannot be had from their reading: foreign ones, organisations, and known people's full names."""
    # ENAMDICT lists spellings in no order. The full names of known people show which are usual.
    usual = Counter(
        part
        for entries in names.values()
        for entry in entries
        if "h" in entry.tags and not _HIRAGANA.fullmatch(entry.reading)
        for part in entry.glosses[0].split()
    )
    for japanese, entries in names.items():
        entry = max(entries, key=lambda entry: "h" in entry.tags and entry.described)
        glosses = list(dict.fromkeys(gloss for entry in entries for gloss in entry.glosses))
        is_native = bool(_HIRAGANA.fullmatch(entry.reading or japanese))
        if "h" in entry.tags:
            best = entry.glosses[0].split(",")[0]
            best = _given_name_first(best, entry.reading) if is_native else best
        elif not is_native:
            best = (
                evidence.best(japanese, sorted(glosses, key=lambda gloss: -usual[gloss]))
                if not entry.reading
                else glosses[0]
            )
        elif entry.tags & {"o", "c", "pr"}:
            best = glosses[0]
        else:
            continue
        best = _COMPANY_FORM.sub("", best)
        if len(japanese) > 1 and _CLEAN.fullmatch(best) and not best.islower() and not entry.tags & {"wk", "st"}:
            kind = "person" if entry.tags & {"h", "s", "g", "m", "f"} else "name"
            yield [japanese, kind, best, *(gloss for gloss in glosses if gloss != best)]


def _given_name_first(name: str, reading: str) -> str:
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    parts = [shorten_vowels(part) for part in plain.split()]
    if len(parts) != 2:
        return ""
    return " ".join(reversed(parts) if romanise(reading).startswith(parts[0].lower()[:3]) else parts)


@click.command(help=__doc__)
@click.argument("edict_folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("out_folder", type=click.Path(file_okay=False, path_type=Path))
@click.option(
    "--corpus", multiple=True, metavar="STEM", help="Training pairs, STEM.ja and STEM.en, to rank glosses by."
)
def main(edict_folder: Path, out_folder: Path, corpus: tuple[str, ...]) -> None:
    words, names = read_entries(edict_folder / "edict"), read_entries(edict_folder / "enamdict")
    pairs = (pair for stem in corpus for pair in read_parallel([Path(f"{stem}.ja"), Path(f"{stem}.en")]))
    evidence = Evidence(pairs, words.keys() | names.keys())
    rows = [*word_rows(words, evidence), *name_rows(names, evidence), *evidence.unlisted_names()]

    news = [line.split("\t") for line in read_lines(Path(__file__).with_name("news_terms.tsv"))]
    settled = {row[0]: row for row in news}
    for japanese, kind, *glosses in rows:
        if japanese in settled and (kind == "person") == (settled[japanese][1] == "person"):
            settled[japanese] += [gloss for gloss in glosses if gloss not in settled[japanese]]
    # A loanword that is also a given name (ビル) stays a noun too.
    rows = [
        row
        for row in rows
        if row[0] not in settled or (settled[row[0]][1] == "person" != row[1] and row[0] in _ALSO_NOUNS)
    ]
    out_folder.mkdir(parents=True, exist_ok=True)
    with atomic_file(out_folder / "dictionary.tsv") as out:
        out.writelines("\t".join(row) + "\n" for row in (*rows, *news))


if __name__ == "__main__":
    main()
