"""A decision as one self-contained web page. Its switches are style rules, so it needs no script."""

from functools import cache

from lexreader.core.annotations import shown_category
from lexreader.core.document import BlockKind
from lexreader.core.labels import Part
from lexreader.core.palette import PART_COLOURS
from lexreader.export.characters import escaped
from lexreader.export.content import ExportContent, name_of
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
from lexreader.export.signature import SIGNATURE, signed
from lexreader.i18n import _, language
from lexreader.paths import RESOURCES


def write(content: ExportContent) -> bytes:
    return signed(_Page(content).whole())


class _Page:
    def __init__(self, content: ExportContent) -> None:
        self._content = content
        self._layout = lay_out(content)
        self._remarks = self._layout.remarks()
        self._categories = self._layout.categories()

    def whole(self) -> str:
        content, title = self._content, escaped(self._content.title)
        colours = "".join(
            f".category-{index} {{ --mark: #{bytes.fromhex(content.colour_of(name)[1:]).hex()}; }}\n"
            for index, name in enumerate(self._categories)
        )
        subtitles = "".join(
            f'<p class="subtitle" dir="auto">{escaped(line)}</p>\n' for line in content.subtitles
        )
        sections = "\n".join(map(self._section, self._layout.sections))
        provenance = "" if content.plain else f'<p lang="{language()}">{escaped(content.provenance)}</p>\n'
        legend = "" if content.plain else self._legend()
        return f"""<!doctype html>
<!-- {SIGNATURE} -->
<html lang="{escaped(content.segmentation.language)}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
{_style(content.plain)}{colours}</style>
</head>
<body>
<header>
<h1 dir="auto">{title}</h1>
{subtitles}{provenance}</header>
{legend}<main>
{sections}
{self._footnotes()}
</main>
</body>
</html>
"""

    def _legend(self) -> str:
        switches = "".join(
            f'<label class="{part}"><input type="checkbox" id="show-{part}" checked>'
            f"{escaped(name_of(part))}</label>\n"
            for part in self._layout.parts
        )
        marks = "".join(
            f'<mark class="category-{index}">{escaped(shown_category(name))}</mark>\n'
            for index, name in enumerate(self._categories)
        )
        return (
            f'<nav lang="{language()}" aria-label="{escaped(_("Legend"))}"><fieldset>'
            f"<legend>{escaped(_('Parts shown'))}</legend>\n{switches}{marks}</fieldset></nav>\n"
        )

    def _section(self, section: Section) -> str:
        name = escaped(section.name)
        colour = f' style="--part: {section.colour}"' if section.colour != PART_COLOURS[section.part] else ""
        paragraphs = "\n".join(
            self._table(item) if isinstance(item, Table) else self._paragraph(item)
            for item in with_tables(section.paragraphs)
        )
        if self._content.plain:
            return paragraphs
        # A group, not a region: a long decision would give a screen reader hundreds of landmarks.
        return (
            f'<section class="{section.part}" role="group" aria-label="{name}" data-name="{name}"{colour}>\n'
            f"{paragraphs}\n</section>"
        )

    def _table(self, table: Table) -> str:
        rows = ("".join(f"<td>{self._paragraph(cell)}</td>" for cell in row) for row in table.rows)
        direction = ' dir="rtl"' if any(cell.right_to_left for cell in table.rows[0]) else ""
        return f"<table{direction}>\n" + "".join(f"<tr>{row}</tr>\n" for row in rows) + "</table>"

    def _footnotes(self) -> str:
        notes = "\n".join(map(self._footnote, self._layout.footnotes.values()))
        name = escaped(_("Footnotes"))
        return notes and f'<section role="doc-endnotes" aria-label="{name}"><ol>\n{notes}\n</ol></section>'

    def _footnote(self, note: Footnote) -> str:
        back = f'<a href="#marker-{note.serial}" role="doc-backlink">{escaped(note.mark)}</a>'
        paragraphs = "".join(map(self._paragraph, note.paragraphs))
        part = "" if self._content.plain else f' class="{note.marker.sentence.part}"'
        return f'<li id="note-{note.serial}"{part}>{back} {paragraphs}</li>'

    def _paragraph(self, paragraph: Paragraph) -> str:
        tag = f"h{paragraph.level + 1}" if paragraph.level else "p"
        kind = paragraph.block.kind
        attributes = ' dir="rtl"' if paragraph.right_to_left else ""
        if kind in (BlockKind.HEADING, BlockKind.TABLE_ROW) and not paragraph.level:
            attributes += f' class="as-{kind}"'
        markup = f"<{tag}{attributes}>{''.join(map(self._piece, paragraph.pieces))}</{tag}>"
        remarks = "".join(
            f'\n<aside role="note" dir="auto" class="category-{self._categories.index(found.category)}">'
            f"<b>{escaped(found.heading)}</b> {escaped(found.note)}</aside>"
            for piece in paragraph.pieces
            for found in self._remarks.get(piece.start, ())
        )
        return (f"<blockquote>{markup}</blockquote>" if kind is BlockKind.QUOTATION else markup) + remarks

    def _piece(self, piece: Piece) -> str:
        markup = escaped(piece.text)
        if note := self._layout.footnote_of(piece):
            anchor = f' id="marker-{note.serial}"' if note.marker is piece else ""
            markup = f'<a href="#note-{note.serial}"{anchor} role="doc-noteref">{markup}</a>'
        for tag, applies in (("sup", piece.refers_to is not None), ("i", piece.italic), ("b", piece.bold)):
            if applies:
                markup = f"<{tag}>{markup}</{tag}>"
        if piece.highlights:
            index = self._categories.index(piece.highlights[-1].category)
            names = escaped(", ".join(found.heading for found in piece.highlights))
            markup = f'<mark class="category-{index}" title="{names}">{markup}</mark>'
        return (
            f'<span class="voice" lang="{language()}">{voice_tag(piece)}</span>{markup}'
            if piece.new_voice
            else markup
        )


@cache
def _style(plain: bool) -> str:
    rules = "".join(
        f".{part} {{ --part: {PART_COLOURS[part]}; }}\n"
        f"body:has(#show-{part}:not(:checked)) main .{part} {{ display: none; }}\n"
        for part in (() if plain else Part)
    )
    return (RESOURCES / "templates" / "page.css").read_text(encoding="utf-8") + rules
