"""Fields. A field shows its stored result; its instruction is never text."""

import re
from collections import Counter
from dataclasses import dataclass

from lexreader.core.document import UNKNOWN_CHECK_BOX
from lexreader.core.errors import UnreadableFile
from lexreader.i18n import _
from lexreader.ingest.formulas import UNREADABLE_FORMULA, equation_field_text
from lexreader.ingest.prose.numerals import numeral
from lexreader.ingest.symbol_fonts import symbol

_SYMBOL_FIELD = re.compile(r'(\d{1,5})(?:.*\\f\s*"([^"]*)")?', re.DOTALL)
_SEQUENCE_STYLES = {"roman": "lowerRoman", "ROMAN": "upperRoman", "alphabetic": "lowerLetter"}
_SEQUENCE_STYLES |= {"ALPHABETIC": "upperLetter", "Roman": "upperRoman"}


@dataclass
class _Field:
    instruction: str = ""
    has_result: bool = False
    shown: str | None = None  # by a form's check box or drop-down list


class Fields:
    """The fields that are open as a file is read, and the counts of those that number."""

    def __init__(self) -> None:
        self._open: list[_Field] = []
        self._instructing = 0
        self._automatic_number = 0
        self._sequences: Counter[str] = Counter()

    @property
    def in_instruction(self) -> bool:
        return self._instructing > 0

    def begin(self) -> None:
        self._open.append(_Field())
        self._instructing += 1

    def instruct(self, text: str) -> None:
        if self._open and len(self._open[-1].instruction) < 200:
            self._open[-1].instruction += text

    def show(self, text: str | None) -> None:
        """The open field is a form's control in this state, whatever result it has stored."""
        if self._open and not self._open[-1].has_result:
            self._open[-1].shown = text

    def separate(self) -> None:
        if not self._open or (field := self._open[-1]).has_result or field.shown is not None:
            return
        if not is_drawn(field.instruction):
            field.has_result = True
            self._instructing -= 1

    def end(self) -> str:
        """The text of a field that Word works out as it draws it."""
        if not self._open:
            return ""
        field = self._open.pop()
        self._instructing -= not field.has_result
        result = self.result_of(field.instruction) if field.shown is None else field.shown
        return "" if self._instructing or field.has_result else result

    def check_closed(self) -> None:
        """An instruction that never ends has swallowed all the text after it."""
        if self.in_instruction:
            raise UnreadableFile(
                _("A field in it never ends; open it in a word processor and save it again.")
            )

    def result_of(self, instruction: str) -> str:
        """Each field is to be passed here once, stored result or not, so that the counts are right."""
        name, __, rest = instruction.strip().partition(" ")
        name, rest = name.upper(), rest.strip()
        if name.startswith("AUTONUM"):
            self._automatic_number += 1
            return f"{self._automatic_number}" + ("" if "\\e" in rest else ".")
        if name == "SYMBOL" and (found := _SYMBOL_FIELD.match(rest)):
            return symbol(int(found[1]), found[2] or "")
        if name == "FORMCHECKBOX":
            return UNKNOWN_CHECK_BOX
        if name == "SEQ":
            return self._next_in_sequence(rest)
        if name == "EQ":
            return equation_field_text(rest)
        return UNREADABLE_FORMULA if name == "EMBED" and rest.startswith("Equation") else ""

    def _next_in_sequence(self, arguments: str) -> str:
        name = arguments.partition(" ")[0].lower()
        if restart := re.search(r"\\r ?(\d{1,9})", arguments):
            self._sequences[name] = int(restart[1])
        elif "\\c" not in arguments:
            self._sequences[name] += 1
        style = next((_SEQUENCE_STYLES[word] for word in arguments.split() if word in _SEQUENCE_STYLES), "")
        return "" if "\\h" in arguments else numeral(self._sequences[name], style)


def is_drawn(instruction: str) -> bool:
    """Whatever such a field has stored is a picture, or nothing."""
    return instruction.lstrip().upper().startswith(("EMBED EQUATION", "EQ "))
