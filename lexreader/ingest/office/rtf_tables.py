"""RTF's groups, and the tables in its header: fonts, styles and lists."""

import codecs
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from lexreader.core.errors import UnreadableFile
from lexreader.ingest.office.lists import DEPTHS, Level, WordList, style_with_code, template_with_codes
from lexreader.ingest.office.styles import BODY_LEVEL

CUT_SHORT = "The RTF file is cut short; download or save it again."
_STRUCTURE = re.compile(r"[{}]|\\[\\{}]|\\bin(\d{1,10}) ?")
_BYTE = re.compile(r"\\'([0-9a-fA-F]{2})|\\([\\{}])|[\r\n]")
_MARKUP = re.compile(r"\{[^{}]*\}|\\u(-?\d{1,10}) ?(?:\\'..|[^\\{};])?|\\[a-zA-Z]+-?\d* ?|\\\*")
_CODE_PAGES = {77: 10000, 128: 932, 129: 949, 134: 936, 136: 950, 161: 1253, 162: 1254, 163: 1258, 177: 1255}
_CODE_PAGES |= {0: 1252, 178: 1256, 186: 1257, 204: 1251, 222: 874, 238: 1250, 254: 437, 255: 850}


class Font(NamedTuple):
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
        return codecs.lookup("mac-roman" if code_page == 10000 else f"cp{code_page or 1252}").name
    except LookupError as error:
        raise UnreadableFile(f"It uses code page {code_page}, which is unknown; save it as DOCX.") from error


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
