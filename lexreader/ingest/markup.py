"""Walks a tree of HTML or XML elements into a builder. Each vocabulary says what its elements mean."""

import re
from collections.abc import Callable
from enum import IntEnum, auto
from functools import lru_cache
from typing import NamedTuple
from xml.etree.ElementTree import Element

from lexreader.core.document import BlockKind
from lexreader.ingest.builder import DocumentBuilder, Effect
from lexreader.ingest.colours import is_blacked_out
from lexreader.ingest.formulas import formula_text
from lexreader.ingest.prose.numerals import STYLE_BEGINNING_WITH, integer, numeral

_SPACES = re.compile(r"[ \t\r\n\f]{2,}|[\t\r\n\f]")
_BOLD = ("bold", "bolder", "600", "700", "800", "900")
_SHIFTS = {"super": Effect.RAISED, "sub": Effect.LOWERED, "baseline": None}
_HIDDEN = {"display": ("none",), "visibility": ("hidden", "collapse")}
_TYPED_LABEL = re.compile(r"\s*[(\[]?(?:\d{1,4}|[a-z]|[ivx]{1,4})[.)\]]\s")
_CSS_STYLES = STYLE_BEGINNING_WITH | {
    "lower-alpha": "lowerLetter",
    "lower-latin": "lowerLetter",
    "upper-alpha": "upperLetter",
    "upper-latin": "upperLetter",
    "lower-roman": "lowerRoman",
    "upper-roman": "upperRoman",
    "lower-greek": "lowerGreek",
    "hebrew": "hebrew1",
    "arabic-indic": "arabicIndic",
    "persian": "persian",
    "cjk-ideographic": "chineseCounting",
    "hangul": "ganada",
    "katakana": "aiueoFullWidth",
    "decimal-leading-zero": "decimalZero",
    "none": "none",
}


class Shape(IntEnum):
    """How an element takes part in the text."""

    INLINE = auto()
    BLOCK = auto()
    SKIP = auto()
    LABEL = auto()  # its text numbers the next paragraph
    TABLE = auto()
    ROW = auto()
    CELL = auto()
    NOTE_HERE = auto()  # a note that stands where its marker belongs
    NOTE = auto()  # a note that a MARKER elsewhere points to
    MARKER = auto()
    REPORT_PAGE = auto()  # a star page, whose number is the label
    FORMULA = auto()
    HEADER = auto()  # of the page, as a word processor exports it
    FOOTER = auto()


class Role(NamedTuple):
    """What an element means."""

    shape: Shape = Shape.INLINE
    kind: BlockKind | None = None  # None keeps the kind of the element around it
    level: int = 0
    italic: bool = False
    bold: bool = False
    struck: bool = False
    preformatted: bool = False
    effect: Effect | None = None
    ink: str = ""  # the colours that its style names
    ground: str = ""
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
RAISED = Role(effect=Effect.RAISED)
LOWERED = Role(effect=Effect.LOWERED)
TABLE = Role(Shape.TABLE)
BREAK = Role(before="\n")
SPACE = Role(before=" ")
HEADING = Role(Shape.BLOCK, BlockKind.HEADING)
QUOTATION = Role(Shape.BLOCK, BlockKind.QUOTATION)

# XML vocabularies borrow these too.
HTML_ROLES = {
    **dict.fromkeys(("p", "div", "li", "dd", "ol", "ul", "dl", "hr", "caption"), BLOCK),
    **dict.fromkeys(("span", "a", "u", "ins", "img"), INLINE),
    **{"sup": RAISED, "sub": LOWERED, "table": TABLE, "math": Role(Shape.FORMULA)},
    **{f"h{level}": HEADING._replace(level=level) for level in range(1, 7)},
    **{"i": ITALIC, "em": ITALIC, "b": BOLD, "strong": BOLD, "br": BREAK, "del": SKIP},
    **{"tr": ROW, "td": CELL, "th": CELL, "blockquote": QUOTATION, "strike": STRUCK},
}

RoleOf = Callable[[Element], Role]


def plain_text(element: Element) -> str:
    return " ".join("".join(element.itertext()).split())


@lru_cache(maxsize=512)
def declarations(style: str) -> dict[str, str]:
    """The properties in a style attribute or a rule. Of two with one name, the later holds."""
    pairs = (declaration.partition(":") for declaration in style.lower().split(";"))
    return {name.strip(): value.partition("!")[0].strip() for name, _, value in pairs if value}


def is_hidden(element: Element) -> bool:
    """By its style, or by HTML's attribute."""
    if element.get("hidden") not in (None, "until-found"):
        return True
    style = element.get("style")
    return bool(style and any(declarations(style).get(name) in values for name, values in _HIDDEN.items()))


def styled(role: Role, element: Element) -> Role:
    """Add what a style attribute says."""
    style = element.get("style")
    return _styled(role, style) if style else role


