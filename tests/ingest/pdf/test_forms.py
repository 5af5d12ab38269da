import pytest

from lexreader.ingest.options import ReadOptions
from lexreader.ingest.pdf.reader import read_pdf
from tests.ingest.pdf.fiction import prose
from tests.ingest.pdf.writer import HEIGHT, LEFT, Sheet, blocks, pdf, read

FIRST, SECOND = 103, 121
CHOSEN = ["The motion is:", "☐ GRANTED.", "☒ DENIED."]
LOW = HEIGHT - SECOND
TICK = f"74 {LOW + 3} m 77 {LOW} l 83 {LOW + 9} l S"
CROSS = f"72 {LOW - 3} m 82 {LOW + 7} l S 72 {LOW + 7} m 82 {LOW - 3} l S"


def order(before=""):
    sheet = Sheet().line("The motion is:")
    return (
        sheet.put("GRANTED.", 96, FIRST)
        .put("DENIED.", 96, SECOND)
        .put(before, LEFT, FIRST)
        .put(before, LEFT, SECOND)
    )


def drawn_boxes():
    return order().box(LEFT, FIRST, 10, 10, how="S").box(LEFT, SECOND, 10, 10, how="S")


def with_buttons(sheet, entries):
    sheet.mark(f"/Subtype /Widget {entries} /AS /Off", LEFT, FIRST, 10, 10)
    return sheet.mark(f"/Subtype /Widget {entries} /AS /Denied", LEFT, SECOND, 10, 10)


FORMS = {
    "check boxes": lambda: with_buttons(order(), "/FT /Btn"),
    "radio buttons": lambda: with_buttons(order(), "/Parent << /FT /Btn /Ff 32768 /V /Denied >>"),
    "fields on drawn boxes": lambda: with_buttons(drawn_boxes(), "/FT /Btn"),
    "fields on typed boxes": lambda: with_buttons(order("☐"), "/FT /Btn"),
    "drawn tick": lambda: drawn_boxes().draw(TICK),
    "drawn cross": lambda: drawn_boxes().draw(CROSS),
    "typed X": lambda: drawn_boxes().put("X", 74, SECOND),
    "pen": lambda: drawn_boxes().mark(f"/Subtype /Ink /InkList [[74 {LOW} 80 {LOW + 6}]]", LEFT, SECOND, 11),
    "X on a typed box": lambda: order("☐").put("X", LEFT, SECOND),
    "symbol font": lambda: order().put("o", LEFT, FIRST, font="W").put("x", LEFT, SECOND, font="W"),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_form_order_says_which_box_is_ticked(form):
    assert blocks(read(FORMS[form]())) == CHOSEN


@pytest.mark.parametrize("blank", ["___", "[ ]"])
def test_a_tick_on_a_blank(blank):
    for sheet in order(blank).draw(TICK), order(blank).put("X", 78, SECOND):
        assert read(sheet).text.split() == f"The motion is: {blank} GRANTED. ☒ DENIED.".split()


def test_boxes_within_a_line():
    sheet = Sheet().at(SECOND).line("It is    GRANTED    DENIED.")
    sheet.mark("/Subtype /Widget /FT /Btn /AS /Yes", 111, SECOND, 10, 10)
    assert read(sheet.mark("/Subtype /Widget /FT /Btn /AS /Off", 177, SECOND, 10, 10)).text == (
        "It is ☒ GRANTED ☐ DENIED."
    )


def test_a_chosen_word_that_the_file_does_not_draw():
    sheet = Sheet().at(SECOND).line("The motion is ________ with costs.")
    sheet.mark("/Subtype /Widget /FT /Ch /V (DENIED)", 156, SECOND, 48)
    assert read(sheet).text == "The motion is DENIED with costs."


def test_a_word_typed_on_a_blank_takes_its_place():
    sheet = Sheet().at(SECOND).line("The motion is ________ with costs.").put("DENIED", 160, SECOND - 1)
    assert read(sheet).text == "The motion is DENIED with costs."


def test_buttons_bullets_and_ornaments_are_no_boxes():
    sheet = order().box(LEFT, FIRST, 7, 7).box(300, 500, 10, 10, how="S")
    sheet.mark("/Subtype /Widget /FT /Btn /Ff 65536", LEFT, SECOND, 10, 10)
    assert read(sheet).text.split() == ["The", "motion", "is:", "GRANTED.", "DENIED."]


def test_a_filled_form_keeps_the_top_of_a_page_that_inherits_its_size():
    sheet = Sheet().at(-20).line("The appeal is dismissed.", leading=40).paragraph(prose(1))
    sheet.annotate("/Subtype /Widget /FT /Tx /V (Judge Reed)", "Judge Reed", LEFT, 400)
    found = blocks(read_pdf(pdf(sheet, inherited_size=(595, 842)), ReadOptions()))
    assert found == ["The appeal is dismissed.", prose(1), "Judge Reed"]
