"""Opinions, voices and the result in the reader. The cases are fictional."""

import threading

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from lexreader.app import voices
from lexreader.core.errors import ModelError
from lexreader.core.opinion import OpinionKind
from lexreader.core.voice import Voice
from lexreader.gui import status_bar
from tests.gui.judgment import judgment
from tests.gui.user import LEFT


def paragraphs(words, count):
    return "\n\n".join(f"{words} Point {n} bears that out, as the evidence shows." for n in range(count))


SPLIT = f"""Caption of a fictional case.

JUSTICE VALE delivered the opinion of the Court.

Fact one is that the ferry left late.

Reason one is that the notice was hidden. Counsel urges that the ticket was enough. \
Reason two is that it was not.

Below it was thought that the notice was plain. Quoted from a treatise is the rule on notice.

{paragraphs("Reason enough is given.", 20)}

Order that the appeal is allowed. Order that the ferry pays the costs.

JUSTICE ORRIN, concurring.

{paragraphs("Agreed it is, for a reason of my own.", 20)}

JUSTICE PELL, dissenting.

{paragraphs("Wrong it is, for the ticket was plain.", 20)}

I would dismiss the appeal. I respectfully dissent.
"""


@pytest.fixture
def split(user):
    user.open(SPLIT)
    return user


def listed(user):
    return [(entry.title.upper(), entry.aside) for entry in user.tab.sidebar.opinions.list.entries]


def margin(user, monkeypatch):
    """The words that a repaint writes in the left margin."""
    written, draw = [], QPainter.drawText
    with monkeypatch.context() as patch:
        patch.setattr(QPainter, "drawText", lambda *call: (written.append(call[-1].upper()), draw(*call))[1])
        user.text.bands.grab()
    return " ".join(written)


def test_the_outline_lists_the_judges_and_their_sides(split):
    assert [side for _, side in listed(split)] == ["For the court", "Concurring", "Dissenting"]
    assert "PELL" in listed(split)[2][0]
    split.click_entry(split.tab.sidebar.opinions.list, 2)
    assert split.sees("JUSTICE PELL") and split.tab.sidebar.outline.currentItem().text().count("Dissenting")
    split.press("Shift+K")
    assert split.sees("JUSTICE ORRIN") and split.tab.sidebar.opinions.list.currentRow() == 1


def test_a_decision_with_one_opinion_lists_none(reader):
    assert not reader.tab.sidebar.opinions.isVisible()
    assert not reader.context.actions["opinion.alone"].isEnabled()


@pytest.mark.parametrize("width", [1200, 640])
def test_the_margin_says_whose_opinion_is_on_screen(split, monkeypatch, width):
    split.window.resize(width, 700)
    split.settle()
    split.text.scroll_to(split.span_of("JUSTICE PELL").start + 300)
    written = margin(split, monkeypatch)
    assert "PELL" in written and "DISSENTING" in written and "VALE" not in written and "OTHER" not in written