@lru_cache(maxsize=512)
def _styled(role: Role, style: str) -> Role:
    css = declarations(style)
    lines = css.get("text-decoration", "") + css.get("text-decoration-line", "")
    shift = _SHIFTS.get(css.get("vertical-align", ""), role.effect) if role.shape is Shape.INLINE else None
    return role._replace(
        italic=role.italic or css.get("font-style") in ("italic", "oblique"),
        bold=role.bold or css.get("font-weight") in _BOLD,
        struck=role.struck or "line-through" in lines,
        effect=shift,
        ink=css.get("color", role.ink),
        ground=css.get("mso-highlight") or css.get("background-color") or css.get("background", ""),
    )


def star_page(mark: str) -> Role:
    """The role of an element that marks a page as "*209". A parallel report's "**31" is dropped."""
    page = mark.strip("[] ")
    is_first_report = page.count("*") <= 1 and page.lstrip("*").isdecimal() and len(page) < 7
    return Role(Shape.REPORT_PAGE, label=page.lstrip("*")) if is_first_report else SKIP


def list_labels(items: list[Element], parent: Element) -> dict[Element, str]:
    """The numbers that a browser puts before the items of an ordered list."""
    step = 1 if parent.get("reversed") is None else -1
    value = integer(parent.get("start"), 1 if step > 0 else len(items)) - step
    labels = {}
    for item in items:
        value = integer(item.get("value"), value + step)
        css = declarations(f"{parent.get('style', '')};{item.get('style', '')}")
        named = (css.get("list-style-type") or css.get("list-style", "")).partition(" ")[0]
        style = _CSS_STYLES.get(named or item.get("type") or parent.get("type", ""), "decimal")
        # Where the numbers are typed, a style sheet hides the automatic ones.
        if style != "none" and not _TYPED_LABEL.match(plain_text(item)):
            labels[item] = numeral(value, style) + "."
    return labels


def pour(element: Element, role_of: RoleOf, builder: DocumentBuilder, outer: Role = BLOCK) -> None:
    """Write an element, and all that is in it, into the builder."""
    role = role_of(element)
    if role.shape is Shape.SKIP:
        return
    if role.shape is Shape.INLINE:
        inner = outer if role is INLINE else _within(outer, role)
        if role.before:
            builder.write(role.before, outer.italic, outer.bold, outer.struck, None, inner.effect)
        _pour_content(element, role_of, builder, inner)
    elif role.shape is Shape.MARKER:
        builder.write(role.before or plain_text(element), note=role.key)
    elif role.shape in (Shape.NOTE, Shape.NOTE_HERE):
        _pour_note(element, role, role_of, builder)
    elif role.shape is Shape.REPORT_PAGE:
        builder.begin_report_page(role.label)
    elif role.shape is Shape.FORMULA:
        _write(formula_text(element), builder, outer)
    elif role.shape in (Shape.HEADER, Shape.FOOTER):
        margin = builder.margin(role.shape is Shape.HEADER)
        _pour_content(element, role_of, margin, BLOCK)
        margin.close()
    else:
        _pour_block(element, role, role_of, builder, outer)


def _pour_block(element: Element, role: Role, role_of: RoleOf, builder: DocumentBuilder, outer: Role) -> None:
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
    elif role.shape is Shape.TABLE:
        builder.begin_table()
    inner = _within(outer, role)
    if role.content:
        role.content(builder)
    else:
        _pour_content(element, role_of, builder, inner)
    if element.tag == "p" and not builder.has_text and not len(element):
        builder.end_paragraph()
    _end_paragraph(builder, inner)
    if role.shape is Shape.CELL:
        builder.end_cell(_span(element, "colspan"), _span(element, "rowspan"))
    elif role.shape is Shape.ROW:
        builder.end_row()


def _span(cell: Element, name: str) -> int:
    return integer(cell.get(name) or cell.get(name.upper()), 1)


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
        text = text if role.preformatted else _SPACES.sub(" ", text)
        builder.write(text, role.italic, role.bold, role.struck, None, role.effect)


def _end_paragraph(builder: DocumentBuilder, role: Role) -> None:
    builder.end_open_paragraph(role.kind or BlockKind.PARAGRAPH, role.level)


@lru_cache(maxsize=256)
def _within(outer: Role, role: Role) -> Role:
    # A heading inside a quotation is another court's.
    leading = role if role.kind and outer.kind is not BlockKind.QUOTATION else outer
    ink, ground = role.ink or outer.ink, role.ground or outer.ground
    if role.ground and role.shape is not Shape.INLINE and not role.ink:
        ground = ""  # a site's dark panel has its light ink from a style sheet that is not here
    shift = role.effect or (None if outer.effect is Effect.BLACKED_OUT else outer.effect)
    return Role(
        effect=Effect.BLACKED_OUT if is_blacked_out(ground, ink) else shift,
        ink=ink,
        ground=ground,
        kind=leading.kind,
        level=leading.level,
        italic=outer.italic or role.italic,
        bold=outer.bold or role.bold,
        struck=outer.struck or role.struck,
        preformatted=outer.preformatted or role.preformatted,
    )
