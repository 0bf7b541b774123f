"""Replaces facts with placeholders before the model, and placeholders with English after it."""

import random
import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from bunsu.text.facts import grammar
from bunsu.text.facts.contradictions import colliding, mend_uses
from bunsu.text.facts.glossary import Glossary
from bunsu.text.facts.lexicon import Lexicon
from bunsu.text.facts.literals import find_latin, find_literals
from bunsu.text.facts.matching import Translation
from bunsu.text.facts.nouns import find_nouns, with_suffix
from bunsu.text.facts.quantities import find_quantities
from bunsu.text.facts.romaji import romanise
from bunsu.text.facts.span import Span, has_japanese, narrow
from bunsu.text.morphemes import Morpheme, morphemes
from bunsu.text.placeholders import KINDS, PLACEHOLDER, SLOTS, placeholder
from bunsu.text.subwords import fold

# Shares of training spans. Corpora have few rare words that match the dictionary, and almost no literals.
_FREQUENT_MASKED = 0.12
_NAMES_AS_LITERALS = 0.02
_QUOTED_AS_LITERALS = 0.4
_OLD_FORMS = str.maketrans("髙﨑𠮷德濵栁桒", "高崎吉徳浜柳桑")  # common in names, unknown to the analyser
_AGE = re.compile(r"[ぁ-ん一-鿿]{0,4}(?P<brackets>[(（](?P<years>\d{1,2})[歳才]?[)）])")  # after a title, if any
_FOREIGN = re.compile("[ァ-ヺ]")


@dataclass(frozen=True)
class Protected:
    text: str
    spans: dict[str, Span]  # by placeholder
    overflow: bool = False  # a kind has more spans than slots; the rest are left unmasked
    source: str = ""  # before masking

    def restore(self, masked_english: str) -> str:
        return grammar.restore(self.mend(masked_english), self.spans)

    def unplaced(self, masked_english: str) -> list[Span]:
        return [span for character, span in self.spans.items() if character not in masked_english]

    def colliding(self, masked_english: str) -> list[Span]:
        return colliding(self.spans, masked_english)

    def mend(self, masked_english: str) -> str:
        return mend_uses(self.source, self.spans, masked_english)


class _Claims:
    """Spans that do not overlap: the first to ask gets a stretch. `text` has NUL wherever one was granted."""

    def __init__(self, text: str) -> None:
        self.text = text.replace("\0", " ")
        self.spans: list[Span] = []

    def add(self, spans: Iterable[Span]) -> None:
        characters: list[str] = []
        for span in spans:
            characters = characters or list(self.text)
            if "\0" not in characters[span.start : span.end]:
                characters[span.start : span.end] = "\0" * (span.end - span.start)
                self.spans.append(span)
        self.text = "".join(characters) or self.text


