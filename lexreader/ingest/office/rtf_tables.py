"""RTF's groups, and the tables in its header: fonts, styles and lists."""

import codecs
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement

from lexreader.core.errors import UnreadableFile
from lexreader.i18n import _
from lexreader.ingest.form_controls import check_box, choice
from lexreader.ingest.office.lists import DEPTHS, Level, WordList, style_with_code, template_with_codes
from lexreader.ingest.prose.paragraph_styles import BODY_LEVEL

CUT_SHORT = _("The RTF file is cut short; download or save it again.")
_STRUCTURE = re.compile(r"[{}]|\\[\\{}]|\\bin(\d{1,10}) ?")
_BYTE = re.compile(r"\\'([0-9a-fA-F]{2})|\\([\\{}])|[\r\n]")
_MARKUP = re.compile(r"\{[^{}]*\}|\\u(-?\d{1,10}) ?(?:\\'..|[^\\{};])?|\\[a-zA-Z]+-?\d* ?|\\\*")
_CODE_PAGES = {77: 10000, 128: 932, 129: 949, 134: 936, 136: 950, 161: 1253, 162: 1254, 163: 1258, 177: 1255}
_CODE_PAGES |= {0: 1252, 178: 1256, 186: 1257, 204: 1251, 222: 874, 238: 1250, 254: 437, 255: 850}
_CODE_PAGES |= {78: 10001, 79: 10003, 80: 10008, 81: 10002, 83: 10005, 84: 10004, 85: 10006, 86: 10081}
_CODE_PAGES |= {87: 10021, 88: 10029, 89: 10007, 130: 1361}
# The code pages that Python knows by another name than "cp" and their number.
_CODECS = {
    **{10000: "mac-roman", 10001: "shift-jis", 10002: "big5", 10003: "euc-kr", 10004: "mac-arabic"},
    **{10005: "iso8859-8", 10006: "mac-greek", 10007: "mac-cyrillic", 10008: "gb2312", 10010: "mac-romanian"},
    **{10017: "mac-cyrillic", 10021: "tis-620", 10029: "mac-latin2", 10079: "mac-iceland"},
    **{10081: "mac-turkish", 10082: "mac-croatian", 20127: "ascii", 20866: "koi8-r", 21866: "koi8-u"},
    **{708: "iso8859-6", 20932: "euc-jp", 51932: "euc-jp", 51949: "euc-kr", 54936: "gb18030"},
    **{28590 + part: f"iso8859-{part}" for part in (*range(1, 10), 13, 15)},
}
_FORMULA_TOKEN = re.compile(r"\{\s*(?:\\\*\s*)?\\m([a-zA-Z]+)|([{}])|((?:[^{}\\]|\\.)+)", re.DOTALL)
_UNTOUCHED = 25  # a control's state is the default one


class Font(NamedTuple):
    """An entry of the font table."""

    name: str = ""
    encoding: str | None = None


def group_end(source: str, at: int) -> int:
    """The position after the brace that closes the group open at `at`."""
    depth = 1
    while found := _STRUCTURE.search(source, at):
        at = found.end() + int(found[1] or 0)
        depth += (found[0] == "{") - (found[0] == "}")
        if not depth:
            return at
    raise UnreadableFile(CUT_SHORT)


def encoding_of(code_page: int) -> str:
    try:
        return codecs.lookup(_CODECS.get(code_page, f"cp{code_page or 1252}")).name
    except LookupError as error:
        raise UnreadableFile(
            _("It uses code page {code_page}, which is unknown; save it as DOCX.").format(code_page=code_page)
        ) from error


def decode_text(text: str, encoding: str) -> str:
    if "\\" in text or "\n" in text or "\r" in text:
        text = _BYTE.sub(lambda found: chr(int(found[1], 16)) if found[1] else found[2] or "", text)
    return text.encode("latin-1").decode(encoding, "replace")


def entry_text(entry: str, encoding: str) -> str:
    """The name that ends an entry of a table."""
    parts = _MARKUP.split(entry)
    pieces = (
        (chr(int(part) & 0xFFFF) if at % 2 else decode_text(part, encoding))
        for at, part in enumerate(parts)
        if part
    )
    return "".join(pieces).removesuffix(";")


