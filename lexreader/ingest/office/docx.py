"""Word's DOCX."""

import posixpath
from collections import Counter
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from lexreader.core.document import Document
from lexreader.core.errors import UnreadableFile
from lexreader.i18n import _
from lexreader.ingest.builder import DocumentBuilder, Effect
from lexreader.ingest.form_controls import check_box, choice
from lexreader.ingest.formulas import UNREADABLE_FORMULA, formula_text
from lexreader.ingest.office.docx_styles import (
    Properties,
    Styles,
    attribute,
    effect_of,
    is_on,
    lists,
    properties,
    value_of,
)
from lexreader.ingest.office.fields import Fields
from lexreader.ingest.office.lists import Numbering
from lexreader.ingest.office.package import Package
from lexreader.ingest.prose.numerals import character_with_code, integer, numeral
from lexreader.ingest.prose.paragraph_styles import BODY_LEVEL, paragraph_kind
from lexreader.ingest.symbol_fonts import is_symbol_font, symbol
from lexreader.ingest.xml.parsing import local_name

_REMOVED = frozenset({"del", "moveFrom"})
_NOT_TEXT = _REMOVED | {
    "pPr",
    "rPr",
    "tblPr",
    "trPr",
    "tcPr",
    "sdtPr",
    "sectPr",
    "rt",
    "delText",
    "delInstrText",
}
_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_NOTE_STYLES = {"footnote": "decimal", "endnote": "lowerRoman"}


def read_docx(package: Package) -> Document:
    """The document as it reads with all changes accepted."""
    main = next((path for kind, __, path in _relations(package, "") if kind == "officeDocument"), None)
    main = main or "word/document.xml"
    if (body := package.xml(main).find("{*}body")) is None:
        raise UnreadableFile(_("It is an Office file that holds no Word document."))
    builder = DocumentBuilder()
    reader = _Reader(package, main, body)
    reader.read(body, builder, {})
    reader.fields.check_closed()
    reader.read_margins(builder)
    return builder.document("docx", package.xml("docProps/core.xml").findtext("{*}title"))


def _relations(package: Package, part: str) -> list[tuple[str, str, str]]:
    """The kind, id and path of each part that this one points to."""
    folder, name = posixpath.split(part)
    return [
        (
            link.get("Type", "").rpartition("/")[2],
            link.get("Id", ""),
            posixpath.normpath(posixpath.join("/", folder, link.get("Target", ""))).lstrip("/"),
        )
        for link in package.xml(posixpath.join(folder, "_rels", name + ".rels"))
    ]


