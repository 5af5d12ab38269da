"""Drafts become documents with their tables, star pages and highlights, and the store keeps them."""

from dataclasses import replace

from lexreader.core.document import BlockKind, DeclaredMetadata, FileHighlight
from lexreader.ingest.draft import DraftBlock, Marking, Run, assemble, table_row
from lexreader.store.serialise import document_from, layout_of
from tests.ingest.views import cells


def row(*texts, first=False):
    return table_row([[Run(cell)] for cell in texts], first)


def test_empty_cells_keep_their_columns():
    rows = [["Repairs", "1 500", "200"], ["", "a | b", ""], ["Storage", "", "90"], ["", "", "290"]]
    document = assemble([row(*texts) for texts in rows], "txt")
    assert document.text == "Repairs | 1 500 | 200\n| a | b |\nStorage | | 90\n| | 290"
    (table,) = document.tables()
    assert cells(document) == [rows]
    assert table.columns == 3


def test_tables_part_at_a_first_row_or_a_paragraph():
    drafts = [row("a", "b"), row("", " ", first=True), row("c", "d"), DraftBlock([Run("e")]), row("f", "g")]
    document = assemble(drafts, "txt")
    assert cells(document) == [
        [["a", "b"]],
        [["c", "d"]],
        [["f", "g"]],
    ]


def reported():
    marking = Marking(1, "#ffff00", "A reader", "Why?")
    body = [Run("The ferry "), Run("", report_page="209"), Run("sank", marking=marking), Run("1", note="n")]
    return assemble(
        [
            DraftBlock(body),
            DraftBlock([Run("1 At dusk.")], BlockKind.FOOTNOTE, note="n"),
            DraftBlock([Run("", report_page="210")]),
            row("Hull", "", "90", first=True),
        ],
        "txt",
    )


def test_a_star_page_is_outside_the_text_and_a_note_is_on_its_markers_page():
    document = reported()
    pages = [document.report_page_at(document.text.index(word)) for word in ("ferry", "sank", "Hull", "dusk")]
    assert pages == ["208", "209", "210", "209"]
    assert document.highlights == (FileHighlight(10, 14, "#ffff00", "A reader", "Why?"),)


def test_the_store_keeps_all_of_it():
    document = replace(reported(), declared=DeclaredMetadata(date="2031-05-15"))
    assert document_from(document.text, layout_of(document), None) == document