def _groups(source: str, word: str = "") -> Iterator[str]:
    """The content of each group that opens with the word, not looking inside those found."""
    opening, at = re.compile(r"(?<!\\)\{\s*" + (rf"\\{word}\b" if word else "")), 0
    while found := opening.search(source, at):
        at = group_end(source, found.end())
        yield source[found.end() : at - 1]


def _value(entry: str, word: str, default: int) -> int:
    found = re.search(rf"\\{word}(-?\d{{1,10}})", entry)
    return int(found[1]) if found else default


def fonts(table: str) -> dict[int, Font]:
    entries = re.split(r"(?=\\f\d)", table)[1:]
    pages = [_value(entry, "cpg", 0) or _CODE_PAGES.get(_value(entry, "fcharset", 1)) for entry in entries]
    # A writer that calls every font Western means the file's own code page.
    telling = bool(set(pages) - {None, 1252})
    return {
        _value(entry, "f", 0): Font(
            entry_text(entry, "latin-1").partition(";")[0].strip(),
            encoding_of(page) if page and telling else None,
        )
        for entry, page in zip(entries, pages, strict=True)
    }


def colours(table: str) -> list[str]:
    """Each in hexadecimal, or "auto"."""
    return [
        "".join(f"{_value(entry, name, 0) & 255:02x}" for name in ("red", "green", "blue"))
        if "\\red" in entry
        else "auto"
        for entry in table.split(";")[:10_000]
    ]


def shown_by_control(control: str, encoding: str) -> str | None:
    """What a form's check box or drop-down list shows. None for a text field, which stores its result."""
    kind, state = _value(control, "fftype", 0), _value(control, "ffres", _UNTOUCHED)
    if state == _UNTOUCHED:
        state = _value(control, "ffdefres", 0)
    if kind == 2:
        return choice([entry_text(entry, encoding) for entry in _groups(control, r"\*\\ffl")], state)
    return check_box(bool(state)) if kind == 1 else None


def formula(source: str, encoding: str) -> Element:
    """An equation's groups as the elements that they are in DOCX."""
    open_elements = [Element("oMath")]
    for name, brace, text in _FORMULA_TOKEN.findall(source):
        if name or brace == "{":
            open_elements.append(SubElement(open_elements[-1], name or "group"))
        elif brace and len(open_elements) > 1:
            open_elements.pop()
        elif text and (words := entry_text(text, encoding).strip()):
            SubElement(open_elements[-1], "t").text = words
    return open_elements[0]


def styles(table: str, encoding: str) -> dict[int, tuple[str, int]]:
    """Each paragraph style's name and outline level."""
    return {
        _value(entry, "s", 0): (entry_text(entry, encoding), _value(entry, "outlinelevel", BODY_LEVEL))
        for entry in _groups(table)
        if not entry.startswith("\\*")
    }


def lists(definitions: str, instances: str, encoding: str) -> dict[int, WordList]:
    levels = {
        _value(entry, "listid", 0): {
            depth: _level(level, encoding)
            for depth, level in enumerate(islice(_groups(entry, "listlevel"), DEPTHS))
        }
        for entry in _groups(definitions, "list")
    }
    found = {}
    for entry in _groups(instances, "listoverride"):
        key = _value(entry, "listid", 0)
        own, restarts = dict(levels.get(key, {})), {}
        for depth, override in enumerate(_groups(entry, "lfolevel")):
            if level := next(_groups(override, "listlevel"), None):
                own[depth] = _level(level, encoding)
            if "\\listoverridestart" in override:
                restarts[depth] = _value(override, "levelstartat", 1)
        found[_value(entry, "ls", 0)] = WordList(key, own, restarts)
    return found


def _level(entry: str, encoding: str) -> Level:
    return Level(
        template_with_codes(entry_text(next(_groups(entry, "leveltext"), ""), encoding)[1:]),
        style_with_code(_value(entry, "levelnfc", 0)),
        _value(entry, "levelstartat", 1),
        bool(_value(entry, "levellegal", 0)),
        0 if _value(entry, "levelnorestart", 0) else 9,
    )