class _Reader:
    """Walks a document's parts into a builder."""

    def __init__(self, package: Package, main: str, body: Element) -> None:
        relations = _relations(package, main)
        paths = {kind: path for kind, __, path in relations}
        self._paths_by_id = {link: path for __, link, path in relations}
        self._package = package

        def part(kind: str) -> Element:
            if kind in paths and paths[kind] not in package and kind not in ("styles", "settings"):
                raise UnreadableFile(
                    _("It is damaged: the part that holds its {kind} is missing.").format(kind=kind)
                )
            return package.xml(paths.get(kind, f"word/{kind}.xml"))

        self._styles = Styles(part("styles"))
        self._numbering = Numbering(lists(part("numbering"), self._styles))
        self.fields = Fields()
        self._notes = {
            (kind, attribute(note, "id")): note for kind in _NOTE_STYLES for note in part(kind + "s")
        }
        self._note_counts: Counter[str] = Counter()
        # A section's settings stand at its end, so the next to come are the ones in force.
        self._sections = [*body.iterfind(".//{*}pPr/{*}sectPr"), *body.iterfind("{*}sectPr")][::-1]
        self._margins = list(_shown_margins(self._sections[::-1], part("settings")))

    def read_margins(self, builder: DocumentBuilder) -> None:
        for is_header, link in dict.fromkeys(self._margins):
            self.fields = Fields()
            margin = builder.margin(is_header)
            self.read(self._package.xml(self._paths_by_id.get(link, "")), margin, {})
            margin.close()

    def read(self, parent: Element, builder: DocumentBuilder, paragraph: Properties) -> None:
        for element in parent:
            name = local_name(element)
            if name == "r":
                self._run(element, builder, paragraph)
            elif name == "p":
                self._paragraph(element, builder)
            elif name == "tr":
                self._row(element, builder)
            elif name == "tc":
                if element.find("{*}tcPr/{*}cellDel") is None:
                    self.read(element, builder, {})
                builder.end_open_paragraph()
                builder.end_cell(integer(attribute(element.find("{*}tcPr/{*}gridSpan")), 1))
            elif name == "tbl":
                builder.begin_table()
                self.read(element, builder, paragraph)
            elif name == "oMath":
                builder.write(formula_text(element), effect=self._formula_effect(element, paragraph))
            elif name == "OLEObject" and element.get("ProgID", "").startswith("Equation"):
                builder.write(UNREADABLE_FORMULA)
            elif name == "txbxContent":
                box = builder.text_box()
                self.read(element, box, {})
                box.end_open_paragraph()
            elif name == "AlternateContent":
                self.read(_first_choice(element), builder, paragraph)
            elif name == "fldSimple":
                result = self.fields.result_of(attribute(element, "instr") or "")
                if any(text.strip() for text in element.itertext()):
                    self.read(element, builder, paragraph)
                else:
                    builder.write(result)
            elif name == "altChunk":
                self._embedded_page(element, builder)
            elif name not in _NOT_TEXT:
                self.read(element, builder, paragraph)

    def _formula_effect(self, formula: Element, paragraph: Properties) -> Effect | None:
        effects = (effect_of(properties(each), paragraph) for each in formula.iterfind(".//{*}rPr"))
        return Effect.BLACKED_OUT if Effect.BLACKED_OUT in effects else None

    def _paragraph(self, element: Element, builder: DocumentBuilder) -> None:
        direct = element.find("{*}pPr")
        settings = self._styles.paragraph(properties(direct))
        mark = properties(direct.find("{*}rPr")) if direct is not None and "rPr" in settings else {}
        self.read(element, builder, settings)
        if "sectPr" in settings:
            self._end_section()
        if _REMOVED & mark.keys() or self.fields.in_instruction:
            return  # its text runs on into the next paragraph
        if not builder.has_text and "sectPr" in settings:
            return
        label, list_id = "", integer(settings.get("numId"), 0)
        if list_id:
            label = self._numbering.next_label(list_id, integer(settings.get("ilvl"), 0), builder.story)
        # Word skips numbers by counting hidden paragraphs.
        if builder.has_text or not is_on(self._styles.run(settings, mark), "vanish"):
            outline = integer(settings.get("outlineLvl"), BODY_LEVEL)
            kind, level = paragraph_kind(settings.get("name", ""), outline)
            builder.end_paragraph(kind, level, label, self._numbering.key(list_id))

    def _row(self, element: Element, builder: DocumentBuilder) -> None:
        if element.find("{*}trPr/{*}del") is None:
            builder.end_open_paragraph()
            builder.begin_row()
            if skipped := integer(attribute(element.find("{*}trPr/{*}gridBefore")), 0):
                builder.end_cell(skipped)
            self.read(element, builder, {})
            builder.end_row()

    def _run(self, run: Element, builder: DocumentBuilder, paragraph: Properties) -> None:
        children = list(run)
        direct = children.pop(0) if children and local_name(children[0]) == "rPr" else None
        hidden, italic, bold, struck, effect, font = self._styles.look(paragraph, properties(direct))
        own_marker = None
        for element in children:
            name, text = local_name(element), ""
            if name == "fldChar":
                text = self._field_character(element)
            elif name == "instrText":
                self.fields.instruct(element.text or "")
            elif hidden or self.fields.in_instruction or name in _NOT_TEXT:
                continue
            elif name == "t":
                text = _in_font((element.text or "").replace("\n", " "), font)
            elif name in _CHARACTERS:
                text = _CHARACTERS[name]
            elif name == "sym":
                drawn = character_with_code(attribute(element, "char"), "\ufffd")
                text = symbol(ord(drawn), attribute(element, "font") or "")
            elif name in ("footnoteReference", "endnoteReference"):
                if not own_marker and attribute(element, "customMarkFollows") in ("1", "true", "on"):
                    own_marker = self._note(element, builder, (run.findtext("{*}t") or "").strip() or "*")
                else:
                    self._note(element, builder, None)
            else:
                self.read(
                    _first_choice(element) if name == "AlternateContent" else element, builder, paragraph
                )
            if not hidden:
                builder.write(text, italic, bold, struck, own_marker, effect)

    def _field_character(self, element: Element) -> str:
        kind = attribute(element, "fldCharType")
        if kind == "begin":
            self.fields.begin()
            self.fields.show(_shown_by_control(element))
        elif kind == "separate":
            self.fields.separate()
        return self.fields.end() if kind == "end" else ""

    def _note(self, reference: Element, builder: DocumentBuilder, own_marker: str | None) -> str:
        kind = local_name(reference).removesuffix("Reference")
        key = f"{kind} {attribute(reference, 'id')}"
        if own_marker:
            note = builder.note(key, own_marker)
        else:
            settings = self._note_settings(kind)
            value = integer(settings.get("numStart"), 1) + self._note_counts[kind]
            self._note_counts[kind] += 1
            note = builder.note_here(numeral(value, settings.get("numFmt", _NOTE_STYLES[kind])))
        if (content := self._notes.pop((kind, attribute(reference, "id")), None)) is not None:
            self.read(content, note, {})
            note.end_open_paragraph()
        return key

    def _note_settings(self, kind: str) -> Properties:
        return properties(self._sections[-1].find(f"{{*}}{kind}Pr")) if self._sections else {}

    def _end_section(self) -> None:
        del self._sections[-1:]
        for kind in _NOTE_STYLES:
            if self._note_settings(kind).get("numRestart") == "eachSect":
                self._note_counts[kind] = 0

    def _embedded_page(self, element: Element, builder: DocumentBuilder) -> None:
        """Websites make a DOCX by wrapping their page in one, and leave it to Word to convert."""
        from lexreader.ingest.charset import decode
        from lexreader.ingest.html.reader import page_in_archive, pour_html

        path = self._paths_by_id.get(next(iter(element.attrib.values()), ""), "")
        if path not in self._package:
            raise UnreadableFile(_("It is damaged: a part that holds some of its text is missing."))
        if ".mht" in path:
            pour_html(page_in_archive(self._package.read(path)), builder)
        elif path.endswith((".htm", ".html", ".xhtml")):
            pour_html(decode(self._package.read(path)), builder)
        else:
            raise UnreadableFile(
                _("Part of its text is another file inside it; open it in Word and save it again.")
            )


