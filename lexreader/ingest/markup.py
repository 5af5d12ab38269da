"""Walks a tree of HTML or XML elements into a Flow. Each vocabulary says what its elements mean."""

import re
from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple
from xml.etree.ElementTree import Element

from lexreader.core.document import BlockKind
from lexreader.ingest.builder import DocumentBuilder
from lexreader.ingest.prose.numerals import STYLE_BEGINNING_WITH, integer, numeral

_SPACES = re.compile(r"[ \t\r\n\f]{2,}|[\t\r\n\f]")
_ITALIC = re.compile(r"font-style\s*:\s*(?:italic|oblique)")
_BOLD = re.compile(r"font-weight\s*:\s*(?:bold|[6-9]00)")
_STRUCK = re.compile(r"text-decoration(?:-line)?\s*:[^;:]*line-through")
_TYPED_LABEL = re.compile(r"\s*[(\[]?(?:\d{1,4}|[a-z]|[ivx]{1,4})[.)\]]\s")
_LIST_STYLE = re.compile(r"list-style(?:-type)?\s*:\s*([a-z-]+)")
_CSS_STYLES = STYLE_BEGINNING_WITH | {
    "lower-alpha": "lowerLetter",
    "lower-latin": "lowerLetter",
    "upper-alpha": "upperLetter",
    "upper-latin": "upperLetter",
    "lower-roman": "lowerRoman",
    "upper-roman": "upperRoman",
    "none": "none",
}


class Shape(Enum):
    INLINE = auto()
    BLOCK = auto()
    SKIP = auto()
    LABEL = auto()  # its text numbers the next paragraph
    ROW = auto()
    CELL = auto()
    NOTE_HERE = auto()  # a note that stands where its marker belongs
    NOTE = auto()  # a note that a MARKER elsewhere points to
    MARKER = auto()


class Role(NamedTuple):
    shape: Shape = Shape.INLINE
    kind: BlockKind | None = None  # None keeps the kind of the element around it
    level: int = 0
    italic: bool = False
    bold: bool = False
    struck: bool = False
    preformatted: bool = False
    before: str = ""  # text that the element stands for
    label: str = ""
    heading: str = ""  # one that the publisher's site prints above the element
    key: str | None = None  # of a note
    content: Callable[[DocumentBuilder], object] | None = None  # writes in place of the element's own


INLINE = Role()
BLOCK = Role(Shape.BLOCK)
SKIP = Role(Shape.SKIP)
LABEL = Role(Shape.LABEL)
ROW = Role(Shape.ROW)
CELL = Role(Shape.CELL)
ITALIC = Role(italic=True)
BOLD = Role(bold=True)
STRUCK = Role(struck=True)
BREAK = Role(before="\n")
SPACE = Role(before=" ")
HEADING = Role(Shape.BLOCK, BlockKind.HEADING)
QUOTATION = Role(Shape.BLOCK, BlockKind.QUOTATION)

# XML vocabularies borrow these too.
HTML_ROLES = {
    **dict.fromkeys(("p", "div", "li", "dd", "ol", "ul", "dl", "table", "hr", "caption"), BLOCK),
    **dict.fromkeys(("span", "a", "u", "sup", "sub", "ins", "img"), INLINE),
    **{f"h{level}": HEADING._replace(level=level) for level in range(1, 7)},
    **{"i": ITALIC, "em": ITALIC, "b": BOLD, "strong": BOLD, "br": BREAK, "del": SKIP},
    **{"tr": ROW, "td": CELL, "th": CELL, "blockquote": QUOTATION, "strike": STRUCK},
}

RoleOf = Callable[[Element], Role]


def plain_text(element: Element) -> str:
    return " ".join("".join(element.itertext()).split())


def styled(role: Role, element: Element) -> Role:
    """Add what a style attribute says."""
    if not (style := element.get("style", "").lower()):
        return role
    return role._replace(
        italic=role.italic or bool(_ITALIC.search(style)),
        bold=role.bold or bool(_BOLD.search(style)),
        struck=role.struck or bool(_STRUCK.search(style)),
    )


def list_labels(items: list[Element], parent: Element) -> dict[Element, str]:
    """The numbers that a browser puts before the items of an ordered list."""
    step = 1 if parent.get("reversed") is None else -1
    value = integer(parent.get("start"), 1 if step > 0 else len(items)) - step
    labels = {}
    for item in items:
        value = integer(item.get("value"), value + step)
        css = _LIST_STYLE.search(f"{item.get('style', '')};{parent.get('style', '')}")
        style = _CSS_STYLES.get(css[1] if css else item.get("type") or parent.get("type", ""), "decimal")
        # Where the numbers are typed, a style sheet hides the automatic ones.
        if style != "none" and not _TYPED_LABEL.match(plain_text(item)):
            labels[item] = numeral(value, style) + "."
    return labels


def pour(element: Element, role_of: RoleOf, builder: DocumentBuilder, outer: Role = BLOCK) -> None:
    role = role_of(element)
    if role.shape is Shape.SKIP:
        return
    if role.shape is Shape.MARKER:
        builder.write(role.before or plain_text(element), note=role.key)
        return
    if role.shape in (Shape.NOTE, Shape.NOTE_HERE):
        _pour_note(element, role, role_of, builder)
        return
    if role.shape is Shape.INLINE:
        builder.write(role.before, outer.italic, outer.bold, outer.struck)
        _pour_content(element, role_of, builder, outer if role is INLINE else _within(outer, role))
        return
    _end_paragraph(builder, outer)
    if role.shape is Shape.LABEL:
        builder.label(plain_text(element))
        return
    if role.heading and plain_text(element):
        builder.write(role.heading)
        builder.end_paragraph(BlockKind.HEADING, 1)
    if role.label and plain_text(element):
        builder.label(role.label)
    if role.shape is Shape.ROW:
        builder.begin_row()
    inner = _within(outer, role)
    if role.content:
        role.content(builder)
    else:
        _pour_content(element, role_of, builder, inner)
    if element.tag == "p" and not builder.has_text and not len(element):
        builder.end_paragraph()
    _end_paragraph(builder, inner)
    if role.shape is Shape.CELL:
        builder.end_cell()
    elif role.shape is Shape.ROW:
        builder.end_row()


def _pour_note(element: Element, role: Role, role_of: RoleOf, builder: DocumentBuilder) -> None:
    if role.shape is Shape.NOTE_HERE:
        note = builder.note_here(role.label)
    else:
        note = builder.note(role.key or "", role.label)
        note.label(role.before)
    _pour_content(element, role_of, note, BLOCK)
    note.end_open_paragraph()


def _pour_content(element: Element, role_of: RoleOf, builder: DocumentBuilder, role: Role) -> None:
    _write(element.text, builder, role)
    for child in element:
        pour(child, role_of, builder, role)
        _write(child.tail, builder, role)


def _write(text: str | None, builder: DocumentBuilder, role: Role) -> None:
    if text:
        builder.write(
            text if role.preformatted else _SPACES.sub(" ", text), role.italic, role.bold, role.struck
        )


def _end_paragraph(builder: DocumentBuilder, role: Role) -> None:
    builder.end_open_paragraph(role.kind or BlockKind.PARAGRAPH, role.level)


def _within(outer: Role, role: Role) -> Role:
    # A heading inside a quotation is another court's.
    leading = role if role.kind and outer.kind is not BlockKind.QUOTATION else outer
    return Role(
        kind=leading.kind,
        level=leading.level,
        italic=outer.italic or role.italic,
        bold=outer.bold or role.bold,
        struck=outer.struck or role.struck,
        preformatted=outer.preformatted or role.preformatted,
    )
