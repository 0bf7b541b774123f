"""A Japanese sentence as the models read it: protected, in pieces, and in parts if it is too long."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from bunsu.bundle import LEXICON, Bundle
from bunsu.text.facts import Lexicon, Protected, Protector, has_japanese
from bunsu.text.morphemes import morphemes
from bunsu.text.splitting import japanese_spans

_SOURCE_SHARE = 0.7  # of the model's length limit, since the English can be the longer side
_LONGEST_READ = 4000  # characters; text longer than this is cut without reading it first, which keeps the time linear
_SHORTEST_HALF = 5  # pieces
_CLAUSE_END = re.compile(r"[ぁ-ん](?<![はもとやにのを])[、，]\s*")
_BREAKS = (_CLAUSE_END, re.compile(r"[。、，；]\s*|,\s+"), re.compile(r"\s+"))


@dataclass(frozen=True)
class Part:
    text: str
    start: int  # in the sentence
    protected: Protected
    pieces: list[str]


class Reader:
    def __init__(self, bundle: Bundle, glossary: Mapping[str, str] | None) -> None:
        self._subwords = bundle.subwords
        self._limit = int(bundle.max_length * _SOURCE_SHARE)
        self._protector = None
        if bundle.text.placeholders:
            self._protector = Protector(Lexicon.load(bundle.folder / LEXICON), glossary, bundle.alphabet)

    def read(self, text: str) -> list[Part]:
        """No part without Japanese. Else one, unless there are more pieces or spans than the models can take."""
        return self._read(text, 0) if has_japanese(text) else []

    def _read(self, text: str, start: int) -> list[Part]:
        protected = Protected(text, {})
        if len(text) <= _LONGEST_READ:
            protected = self._protector.protect(text) if self._protector else protected
            pieces = self._subwords.read(protected.text)
            if len(pieces) <= self._limit and not protected.overflow:
                return [Part(text, start, protected, pieces)]
        cut = _best_cut(text, protected)
        halves = ((text[:cut], start), (text[cut:], start + cut))
        return [part for half, offset in halves if half.strip() for part in self._read(half, offset)]


def _best_cut(text: str, protected: Protected) -> int:
    """Between sentences, else between clauses, else at a comma or a space, else between two words."""
    cuts = _usable(text, protected, [start for start, _ in japanese_spans(text)])
    for pattern in _BREAKS:
        cuts = cuts or _usable(text, protected, [match.end() for match in pattern.finditer(text)])
    if not cuts:
        window = max(0, len(text) // 2 - 100)
        cuts = _usable(text, protected, [window + word.end for word in morphemes(text[window : window + 200])])
    return min(cuts or [len(text) // 2], key=lambda cut: abs(2 * cut - len(text)))


def _usable(text: str, protected: Protected, cuts: list[int]) -> list[int]:
    """Those that break no protected span and leave neither side tiny."""
    margin, spans = max(1, len(text) // 8), protected.spans.values()
    return [
        cut
        for cut in cuts
        if margin <= cut <= len(text) - margin and not any(span.start < cut < span.end for span in spans)
    ]


def halves(pieces: list[str]) -> list[tuple[list[str], list[str]]]:
    """Ways to cut pieces in two at a comma, best first: between clauses, and near the middle."""
    cuts = [cut for cut in range(_SHORTEST_HALF, len(pieces) - _SHORTEST_HALF) if pieces[cut] == "、"]
    cuts.sort(key=lambda cut: (not _CLAUSE_END.match(pieces[cut - 1][-1] + "、"), abs(2 * cut - len(pieces))))
    return [([*pieces[:cut], "。"], pieces[cut + 1 :]) for cut in cuts]
