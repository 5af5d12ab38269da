"""A decision as CommonMark, with footnotes as GitHub, Pandoc and Obsidian write them."""

import re
from itertools import groupby

from lexreader.core.annotations import Highlight, shown_category
from lexreader.core.document import BlockKind
from lexreader.core.labels import Part
from lexreader.export.characters import printable
from lexreader.export.content import ExportContent
from lexreader.export.layout import Layout, Paragraph, Piece, Table, lay_out, voice_tag, with_tables
from lexreader.export.signature import signed
from lexreader.i18n import _

# Besides CommonMark's own: tables, mathematics, superscripts, and Obsidian's highlights and comments.
_SPECIAL = re.compile(r"[\\`*_\[\]<>#|~$^]|&(?=#?\w+;)|=(?==)|%(?=%)")
_OPENS_A_BLOCK = re.compile(r"\A(?:\d{1,9}(?=[.)](?:\s|$))|(?=[-+=:]))")


def write(content: ExportContent) -> bytes:
    layout = lay_out(content)
    remarks = layout.remarks()
    blocks = [f"# {escaped(content.title)}", *map(_as_text, map(escaped, content.subtitles))]
    blocks += [f"*{escaped(content.provenance)}*"] if content.provenance else []
    for section in layout.sections:
        if section.part is not Part.HEADING:
            blocks.append(f"**▌{escaped(section.name)}**")
        for item in with_tables(section.paragraphs):
            blocks += (
                _table(item, layout, remarks) if isinstance(item, Table) else _blocks(item, layout, remarks)
            )
    for note in layout.footnotes.values():
        text = "\n\n    ".join(
            block for found in note.paragraphs for block in _blocks(found, layout, remarks)
        )
        # Viewers number the notes afresh, and a lawyer cites the court's number.
        mark = "" if note.mark == str(note.serial) else f"(n. {escaped(note.mark)}) "
        blocks.append(f"[^{note.serial}]: {mark}{text}")
    return signed("\n\n".join([*blocks, ""]))


def escaped(text: str) -> str:
    """On one line, with nothing that a viewer would take for markup."""
    return _SPECIAL.sub(r"\\\g<0>", printable(text).replace("\n", " "))


def _blocks(paragraph: Paragraph, layout: Layout, remarks: dict[int, list[Highlight]]) -> list[str]:
    line = _as_text(_inline(paragraph.pieces, layout).strip())
    if paragraph.level:
        line = f"{'#' * (paragraph.level + 1)} {line}"
    elif paragraph.block.kind is BlockKind.QUOTATION:
        line = f"> {line}"
    return [line, *_notes(paragraph, remarks)]


def _as_text(line: str) -> str:
    """A line that opens with "1." or "-" would become a list."""
    return _OPENS_A_BLOCK.sub(r"\g<0>\\", line)


def _notes(paragraph: Paragraph, remarks: dict[int, list[Highlight]]) -> list[str]:
    notes = (found for piece in paragraph.pieces for found in remarks.get(piece.start, ()))
    return [f"> **{escaped(_whose(note))}** {escaped(note.note)}" for note in notes]


def _whose(note: Highlight) -> str:
    words = _("Note by {author} ({category}):") if note.author else _("My note ({category}):")
    return words.format(author=note.author, category=shown_category(note.category))


def _table(table: Table, layout: Layout, remarks: dict[int, list[Highlight]]) -> list[str]:
    """Markdown demands a row of headings, so the first row serves as one."""
    rows = [[_inline(cell.pieces, layout).strip() for cell in row] for row in table.rows]
    rows.insert(1, ["---"] * len(rows[0]))
    notes = (note for row in table.rows for cell in row for note in _notes(cell, remarks))
    return ["\n".join(f"| {' | '.join(row)} |" for row in rows), *notes]


def _inline(pieces: list[Piece], layout: Layout) -> str:
    stretches = []
    for categories, lit in groupby(pieces, lambda piece: [found.heading for found in piece.highlights]):
        runs = [
            (looks, "".join(_words(piece, layout) for piece in run))
            for looks, run in groupby(lit, lambda piece: (piece.italic, piece.bold))
        ]
        texts = [" ", *(text for _looks, text in runs), " "]
        line = "".join(
            _emphasised(text, *looks, texts[index][-1:], texts[index + 2][:1])
            for index, (looks, text) in enumerate(runs)
        )
        names = "".join(
            c if c.isalnum() or c in " ," else f"&#{ord(c)};" for c in printable(", ".join(categories))
        )
        stretches.append(f'<mark title="{names}">{line}</mark>' if categories else line)
    # After a marker, a bracket would make a link of it, and a colon a definition.
    return re.sub(r"(\[\^\d+\])(?=[(:])", r"\1\\", "".join(stretches)).replace("![^", r"\![^")


def _words(piece: Piece, layout: Layout) -> str:
    if note := layout.footnote_of(piece):
        return f"[^{note.serial}]"
    return (
        escaped(voice_tag(piece) + piece.text)
        if piece.refers_to is None
        else f"<sup>{escaped(piece.text)}</sup>"
    )


def _emphasised(text: str, italic: bool, bold: bool, before: str, after: str) -> str:
    words = text.strip()
    if not words or not (italic or bold):
        return text
    left, right = text.split(words, 1)
    # Stars count as emphasis only at the edge of a word.
    if (left or before.isspace()) and (
        right or after.isspace() or (words[-1].isalnum() and after in ".,;:)")
    ):
        opening = closing = "*" * (italic + 2 * bold)
    else:
        opening, closing = "<i>" * italic + "<b>" * bold, "</b>" * bold + "</i>" * italic
    return left + opening + words + closing + right
