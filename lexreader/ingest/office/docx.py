"""Word's DOCX."""

import posixpath
from collections import Counter
from xml.etree.ElementTree import Element

from lexreader.core.document import Document
from lexreader.core.errors import UnreadableFile
from lexreader.ingest.builder import DocumentBuilder
from lexreader.ingest.office.docx_styles import Lists, Properties, Styles, attribute, is_on, properties
from lexreader.ingest.office.fields import Fields, is_symbol_font, symbol
from lexreader.ingest.office.lists import Numbering
from lexreader.ingest.office.package import Package
from lexreader.ingest.office.styles import BODY_LEVEL, paragraph_kind
from lexreader.ingest.prose.numerals import character_with_code, integer, numeral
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
    main = next((path for kind, _, path in _relations(package, "") if kind == "officeDocument"), None)
    main = main or "word/document.xml"
    if (body := package.xml(main).find("{*}body")) is None:
        raise UnreadableFile("It is an Office file that holds no Word document.")
    builder = DocumentBuilder()
    reader = _Reader(package, main, body)
    reader.read(body, builder, {})
    reader.fields.check_closed()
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
    def __init__(self, package: Package, main: str, body: Element) -> None:
        relations = _relations(package, main)
        paths = {kind: path for kind, _, path in relations}
        self._paths_by_id = {link: path for _, link, path in relations}
        self._package = package

        def part(kind: str) -> Element:
            if kind in paths and paths[kind] not in package and kind != "styles":
                raise UnreadableFile(f"It is damaged: the part that holds its {kind} is missing.")
            return package.xml(paths.get(kind, f"word/{kind}.xml"))

        self._styles = Styles(part("styles"))
        self._lists = Lists(part("numbering"))
        self._numbering = Numbering(self._lists.by_id)
        self.fields = Fields()
        self._notes = {
            (kind, attribute(note, "id")): note for kind in _NOTE_STYLES for note in part(kind + "s")
        }
        self._note_counts: Counter[str] = Counter()
        # A section's settings stand at its end, so the next to come are the ones in force.
        self._sections = [*body.iterfind(".//{*}pPr/{*}sectPr"), *body.iterfind("{*}sectPr")][::-1]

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
                builder.end_cell()
            elif name == "txbxContent":
                box = builder.text_box()
                self.read(element, box, {})
                box.end_open_paragraph()
            elif name == "AlternateContent":
                self.read(_first_choice(element), builder, paragraph)
            elif name == "fldSimple" and not any(text.strip() for text in element.itertext()):
                builder.write(self.fields.result_of(attribute(element, "instr") or ""))
            elif name == "altChunk":
                self._embedded_page(element, builder)
            elif name not in _NOT_TEXT:
                self.read(element, builder, paragraph)

    def _paragraph(self, element: Element, builder: DocumentBuilder) -> None:
        direct = element.find("{*}pPr")
        settings = self._styles.paragraph(properties(direct))
        mark = properties(direct.find("{*}rPr")) if direct is not None and "rPr" in settings else {}
        self.read(element, builder, settings)
        if "sectPr" in settings:
            self._end_section()
        if _REMOVED & mark.keys() or self.fields.in_instruction:
            return  # its text runs on into the next paragraph
        if not builder.has_text and (
            "sectPr" in settings or is_on(self._styles.run(settings, mark), "vanish")
        ):
            return
        kind, level = paragraph_kind(
            settings.get("name", ""), integer(settings.get("outlineLvl"), BODY_LEVEL)
        )
        builder.end_paragraph(kind, level, self._label(settings))

    def _label(self, settings: Properties) -> str:
        if not (list_id := integer(settings.get("numId"), 0)):
            return ""
        if "ilvl" in settings:
            return self._numbering.next_label(list_id, integer(settings["ilvl"], 0))
        linked = (
            self._lists.depth_of_style.get((list_id, s)) for s in self._styles.lineage(settings.get("pStyle"))
        )
        return self._numbering.next_label(list_id, next((depth for depth in linked if depth is not None), 0))

    def _row(self, element: Element, builder: DocumentBuilder) -> None:
        if element.find("{*}trPr/{*}del") is None:
            builder.end_open_paragraph()
            builder.begin_row()
            self.read(element, builder, {})
            builder.end_row()

    def _run(self, run: Element, builder: DocumentBuilder, paragraph: Properties) -> None:
        direct = run[0] if len(run) and local_name(run[0]) == "rPr" else None
        settings = self._styles.run(paragraph, properties(direct))
        hidden = is_on(settings, "vanish") or "del" in settings or "moveFrom" in settings
        struck = is_on(settings, "strike") or is_on(settings, "dstrike")
        font, own_marker = "", None
        if "rFonts" in settings and direct is not None:
            font = attribute(direct.find("{*}rFonts"), "ascii") or ""
        for element in run:
            name, text = local_name(element), ""
            if name == "fldChar":
                text = self._field_character(attribute(element, "fldCharType"))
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
                builder.write(text, is_on(settings, "i"), is_on(settings, "b"), struck, own_marker)

    def _field_character(self, kind: str | None) -> str:
        if kind == "begin":
            self.fields.begin()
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
            raise UnreadableFile("It is damaged: a part that holds some of its text is missing.")
        if ".mht" in path:
            pour_html(page_in_archive(self._package.read(path)), builder)
        elif path.endswith((".htm", ".html", ".xhtml")):
            pour_html(decode(self._package.read(path)), builder)
        else:
            raise UnreadableFile(
                "Part of its text is another file inside it; open it in Word and save it again."
            )


def _first_choice(alternatives: Element) -> Element:
    """The others repeat it for older programs."""
    return next(iter(alternatives), alternatives)


def _in_font(text: str, font: str) -> str:
    if len(text) > 3 or not is_symbol_font(font):
        return text
    return "".join(symbol(ord(character), font) for character in text)
