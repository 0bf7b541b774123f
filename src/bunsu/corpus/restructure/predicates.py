"""The predicate that ends a Japanese sentence, and the other forms it can take."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from bunsu.text.morphemes import Morpheme, morphemes

_TAIL = 20  # characters that are analysed: enough for any predicate, and far cheaper than the sentence
# A five-row verb's ending before ない, before ます, and in its て form.
_FIVE_ROW = {
    "う": ("わ", "い", "って"),
    "く": ("か", "き", "いて"),
    "ぐ": ("が", "ぎ", "いで"),
    "す": ("さ", "し", "して"),
    "つ": ("た", "ち", "って"),
    "ぬ": ("な", "に", "んで"),
    "ぶ": ("ば", "び", "んで"),
    "む": ("ま", "み", "んで"),
    "る": ("ら", "り", "って"),
}
_IRREGULAR = (
    "なさる",
    "くださる",
    "下さる",
    "いらっしゃる",
    "おっしゃる",
    "ござる",
    "問う",
    "請う",
    "乞う",
    "ゆく",
    "うる",
)
_VERB_SUFFIXES = ("れる", "られる", "せる", "させる")


@dataclass(frozen=True)
class Predicate:
    before: str  # the rest of the sentence
    kind: Literal["verb", "adjective", "copula", "noun"]  # "noun" ends a sentence that leaves its verb out
    word: str = ""  # the dictionary form
    stems: tuple[str, str, str] = ("", "", "")  # a verb's, as in _FIVE_ROW
    past: bool = False
    negative: bool = False
    was_polite: bool = False

    @property
    def is_progressive(self) -> bool:
        return self.word == "いる" and self.before.endswith(("て", "で"))

    def plain(self) -> str:
        """The sentence without です or ます, in the form that can also stand before a noun."""
        if self.kind == "verb" and self.negative:
            stem = "" if self.word in ("ある", "有る") else self.stems[0]
            return self.before + stem + ("なかった" if self.past else "ない")
        if self.kind == "verb":
            te = self.stems[2]
            return self.before + (te[:-1] + ("た" if te[-1] == "て" else "だ") if self.past else self.word)
        if self.kind == "adjective":
            return self.before + (self._adjective_stem + "かった" if self.past else self.word)
        return self.before + ("であった" if self.past else "である")

    def polite(self) -> str:
        if self.kind == "verb":
            endings = ("ません", "ませんでした") if self.negative else ("ます", "ました")
            return self.before + self.stems[1] + endings[self.past]
        if self.kind == "adjective" and self.word in ("ない", "無い"):
            return self.before + ("ありませんでした" if self.past else "ありません")
        if self.kind == "adjective":
            return self.plain() + "です"
        return self.before + ("でした" if self.past else "です")

    def continuative(self) -> str:
        """継承した → 継承し: the written way to run on into the next clause."""
        if self.kind == "adjective":
            return self.before + self._adjective_stem + "く"
        if self.kind != "verb":
            return self.before + ("であり" if self.kind == "copula" else "で")
        if self.word in ("いる", "居る"):
            return self.before + ("おらず" if self.negative else "おり")
        if self.negative and self.word in ("ある", "有る"):
            return self.before + "なく"
        if self.negative:
            return self.before + (self.word[:-2] + "せ" if self.word.endswith("する") else self.stems[0]) + "ず"
        # A bare 見 or 来 is too short to read as a clause's end.
        is_bare = len(self.stems[1]) == 1 and self.word not in ("する", *_VERB_SUFFIXES)
        return self.before + self.stems[2 if is_bare else 1]

    def te_form(self) -> str:
        if self.kind in ("copula", "noun"):
            return self.before + "で"
        if self.kind == "adjective" or self.negative:
            return self.continuative()
        return self.before + self.stems[2]

    @property
    def _adjective_stem(self) -> str:
        return "よ" if self.word == "いい" else self.word[:-1]


@lru_cache(maxsize=8192)
def final_predicate(clause: str) -> Predicate | None:
    """None unless `clause`, which has no final stop, is a statement whose ending the rules know."""
    words = list(morphemes(clause[-_TAIL:]))
    if len(words) < 2:
        return None
    if words[-1].pos[0] in ("名詞", "接尾辞") and words[-1].pos[4] == "*":
        return _without_verb(clause, words)
    if not words[-1].pos[5].startswith(("終止形", "連体形")) or words[-1].text in ("な", "ず", "ぬ"):
        return None

    def take(inflection: str) -> bool:
        found = len(words) > 1 and words[-1].pos[4] == f"助動詞-{inflection}"
        if found:
            words.pop()
        return found

    past = take("タ")
    polite = take("デス")
    is_copula = polite and words[-1].pos[4] == "*"
    past = take("タ") or past  # 高かったです
    negative = take("ヌ") or take("ナイ")
    polite = take("マス") or polite
    head = words[-1]
    before = clause[: len(clause) - min(len(clause), _TAIL) + head.start]

    if is_copula:
        found = Predicate(before + head.text, "copula")
    elif head.pos[4] == "助動詞-ダ" and head.text in ("だ", "だっ"):
        found = Predicate(before, "copula")
    elif head.lemma == "ある" and before.endswith("で") and not negative and words[-2].pos[1] != "接続助詞":
        found = Predicate(before[:-1], "copula")
    elif head.pos[4] in ("形容詞", "助動詞-タイ") and head.lemma.endswith("い"):
        found = Predicate(before, "adjective", head.lemma)
    elif stems := _stems(head):
        found = Predicate(before, "verb", head.lemma, stems)
    else:
        return None
    found = replace(found, past=past, negative=negative, was_polite=polite)
    # Rebuilding the sentence proves the analysis, and turns away dialect and classical forms.
    casual = found.before + ("だった" if past else "だ")
    return found if clause in (found.plain(), found.polite(), casual) else None


def _without_verb(clause: str, words: list[Morpheme]) -> Predicate | None:
    """…の武将 leaves out である, and …に就任 leaves out した."""
    if words[-1].pos[2] == "サ変可能":
        acts = words[-2].text in ("を", "に", "が", "へ", "と", "で", "から")
        return Predicate(clause, "verb", "する", ("し", "し", "して"), past=True) if acts else None
    if words[-1].pos[2] == "副詞可能" or re.search("[をにでがとへ、][^をにでがとへ、ぁ-ゖ]*$", clause):
        return None
    return Predicate(clause, "noun")


def _stems(verb: Morpheme) -> tuple[str, str, str] | None:
    word, inflection = verb.lemma, verb.pos[4]
    if word in _IRREGULAR or not (verb.pos[0] == "動詞" or word in _VERB_SUFFIXES):
        return None
    if inflection.startswith("五段") and word[-1] in _FIVE_ROW:
        negative, polite, te = (word[:-1] + ending for ending in _FIVE_ROW[word[-1]])
        return negative, polite, word[:-1] + "って" if word.endswith(("行く", "いく", "逝く")) else te
    if inflection == "サ行変格":
        stem = word[:-2] + ("じ" if word.endswith("ずる") else "し")
    elif inflection == "カ行変格" and word.endswith("くる"):
        return word[:-2] + "こ", word[:-2] + "き", word[:-2] + "きて"
    elif inflection.startswith(("上一段", "下一段", "カ行変格", "助動詞-レル")):
        stem = word[:-1]
    else:
        return None
    return stem, stem, stem + "て"
