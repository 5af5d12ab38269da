"""What readers hand over, and the one place where it is normalised and becomes a Document."""

import re
import unicodedata
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from lexreader.core.document import (
    CELL_SEPARATOR,
    Block,
    BlockKind,
    Document,
    Emphasis,
    FileHighlight,
    NoteReference,
    PageStretch,
    ReportPage,
    Span,
    TextBox,
)
from lexreader.core.errors import UnreadableFile
from lexreader.i18n import _

_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\ufeff\ufffe\uffff\ud800-\udfff]")
_HEAP = re.compile(r"([^\x00-\u02ff\w]{64})")
_LONG_RUN = 4000
# A line through the words would be lost in a copy, an export and a screen reader; words are not.
_STRUCK_OUT = "[struck out: "
_LONGEST_REPORT_PAGE = 9000  # characters


class Place(NamedTuple):
    """Where a run stood in a paged file."""

    page: int
    printed: str | None = None
    box: tuple[float, float, float, float] | None = None  # left, top, right, bottom, as in TextBox


class Marking(NamedTuple):
    """A highlight of the file's own. Runs with equal markings become one FileHighlight."""

    key: int  # tells two highlights that look alike apart
    colour: str | None = None
    author: str | None = None
    note: str = ""


class Run(NamedTuple):
    """Text in one style."""

    text: str
    italic: bool = False
    bold: bool = False
    note: str | None = None  # this run is the marker of the footnote with this key
    place: Place | None = None
    struck: bool = False
    marking: Marking | None = None
    report_page: str | None = None  # this page of the law report begins here; the run needs no text


CELL_BREAK = Run(f" {CELL_SEPARATOR} ")  # known by identity, since a court may type the same sign


@dataclass
class DraftBlock:
    """A block whose text is not yet normalised, and has no offsets."""

    runs: list[Run] = field(default_factory=list)
    kind: BlockKind = BlockKind.PARAGRAPH
    number: str | None = None
    level: int = 0
    note: str | None = None  # the key of the footnote that this block belongs to
    starts_table: bool = False
    list_key: Hashable = None  # the automatic list that gave it its number


def text_of(block: DraftBlock) -> str:
    runs = block.runs
    return runs[0].text if len(runs) == 1 else "".join([run.text for run in runs])


def split_runs(runs: list[Run], offset: int) -> tuple[list[Run], list[Run]]:
    """The runs before and after an offset into their text."""
    for at, run in enumerate(runs):
        if offset < len(run.text):
            if not offset:
                return runs[:at], runs[at:]
            head, tail = run._replace(text=run.text[:offset]), run._replace(text=run.text[offset:])
            return [*runs[:at], head], [tail, *runs[at + 1 :]]
        offset -= len(run.text)
    return runs, []


def table_row(cells: Iterable[Iterable[Run]], starts_table: bool = False) -> DraftBlock:
    """A row with these cells, of which any may be empty."""
    runs = [run for cell in cells for run in (CELL_BREAK, *cell)]
    return DraftBlock(runs[1:], BlockKind.TABLE_ROW, starts_table=starts_table)


def _composed(text: str) -> str:
    """Normalising takes time by the square of the accents heaped on one letter, so heaps are cut."""
    if len(text) < _LONG_RUN:
        return unicodedata.normalize("NFC", text)
    return "".join([unicodedata.normalize("NFC", piece) for piece in _HEAP.split(text)])


def assemble(
    drafts: Iterable[DraftBlock], format: str, title: str | None = None, ocr_pages: tuple[int, ...] = ()
) -> Document:
    """Join the blocks, footnotes last, with white space folded and empty blocks dropped."""
    assembly = _Assembly()
    for draft in sorted(drafts, key=lambda draft: draft.kind is BlockKind.FOOTNOTE):
        assembly.add(draft)
    if not assembly.blocks:
        raise UnreadableFile(_("There is no text in it."))
    notes = assembly.notes
    return Document(
        text="".join(assembly.pieces),
        blocks=tuple(assembly.blocks),
        format=format,
        title=title,
        emphases=tuple(assembly.emphases),
        note_references=tuple(NoteReference(s, e, notes[k]) for s, e, k in assembly.markers if k in notes),
        pages=tuple(assembly.pages),
        boxes=tuple(assembly.boxes),
        ocr_pages=ocr_pages,
        report_pages=_certain_pages(assembly.report_pages, assembly.blocks),
        highlights=tuple(
            FileHighlight(start, end, it.colour, it.author, it.note)
            for it, (start, end) in assembly.markings.items()
        ),
    )