def test_a_dissent_and_a_concurrence_have_their_own_colours_and_names(split):
    colours = set()
    for words in ("Caption of", "Reason one", "Agreed it is", "Wrong it is"):
        split.text.scroll_to(split.span_of(words).start)
        colours.add(split.colour_behind(words))
    assert len(colours) == 4
    ticks = split.tab.sidebar.legend.ticks
    assert {"Dissent", "Concurrence"} <= {tick.text() for tick in ticks.values() if tick.isVisible()}
    split.text.scroll_to(0)  # the strip shades what is in view
    strip, length = split.tab.overview.grab().toImage(), len(split.decision.text)
    heights = ((split.span_of(words).start + 500) * strip.height() // length for words in ("Agreed", "Wrong"))
    assert [strip.pixelColor(4, y) for y in heights] == [
        split.tab.appearance.value.colour(kind) for kind in (OpinionKind.CONCURRING, OpinionKind.DISSENTING)
    ]
    QTest.mouseClick(ticks["dissenting"], LEFT, pos=QPoint(6, ticks["dissenting"].height() // 2))
    assert "Wrong it is" not in split.text.toPlainText() and "Agreed it is" in split.text.toPlainText()


def test_one_opinion_can_be_read_alone(split):
    split.click_on("Wrong it is")
    split.press("Shift+W")
    shown = split.text.toPlainText()
    assert "Wrong it is" in shown and "Agreed" not in shown and "Reason" not in shown
    split.click_entry(split.tab.sidebar.opinions.list, 1)
    assert "Agreed" in split.text.toPlainText() and "Wrong it is" not in split.text.toPlainText()
    split.press("Shift+W")
    assert split.text.toPlainText() == split.decision.text


def test_one_gesture_starts_an_opinion_and_it_holds_to_the_end(user):
    user.open(judgment() + "\n\nReason against is that I differ.\n\nReason at last is the ticket.")
    user.click_on("Reason against")
    user.press("I")
    user.dialog()
    user.type("Lady <b>Ash")
    user.answer("Start Opinion")
    assert listed(user)[-1] == ("LADY <B>ASH", "Dissenting")
    user.click_on("Reason at last")
    assert user.status.words.text().startswith("Lady <b>Ash (dissenting)")
    user.press("Ctrl+Z")
    assert not user.tab.sidebar.opinions.isVisible()


def test_a_name_in_the_margin_offers_to_change_its_opinion(split):
    split.text.scroll_to(split.span_of("Wrong it is").start)
    split.text.bands.repaint()
    QTest.mouseClick(split.text.bands, LEFT, pos=split.text.bands.opinion_areas[-1][0].center())
    assert split.context.actions["opinion.change"] in QApplication.activePopupWidget().actions()
    QApplication.activePopupWidget().close()
    split.choose("opinion.change")
    split.dialog().sides[OpinionKind.CONCURRING].click()
    split.answer("Save")
    assert listed(split)[2][1] == "Concurring" and "PELL" in listed(split)[2][0]
    split.press("Shift+I")
    split.answer("Join to the One Before")
    assert len(listed(split)) == 2


def test_voices_are_named_drawn_and_announced(split, monkeypatch):
    written = margin(split, monkeypatch)
    assert "A PARTY" in written and "THE COURT BELOW" in written
    announced = []
    monkeypatch.setattr(status_bar, "announce", lambda _, words: announced.append(words))
    split.click_on("Counsel urges")
    assert "A party’s words" in announced[-1]
    marked = split.text.viewport().grab().toImage()
    split.press("V")
    assert "A PARTY" not in margin(split, monkeypatch) and split.text.viewport().grab().toImage() != marked


def test_only_the_reasoning_is_the_courts_own(split):
    split.press("W")
    shown = split.text.toPlainText()
    assert all(words in shown for words in ("Reason one", "Reason two", "Quoted from"))
    assert not any(words in shown for words in ("Counsel", "Below it", "Agreed", "Wrong it", "Fact one"))
    assert "A party · part of a paragraph folded" in shown


def test_a_key_corrects_the_voice_and_leaves_the_label(split, launch):
    split.click_on("Counsel urges")
    split.press("C")
    split.click_on("Reason two")
    split.press("L")
    split.leave()
    again = launch()
    again.open(SPLIT)
    assert again.sentence("Counsel urges").voice is Voice.COURT
    assert (again.sentence("Reason two").voice, again.sentence("Reason two").label) == (
        Voice.LOWER_COURT,
        "analysis",
    )
    again.click_on("Counsel urges")
    again.press("Backspace")
    assert again.sentence("Counsel urges").voice is Voice.PARTY


@pytest.mark.parametrize(
    ("within", "count"),
    [("Everywhere", 21), ("In a party’s words", 1), ("In Dissent", 20), ("In the court’s own words", 0)],
)
def test_find_keeps_to_a_voice_or_a_side(split, within, count):
    split.press("Ctrl+F")
    split.type("ticket")
    split.press("Return")
    split.tab.find_bar.within.setCurrentText(within)
    assert len(split.decision.hits) == count


def test_the_colours_do_not_wait_for_the_voices(user, monkeypatch, tmp_path):
    release, score = threading.Event(), voices.score_voices
    monkeypatch.setattr(voices, "score_voices", lambda *arguments: release.wait(30) and score(*arguments))
    (tmp_path / "split.txt").write_text(SPLIT)
    user.controllers.documents.open_file(tmp_path / "split.txt")
    user.wait(lambda: user.decision.view_model)
    waiting = user.status.activity.text(), user.decision.view_model.voices
    release.set()
    user.settle()
    assert waiting == ("Finding who speaks…", ())
    assert user.decision.view_model.voices and not user.status.activity.text()


def test_the_reader_is_told_when_voices_cannot_be_marked(user, monkeypatch):
    def refuse(*_):
        raise ModelError("A file is missing.")

    monkeypatch.setattr(voices, "score_voices", refuse)
    user.open(SPLIT)
    assert "could not be marked" in user.reads(user.tab.notice) and not user.status.activity.text()


def test_the_card_says_what_happened_and_never_quotes_the_dissent(split):
    card = split.tab.card
    assert card.headline.text().startswith("Appeal allowed") and "dismiss" not in card.quotation.toPlainText()
    assert "Appeal allowed" in card.quotation.accessibleDescription()


def test_the_card_gives_the_vote_and_the_appellant(user):
    speeches = {"VALE": "allow", "PELL": "dismiss", "ORRIN": "allow"}
    user.open(
        "Caption of fictional case 1.\n\nEdith Harlow (Appellant) v Brightwater Ferries (Respondent)\n\n"
        + "Before: Lord Vale, Lord Pell, Lord Orrin\n\n"
        + "\n\n".join(
            f"LORD {name}\n\nMy Lords,\n\nReason is found in the ticket. I would {way} the appeal."
            for name, way in speeches.items()
        )
    )
    assert user.tab.card.headline.text() == "Appeal allowed, 2–1."
    assert user.tab.card.remark.text().startswith("Appellant: Edith Harlow")


def test_the_result_can_be_corrected_to_exact_words_or_to_unclear(reader):
    card = reader.tab.card
    reader.select("the ferry pays")
    reader.press("U")
    reader.dialog().kind.setCurrentText("Dismissed or refused")
    reader.dialog().remitted.click()
    reader.answer("Save")
    assert card.headline.text() == "Appeal dismissed. Sent back." and "your correction" in card.remark.text()
    assert card.quotation.toPlainText() == "the ferry pays"
    reader.press("Esc", "U")
    reader.dialog().kind.setCurrentText("Unclear")
    reader.answer("Save")
    assert "unclear" in card.headline.text() and card.quotation.toPlainText() == "the ferry pays"
    reader.press("Ctrl+Z", "Ctrl+Z")
    assert card.headline.text() == "Appeal allowed."


def test_words_within_a_sentence_are_labelled_exactly(reader):
    reader.select("the notice was")
    assert reader.tab.selection_bar.correct.isVisible()
    reader.press("B")
    assert reader.decision.quote(reader.sentence("the notice was")) == "the notice was"
    assert [reader.sentence(words).label for words in ("Reason 0 is", "the notice was", "hidden.")] == [
        "analysis",
        "background",
        "analysis",
    ]
    reader.select("the ticket came")
    reader.press("Y")
    assert [reader.decision.quote(run) for run in reader.decision.view_model.voices] == ["the ticket came"]
