"""OpenDocument Text, zipped or flat."""

import re
from collections.abc import Hashable, Iterator
from xml.etree.ElementTree import Element

from lexreader.core.document import Document
from lexreader.core.errors import UnreadableFile
from lexreader.i18n import _
from lexreader.ingest.builder import DocumentBuilder
from lexreader.ingest.form_controls import check_box, choice
from lexreader.ingest.formulas import formula_text
from lexreader.ingest.markup import plain_text
from lexreader.ingest.office.lists import label
from lexreader.ingest.office.odt_styles import Look, Styles, attributes
from lexreader.ingest.office.package import ENCRYPTED, Package
from lexreader.ingest.prose.numerals import integer
from lexreader.ingest.prose.paragraph_styles import BODY_LEVEL, paragraph_kind
from lexreader.ingest.xml.parsing import local_name, parse_file

_SPACES = re.compile(r"[ \t\r\n]+")
_CHARACTERS = {"s": " ", "tab": " ", "line-break": "\n"}
_NOT_TEXT = frozenset(
    {"tracked-changes", "annotation", "number", "forms", "ruby-text", "binary-data", "script"}
    | {"table-of-content-source"}
)
_INLINE = frozenset({"span", "a", "meta", "ruby", "ruby-base"})


def read_odt(package: Package) -> Document:
    """The document as it reads with all changes accepted."""
    if package.xml("META-INF/manifest.xml").find(".//{*}encryption-data") is not None:
        raise UnreadableFile(ENCRYPTED)
    return _read(package.xml("content.xml"), package.xml("styles.xml"), package.xml("meta.xml"), package)


def read_flat_odt(text: str) -> Document:
    """The same, saved as one XML file."""
    root = parse_file(text)
    return _read(root, root, root, None)


def _read(content: Element, styles: Element, meta: Element, package: Package | None) -> Document:
    if (body := content.find("{*}body/{*}text")) is None:
        raise UnreadableFile(_("It holds no OpenDocument text; save it as DOCX or PDF."))
    builder = DocumentBuilder()
    formatting = Styles(styles, content)
    reader = _Reader(formatting, body, package)
    reader.children(body, builder, Look())
    if reader.deleting:
        raise UnreadableFile(_("A tracked deletion in it never ends; accept the changes and save it again."))
    # The styles part has automatic styles of its own, under the same names as the text's.
    margins = _Reader(Styles(styles), body, package)
    for margin in _margins(styles, formatting.page_styles()):
        margins.children(margin, builder.margin(local_name(margin).startswith("header")), Look())
    return builder.document("odt", meta.findtext("{*}meta/{*}title"))


def _margins(styles: Element, used: set[str]) -> Iterator[Element]:
    pages = [(attributes(page), page) for page in styles.iterfind("{*}master-styles/{*}master-page")]
    used |= {settings.get("next-style-name", "") for settings, __ in pages if settings.get("name") in used}
    for settings, page in pages:
        if settings.get("name") in used:
            yield from (margin for margin in page if attributes(margin).get("display") != "false")


def _shown_by_field(mark: Element) -> str:
    """A check box or drop-down list that came from Word."""
    pairs = [(each.get("name"), each.get("value", "")) for each in map(attributes, mark)]
    kind, values = attributes(mark).get("type", ""), dict(pairs)
    if kind.endswith("FORMCHECKBOX"):
        return check_box(values.get("Checkbox_Checked") == "true")
    entries = [value for name, value in pairs if name == "Dropdown_ListEntry"]
    return choice(entries, integer(values.get("Dropdown_Selected"), 0))


def _shown_by_control(control: Element) -> str:
    kind, settings = local_name(control), attributes(control)
    if kind in ("checkbox", "radio"):
        ticked = settings.get("current-state") == "checked" or settings.get("current-selected") == "true"
        return f"{check_box(ticked)} {settings.get('label', '')} "
    if kind == "listbox":
        options = map(attributes, control.iterfind("{*}option"))
        return ", ".join(each.get("label", "") for each in options if each.get("current-selected") == "true")
    return "" if kind == "password" else settings.get("current-value", "")


