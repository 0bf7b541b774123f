import pytest

from bunsu.text.facts import added_numbers, japanese_numbers, missing_numbers


@pytest.mark.parametrize(
    ("japanese", "english"),
    [
        ("３２００億円", "320 billion yen"),
        ("３２００億円", "¥320,000,000,000"),
        ("１兆４５００億円", "1 trillion 450 billion yen"),
        ("５００万ドル", "$5m"),
        ("三千五百二十人", "three thousand five hundred and twenty people"),
        ("令和６年４月２日", "Apr. 2nd, 2024"),
        ("令和元年", "2019"),
        ("３割", "30 percent"),
        ("５割", "half"),
        ("１７時半", "5:30 p.m."),
        ("４２ドル５０セント", "$42.50"),
        ("３０００～５０００万円", "30 to 50 million yen"),
        ("２０年間", "two decades"),
        ("１人", "a man"),
        ("九州の一般の人", "one of the people of Kyushu"),
    ],
)
def test_numbers_agree_by_value(japanese, english):
    assert missing_numbers(japanese, english) == []
    assert added_numbers(japanese, english) == []


@pytest.mark.parametrize(
    ("japanese", "english", "missing", "added"),
    [
        ("会社を３２００億円で", "for 3200 million yen", ["３２００億"], ["3200 million"]),
        ("令和６年に", "in 693", ["令和６"], ["693"]),
        ("３割", "three percent", ["３"], ["three"]),
        ("人口は244890人", "2890 people", ["244890"], ["2890"]),
        ("４月に", "in May", ["４"], []),
        ("三十人が", "people", ["三十"], []),
        ("人が来た", "Twelve came", [], ["Twelve"]),
    ],
)
def test_a_wrong_number_is_located_on_each_side(japanese, english, missing, added):
    assert [japanese[number.start : number.end] for number in missing_numbers(japanese, english)] == missing
    assert [english[number.start : number.end] for number in added_numbers(japanese, english)] == added


def test_numerals_in_words_and_names_are_not_numbers():
    assert japanese_numbers("五十嵐さんは九州で十分な一般論を数百人に話した") == []
