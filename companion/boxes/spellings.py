"""Other names for the known cities and colours. A box's own names always come first.

The Chinese ones are the traditional forms, and those usual in Taiwan. All are model-written.
"""

from companion.typed_files import plain

OTHER_NAMES = {
    "atlanta": "亞特蘭大",
    "london": "倫敦, Londres",
    "madrid": "馬德里",
    "milan": "米蘭, Mailand",
    "montreal": "Montréal, Toronto, 蒙特利尔, 蒙特婁, 蒙特利爾, 多伦多, 多倫多",
    "new-york": "紐約, New York City, NYC, NY, Nueva York",
    "san-francisco": "舊金山",
    "st-petersburg": "聖彼得堡, Sankt Petersburg",
    "washington": "Washington DC, 華盛頓, 华盛顿特区, 華盛頓特區",
    "buenos-aires": "布宜諾斯艾利斯",
    "johannesburg": "約翰尼斯堡, 約翰內斯堡",
    "khartoum": "卡土穆",
    "kinshasa": "金沙薩",
    "lagos": "拉哥斯",
    "lima": "利馬",
    "los-angeles": "洛杉磯",
    "mexico-city": "Ciudad de México, 墨西哥市",
    "miami": "邁阿密",
    "santiago": "Santiago de Chile, 聖地牙哥, 聖地亞哥",
    "sao-paulo": "聖保羅, Sao Paolo",
    "algiers": "阿爾及爾, Alger",
    "baghdad": "Bagdad, 巴格達",
    "cairo": "開羅, Kairo",
    "chennai": "Madras, 清奈, 欽奈",
    "delhi": "New Delhi, Nuova Delhi",
    "istanbul": "伊斯坦布爾",
    "karachi": "喀拉蚩",
    "kolkata": "加爾各答",
    "moscow": "Moskau, Moskva",
    "mumbai": "Bombay, 孟買",
    "riyadh": "利雅德, Riyad",
    "tehran": "德黑蘭",
    "beijing": "Peking",
    "ho-chi-minh-city": "Saigon, 胡志明",
    "jakarta": "雅加達",
    "manila": "馬尼拉",
    "seoul": "首爾, 汉城",
    "sydney": "雪梨",
    "taipei": "臺北",
    "tokyo": "東京, Tokio",
    "jacksonville": "傑克遜維爾",
}
COLOUR_NAMES = {
    "blue": "blue blu azzurro blau bleu azul 蓝 藍",
    "yellow": "yellow giallo gialla gialle gialli gelb jaune amarillo 黄 黃",
    "black": "black nero nera nere neri schwarz noir negro 黑",
    "red": "red rosso rossa rosse rossi rot rouge rojo 红 紅",
    "purple": "purple viola 紫",
    "green": "green verde 绿 綠",
    "orange": "orange arancione 橙",
    "white": "white bianco 白",
    "grey": "grey gray grigio 灰",
    "pink": "pink rosa",
    "brown": "brown marrone",
}
_CITIES = {plain(name): city for city, names in OTHER_NAMES.items() for name in names.split(",")}
_COLOURS = {name: colour for colour, names in COLOUR_NAMES.items() for name in names.split()}


def city_called(typed: str) -> str | None:
    return _CITIES.get(plain(typed))


def colour_called(typed: str) -> str | None:
    return _COLOURS.get(plain(typed).removesuffix("色"))


def other_names(city: str) -> list[str]:
    return [name.strip() for name in OTHER_NAMES.get(city, "").split(",") if name]
