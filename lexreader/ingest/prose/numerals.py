"""Counting in the styles that lists and notes use. Styles are named as in OOXML."""

from string import ascii_lowercase

_ROMAN = tuple(
    zip(
        ("m", "cm", "d", "cd", "c", "xc", "l", "xl", "x", "ix", "v", "iv", "i"),
        (1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1),
        strict=True,
    )
)
# After the last sign, these go on by repeating: z, aa, bb.
_ALPHABETS = {
    "lowerLetter": ascii_lowercase,
    "upperLetter": ascii_lowercase.upper(),
    "russianLower": "абвгдежзиклмнопрстуфхцчшщыэюя",
    "russianUpper": "АБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЫЭЮЯ",
    "chicago": "*†‡§",
    "ganada": "가나다라마바사아자차카타파하",
    "aiueoFullWidth": "アイウエオカキクケコサシスセソタチツテトナニヌネノ",
    "arabicAlpha": "أبتثجحخدذرزسشصضطظعغفقكلمنهوي",
    "hebrew2": "אבגדהוזחטיכלמנסעפצקרשת",
    "arabicAbjad": "أبجدهوزحطيكلمنسعفصقرشتثخذضظغ",
    "lowerGreek": "αβγδεζηθικλμνξοπρστυφχψω",
    "upperGreek": "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ",
    "chosung": "ㄱㄴㄷㄹㅁㅂㅅㅇㅈㅊㅋㅌㅍㅎ",
    "aiueo": "ｱｲｳｴｵｶｷｸｹｺｻｼｽｾｿﾀﾁﾂﾃﾄﾅﾆﾇﾈﾉ",
    "irohaFullWidth": "イロハニホヘトチリヌルヲワカヨタレソツネナラム",
    "thaiLetters": "กขคงจฉชซฌญฎฏฐฑฒณดตถทธนบปผฝพฟภมยรลวศษสหฬอฮ",
    "hindiVowels": "कखगघङचछजझञटठडढणतथदधन",
}
# After the last sign, these go on in digits.
_SIGNS = {
    "decimalEnclosedCircle": "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳",
    "decimalEnclosedCircleChinese": "①②③④⑤⑥⑦⑧⑨⑩",
    "decimalEnclosedParen": "⑴⑵⑶⑷⑸⑹⑺⑻⑼⑽⑾⑿⒀⒁⒂⒃⒄⒅⒆⒇",
    "ideographTraditional": "甲乙丙丁戊己庚辛壬癸",
    "ideographZodiac": "子丑寅卯辰巳午未申酉戌亥",
}
_ZEROS = {"decimalFullWidth": "０", "decimalFullWidth2": "０", "hindiNumbers": "०", "thaiNumbers": "๐"}
_ZEROS |= {"arabicIndic": "٠", "persian": "۰"}
_HEBREW = tuple(
    zip("תשרקצפעסנמלכיטחזוהדגבא", (*range(400, 99, -100), *range(90, 9, -10), *range(9, 0, -1)), strict=True)
)
_HAN = (
    "chineseCounting",
    "chineseCountingThousand",
    "japaneseCounting",
    "taiwaneseCountingThousand",
    "taiwaneseCounting",
)
_LARGEST_SPELLED = 3999

# How HTML and OpenDocument name a style: by its first number.
STYLE_BEGINNING_WITH = {"a": "lowerLetter", "A": "upperLetter", "i": "lowerRoman", "I": "upperRoman"}


def numeral(value: int, style: str) -> str:
    """A style that is not known counts in digits."""
    if style == "none":
        return ""
    if not 0 < value <= _LARGEST_SPELLED:
        return str(value)
    if alphabet := _ALPHABETS.get(style):
        repeats, index = divmod(value - 1, len(alphabet))
        return alphabet[index] * (repeats + 1)
    if value <= len(signs := _SIGNS.get(style, "")):
        return signs[value - 1]
    if zero := _ZEROS.get(style):
        return "".join(chr(ord(zero) + int(digit)) for digit in str(value))
    if style in _HAN and value < 100:
        tens, units = (" 一二三四五六七八九"[digit].strip() for digit in divmod(value, 10))
        return (tens.replace("一", "") + "十" if tens else "") + units
    match style:
        case "lowerRoman":
            return _added_up(value, _ROMAN)
        case "upperRoman":
            return _added_up(value, _ROMAN).upper()
        case "hebrew1":
            # 15 and 16 are written 9 + 6 and 9 + 7, so as not to spell a name of God.
            return _added_up(value, _HEBREW).replace("יה", "טו").replace("יו", "טז")
        case "decimalZero":
            return f"{value:02}"
        case "ordinal":
            suffix = "th" if value // 10 % 10 == 1 else {1: "st", 2: "nd", 3: "rd"}.get(value % 10, "th")
            return f"{value}{suffix}"
    return str(value)


def _added_up(value: int, worths: tuple[tuple[str, int], ...]) -> str:
    letters = ""
    for letter, worth in worths:
        count, value = divmod(value, worth)
        letters += letter * count
    return letters


def character_with_code(digits: str | None, default: str) -> str:
    """An attribute that should be a character's code in hexadecimal."""
    try:
        return chr(int(digits or "", 16))
    except (ValueError, OverflowError):
        return default


def integer(text: str | None, default: int) -> int:
    """An attribute that should be a number. Word processors and browsers ignore one that is not."""
    try:
        return int(text) if text and len(text) < 12 else default
    except ValueError:
        return default
