"""Sentences put into somebody's mouth: 「A。B」と述べました → "A. B," he said."""

import re
from dataclasses import dataclass
from random import Random
from typing import Self

from bunsu.corpus.restructure.clauses import Sentences, capitalised

_ROLES = {
    "彼": "he", "彼女": "she", "首相": "the prime minister", "大統領": "the president", "知事": "the governor",
    "市長": "the mayor", "大臣": "the minister", "社長": "the company's president", "監督": "the coach",
    "教授": "the professor", "医師": "the doctor", "弁護士": "the lawyer", "専門家": "an expert",
    "担当者": "an official", "広報担当者": "a spokesperson", "男性": "the man", "女性": "the woman",
    "住民": "a resident", "関係者": "a source", "容疑者": "the suspect", "被告": "the defendant",
    "会長": "the chairman", "校長": "the principal", "店主": "the shop owner",
    "近くに住む男性": "a man who lives nearby", "参加した女性": "a woman who took part", "母親": "the mother",
    "官房長官": "the chief cabinet secretary", "市の担当者": "a city official", "男子生徒": "a male student",
}  # fmt: skip
_NAMES = {
    "田中": "Tanaka", "鈴木": "Suzuki", "佐藤": "Sato", "高橋": "Takahashi", "山本": "Yamamoto", "中村": "Nakamura",
    "小林": "Kobayashi", "加藤": "Kato", "吉田": "Yoshida", "松本": "Matsumoto", "井上": "Inoue", "木村": "Kimura",
    "スミス": "Smith", "ジョンソン": "Johnson", "ブラウン": "Brown", "ミラー": "Miller",
}  # fmt: skip
_TITLES = {
    "さん": "", "氏": "", "選手": "", "容疑者": "", "首相": "Prime Minister ", "知事": "Governor ", "市長": "Mayor ",
    "教授": "Professor ", "監督": "Coach ", "社長": "President ", "会長": "Chairman ", "外相": "Foreign Minister ",
}  # fmt: skip
_VERBS = {
    "述べた": "said", "述べました": "said", "話した": "said", "話しました": "said", "話していました": "said",
    "話している": "said", "話しています": "said", "語った": "said", "語りました": "said", "コメントした": "commented",
    "コメントしています": "commented", "説明した": "explained", "説明しました": "explained", "強調した": "stressed",
    "強調しました": "stressed", "指摘した": "pointed out", "振り返った": "recalled", "している": "said",
    "しています": "said",
}  # fmt: skip
_REPORTED = re.compile(r"\b(?:said|says|told|reported|[Aa]ccording)\b")
_QUOTABLE = re.compile(r'[A-Z][^"“”]*[a-z\d]\.')


def is_quotable(japanese: str, english: str) -> bool:
    return "「" not in japanese and _QUOTABLE.fullmatch(english) is not None and not _REPORTED.search(english)


@dataclass(frozen=True)
class Speech:
    """Who speaks, with which verb, and where the reporting clause stands."""

    japanese: str  # with {} for the quote
    reporting: str
    position: str

    @classmethod
    def choose(cls, rng: Random) -> Self:
        speaker, english = rng.choice(list(_ROLES.items()))
        if rng.random() < 0.4:
            name, title = rng.choice(list(_NAMES)), rng.choice(list(_TITLES))
            speaker, english = name + title, _TITLES[title] + _NAMES[name]
        verb = rng.choice(list(_VERBS))
        reporting = f"{english} {_VERBS[verb]}"
        shape = rng.random()
        if shape < 0.12:  # Japanese leaves out a speaker who is already known
            return cls(f"「{{}}」と{verb}。", f"he {_VERBS[verb]}", "after")
        if shape < 0.25:
            return cls(f"「{{}}」と{speaker}は{verb}。", reporting, rng.choice(["after", "inside"]))
        comma = rng.choice(["", "", "、"])
        return cls(
            f"{speaker}は{comma}「{{}}」と{verb}。", reporting, rng.choice(["before", "before", "before", "after"])
        )

    def source(self, sentences: list[str]) -> str:
        return self.japanese.format("".join(sentences).removesuffix("。"))

    def target(self, sentences: Sentences) -> Sentences:
        parts = list(sentences)
        if self.position == "inside" and len(parts) > 1:
            parts[0] = f'"{parts[0][:-1]}," {self.reporting}.'
            parts[1] = f'"{parts[1]}'
            parts[-1] += '"'
        elif self.position == "before":
            parts[0] = f'{capitalised(self.reporting)}, "{parts[0]}'
            parts[-1] += '"'
        else:
            parts[0] = f'"{parts[0]}'
            parts[-1] = f'{parts[-1][:-1]}," {self.reporting}.'
        return tuple(parts)