def _certain_pages(marks: list[ReportPage], blocks: list[Block]) -> tuple[ReportPage, ...]:
    """Add the page before the first mark, and blank each page after which a mark is missing."""
    if not marks:
        return ()
    end = max(block.end for block in blocks if block.kind is not BlockKind.FOOTNOTE or block is blocks[0])
    marks = [mark for mark in marks if mark.start < end]
    if marks and marks[0].page.isdecimal() and int(marks[0].page) > 1:
        first = marks[0]
        # A mark that follows only the caption may be that of the first page.
        if first.start > 1500 or all(block.start != first.start for block in blocks):
            marks.insert(0, ReportPage(0, str(int(first.page) - 1)))
    pages = []
    for mark, following in zip(marks, [*marks[1:], ReportPage(end, "")], strict=False):
        this, next_ = mark.page.lstrip("*"), following.page.lstrip("*")
        skips = this.isdecimal() and next_.isdecimal() and int(next_) - int(this) not in (0, 1)
        is_too_long = following.start - mark.start > _LONGEST_REPORT_PAGE
        pages.append(mark._replace(page="") if skips or is_too_long else mark)
    return tuple(pages)


class _Assembly:
    """The text so far, and where its blocks, styles and pages stand in it."""

    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.blocks: list[Block] = []
        self.emphases: list[Emphasis] = []
        self.pages: list[PageStretch] = []
        self.boxes: list[TextBox] = []
        self.markers: list[tuple[int, int, str]] = []
        self.notes: dict[str, Span] = {}
        self.report_pages: list[ReportPage] = []
        self.markings: dict[Marking, Span] = {}
        self._end = 0
        self._next_report_page: str | None = None  # it begins with the next word
        self._table_starts = False  # an empty first row hands this on

    def add(self, draft: DraftBlock) -> None:
        is_row = draft.kind is BlockKind.TABLE_ROW
        self._table_starts = is_row and (self._table_starts or draft.starts_table)
        if is_row and not any(_INVISIBLE.sub("", r.text).strip() for r in draft.runs if r is not CELL_BREAK):
            return
        start, separators = self._write(draft.runs)
        if start is None:
            return
        cells = _cells(start, self._end, separators) if is_row and separators else ()
        self.blocks.append(
            Block(start, self._end, draft.kind, draft.number, draft.level, cells, self._table_starts)
        )
        self._table_starts = False
        if draft.note is not None:
            self.notes[draft.note] = Span(self.notes.get(draft.note, self.blocks[-1]).start, self._end)

    def _write(self, runs: list[Run]) -> tuple[int | None, list[int]]:
        """Append one block's text. Gives where it starts, if it has any, and where its cells part."""
        block_start, separators = None, []
        gap, struck, end = "", False, self._end
        for run in runs:
            if run.report_page:
                self._next_report_page = run.report_page
            is_tidy = run.text.isprintable() and "  " not in run.text
            raw = _composed(run.text if is_tidy else _INVISIBLE.sub("", run.text))
            words = raw.strip() if is_tidy else " ".join(raw.split())
            if raw[:1].isspace():
                gap = " "
            if not words:
                continue
            if block_start is None:
                gap = "\n" if self.blocks else ""
                block_start = end + len(gap)
            opening = end + len(gap)
            if run.struck != struck:
                struck = run.struck
                gap = gap + _STRUCK_OUT if struck else "]" + gap
            start = end + len(gap)
            self.pieces += gap, words
            if run.italic or run.bold:
                self._emphasise(run, start, start + len(words), end if start > block_start else None)
            end = start + len(words)
            gap = " " if raw[-1].isspace() else ""
            if run is CELL_BREAK:
                separators.append(start)
            elif run.place or run.note is not None or run.marking or self._next_report_page:
                self._locate(run, opening if struck else start, start, end)
        if struck:
            self.pieces.append("]")
            end += 1
        self._end = end
        return block_start, separators

    def _emphasise(self, run: Run, start: int, end: int, previous_end: int | None) -> None:
        if self.emphases and self.emphases[-1][1:] == (previous_end, run.italic, run.bold):
            start = self.emphases.pop().start
        self.emphases.append(Emphasis(start, end, run.italic, run.bold))

    def _locate(self, run: Run, opening: int, start: int, end: int) -> None:
        if run.note is not None:
            self.markers.append((start, end, run.note))
        if run.marking:
            self.markings[run.marking] = Span(self.markings.get(run.marking, (start,))[0], end)
        if self._next_report_page:
            self.report_pages.append(ReportPage(opening, self._next_report_page))
            self._next_report_page = None
        if run.place:
            if not self.pages or self.pages[-1].page != run.place.page:
                self.pages.append(PageStretch(opening, run.place.page, run.place.printed))
            if run.place.box:
                self.boxes.append(TextBox(start, end, run.place.page, *run.place.box))


def _cells(start: int, end: int, separators: list[int]) -> tuple[Span, ...]:
    """One space stands on each side of a separator, except at the ends of the row."""
    starts = [start, *(min(at + 2, end) for at in separators)]
    ends = [*(at - 1 for at in separators), end]
    return tuple(Span(first, max(first, last)) for first, last in zip(starts, ends, strict=True))
