"""A decision as an Akoma Ntoso 3.0 judgment. Offsets and confidence are attributes in our own namespace."""

from hashlib import sha256
from itertools import groupby

from lexreader.core.document import BlockKind
from lexreader.core.labels import Label, Part
from lexreader.core.segmentation import Sentence
from lexreader.export.characters import escaped
from lexreader.export.content import ExportContent, name_of
from lexreader.export.layout import Paragraph, Piece, Section, Table, lay_out, with_tables
from lexreader.export.signature import SIGNATURE, signed

NAMESPACE = "http://docs.oasis-open.org/legaldocml/ns/akn/3.0"
OWN_NAMESPACE = "urn:lexreader:1"
# The standard demands a date and a country, which a decision's text may not give.
_NO_DATE, _NO_COUNTRY = "0001-01-01", "zz"
_ELEMENTS = {Label.BACKGROUND: "background", Label.ANALYSIS: "motivation", Label.OUTCOME: "decision"}


def write(content: ExportContent) -> bytes:
    return signed(_Judgment(content).whole())


class _Judgment:
    def __init__(self, content: ExportContent) -> None:
        self._content = content
        self._layout = lay_out(content)
        self._remarks = self._layout.remarks()

    def whole(self) -> str:
        sections = self._layout.sections
        proper = [index for index, section in enumerate(sections) if section.part.label in _ELEMENTS]
        first, end = (proper[0], proper[-1] + 1) if proper else (0, len(sections))
        header, conclusions = (
            "".join(map(self._container, run)) for run in (sections[:first], sections[end:])
        )
        body = "".join(map(self._section, sections[first:end])) or "<introduction><p/></introduction>\n"
        return f"""<?xml version="1.0" encoding="UTF-8"?>
<!-- {SIGNATURE} -->
<akomaNtoso xmlns="{NAMESPACE}" xmlns:lr="{OWN_NAMESPACE}">
<judgment name="judgment">
{self._meta()}
<header>{header or "<p/>"}</header>
<judgmentBody>
{body}</judgmentBody>
{conclusions and f"<conclusions>{conclusions}</conclusions>"}
</judgment>
</akomaNtoso>
"""

    def _meta(self) -> str:
        segmentation, language = self._content.segmentation, escaped(self._content.segmentation.language)
        model, source = escaped(segmentation.model), escaped(segmentation.source or "")
        number = sha256(segmentation.text.encode(errors="replace")).hexdigest()[:16]
        metadata = self._content.metadata
        court = escaped(metadata.court or "The court")
        date, event = _dated(metadata.date)
        work = f"/akn/{_NO_COUNTRY}/judgment/{date}/{number}"
        named = {name: value for name, value in metadata._asdict().items() if name not in ("court", "date")}
        alias = "".join(
            f'<FRBRalias value="{escaped(value)}" name="{name}"/>' for name, value in named.items() if value
        )
        levels = (
            ("Work", work, alias, "court", f'<FRBRcountry value="{_NO_COUNTRY}"/>'),
            ("Expression", f"{work}/{language}@", "", "court", f'<FRBRlanguage language="{language}"/>'),
            ("Manifestation", f"{work}/{language}@.xml", "", "lexreader", ""),
        )
        identification = "".join(
            f'<FRBR{level}><FRBRthis value="{uri}"/><FRBRuri value="{uri}"/>{aliases}'
            f'<FRBRdate date="{date}" name="{event}"/><FRBRauthor href="#{author}"/>{own}</FRBR{level}>\n'
            for level, uri, aliases, author, own in levels
        )
        concepts = "".join(
            f'<TLCConcept eId="{part}" href="/ontology/concept/lexreader/{part}" '
            f'showAs="{name_of(part, in_english=True)}"/>\n'
            for part in Part
        )
        return f"""<meta>
<identification source="#lexreader">
{identification}</identification>
<references source="#lexreader">
<TLCOrganization eId="court" href="/ontology/organization/court" showAs="{court}"/>
<TLCOrganization eId="lexreader" href="/ontology/organization/lexreader" showAs="LexReader"/>
{concepts}</references>
<notes source="#lexreader"><note eId="provenance"><p>{escaped(self._content.provenance)}</p></note></notes>
<proprietary source="#lexreader"><lr:labels model="{model}" source="{source}"/>{self._result()}</proprietary>
</meta>"""

    def _result(self) -> str:
        if not (result := self._content.segmentation.result) or not result.kind:
            return ""
        remitted = ' remitted="true"' if result.remitted else ""
        return f'<lr:result kind="{result.kind}" start="{result.start}" end="{result.end}"{remitted}/>'

    def _section(self, section: Section) -> str:
        # The body has no element for what is not the court's own; `refersTo` says what it is.
        name = _ELEMENTS.get(
            section.part.label, "arguments" if section.part is Part.DISSENT else "introduction"
        )
        return f"<{name} {_attributes(section)}>\n{self._paragraphs(section.paragraphs)}</{name}>\n"

    def _container(self, section: Section) -> str:
        opening = f"<blockContainer {_attributes(section)}>"
        return f"{opening}\n{self._paragraphs(section.paragraphs)}</blockContainer>"

    def _paragraphs(self, paragraphs: list[Paragraph]) -> str:
        items = with_tables(paragraphs)
        return "".join(self._table(one) if isinstance(one, Table) else self._paragraph(one) for one in items)

    def _table(self, table: Table) -> str:
        rows = ("".join(f"<td>{self._paragraph(cell)}</td>" for cell in row) for row in table.rows)
        return "<table>\n" + "".join(f"<tr>{row}</tr>\n" for row in rows) + "</table>\n"

    def _paragraph(self, paragraph: Paragraph) -> str:
        sentences = "".join(
            f'<span lr:start="{found.start}" lr:end="{found.end}" lr:confidence="{found.confidence}"'
            f' lr:by="{found.by}"{_voice(found)}>{"".join(map(self._piece, pieces))}</span>'
            for found, pieces in groupby(paragraph.pieces, lambda piece: piece.sentence)
        )
        if paragraph.level:
            return f'<block name="heading" lr:level="{paragraph.level}">{sentences}</block>\n'
        block = paragraph.block
        number = f' lr:number="{escaped(block.number)}"' if block.number else ""
        style = ' class="quotation"' if block.kind is BlockKind.QUOTATION else ""
        return f"<p{style}{number}>{sentences}</p>\n"

    def _piece(self, piece: Piece) -> str:
        markup = escaped(piece.text)
        note = self._layout.footnote_of(piece)
        if note and note.marker is piece:
            opening = f'eId="note_{note.serial}" marker="{escaped(note.mark)}" placement="bottom"'
            markup = f"<authorialNote {opening}>{self._paragraphs(note.paragraphs)}</authorialNote>"
        elif note:
            markup = f'<noteRef href="#note_{note.serial}" marker="{escaped(note.mark)}"/>'
        else:
            for tag, applies in (
                ("sup", piece.refers_to is not None),
                ("i", piece.italic),
                ("b", piece.bold),
            ):
                markup = f"<{tag}>{markup}</{tag}>" if applies else markup
        for found in piece.highlights:
            noted = found in self._remarks.get(piece.start, ())
            remark = f' lr:note="{escaped(found.note)}"'.replace("\n", "&#10;") if noted else ""
            remark += f' lr:author="{escaped(found.author)}"' if found.author else ""
            markup = (
                f'<inline name="highlight" lr:category="{escaped(found.category)}"{remark}>{markup}</inline>'
            )
        return markup


def _dated(date: str | None) -> tuple[str, str]:
    """A whole date, as the standard demands, and what it stands for. The user may have given only a year."""
    if not date:
        return _NO_DATE, "unknown"
    return (f"{date}-01-01", "year") if date.isdecimal() else (date, "judgment")


def _attributes(section: Section) -> str:
    attributes = f'refersTo="#{section.part}"'
    if opinion := section.opinion:
        attributes += f' lr:opinion="{opinion.kind}"'
        attributes += f' lr:author="{escaped(opinion.author)}"' if opinion.author else ""
    return attributes


def _voice(sentence: Sentence) -> str:
    return f' lr:voice="{sentence.voice}"' if sentence.voice else ""