class Protector:
    """`alphabet` holds the characters that the model can read, after width folding; None stands for all."""

    def __init__(
        self,
        lexicon: Lexicon | None = None,
        glossary: Mapping[str, str] | None = None,
        alphabet: Collection[str] | None = None,
    ) -> None:
        self._lexicon = lexicon or Lexicon()
        self._glossary = Glossary(glossary) if glossary else None
        self._alphabet = None if alphabet is None else frozenset(alphabet)

    def protect(self, japanese: str) -> Protected:
        claims, _ = self._find(japanese)
        claims.add(self._unreadable(japanese, claims.text))
        spans: dict[str, Span] = {}
        used: Counter[str] = Counter()
        found, ages = _with_ages(japanese, sorted(claims.spans))
        for span in found:
            if used[span.kind] < SLOTS:
                spans[placeholder(span.kind, used[span.kind])] = span
            used[span.kind] += 1
        masks = [(span.start, span.end, character + span.cue) for character, span in spans.items()]
        return Protected(_replace(japanese, sorted(masks + ages)), spans, len(spans) < len(found), japanese)

    def protect_pair(self, japanese: str, english: str, rng: random.Random) -> tuple[str, str]:
        """Mask the spans that are found on both sides of a training pair."""
        japanese, english = PLACEHOLDER.sub("", japanese), PLACEHOLDER.sub("", english)
        claims, frequent = self._find(japanese)
        spans = claims.spans + [span for span in frequent if rng.random() < _FREQUENT_MASKED]
        if not spans:
            return japanese, english
        translation = Translation(english)
        found = []
        for span in sorted(spans, key=lambda span: (-len(span.english), span.start)):  # "May 5" before "5"
            is_name = span.kind in ("person", "name")
            if place := translation.claim(span, by_sound=is_name and bool(_FOREIGN.match(japanese, span.start))):
                is_quoted = (
                    japanese[span.start - 1 : span.start] in ("「", "『")
                    and japanese[span.end : span.end + 1] in "」』"
                )
                if not place[2] and rng.random() < (_QUOTED_AS_LITERALS if is_quoted else _NAMES_AS_LITERALS * is_name):
                    span = span._replace(kind="literal")
                found.append((span, place))
        # Most sentences start at slot 0, as in use; the rest train the later slots.
        offset = 0 if rng.random() < 0.5 else rng.randrange(SLOTS)
        used = dict.fromkeys(KINDS, 0)
        source, target = [], []
        for span, (start, end, ending) in sorted(found):
            if used[span.kind] < SLOTS:
                character = placeholder(span.kind, (offset + used[span.kind]) % SLOTS)
                source.append((span.start, span.end, character + span.cue))
                target.append((start, end, character + ending))
                used[span.kind] += 1
        return _replace(japanese, source), _replace(english, sorted(target))

    def _find(self, japanese: str) -> tuple[_Claims, list[Span]]:
        """The spans to protect, and the nouns and names that are left to the model."""
        words = _words(japanese)
        claims = _Claims(narrow(japanese))
        claims.add(find_literals(japanese, claims.text))
        if self._glossary:
            claims.add(self._glossary.find(japanese, words))
        claims.add(
            with_suffix(span, claims.text) for span in find_latin(claims.text) if not self._starts_word(span, japanese)
        )
        claims.add(find_quantities(japanese, claims.text))
        nouns = list(find_nouns(claims.text, words, self._lexicon))
        claims.add(span for span, is_frequent in nouns if not is_frequent)
        return claims, [span for span, is_frequent in nouns if is_frequent]

    def _starts_word(self, latin: Span, japanese: str) -> bool:
        """Whether a letter is part of a dictionary word, as in Tシャツ and W杯."""
        words = (japanese[latin.start : latin.end + more] for more in range(1, 4))
        return len(latin.english) == 1 and any(has_japanese(word) and self._lexicon.get(word).noun for word in words)

    def _unreadable(self, japanese: str, remaining: str) -> list[Span]:
        """Words with a character that the model lacks: romanised if Japanese, else copied."""
        if self._alphabet is None:
            return []
        unknown = {
            character
            for character in set(japanese) - self._alphabet
            if not character.isspace()
            and character not in "ﾞﾟ\u3099\u309a"
            and not self._alphabet.issuperset(fold(character))
        }
        spans: list[Span] = []
        for word in _words(japanese) if unknown else ():
            if unknown.isdisjoint(japanese[word.start : word.end]) or "\0" in remaining[word.start : word.end]:
                continue
            reading = romanise(word.reading)
            if has_japanese(word.text) and reading.isascii() and reading:
                spans.append(Span(word.start, word.end, "term", self._lexicon.get(word.text).noun or reading))
            elif spans and spans[-1].kind == "literal" and not japanese[spans[-1].end : word.start].strip():
                start = spans[-1].start
                spans[-1] = Span(start, word.end, "literal", japanese[start : word.end])
            else:
                spans.append(Span(word.start, word.end, "literal", word.text))
        return spans


def _words(japanese: str) -> list[Morpheme]:
    words = morphemes(japanese.translate(_OLD_FORMS))
    return [word for word in words if word.text]  # ㍻ is two morphemes, one of them empty


def _with_ages(japanese: str, spans: list[Span]) -> tuple[list[Span], list[tuple[int, int, str]]]:
    """Moves each bracketed age into its person's English, where it cannot stray. Also returns the brackets to erase."""
    kept: list[Span] = []
    erased = []
    for span in spans:
        age = _AGE.match(japanese, kept[-1].end) if kept and kept[-1].kind == "person" else None
        if age and age.start("years") == span.start and span.end <= age.end():
            kept[-1] = kept[-1]._replace(english=f"{kept[-1].english} ({int(age['years'])})")
            erased.append((*age.span("brackets"), ""))
        else:
            kept.append(span)
    return kept, erased


def _replace(text: str, replacements: Iterable[tuple[int, int, str]]) -> str:
    pieces: list[str] = []
    position = 0
    for start, end, replacement in replacements:
        pieces += text[position:start], replacement
        position = end
    return "".join(pieces) + text[position:]
