import pytest

from lexreader.core.document import BlockKind
from tests.ingest.pdf.fiction import prose
from tests.ingest.pdf.writer import HEIGHT, LEFT, Sheet, blocks, read

SUMS = [
    ["Head of loss", "Claimed", "Allowed"],
    ["Lost tolls", "1 500", "200"],
    ["Repairs", "700", ""],
    ["Rent", "", "90"],
    ["Interest", "", ""],
    ["Lost rope", "40", "40"],
    ["", "", "330"],
]


def cells_of(document):
    return [
        [[document.text[start:end] for start, end in row.cells] for row in table.rows]
        for table in document.tables()
    ]


def with_borders(sheet, edges, top, rows, height):
    for row in range(rows + 1):
        sheet.rule(top + row * height, edges[-1] - edges[0], edges[0])
    for x in edges:
        sheet.draw(f"{x} {HEIGHT - top - rows * height} 0.6 {rows * height} re f")
    return sheet


@pytest.mark.parametrize("borders", [False, True])
@pytest.mark.parametrize("set_right", [False, True])
def test_each_figure_stays_in_its_column(borders, set_right):
    sheet = Sheet().paragraph(prose(1)).at(200)
    for row in SUMS:
        shifts = [42 - 6 * len(cell) if set_right else 0 for cell in row]
        sheet.cells((LEFT, 300 + shifts[1], 420 + shifts[2]), *row, leading=14)
    sheet.at(320).paragraph(prose(2))
    document = read(with_borders(sheet, (68, 290, 410, 500), 189, len(SUMS), 14) if borders else sheet)
    assert cells_of(document) == [SUMS]
    assert blocks(document, BlockKind.PARAGRAPH) == [prose(1), prose(2)]


def test_borders_part_cells_that_touch_and_join_lines_that_wrap():
    sheet = (
        Sheet().at(200).line("Name Verdict", leading=30).line("Vale Guilty on the").line("First count", x=102)
    )
    document = read(with_borders(sheet, (70, 99, 200), 188, 2, 30))
    assert cells_of(document) == [[["Name", "Verdict"], ["Vale", "Guilty on the First count"]]]


def test_a_table_goes_on_over_the_page():
    sheets = [Sheet().paragraph(prose(1)).at(680), Sheet()]
    rows = [[f"{name} lost", "10", "5"] for name in ("Oars", "Rope", "Sails", "Nets")]
    for at, row in enumerate(rows):
        sheets[at // 2].cells((LEFT, 300, 420), *row)
    assert cells_of(read(*sheets)) == [rows]


@pytest.mark.parametrize("label", ["The Appellants:", "The Appellants in Case 12/31:"])
def test_each_party_keeps_its_number(label):
    sheet = Sheet().put(label, LEFT, 90)
    for number, name in enumerate(["Ottilie Fenn", "The Guild of", "Bram Sedge"], 1):
        sheet.cells((250, 275), f"{number}.", name)
        if number == 2:
            sheet.line("Ferrymen", x=275)
    document = read(sheet.at(200).paragraph(prose(1)))
    assert blocks(document) == [
        f"{label} 1. Ottilie Fenn",
        "2. The Guild of Ferrymen",
        "3. Bram Sedge",
        prose(1),
    ]
    assert not any(block.number for block in document.blocks)


def test_a_japanese_caption_keeps_each_party_with_its_role():
    sheet = Sheet()
    for role, name in [("原告", "甲野太郎"), ("", "乙川花子"), ("", "丙山一郎"), ("被告", "丁田次郎")]:
        for x, character in [
            *zip((150, 250), role, strict=False),
            *zip(range(320, 480, 40), name, strict=True),
        ]:
            sheet.put(character, x, sheet.y)
        sheet.y += 20
    found = [block.replace(" ", "") for block in blocks(read(sheet))]
    assert found == ["原告甲野太郎", "乙川花子", "丙山一郎", "被告丁田次郎"]


def test_centred_headings_over_figures_that_are_set_right():
    sheet = Sheet().cells((130, 290, 440), "Head", "Claimed", "Allowed")
    rows = [["Lost tolls", "1 500", "200"], ["Repairs", "700", ""], ["Rent", "", "90"]]
    for row in rows:
        sheet.cells((LEFT, 390 - 6 * len(row[1]), 540 - 6 * len(row[2])), *row)
    assert cells_of(read(sheet)) == [[["Head", "Claimed", "Allowed"], *rows]]
