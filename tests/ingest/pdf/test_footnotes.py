import pytest

from lexreader.core.document import BlockKind
from tests.ingest.pdf.fiction import prose
from tests.ingest.pdf.writer import Sheet, blocks, read

OPENING = "The charter gives the board no power to levy a toll on the mill,"
TURN = "and so the question that remains for this court is whether the ferry company"


def links(document):
    text = document.text
    return [
        (text[link.start : link.end], text[link.note.start : link.note.end])
        for link in document.note_references
    ]


@pytest.mark.parametrize(("size", "ruled", "raised"), [(8, True, True), (8, False, False), (10, True, False)])
def test_notes_are_lifted_and_linked_and_the_sentence_runs_on(size, ruled, raised):
    first = (
        Sheet().paragraph(prose(1, 8), after=8).line(OPENING, ("1", "^"), " nor any,", ("2", "^")).line(TURN)
    )
    if ruled:
        first.rule(675)
    first.at(690).line(("1", "^" if raised else "R"), " Charter, article 4.", size=size)
    first.line(("2", "^" if raised else "R"), " Ibid.", size=size)
    document = read(first, Sheet().line("may do so.", leading=21).paragraph(prose(2)))
    assert blocks(document)[1] == f"{OPENING}1 nor any,2 {TURN} may do so."
    assert links(document) == [("1", "1 Charter, article 4."), ("2", "2 Ibid.")]
    assert [block.number for block in document.blocks if block.kind is BlockKind.FOOTNOTE] == ["1", "2"]


@pytest.mark.parametrize("ruled", [True, False])
def test_a_note_runs_over_the_page(ruled):
    start = "The surveyor, who walked the whole length of the weir in the spring, found nothing but"
    first = Sheet().paragraph(prose(1, 8), after=8).line(OPENING, ("1", "^"), " or the weir,").line(TURN)
    first.at(700).line(("1", "^"), " " + start, size=8)
    second = (
        Sheet().line("may do so.", leading=21).paragraph(prose(2)).at(700).line("12 loose stones.", size=8)
    )
    for sheet in (first, second) if ruled else ():
        sheet.rule(685)
    document = read(first, second)
    assert links(document) == [("1", f"1 {start} 12 loose stones.")]
    assert blocks(document)[-2] == prose(2)
    assert document.page_at(len(document.text) - 1).page == 2


def test_a_starred_note():
    sheet = Sheet().line("Before the full court.*", leading=26).paragraph(prose(1, 8))
    document = read(sheet.at(700).line("* One judge took no part.", size=8))
    assert links(document) == [("*", "* One judge took no part.")]


def test_small_print_that_nothing_refers_to_stays_in_the_body():
    sheet = Sheet().paragraph(prose(1, 8)).at(680).paragraph("1. " + prose(2), size=8, leading=10)
    assert blocks(read(sheet), BlockKind.FOOTNOTE) == []


def test_a_signature_below_its_line_is_no_note():
    first = Sheet().paragraph(prose(1, 8), after=8).line(OPENING, ("1", "^"), " at all.").rule(675)
    first.at(690).line(("1", "^"), " Charter, article 4.")
    second = Sheet().paragraph(prose(2)).rule(200).at(214).line("Clerk of the Court")
    assert blocks(read(first, second), BlockKind.FOOTNOTE) == ["1 Charter, article 4."]


def marked_page(first, second):
    sheet = Sheet().paragraph(prose(1, 8), after=8)
    return sheet.line(OPENING, (first, "^"), " at all.", (second, "^"), leading=21).paragraph(prose(2))


@pytest.mark.parametrize(
    ("marks", "style", "size", "title"),
    [("12", "^", 10, None), (("i", "ii"), "R", 8, None), ("12", "R", 10, "Notes")],
)
def test_endnotes_are_linked_across_pages(marks, style, size, title):
    second = Sheet().paragraph(prose(3), after=8).line("The appeal is allowed.", leading=26)
    if title:
        second.line(title, leading=26)
    second.line((marks[0], style), " Charter, article 4.", size=size)
    third = Sheet().line((marks[1], style), " Ibid.", size=size, leading=40).paragraph(prose(4))
    document = read(marked_page(*marks), second, third)
    assert links(document) == [(marks[0], f"{marks[0]} Charter, article 4."), (marks[1], f"{marks[1]} Ibid.")]
    assert {"The appeal is allowed.", prose(4)} <= set(blocks(document, BlockKind.PARAGRAPH))


def test_a_numbered_ruling_is_no_list_of_endnotes():
    ruling = Sheet().paragraph(prose(3), after=8).line("1. The appeal is allowed.").line("2. The board pays.")
    assert blocks(read(marked_page("1", "2"), ruling), BlockKind.FOOTNOTE) == []


def test_the_raised_sentence_numbers_of_a_statute_are_no_endnotes():
    first = Sheet().paragraph(prose(1, 8), after=8).line("(1) ", ("1", "^"), "A toll is due.")
    second = Sheet().paragraph(prose(2), after=8).line(("1", "^"), "No toll is due in winter.", leading=21)
    assert blocks(read(first, second.paragraph(prose(3))), BlockKind.FOOTNOTE) == []


def test_a_page_of_nothing_but_endnotes():
    notes = Sheet().rule(70, x=30).line(("1", "^"), " Charter, article 4.").line(("2", "^"), " Ibid.")
    assert len(links(read(marked_page("1", "2"), notes))) == 2
