"""Tables of data keep their cells; tables that only lay out text become paragraphs."""

import pytest

from lexreader.ingest.html.reader import read_html
from tests.ingest.samples import PARAGRAPHS, docx, paragraph
from tests.ingest.views import cells, lines, notes, numbers


def table(*rows):
    return "<table>" + "".join("<tr>" + "".join(f"<td>{cell}" for cell in row) for row in rows) + "</table>"


@pytest.mark.parametrize(
    "rows",
    [
        [["Head", "Sought", "Given"], ["Towage", "2 400", ""], ["Pumps", "", "300"], ["", "", "300"]],
        [["2030", "500"], ["2031", "70"]],
        [["No.", "Head", "Sum"], ["1", "Towage", "90"], ["2", "Pumps", ""]],
        [["the fee for towing the ferry out of the harbour and", "90"], ["the fee for the pumps", "12"]],
        [["Claim", "Sum"], [" ".join(PARAGRAPHS[2:5] * 2), "£1,200"]],
    ],
)
def test_every_cell_keeps_its_column(rows):
    assert cells(read_html(table(*rows))) == [rows]


def test_a_figure_stays_in_its_row():
    document = read_html("<p>7</p>" + table(["<p>Towage.<p>In May.", "<p>40"]) + "<p>Weeks went by.</p>")
    assert (lines(document), numbers(document)) == (["7", "Towage. In May. | 40", "Weeks went by."], [])


def test_merged_cells_and_spacers():
    rows = "<tr><td rowspan=2>Ferry<td><td>Hull<td>90<tr><td><td>Mast<td>12<tr><td colspan=3>In all<td>102"
    assert cells(read_html(f"<table>{rows}</table>")) == [
        [["Ferry", "Hull", "90"], ["", "Mast", "12"], ["In all", "", "102"]]
    ]


def test_a_docx_row_that_starts_further_in(read):
    def row(settings, *texts):
        return (
            "<w:tr>"
            f"<w:trPr>{settings}</w:trPr>{''.join(f'<w:tc>{paragraph(t)}</w:tc>' for t in texts)}</w:tr>"
        )

    rows = row("", "Hull", "90", "80") + row('<w:gridBefore w:val="1"/>', "12", "10")
    assert cells(read(docx(f"<w:tbl>{rows}</w:tbl>"))) == [[["Hull", "90", "80"], ["", "12", "10"]]]


def test_two_tables_and_one_inside_a_layout():
    inner = table(["Hull", "90"]) + table(["Mast", "12"])
    document = read_html(table([f"<p>{PARAGRAPHS[2]}</p>{inner}", f"<p>{PARAGRAPHS[3]}</p>"]))
    assert cells(document) == [[["Hull", "90"]], [["Mast", "12"]]]
    assert lines(document, "paragraph") == list(PARAGRAPHS[2:4])


def test_numbers_in_the_right_margin_belong_to_their_own_paragraphs():
    texts = [text[3:] for text in PARAGRAPHS[2:5]]
    document = read_html(table(*([text, number] for number, text in enumerate(texts, 1))))
    assert lines(document) == [f"{number} {text}" for number, text in enumerate(texts, 1)]
    assert numbers(document) == ["1", "2", "3"]


def test_a_box_in_the_first_cell_goes_with_its_words():
    assert read_html(table(["☐", "Given."], ["☒", "Refused."])).text == "☐ Given.\n☒ Refused."


def test_a_table_in_a_note_stays_in_the_note():
    page = f'<p>Paid.<sup>1</sup></p><div class="footnote">1 Thus: {table(["Hull", "90"])}</div>'
    assert notes(read_html(page)) == [("1", "1 Thus:\nHull | 90")]
