"""A decision as a Word file: a named style for each part, real headings and footnotes, notes as comments."""

from collections import defaultdict

from lexreader.core.annotations import shown_category
from lexreader.core.document import BlockKind
from lexreader.core.labels import Part
from lexreader.core.opinion import OpinionKind
from lexreader.core.palette import OPINION_COLOURS, PART_COLOURS
from lexreader.export.characters import escaped, is_right_to_left
from lexreader.export.content import ExportContent, name_of, tint
from lexreader.export.docx.package import characters, package, paragraph, run, shading, table_of
from lexreader.export.layout import (
    Footnote,
    Paragraph,
    Piece,
    Section,
    Table,
    lay_out,
    voice_tag,
    with_tables,
)

_AS_MARKER = '<w:rStyle w:val="FootnoteReference"/>'
_BACKWARD = "<w:bidi/>"
_OTHER_SIDES = (OpinionKind.CONCURRING, OpinionKind.PARTLY_DISSENTING, OpinionKind.SEPARATE)
_AS_QUOTATION = '<w:ind w:left="720" w:right="142"/>'


def write(content: ExportContent) -> bytes:
    return _WordFile(content).whole()


class _WordFile:
    def __init__(self, content: ExportContent) -> None:
        self._content = content
        self._layout = lay_out(content)
        self._categories = self._layout.categories()
        # Word numbers the notes whose marks are its own count. Any other keeps the court's mark as text.
        self._counted: set[int] = set()
        for note in self._layout.footnotes.values():
            if note.mark == str(len(self._counted) + 1):
                self._counted.add(note.serial)
        self._comments: list[str] = []
        self._before: dict[int, str] = defaultdict(str)  # by the start of a piece
        self._after: dict[int, str] = defaultdict(str)
        # LibreOffice cannot open a file that has a comment in a footnote, so that goes on the marker.
        markers = {
            piece.start: note.marker
            for note in self._layout.footnotes.values()
            for found in note.paragraphs
            for piece in found.pieces
        }
        for highlight, (first, last) in self._layout.highlights().items():
            if highlight.note.strip():
                if first.start in markers or last.start in markers:
                    first = last = markers.get(first.start, first)
                self._comment(highlight.heading, highlight.note, first, last)

    def whole(self) -> bytes:
        content = self._content
        title = paragraph("Title", run(content.title), _BACKWARD if is_right_to_left(content.title) else "")
        title += "".join(paragraph("Subtitle", run(line)) for line in content.subtitles)
        return package(
            content.title,
            content.segmentation.language,
            title + self._legend() + "".join(map(self._section, self._layout.sections)),
            self._styles(),
            "".join(map(self._footnote, self._layout.footnotes.values())),
            "".join(self._comments),
        )

    def _styles(self) -> str:
        parts = "".join(
            f'<w:style w:type="paragraph" w:customStyle="1" w:styleId="{style}">'
            f'<w:name w:val="{name}"/><w:basedOn w:val="Normal"/><w:qFormat/><w:pPr><w:pBdr>'
            f'<w:left w:val="single" w:sz="24" w:space="7" w:color="{colour[1:]}"/></w:pBdr>'
            f'{shading(tint(colour, 0.11))}<w:ind w:left="198"/></w:pPr></w:style>'
            for style, name, colour in (() if self._content.plain else _PARAGRAPH_STYLES)
        )
        return parts + "".join(
            f'<w:style w:type="character" w:customStyle="1" w:styleId="Highlight{index}">'
            f'<w:name w:val="Highlight {index + 1} {escaped(name[:60].replace(",", ""))}"/><w:qFormat/>'
            f"<w:rPr>{shading(tint(self._content.colour_of(name), 0.45))}</w:rPr></w:style>"
            for index, name in enumerate(self._categories)
        )

    def _legend(self) -> str:
        if self._content.plain:
            return ""
        keys = [(name_of(part), shading(tint(PART_COLOURS[part], 0.3))) for part in self._layout.parts]
        keys += [
            (shown_category(name), f'<w:rStyle w:val="Highlight{index}"/>')
            for index, name in enumerate(self._categories)
        ]
        swatches = run("  ").join(run(f" {name} ".replace(" ", "\xa0"), looks) for name, looks in keys)
        return paragraph("Legend", run(self._content.provenance) + "<w:r><w:br/></w:r>" + swatches)

    def _section(self, section: Section) -> str:
        # The name is for paper in black and white, and for screen readers.
        name = "" if section.part is Part.HEADING else paragraph("PartName", run(section.name))
        written = [
            self._table(item, section)
            if isinstance(item, Table)
            else self._paragraph(item, f"Heading{item.level}" if item.level else _style_in(section))
            for item in with_tables(section.paragraphs)
        ]
        written.insert(next((at for at, found in enumerate(section.paragraphs) if not found.level), 0), name)
        return "".join(written)

    def _table(self, table: Table, section: Section) -> str:
        rows = [[self._paragraph(cell, "TableText") for cell in row] for row in table.rows]
        fill = None if self._content.plain else tint(section.colour, 0.11)
        return table_of(rows, fill, any(cell.right_to_left for cell in table.rows[0]))

    def _footnote(self, note: Footnote) -> str:
        sign = "<w:footnoteRef/>" if note.serial in self._counted else characters(note.mark)
        mark = _marker(sign) + run(" ")
        paragraphs = "".join(
            self._paragraph(found, "FootnoteText", "" if index else mark)
            for index, found in enumerate(note.paragraphs)
        )
        return f'<w:footnote w:id="{note.serial}">{paragraphs}</w:footnote>'

    def _paragraph(self, found: Paragraph, style: str, opening: str = "") -> str:
        backward = found.right_to_left
        bold = found.block.kind is BlockKind.HEADING and not found.level
        runs = "".join([self._piece(piece, bold, backward) for piece in found.pieces])
        quoted = found.block.kind is BlockKind.QUOTATION
        return paragraph(
            style, opening + runs, (_BACKWARD if backward else "") + (_AS_QUOTATION if quoted else "")
        )

    def _piece(self, piece: Piece, bold: bool, backward: bool) -> str:
        note = self._layout.footnote_of(piece)
        if note and note.marker is piece and note.serial in self._counted:
            markup = _marker(f'<w:footnoteReference w:id="{note.serial}"/>')
        elif note and note.marker is piece:
            reference = f'<w:footnoteReference w:customMarkFollows="1" w:id="{note.serial}"/>'
            markup = _marker(reference + characters(note.mark))
        elif piece.refers_to is not None:
            markup = run(piece.text, _AS_MARKER)
        else:
            looks = "<w:b/><w:bCs/>" if bold or piece.bold else ""
            looks += "<w:i/><w:iCs/>" if piece.italic else ""
            if piece.highlights:
                index = self._categories.index(piece.highlights[-1].category)
                looks = f'<w:rStyle w:val="Highlight{index}"/>{looks}'
            markup = run(piece.text, f"{looks}<w:rtl/>" if backward else looks)
        tag = run(voice_tag(piece), '<w:rStyle w:val="Voice"/>') if piece.new_voice else ""
        return tag + self._before.get(piece.start, "") + markup + self._after.get(piece.start, "")

    def _comment(self, author: str, note: str, first: Piece, last: Piece) -> None:
        id = f'w:id="{len(self._comments)}"'
        lines = "".join(paragraph("CommentText", run(line)) for line in note.splitlines())
        self._comments.append(f'<w:comment {id} w:author="{escaped(author)}">{lines}</w:comment>')
        self._before[first.start] += f"<w:commentRangeStart {id}/>"
        self._after[last.start] += f"<w:commentRangeEnd {id}/><w:r><w:commentReference {id}/></w:r>"


def _marker(content: str) -> str:
    return f"<w:r><w:rPr>{_AS_MARKER}</w:rPr>{content}</w:r>"


def _style_in(section: Section) -> str:
    kind = section.opinion.kind if section.opinion and section.part is Part.DISSENT else None
    return f"Opinion-{kind}" if kind in _OTHER_SIDES else _style_of(section.part)


def _style_of(part: Part) -> str:
    return "Normal" if part is Part.HEADING else f"Part{part.capitalize()}"


def _style_name(part: Part) -> str:
    # English in every language, because templates know a style by its name.
    # Word has styles of its own called Header and Footer.
    label, name = part.label.english_name, part.english_name
    return label if len(part.label.parts) == 1 else f"{label} - {name}"


_PARAGRAPH_STYLES = [
    *((_style_of(part), _style_name(part), PART_COLOURS[part]) for part in Part if part is not Part.HEADING),
    *(
        (f"Opinion-{kind}", f"Opinion - {kind.replace('_', ' ').capitalize()}", OPINION_COLOURS[kind])
        for kind in _OTHER_SIDES
    ),
]
