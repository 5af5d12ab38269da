import pytest

from lexreader.core.document import BlockKind
from tests.ingest.pdf.fiction import prose
from tests.ingest.pdf.writer import LEFT, TOP, Sheet, blocks, read


def test_raised_and_lowered_digits_keep_their_meaning():
    sheet = Sheet().line("Under Article 5", ("1", "^"), " the limit is 10", ("9", "^"), " parts of CO")
    sheet.put("2", 331.8, TOP + 2, 6.5).put(" on the 1", 335.7, TOP).put("st", 389.7, TOP - 3.5, 6.5)
    assert read(sheet).text == "Under Article 5¹ the limit is 10⁹ parts of CO₂ on the 1st"


def test_a_square_metre_is_not_the_marker_of_note_two():
    sheet = Sheet().paragraph(prose(1))
    sheet.line("The yard", ("1", "^"), " has 40 m", ("2", "^"), " of gravel.", ("2", "^")).rule(690).at(705)
    document = read(
        sheet.line(("1", "^"), " It is walled.", size=8).line(("2", "^"), " So says the survey.", size=8)
    )
    assert "The yard1 has 40 m² of gravel.2" in document.text
    assert [document.text[it.start - 3 : it.end] for it in document.note_references] == ["ard1", "el.2"]
    assert blocks(document, BlockKind.FOOTNOTE) == ["1 It is walled.", "2 So says the survey."]


@pytest.mark.parametrize("drawn", ["before", "after", "last"])
def test_an_accent_drawn_apart_joins_its_letter(drawn):
    sheet, accents = Sheet(), {1: "¨", 7: "ˇ", 13: "´", 20: "´"}
    for at, letter in enumerate("Muller Cech kept cafe `Rose' open"):
        accent = "" if at == 13 else accents.get(at, "")
        for sign in {"before": (accent, letter), "after": (letter, accent), "last": (letter,)}[drawn]:
            sheet.put(sign, LEFT + 6 * at, TOP)
    for at in (1, 7, 20) if drawn == "last" else ():
        sheet.put(accents[at], LEFT + 6 * at, TOP)
    assert read(sheet).text == "Müller Čech kept café `Rose' open"


@pytest.mark.parametrize(
    ("capital", "rest", "opening"),
    [("T", "he town", "The town"), ("A", "fter that", "After that"), ("A", "clerk", "A clerk")],
)
def test_a_drop_capital_opens_its_paragraph(capital, rest, opening):
    lines = [
        f"{rest} never answered the letter,".ljust(40) + " and the keys were left",
        "with the agent, who kept them until the clerk came for them in the",
    ]
    lines[0] = " ".join(lines[0].split()) + " for some years"
    sheet = Sheet().put(capital, LEFT, TOP + 13, 30).line(lines[0], x=LEFT + 20).line(lines[1], x=LEFT + 20)
    assert blocks(read(sheet.line("spring."))) == [f"{opening}{lines[0][len(rest) :]} {lines[1]} spring."]
