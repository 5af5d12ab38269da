"""Fields and symbols. A field shows its stored result; its instruction is never text."""

import re
from dataclasses import dataclass

from lexreader.core.errors import UnreadableFile

_SYMBOL_FIELD = re.compile(r'SYMBOL\s+(\d{1,5})(?:.*\\f\s*"([^"]*)")?', re.IGNORECASE | re.DOTALL)
_FONTS = {
    "symbol": dict(
        zip(
            "abgdezhqiklmnxoprstufcywDPSW-\xa3\xb3\xb4\xb7\xb8\xb9\xbc\xbe\xae\xd2\xd3\xd4\xe2\xe3\xe4",
            "αβγδεζηθικλμνξοπρστυφχψωΔΠΣΩ−≤≥×•÷≠…—→®©™®©™",
            strict=True,
        )
    ),
    "wingdings": dict(zip("o\xa8x\xfd\xfe\xfc\xfb\xe0", "☐☐☒☒☑✓✗→", strict=True)),
    # Opinions converted from WordPerfect have their punctuation in this font.
    "wp typographicsymbols": dict(zip("A@>=BC'&", "“”‘’–—§¶", strict=True)),
}


def symbol(code: int, font: str) -> str:
    """The character that a symbol font draws for a code, which Word may move up to U+F0xx."""
    character = chr(code - 0xF000 if code >> 8 == 0xF0 else code)
    font = font.lower()
    return _FONTS.get(font, {}).get(character) or ("•" if "dings" in font else character)


def is_symbol_font(font: str) -> bool:
    return font.lower() in _FONTS


@dataclass
class _Field:
    instruction: str = ""
    has_result: bool = False


class Fields:
    def __init__(self) -> None:
        self._open: list[_Field] = []
        self._instructing = 0
        self._automatic_number = 0

    @property
    def in_instruction(self) -> bool:
        return self._instructing > 0

    def begin(self) -> None:
        self._open.append(_Field())
        self._instructing += 1

    def instruct(self, text: str) -> None:
        if self._open and len(self._open[-1].instruction) < 200:
            self._open[-1].instruction += text

    def separate(self) -> None:
        if self._open and not self._open[-1].has_result:
            self._open[-1].has_result = True
            self._instructing -= 1

    def end(self) -> str:
        """The text of a field that Word works out as it draws it."""
        if not self._open or (field := self._open.pop()).has_result:
            return ""
        self._instructing -= 1
        return "" if self._instructing else self.result_of(field.instruction)

    def check_closed(self) -> None:
        """An instruction that never ends has swallowed all the text after it."""
        if self.in_instruction:
            raise UnreadableFile("A field in it never ends; open it in a word processor and save it again.")

    def result_of(self, instruction: str) -> str:
        instruction = instruction.strip()
        if instruction.upper().startswith("AUTONUM"):
            self._automatic_number += 1
            return f"{self._automatic_number}" + ("" if "\\e" in instruction else ".")
        if found := _SYMBOL_FIELD.match(instruction):
            return symbol(int(found[1]), found[2] or "")
        return ""
