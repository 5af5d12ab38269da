"""Filters, hits and meaning in the Library tab, as a user drives them. The decisions are fictional."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from lexreader.gui.library.rows import hit_area
from tests.gui.judgment import judgment
from tests.gui.test_library import BEES, click_row, drop, search, titles, visit
from tests.gui.user import LEFT


@pytest.fixture
def view(user, tmp_path):
    (tmp_path / "bees.txt").write_text(BEES)
    (tmp_path / "ferry.txt").write_text(judgment(facts=60))
    view = visit(user)
    drop(user, view, tmp_path / "bees.txt", tmp_path / "ferry.txt")
    return view


def test_a_row_opens_out_and_a_hit_opens_the_decision_there(user, view):
    assert search(user, "fact -swarm") == ["ferry"]
    user.press("Down", "Right")
    user.settle()
    (hits,) = view.list_model.opened_out.values()
    row = view.rows.visualRect(view.list_model.index(0))
    third = hit_area(row, view.rows.fontMetrics().height(), 2)
    assert len(hits) > 3 and row.contains(third)
    QTest.mouseDClick(view.rows.viewport(), LEFT, pos=third.center())
    user.settle()
    assert user.decision.selection.start == hits[2].hit.start


def test_a_filter_shows_as_a_chip_that_takes_it_off(user, view):
    QTest.mouseClick(view.filter, LEFT)
    QTest.keyClicks(view.filters.since, "2040-1")
    QTest.keyClick(view.filters.since, Qt.Key.Key_Return)
    user.wait(lambda: not titles(view))
    (chip,) = view.chips.buttons
    assert chip.text().startswith("From 2040 ") and not view.filters.isVisible()
    QTest.mouseClick(chip, LEFT)
    user.wait(lambda: len(titles(view)) == 2)
    assert not view.chips.isVisible()


def test_meaning_is_offered_where_the_words_find_nothing(user, view):
    assert search(user, "essaim d'abeilles swarm")[0] == "bees"
    assert view.list_model.how_found(view.list_model.rows[0]) == "Similar in meaning"
    assert "No decision has all these words" in user.reads(view)


def test_more_like_a_decision_lists_the_others(user, view):
    click_row(user, view, titles(view).index("bees"))
    view.selection.similar.trigger()
    user.settle()
    assert titles(view) == ["ferry"] and "Like “bees”" in view.chips.buttons[0].text()


def test_more_like_a_passage_is_asked_in_the_reader(user, view):
    user.open(BEES.replace("Caption", "Title"), "hive.txt")
    user.select("the swarm is returned")
    user.choose("library.similar")
    user.wait(lambda: view.list_model.found_by)
    assert titles(view)[0] == "bees" and "hive" not in titles(view)
