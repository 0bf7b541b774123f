"""A Japanese sentence as the models read it: protected, in pieces, and in parts if it is too long."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from bunsu.bundle import LEXICON, Bundle
from bunsu.text.facts import Lexicon, Protected, Protector
from bunsu.text.morphemes import morphemes
from bunsu.text.splitting import japanese_spans

_SOURCE_SHARE = 0.7  # of the model's length limit, since the English can be the longer side
_CHARACTERS_A_PIECE = 8  # text longer than this is cut without reading it first, which keeps the time linear
_CLAUSE_END = re.compile(r"[ぁ-ん](?<![はもとやにのを])[、，]\s*")
_OTHER_BREAKS = (re.compile(r"[。、，；]\s*|,\s+"), re.compile(r"\s+"))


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

    def read(self, text: str, start: int = 0) -> list[Part]:
        """One part, unless the text has more pieces or more protected spans than the models can take."""
        protected = Protected(text, {})
        if len(text) <= self._limit * _CHARACTERS_A_PIECE or len(text) < 20_000 and text.count("/") > 1:
            protected = self._protector.protect(text) if self._protector else protected
            pieces = self._subwords.read(protected.text)
            if len(pieces) <= self._limit and not protected.overflow:
                return [Part(text, start, protected, pieces)]
        return self._read_halves(text, start, _best_cut(text, protected))

    def halve(self, part: Part) -> list[Part] | None:
        """The part cut between two clauses, if it has two."""
        cuts = _clause_cuts(part.text, part.protected)
        return self._read_halves(part.text, part.start, _nearest_middle(part.text, cuts)) if cuts else None

    def _read_halves(self, text: str, start: int, cut: int) -> list[Part]:
        halves = ((text[:cut], start), (text[cut:], start + cut))
        return [part for half, offset in halves if half.strip() for part in self.read(half, offset)]


def _best_cut(text: str, protected: Protected) -> int:
    """Between sentences, else between clauses, else at a comma or a space, else between two words."""
    cuts = _clause_cuts(text, protected)
    for pattern in _OTHER_BREAKS:
        cuts = cuts or _usable(text, protected, [match.end() for match in pattern.finditer(text)])
    if not cuts:
        window = max(0, len(text) // 2 - 100)
        cuts = _usable(text, protected, [window + word.end for word in morphemes(text[window : window + 200])])
    return _nearest_middle(text, cuts or [len(text) // 2])


def _clause_cuts(text: str, protected: Protected) -> list[int]:
    sentences = _usable(text, protected, [start for start, _ in japanese_spans(text)])
    return sentences or _usable(text, protected, [match.end() for match in _CLAUSE_END.finditer(text)])


def _usable(text: str, protected: Protected, cuts: list[int]) -> list[int]:
    """Those that break no protected span and leave neither side tiny."""
    margin, spans = max(1, len(text) // 8), protected.spans.values()
    return [
        cut
        for cut in cuts
        if margin <= cut <= len(text) - margin and not any(span.start < cut < span.end for span in spans)
    ]


def _nearest_middle(text: str, cuts: list[int]) -> int:
    return min(cuts, key=lambda cut: abs(2 * cut - len(text)))
