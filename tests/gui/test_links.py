"""Links between fictional decisions, in the window."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from lexreader.app.library.saved import Storing
from tests.gui.user import LEFT


def decision(title, citation, day, *paragraphs):
    numbered = (f"{n}. {words}" for n, words in enumerate(paragraphs, 1))
    return "\n\n".join([f"Neutral Citation Number: {citation}", title, f"Date: {day}", *numbered])


CITED = decision(
    "Ash v Elm Ferries Ltd",
    "[2030] EWCA Civ 12",
    "4 March 2030",
    *(f"Reason {n} is that a notice on a gangway must be plain to every passenger." for n in range(1, 61)),
)
CITING = decision(
    "Birch v Harbour Board",
    "[2031] EWCA Civ 7",
    "9 June 2031",
    "Plea of the board is that the rule in Yew v Oak [2029] UKSC 3 protects it.",
    "Reason one is that a notice must be plain, as held in Ash v Elm Ferries Ltd [2030] EWCA Civ 12 at [41].",
    "Order that the appeal is allowed.",
)
PLEADING = decision(
    "Larch v Weir Trust",
    "[2031] EWCA Civ 9",
    "1 July 2031",
    "Plea of the trust is that it can rely on Ash v Elm Ferries Ltd [2030] E.W.C.A. Civ. 12, para 99.",
    "Plea two of the trust is that the rule in Yew v Oak [2029] UKSC 3 protects it too.",
    "Order that the claim of the fishmonger is dismissed with costs.",
)


@pytest.fixture
def linked(user):
    user.open(CITED, "ash.txt")
    user.choose("file.close")
    user.open(CITING, "birch.txt")
    return user


def listed(user):
    user.choose("go.citations")
    return user.tab.sidebar.citations.list


def click_row(user, words):
    entries = listed(user)
    user.click_entry(entries, next(n for n, one in enumerate(entries.entries) if words in one.title))


def test_a_click_opens_the_cited_paragraph_and_back_returns(linked):
    citing = linked.decision
    assert [citing.quote(link) for link in citing.links.outgoing] == [
        "Ash v Elm Ferries Ltd [2030] EWCA Civ 12"
    ]
    linked.click_on("2029] UKSC")
    assert linked.decision is citing
    linked.click_on("2030] EWCA")
    assert linked.sees("41. Reason 41") and not linked.sees("1. Reason 1 ")
    linked.press("Alt+Left")
    assert linked.decision is citing


def test_dragging_over_a_link_selects_it(linked):
    linked.select("Elm Ferries Ltd")
    assert linked.decision.selected_text() == "Elm Ferries Ltd" and len(linked.session.decisions) == 1
    linked.press("Shift+G")
    assert linked.sees("41. Reason 41")


def test_the_panel_opens_a_case_and_that_shows_what_cites_it(linked):
    linked.open(PLEADING, "larch.txt")
    linked.press("Ctrl+PgUp")
    click_row(linked, "Open at paragraph 41")
    assert linked.sees("41. Reason 41")
    quoted = [(one.title, one.quotation) for one in listed(linked).entries if one.quotation]
    assert [title for title, _ in quoted] == ["The court’s own reasoning", "A party’s submission"]
    assert "a notice must be plain" in quoted[0][1]
    click_row(linked, "A party’s submission")
    assert linked.decision.selected_text().startswith("Ash v Elm") and "Larch" in linked.decision.text


def test_a_paragraph_that_is_not_there_is_said_to_be_missing(linked):
    said = []
    linked.session.status_shown.subscribe(said.append)
    linked.open(PLEADING, "larch.txt")
    linked.click_on("2030] E.W")
    assert linked.sees("1. Reason 1 ") and "Paragraph 99" in said[-1]


def test_a_control_click_opens_it_beside(linked):
    citing, point = linked.decision, linked.point_of(linked.span_of("2030] EWCA").start + 1)
    QTest.mouseClick(linked.text.viewport(), LEFT, Qt.KeyboardModifier.ControlModifier, point)
    linked.settle()
    assert linked.session.sides == [citing, linked.decision] and linked.sees("41. Reason 41")


def test_a_link_comes_with_its_decision_and_goes_when_that_is_forgotten(user):
    user.open(CITING, "birch.txt")
    citing = user.decision
    assert not citing.links.outgoing
    user.open(CITED, "ash.txt")
    user.press("Ctrl+D")
    assert citing.links.outgoing
    user.press("F6")
    user.choose("storage.forget")
    user.answer("Forget")
    assert user.decision is citing and not citing.links.outgoing


def test_a_private_decision_has_links_but_leaves_none(user, home):
    user.open(CITED, "ash.txt")
    cited, path = user.decision, user.folder / "birch.txt"
    path.write_text(CITING)
    user.controllers.documents.open_file(path, storing=Storing.NEVER)
    user.settle()
    user.click_on("2030] EWCA")
    assert user.decision is cited and not cited.links.cited_by
    assert not any(b"UKSC" in file.read_bytes() for file in home.rglob("*") if file.is_file())


def test_leading_authorities_put_reliance_first_and_tell_what_is_missing(linked):
    linked.open(PLEADING, "larch.txt")
    linked.choose("library.authorities")
    dialog = linked.dialog()

    def rows():
        items = map(dialog.table.topLevelItem, range(dialog.table.topLevelItemCount()))
        return [[item.text(column) for column in (0, 2, 3, 4)] for item in items]

    assert rows() == [["Ash v Elm Ferries Ltd", "1", "2", "Yes"], ["Yew v Oak", "0", "2", "Missing"]]
    dialog.only_missing.click()
    assert [row[0] for row in rows()] == ["Yew v Oak"]
    dialog.only_missing.click()
    dialog.table.itemActivated.emit(dialog.table.topLevelItem(0), 0)
    linked.settle()
    assert linked.decision.text.count("gangway") == 60


def test_a_case_that_only_a_publishers_notice_cites_is_no_leading_authority(linked):
    notice = "Caption: a headnote is no part of the judgment. See Pine v Spruce [2020] UKSC 9.\n\n"
    for name, text in (("larch.txt", PLEADING), ("ash-2.txt", CITED.replace("Ash", "Alder"))):
        linked.open(text.replace("Date:", notice + "Date:"), name)
    linked.choose("library.authorities")
    table = linked.dialog().table
    names = [table.topLevelItem(row).text(0) for row in range(table.topLevelItemCount())]
    assert "Yew v Oak" in names and "Pine v Spruce" not in names
