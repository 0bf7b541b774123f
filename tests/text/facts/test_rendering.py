"""What each kind of fact becomes in English. Expected values are written from the meaning of the Japanese."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bunsu.text.facts import Protector, english_numbers
from bunsu.text.facts.romaji import romanise


def rendered(japanese):
    return [span.english for span in Protector().protect(japanese).spans.values()]


def rows(table):
    return [(row.split(" = ")[0].strip(), row.split(" = ")[1].split(" | ")) for row in table.strip().splitlines()]


AMOUNTS = """
    人口は244890人です。 = 244,890
    参加者は三千五百二十人でした。 = 3,520
    ２万８５００人 = 28,500
    住宅３棟 = three
    ７歳の子 = 7
    被害額は一億二千万円です。 = 120 million yen
    ３２００億円で買う = 320 billion yen
    １兆４５００億円 = 1.45 trillion yen
    １２３４万５６７８円 = 12,345,678 yen
    2,500百万円 = 2.5 billion yen
    1 万 5 千ドル = $15,000
    ４２ドル５０セント = $42.50
    １０５円５０銭 = 105.50 yen
    ３～５万円 = 30,000 to 50,000 yen
    ５、６０人 = 50 or 60
    数千万円 = tens of millions of yen
    住民数十人が = dozens of
    感染者数100人 = 100
    数十年前 = decades
    時速160 kmで = 160 kilometers per hour
    ５～７ドル = $5 to $7
    ７０億７５４０万ドル = $7.0754 billion
    第２次世界大戦 = World War II
    ５階の部屋 = fifth
    ５階建て = five
    十数人 = more than 10
    ５８．７２％ = 58.72%
    ５・８％増 = 5.8%
    毎時３５１・４マイクロシーベルト = 351.4 microsieverts per hour
    １・５億円 = 150 million yen
    ３．０％ = 3.0%
    マイナス２．１％ = minus 2.1%
    資金の３割 = 30%
    打率３割２分５厘 = .325
    ３分の２ = two-thirds
    ３８６．５ミリの雨 = 386.5 millimeters
    風速３５メートル = 35 meters per second
    時速１２０キロ = 120 kilometers per hour
    体重６０キロ = 60 kilograms
    深さ１０キロ = 10 kilometers
    気温は氷点下５度 = minus 5 degrees
    ９秒９５ = 9.95 seconds
    ３度目 = third
    ２１世紀 = 21st
    第１１２回 = 112th
    ２０代の男性 = 20s
    ３―１で勝った = 3-1
    10²個 = 10²
"""
DATES = """
    令和６年４月１日に = April 1, 2024
    令和元年５月 = May 2019
    昭和六十四年一月七日 = January 7, 1989
    令和７年度 = fiscal 2025
    ２０２０年（令和２年）に = 2020
    保元元年（1156年）の = 1156
    二〇二四年 = 2024
    １９年１０月 = October 2019
    ２０２０年１～６月 = January-June 2020
    ２０１９～２０年 = 2019-20
    ８月１５日（土） = Saturday, August 15
    ２０２４／４／１ = April 1, 2024
    ４月２０・２１日 = April 20 and 21
    １―３月期 = January-March
    ２０、２１両日 = the 20th and 21st
    １９９０年代 = the 1990s
    １４日午前５時半までの２４時間 = the 14th | 5:30 a.m. | 24 hours
    午後０時５分 = 12:05 p.m.
    １５時に = 3 p.m.
    ３日間 = three days
    ３日後 = three days
    １０年ぶり = 10 years
    ３００年前 = 300 years
    懲役３年６月 = three years and six months
    １カ月半 = one and a half months
"""
COPIED = """
    ０１２０－５５５－０１９９まで = 0120-555-0199
    詳しくはhttps://a.example/b?id=14をご覧ください。 = https://a.example/b?id=14
    （https://a.example/x）。 = https://a.example/x
    宛先はinfo@a.example.jpです = info@a.example.jp
    「We will never give up」と = We will never give up
    NovaGrid Systemsは = NovaGrid Systems
    ＣＯＶＩＤ－１９と５Ｇ = COVID-19 | 5G
    GDP3%の = GDP | 3%
    勝った🎉👨‍👩‍👧 = 🎉👨‍👩‍👧
    <2> 記号<sep>を = <2> | <sep>
    印は\ue000と￭です = \ue000 | ￭
"""
NAMES = """
    東海林幸子さん（６４） = Sachiko Shoji (64)
    小鳥遊健一社長 = Kenichi Takanashi
    山田太郎（やまだ・ふとし）さん = Futoshi Yamada
    鈴木一朗（すずきかずあき）氏 = Kazuaki Suzuki
    行方（なめがた）市 = Namegata
    茨城県行方市（なめがたし）で = Namegata
    東海林（とうかいりん）幸子さん = Sachiko Tokairin
    髙橋さん = Takahashi
    五十嵐さん = Igarashi
"""


@pytest.mark.parametrize(("japanese", "english"), rows(AMOUNTS) + rows(DATES) + rows(COPIED) + rows(NAMES))
def test_a_fact_is_rendered_by_rule(japanese, english):
    assert rendered(japanese) == english


@pytest.mark.parametrize(
    "word",
    [
        "一般の",
        "九州の",
        "十分な",
        "一部の",
        "一時的",
        "八百屋",
        "万一",
        "第三者",
        "七五三",
        "八戸市",
        "１株あたり",
        "二度と",
    ],
)
def test_numerals_inside_words_are_left_alone(word):
    assert rendered(word) == []


@pytest.mark.parametrize(
    ("japanese", "kind"),
    [("１人", "one"), ("２人", "number"), ("５日に", "day"), ("５月に", "period"), ("５時に", "time")],
)
def test_the_kind_tells_the_model_the_grammar(japanese, kind):
    assert [span.kind for span in Protector().protect(japanese).spans.values()] == [kind]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from([0, 0, 1, 20, 305, 4500, 9999]), min_size=4, max_size=4).filter(any))
def test_an_amount_is_never_rounded(groups):
    japanese = "".join(f"{group}{unit}" for group, unit in zip(groups, ["兆", "億", "万", ""], strict=True) if group)
    value = int("".join(f"{group:04}" for group in groups))
    (english,) = rendered(japanese + "円")
    assert [number.values for number in english_numbers(english)] == [{value}]


@pytest.mark.parametrize(
    ("kana", "romaji"),
    [
        ("ショウジ", "shoji"),
        ("おおの", "ono"),
        ("いのうえ", "inoue"),
        ("マツウラ", "matsuura"),
        ("ハットリ", "hattori"),
        ("マッチャ", "matcha"),
        ("キョウコ", "kyoko"),
        ("ティファニー", "tifani"),
        ("チェコ", "cheko"),
    ],
)
def test_kana_is_romanised_in_hepburn_without_macrons(kana, romaji):
    assert romanise(kana) == romaji