class _Reader:
    """Walks a document's elements into a builder."""

    def __init__(self, styles: Styles, body: Element, package: Package | None) -> None:
        self._styles, self._package = styles, package
        self._controls = {attributes(each).get("id"): each for each in body.iterfind("{*}forms/{*}form/*")}
        regions = body.iterfind("{*}tracked-changes/{*}changed-region")
        self._deletions = {attributes(r).get("id") for r in regions if r.find("{*}deletion") is not None}
        self.deleting: set[str | None] = set()  # deleted text usually stands apart, but may stay in place
        self._counts: dict[str, dict[int, int]] = {}  # by a list's id, and for the last list of each style
        self._outline: dict[int, int] = {}

    def children(self, parent: Element, builder: DocumentBuilder, look: Look, prose: bool = False) -> None:
        if prose:
            self._write(parent.text, builder, look)
        for child in parent:
            self._element(child, builder, look, prose)
            if prose:
                self._write(child.tail, builder, look)

    def _write(self, text: str | None, builder: DocumentBuilder, look: Look) -> None:
        if text and not look.hidden and not self.deleting:
            text = _SPACES.sub(" ", text).replace("\u2011", "-")
            builder.write(text, look.italic, look.bold, look.struck, None, look.effect)

    def _element(self, element: Element, builder: DocumentBuilder, look: Look, prose: bool) -> None:
        name, settings = local_name(element), attributes(element)
        if name in _NOT_TEXT or settings.get("display") == "none" or settings.get("is-hidden") == "true":
            return
        if name in ("p", "h"):
            self._paragraph(element, builder)
        elif name == "change-start" and settings.get("change-id") in self._deletions:
            self.deleting.add(settings.get("change-id"))
        elif name == "change-end":
            self.deleting.discard(settings.get("change-id"))
        elif name == "list":
            self._list(element, builder, 0, "", {})
        elif name == "numbered-paragraph":
            builder.label(element.findtext("{*}number") or "")
            self.children(element, builder, look)
        elif name == "table-row":
            builder.begin_row()
            for cell in element:
                if local_name(cell) == "table-cell":  # the others are covered by a merged one
                    self.children(cell, builder, look)
                builder.end_cell(integer(attributes(cell).get("number-columns-repeated"), 1))
            builder.end_row()
        elif name == "table":
            builder.begin_table()
            self.children(element, builder, look)
        elif name == "object":
            self._write(self._formula(element), builder, look)
            builder.end_open_paragraph()
        elif name in _INLINE or not prose:
            self.children(
                element, builder, self._styles.look("text", settings.get("style-name"), look), prose
            )
        elif not look.hidden and not self.deleting:
            self._inside_paragraph(element, builder, look)

    def _inside_paragraph(self, element: Element, builder: DocumentBuilder, look: Look) -> None:
        name = local_name(element)
        if name in _CHARACTERS:
            builder.write(_CHARACTERS[name], look.italic, look.bold)
        elif name == "note":
            note = builder.note_here("".join(map(plain_text, element.iterfind("{*}note-citation"))) or "*")
            for body in element.iterfind("{*}note-body"):
                self.children(body, note, Look())
        elif name == "fieldmark":
            self._write(_shown_by_field(element), builder, look)
        elif name == "control":
            if (control := self._controls.get(attributes(element).get("control"))) is not None:
                self._write(_shown_by_control(control), builder, look)
        elif name == "frame" and (embedded := element.find("{*}object")) is not None:
            self._write(self._formula(embedded), builder, look)
        elif ":xmlns:text:" in element.tag or name == "content-control":  # a field, which holds its result
            self.children(element, builder, look, prose=True)
        else:
            self.children(element, builder.text_box(), Look())

    def _formula(self, embedded: Element) -> str:
        """Nothing, if the object is a chart or the like."""
        root = embedded.find("{*}math")
        if root is None and self._package:
            root = self._package.xml(attributes(embedded).get("href", "").strip("./") + "/content.xml")
        return formula_text(root) if root is not None and local_name(root) == "math" else ""

    def _paragraph(
        self, element: Element, builder: DocumentBuilder, number: str | None = None, list_key: Hashable = None
    ) -> None:
        settings = attributes(element)
        look = self._styles.look("paragraph", settings.get("style-name"), Look())
        if any(attributes(e).get("is-hidden") == "true" for e in element.iterfind("{*}hidden-paragraph")):
            return
        self.children(element, builder, look, prose=True)
        if self.deleting or (look.hidden and not builder.has_text):
            return
        outline = integer(settings.get("outline-level"), 1) - 1 if local_name(element) == "h" else BODY_LEVEL
        in_outline = (
            outline != BODY_LEVEL and look.list_style is None and settings.get("is-list-header") != "true"
        )
        if number is None and in_outline:
            number = self._count(self._outline, "", outline, settings.get("start-value"))
        builder.end_paragraph(*paragraph_kind(look.name, outline), number or "", list_key)

    def _list(
        self, element: Element, builder: DocumentBuilder, depth: int, style: str, counts: dict[int, int]
    ) -> None:
        settings = attributes(element)
        style = settings.get("style-name") or style or self._style_of_items(element)
        if depth == 0:
            continued = style if settings.get("continue-numbering") == "true" else "\n"
            counts = self._counts.get(settings.get("continue-list", continued), {})
            self._counts[style] = self._counts[settings.get("id", style)] = counts
        for item in element:
            numbered = local_name(item) == "list-item"
            own_style = attributes(item).get("style-override", style)
            for child in item:
                name = local_name(child)
                if name == "list":
                    self._list(child, builder, depth + 1, style, counts)
                    numbered = False
                elif name in ("p", "h"):
                    gone = self._is_deleted_whole(child)
                    start = attributes(item).get("start-value")
                    self._paragraph(
                        child,
                        builder,
                        self._count(counts, own_style, depth, start) if numbered and not gone else "",
                        id(counts),
                    )
                    numbered = False

    def _is_deleted_whole(self, paragraph: Element) -> bool:
        """Its paragraph mark lies inside a deletion."""
        deleting = set(self.deleting)
        for element in paragraph.iter() if self._deletions else ():
            change = attributes(element).get("change-id")
            if change in self._deletions and local_name(element) != "change":
                deleting ^= {change}
        return bool(deleting)

    def _style_of_items(self, element: Element) -> str:
        first = element.find(".//{*}p")
        name = None if first is None else attributes(first).get("style-name")
        return self._styles.look("paragraph", name, Look()).list_style or "\n"

    def _count(self, counts: dict[int, int], style: str, depth: int, start: str | None) -> str:
        levels = self._styles.lists.get(style, {})
        if depth not in levels:
            return ""
        for outer, level in levels.items():
            if outer < depth:
                counts.setdefault(outer, level.start)
            elif outer > depth:
                counts.pop(outer, None)
        counts[depth] = integer(start, counts.get(depth, levels[depth].start - 1) + 1)
        return label(levels, counts, depth)
