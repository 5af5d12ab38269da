"""Tables in the text view."""

import pytest
from PySide6.QtGui import QTextCursor

from tests.gui.judgment import judgment

ROWS = [("Head of loss", "Claimed", "Allowed"), ("Lost tolls", "1 500", ""), ("Oak for the weir", "", "200")]


def page(rows):
    table = "".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>" for row in rows)
    *before, last = (f"<p>{paragraph}</p>" for paragraph in judgment().split("\n\n"))
    return f"<html><body>{''.join(before)}<table>{table}</table>{last}</body></html>"


def test_each_figure_stands_in_its_column(user):
    user.open(page(ROWS), "judgment.html")
    left = {
        words: user.text.line_at(user.span_of(words).start).left()
        for words in ("Claimed", "1 500", "Allowed", "200")
    }
    assert left["1 500"] == left["Claimed"] < left["Allowed"] == left["200"]
    user.select("1 500")
    assert user.decision.selected_text() == "1 500"


@pytest.mark.parametrize("copies", [1, 25])
def test_every_word_keeps_its_place_through_folding(user, copies):
    user.open(page(ROWS * copies), "judgment.html")
    builder, text = user.text.builder, user.decision.text
    for _ in range(3):
        builder.set_up_to(len(text))
        for row in (row for row in builder.rows if not row.placeholder and row.start < row.end):
            cursor = QTextCursor(user.text.document())
            cursor.setPosition(builder.position_of(row.start))
            assert cursor.block().text() == text[row.start : row.end]
            assert builder.offset_of(cursor.position()) == row.start
        assert user.text.document().blockCount() == len(builder.rows)
        user.press("W")