def _shown_margins(sections: list[Element], settings: Element) -> Iterator[tuple[bool, str]]:
    """Whether each is a header, and its link. One that is switched off may be left from another case."""
    has_even_pages = is_on(properties(settings), "evenAndOddHeaders")
    for section in sections:
        unshown = {"first": not is_on(properties(section), "titlePg"), "even": not has_even_pages}
        for reference in section:
            name = local_name(reference)
            if name.endswith("Reference") and not unshown.get(attribute(reference, "type") or ""):
                links = (link for key, link in reference.items() if key.endswith("}id"))
                yield name == "headerReference", next(links, "")


def _shown_by_control(field: Element) -> str | None:
    if (box := field.find("{*}ffData/{*}checkBox")) is not None:
        state = properties(box)
        return check_box(is_on(state, "checked" if "checked" in state else "default"))
    if (options := field.find("{*}ffData/{*}ddList")) is not None:
        entries = [attribute(entry) or "" for entry in options.iterfind("{*}listEntry")]
        return choice(entries, integer(value_of(options, "result") or value_of(options, "default"), 0))
    return None


def _first_choice(alternatives: Element) -> Element:
    """The others repeat it for older programs."""
    return next(iter(alternatives), alternatives)


def _in_font(text: str, font: str) -> str:
    if len(text) > 3 or not is_symbol_font(font):
        return text
    return "".join(symbol(ord(character), font) for character in text)
