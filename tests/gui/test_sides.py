"""Two decisions side by side, two places in one, and tabs that come back after a restart."""

import pytest
from PySide6.QtTest import QTest

from lexreader.app.library.saved import Storing
from lexreader.core.labels import Label
from tests.gui.judgment import judgment
from tests.gui.test_speakers import SPLIT
from tests.gui.user import LEFT
from tests.ingest.pdf.writer import Sheet, pdf

OTHER = judgment(40, 40).replace("ferry", "tram").replace("cellist", "baker").replace("notice", "sign")


@pytest.fixture
def both(reader):
    reader.open(OTHER, "tram.txt")
    reader.press("Ctrl+D")
    return reader


def tab_on(user, side):
    return user.window.reader.sides[side].stack.currentWidget()


def restart(user, launch, *named):
    user.leave()
    user = launch()
    user.controllers.documents.open_files(named)
    user.controllers.tabs.restore()
    user.settle()
    return user


def test_commands_act_on_the_side_that_was_clicked(both):
    left, right = both.session.sides
    assert tab_on(both, 0).isVisible() and tab_on(both, 1).isVisible()
    QTest.mouseClick(tab_on(both, 1).text.viewport(), LEFT)
    both.click_on("Fact 1 is")
    both.press("O")
    assert both.decision is right and right.annotations.corrections and not left.annotations.corrections
    QTest.mouseClick(both.window.reader.sides[0].title, LEFT)
    assert both.decision is left and both.text.hasFocus()
    both.press("F6")
    assert both.decision is right and both.text.hasFocus()


def test_another_decision_takes_the_side_with_the_focus_and_closing_one_ends_it(both):
    other = both.session.other_side
    both.open(SPLIT, "split.txt")
    assert both.session.sides == [both.decision, other]
    both.press("Ctrl+W")
    assert both.decision is other and other.text and not both.window.reader.sides[1].isVisible()
    assert both.text.isVisible() and both.text.hasFocus()


def test_two_sides_fit_a_small_laptop(both):
    both.window.resize(1024, 600)
    both.settle()
    assert both.window.width() == 1024 and min(tab_on(both, side).text.width() for side in (0, 1)) > 440


def test_two_places_keep_their_own_place_and_share_the_work(user):
    user.open(OTHER)
    first = user.decision
    user.press("Ctrl+Shift+D")
    user.click_on("Reason 30 is")
    user.press("O")
    second = user.decision
    assert first.in_view.start == 0 < second.in_view.start
    assert first.view_model.sentence_at(user.span_of("Reason 30 is").start).label is Label.OUTCOME
    user.press("F6", "Ctrl+Z")
    assert user.decision is first and not second.annotations.corrections
    user.press("Ctrl+D")
    assert user.session.decisions == [first]


def test_a_side_keeps_its_place_when_it_is_left_alone(both):
    both.press("F6")
    both.click_on("Reason 30 is")
    place = both.decision.in_view.start
    both.press("Ctrl+D")
    assert both.decision.in_view.start <= place < both.decision.in_view.end and not both.session.sides


def test_the_second_place_is_the_dissent(user):
    user.open(SPLIT)
    user.window.resize(1200, 420)
    user.press("Ctrl+Shift+D")
    assert user.decision.opinion_in_view.kind == "dissenting"


def test_tabs_come_back_and_only_the_one_in_front_is_read(launch, cued):
    user = restart(launch(), launch)
    ferry = user.open(judgment(), "ferry.txt")
    user.open(OTHER, "tram.txt")
    user.click_on("Reason 30 is")
    (secret := user.folder / "secret.txt").write_text(SPLIT)
    user.controllers.documents.open_file(secret, storing=Storing.NEVER)
    user.settle()
    user.press("Ctrl+PgUp")
    ferry.unlink()
    user = restart(user, launch)
    first, second = user.session.decisions
    assert user.decision is second and user.sees("Reason 30 is") and first.document is None
    user.press("Ctrl+PgUp")
    assert "cellist" in first.text and first.view_model


def test_both_sides_come_back_unless_a_file_is_named(launch, cued):
    user = restart(launch(), launch)
    user.open(judgment(), "ferry.txt")
    tram = user.open(OTHER, "tram.txt")
    user.press("Ctrl+D")
    user = restart(user, launch)
    assert ["cellist" in one.text for one in user.session.sides] == [True, False]
    user = restart(user, launch, tram)
    assert [one.path.name for one in user.session.decisions] == ["ferry.txt", "tram.txt"]
    assert user.session.shown == [user.session.decisions[1]]


def test_a_password_is_asked_again_and_private_mode_brings_back_nothing(launch, cued):
    user = restart(launch(), launch)
    user.open(
        pdf(Sheet().paragraph("The appeal of the cellist is allowed. " * 9), password="sesame"), "sealed.pdf"
    )
    user.controllers.documents.read(user.decision, "sesame", keep=True)
    user.settle()
    for _ in range(2):  # it stays also while it has not been unlocked
        user = restart(user, launch)
        assert user.decision.wants_password and not user.decision.text
    user.choose("storage.private")
    user.answer("Start Private Mode")
    user.open(OTHER, "tram.txt")
    assert not restart(user, launch).session.decisions
