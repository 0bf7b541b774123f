"""Japanese units and their English, in which # is the number and (s) the plural ending."""

import re
from typing import NamedTuple

# What the model sees after the placeholder in place of the unit: one familiar word for each sort of amount.
MONEY, SHARE, MEASURE, DURATION = "円", "%", "メートル", "間"

_ROWS = {
    MONEY: """
        円 = # yen; ドル 米ドル USドル アメリカドル = $#; ユーロ = # euro(s); ポンド 英ポンド = # pound(s);
        元 人民元 = # yuan; ウォン = # won; ルピー = # rupee(s); ルーブル = # ruble(s); バーツ = # baht;
        ペソ = # peso(s); フラン = # franc(s); スイスフラン = # Swiss franc(s); セント = # cent(s); 銭 = # sen;
        豪ドル オーストラリアドル = A$#; カナダドル = C$#; 香港ドル = HK$#; 台湾ドル = NT$#;
        ニュージーランドドル NZドル = NZ$#; シンガポールドル = S$#""",
    SHARE: "% パーセント = #%",
    MEASURE: """
        キロメートル キロ km ㎞ = # kilometer(s); メートル m = # meter(s); km/h = # kilometer(s) per hour;
        センチメートル センチ cm ㎝ = # centimeter(s); ミリメートル ミリ mm ㎜ = # millimeter(s);
        ナノメートル nm = # nanometer(s); マイクロメートル = # micrometer(s);
        キログラム kg ㎏ = # kilogram(s); グラム g = # gram(s); ミリグラム mg = # milligram(s); トン = # ton(s);
        リットル = # liter(s); ミリリットル ml mL = # milliliter(s); キロリットル = # kiloliter(s);
        平方キロメートル 平方キロ km2 km² = # square kilometer(s); 平方メートル 平米 m2 m² ㎡ = # square meter(s);
        立方メートル m³ = # cubic meter(s); ヘクタール ha = # hectare(s); エーカー = # acre(s);
        マイル = # mile(s); 平方マイル = # square mile(s); 海里 カイリ = # nautical mile(s); フィート = # feet;
        インチ = # inch(es); ヤード = # yard(s); ノット = # knot(s); バレル = # barrel(s); ガロン = # gallon(s);
        オンス = # ounce(s); ヘクトパスカル hPa = # hectopascal(s); ワット = # watt(s); ボルト = # volt(s);
        キロワット kW = # kilowatt(s); メガワット MW = # megawatt(s); ギガワット GW = # gigawatt(s);
        キロワット時 kWh = # kilowatt-hour(s); カロリー = # calorie(s); キロカロリー kcal = # kilocalorie(s);
        メガバイト MB = # megabyte(s); ギガバイト GB = # gigabyte(s); テラバイト TB = # terabyte(s);
        ミリシーベルト = # millisievert(s); マイクロシーベルト = # microsievert(s); ベクレル = # becquerel(s);
        デシベル = # decibel(s); 光年 = # light-year(s); ℃ °C = # degree(s) Celsius; ポイント = # point(s)""",
    DURATION: """
        年間 年 か年 カ年 ヵ年 ヶ年 = # year(s); 週間 = # week(s); 日間 日 = # day(s);
        か月 カ月 ヵ月 ヶ月 ケ月 箇月 か月間 カ月間 ヵ月間 ヶ月間 ケ月間 = # month(s);
        時間 = # hour(s); 分間 分 = # minute(s); 秒間 秒 = # second(s)""",
}


class Unit(NamedTuple):
    cue: str
    form: str

    def write(self, number: str) -> str:
        is_plural = number not in ("1", "one")
        form = self.form.replace("(s)", "s" * is_plural).replace("(es)", "es" * is_plural)
        return (form if is_plural else form.replace("feet", "foot")).replace("#", number)


UNITS = {
    spelling: Unit(cue, form.strip())
    for cue, rows in _ROWS.items()
    for spellings, form in (row.split("=") for row in rows.split(";"))
    for spelling in spellings.split()
}
SIGNS = {"$": UNITS["ドル"], "¥": UNITS["円"], "€": UNITS["ユーロ"], "£": UNITS["ポンド"]}
# The longest unit, unless it only starts another word: 3分野, 3年生, 2トンネル, 3ミリオン.
UNIT = (
    f"(?>{'|'.join(sorted(map(re.escape, UNITS), key=len, reverse=True))})"
    "(?!(?<=[A-Za-z])[A-Za-z]|(?<=分)[野類割裂冊]|(?<=元)[年気首中]|(?<=トン)ネル|(?<=年)生(?!き)|(?<=ミリ)オン|(?<=フラン)ス)"
)
