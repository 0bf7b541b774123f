"""Japanese sentences. A stop ends one unless it lies inside closed brackets or the sentence plainly runs on."""

import re
from collections.abc import Iterator

_CLOSER_OF = dict(zip("「『（(【〈《〔［[“〝｢", "」』））】〉》〕］］”〟」", strict=True))
_SAME_CLOSER = {")": "）", "]": "］", "｣": "」", "〞": "〟"}
_CLOSERS = re.escape("".join({*_CLOSER_OF.values(), *_SAME_CLOSER}))
_BRACKET = re.compile(f"[{re.escape(''.join(_CLOSER_OF))}{_CLOSERS}]")
_STRAIGHT_QUOTE = re.compile(r'(?<!\d)["＂”][^"＂“”]{1,200}["＂”](?=[とっなのをがはにで])')

_JAPANESE = "ぁ-ヿ々一-鿿"
_STOP = re.compile(
    rf"""
    (?: [。｡！？!?] | (?<=[ぁ-ん{_CLOSERS}])[．.](?![．.\dA-Za-z]) | (?<=[{_JAPANESE}])．(?![．\d]) )
    (?: [ 　]?[。｡！？!?] )*+
    (?: [ 　]?[{_CLOSERS}] | […‥♪☆★\U0001f300-\U0001faff\u2600-\u27bf\ufe0f\u200d] | （笑） | \(笑\) )*+
    """,
    re.VERBOSE,
)
_URL = re.compile(r"(?:https?://|www\.)[!-~]+(?<![!?])")
# No sentence starts with a particle, but many start with a word that looks like one.
_OPENING_WORD = re.compile(
    r"""\s*(?:
        と(?:ても|ころ|にかく|き[にど]|くに|りあえず|りわけ|も(?:あれ|かく|に|すれ|なう)
            |は(?:いえ|言え|いっ|言っ)|うとう|な(?:り|ると|れば)
            |んでも|かく|っ[さてく]|ある|いう(?:のも|のは|わけ|ことで)|すれば|すると)
      | は(?:じめ|い|たして|っきり|るか|や|ず|て|がき|さみ|し|ま|な|虫)
      | が[、然んれっけ]|に(?:もかかわらず|も関わらず|わか|ぎわ|おい|んじん)
      | の(?:ち|べ|ど|んび|り|ぞみ|ぼり)|などり
    )""",
    re.VERBOSE,
)
# After a finished predicate and its 。, only a quoting particle continues the sentence.
_QUOTING = re.compile(
    r"\s*(?:[、，,]|を|って|など|と(?:い[うっわいえ]|の|は|も|か|して|する|さ[れせ]|[^ぁ-ん])|[のがはにも][^ぁ-んー〜、])"
)
_PARTICLE = re.compile(
    r"\s*(?:[、，,とがはのにを]|って|など|みたい|なんて(?!こと|い[うっ])|へ[のとはも]|(?:[へやもで]|から)[^ぁ-んー〜、])"
)
_NAME_WITH_MARK = re.compile(
    r"(?:モーニング娘。|モー娘。|Yahoo!|Ｙａｈｏｏ！|ヤフー[!！]|Hey!|Say!"
    r"|ハロー[!！]|ラブライブ[!！]|けいおん[!！]|ハイキュー[!！]{2})$"
)
_LATIN = re.compile(r"[A-Za-z][!?]+ ?[A-Za-z]|[\dA-Z]\?[\dァ-ヿ]")  # Hey! Say!, or a dash that an old encoding lost
_CONTENT = re.compile(r"[^\W_]|[\ue000-\uf8ff]")


def split_japanese(text: str) -> list[str]:
    return [text[start:end] for start, end in japanese_spans(text)]


def japanese_spans(text: str) -> list[tuple[int, int]]:
    """Half-open offsets of each sentence. Only white space lies outside them."""
    spans = []
    start = 0
    for end in [*_sentence_ends(text), len(text)]:
        piece = text[start:end]
        if piece.strip():
            spans.append((end - len(piece.lstrip()), start + len(piece.rstrip())))
        start = end
    return spans


def _sentence_ends(text: str) -> Iterator[int]:
    first, last = _CONTENT.search(text), _CONTENT.search(text[::-1])
    if first is None or last is None:
        return
    inside = _enclosed(text)
    content = first.start()
    for stop in _STOP.finditer(text):
        if stop.end() >= len(text) - last.start():
            return
        if content < stop.start() and not inside[stop.start()] and not _runs_on(stop):
            yield stop.end()
            following = _CONTENT.search(text, stop.end())
            content = following.start() if following else len(text)


def _runs_on(stop: re.Match[str]) -> bool:
    text, (start, end) = stop.string, stop.span()
    follows_predicate = "ぁ" <= text[start - 1] <= "ん" and text[start] not in "!?！？"
    particle = _QUOTING if follows_predicate else _PARTICLE
    return bool(
        (particle.match(text, end) and not _OPENING_WORD.match(text, end))
        or _NAME_WITH_MARK.search(text, max(0, start - 8), end)
        or _LATIN.match(text, start - 1, end + 2)
    )


def _enclosed(text: str) -> bytearray:
    """1 for each character inside closed brackets or a web address. A bracket that is never closed encloses nothing."""
    inside = bytearray(len(text))
    straight = [match.span() for pattern in (_URL, _STRAIGHT_QUOTE) for match in pattern.finditer(text)]
    for start, end in [*_outer_brackets(text), *straight]:
        inside[start:end] = b"\1" * (end - start)
    return inside


def _outer_brackets(text: str) -> list[tuple[int, int]]:
    waiting: dict[str, list[int]] = {closer: [] for closer in _CLOSER_OF.values()}
    spans: list[tuple[int, int]] = []
    for bracket in _BRACKET.finditer(text):
        if bracket[0] in _CLOSER_OF:
            waiting[_CLOSER_OF[bracket[0]]].append(bracket.start())
        elif openers := waiting[_SAME_CLOSER.get(bracket[0], bracket[0])]:
            start = openers.pop()
            for others in waiting.values():
                while others and others[-1] > start:
                    others.pop()
            while spans and spans[-1][0] > start:
                spans.pop()
            spans.append((start, bracket.end()))
    return spans
