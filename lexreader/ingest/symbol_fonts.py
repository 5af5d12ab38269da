"""Fonts that draw signs in the places of letters."""

_FONTS = {
    "symbol": dict(
        zip(
            "abgdezhqiklmnxoprstufcywDPSW-\xa3\xb3\xb4\xb7\xb8\xb9\xbc\xbe\xae\xd2\xd3\xd4\xe2\xe3\xe4",
            "αβγδεζηθικλμνξοπρστυφχψωΔΠΣΩ−≤≥×•÷≠…—→®©™®©™",
            strict=True,
        )
    ),
    "wingdings": dict(zip("opqr\xa8x\xfd\xfe\xfc\xfb\xe0", "☐☐☐☐☐☒☒☑✓✗→", strict=True)),
    "wingdings 2": dict(zip("*5\xa3QSTRPO", "☐☐☐☒☒☒☑✓✗", strict=True)),
    # Opinions converted from WordPerfect have their punctuation in this font.
    "wp typographicsymbols": dict(zip("A@>=BC'&G:", "“”‘’–—§¶☐☒", strict=True)),
}


def symbol(code: int, font: str) -> str:
    """The character that a symbol font draws for a code, which Word may move up to U+F0xx."""
    character = chr(code - 0xF000 if code >> 8 == 0xF0 else code)
    font = font.lower()
    if ord(character) > 0xFF or character.isspace():
        return character
    return _FONTS.get(font, {}).get(character) or ("•" if "dings" in font else character)


def is_symbol_font(font: str) -> bool:
    return font.lower() in _FONTS
