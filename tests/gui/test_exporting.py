"""The Export dialog, and printing."""

import json

import pytest

from lexreader.core.labels import Part
from lexreader.export.formats import EXPORT_FORMATS
from lexreader.ingest.formats import read_file
from tests.gui.judgment import judgment
from tests.gui.test_brief import CITING


def choose_format(user, name):
    user.press("Ctrl+E")
    dialog = user.dialog()
    dialog.format.setCurrentIndex(dialog.format.findData(name))
    return dialog


def save(user, extension):
    user.answer("Export…")
    user.answer("Save")
    return user.folder / f"judgment (labelled){extension}"


def test_export_writes_the_corrected_labels_and_refuses_the_original(user):
    original = user.open(judgment(), "judgment.json")
    user.click_on("Fact 0 ")
    user.press("X")
    choose_format(user, "json")
    written = json.loads(save(user, ".json").read_text("utf-8"))
    assert [s["label"] for s in written["sentences"] if s["by"] == "user"] == ["other"]
    user.press("Ctrl+E")
    assert user.dialog().format.currentData() == "json"
    user.press("Return")
    user.dialog().fileSelected.emit(str(original))
    user.settle()
    assert "original" in user.reads(user.window.error_banner) and original.read_bytes() == judgment().encode()


@pytest.mark.parametrize("name", EXPORT_FORMATS)
def test_every_format_can_be_exported(reader, name):
    choose_format(reader, name)
    assert save(reader, EXPORT_FORMATS[name].extension).stat().st_size > (
        50 if name in ("ris", "csl") else 500
    )


@pytest.mark.parametrize("asked", [False, True])
def test_an_export_holds_notes_and_drops_parts_only_when_asked(reader, asked):
    reader.click_on("Reason 0 ")
    reader.press("N")
    reader.dialog()
    reader.type("Unconvincing")
    reader.answer("Save")
    dialog = choose_format(reader, "html")
    for box in (dialog.notes, dialog.boxes[Part.HISTORY]) if asked else ():
        box.click()
    page = save(reader, ".html").read_text("utf-8")
    assert ("Unconvincing" in page, "gangway" not in page) == (asked, asked)


def test_citations_go_into_json_and_an_export_of_nothing_is_not_offered(user):
    user.open(CITING)
    dialog = choose_format(user, "docx")
    for box in dialog.boxes.values():
        box.click()
    assert not (dialog.citations.isEnabled() or dialog.main_button.isEnabled())
    user.answer("Cancel")
    choose_format(user, "json").citations.click()
    assert '"case_name": "Yew v Fir"' in save(user, ".json").read_text("utf-8")


@pytest.mark.usefixtures("print_dialog")
@pytest.mark.parametrize("onto_the_original", [False, True])
def test_the_chosen_parts_are_printed_but_never_over_the_original(user, onto_the_original):
    original = user.open(judgment(), "judgment.pdf")
    target = original if onto_the_original else user.folder / "paper.pdf"
    user.press("Ctrl+P")
    user.dialog().boxes[Part.HISTORY].click()
    user.answer("Print…")
    dialog = user.dialog()
    dialog.printer().setOutputFileName(str(target))
    dialog.done(dialog.DialogCode.Accepted)
    user.settle()
    assert original.read_bytes() == judgment().encode()
    assert user.window.error_banner.isVisible() == onto_the_original
    if not onto_the_original:
        printed = read_file(target).text
        assert "notice was hidden" in printed and "gangway" not in printed


def test_the_selection_is_handed_out_without_colours(reader):
    reader.select("notice was hidden")
    dialog = choose_format(reader, "json")
    dialog.extract.choice.setCurrentText("The selection")
    dialog.colours.click()
    assert not dialog.main_button.isEnabled() and "choose Word" in reader.reads(dialog)
    dialog.format.setCurrentIndex(dialog.format.findData("md"))
    reader.answer("Export…")
    reader.answer("Save")
    page = (reader.folder / "judgment (exercise).md").read_text("utf-8")
    assert "notice was hidden" in page and "gangway" not in page and "Analysis" not in page


@pytest.mark.usefixtures("print_dialog")
def test_paragraphs_are_checked_as_they_are_typed_and_then_printed(user):
    user.open("\n\n".join(f"{n}. The court has read letter number {n * 111} with care." for n in range(1, 7)))
    user.press("Ctrl+P")
    dialog = user.dialog()
    dialog.extract.choice.setCurrentText("Paragraphs")
    assert not dialog.main_button.isEnabled()
    dialog.extract.numbers.setText("2-9")
    assert "no paragraph 9" in user.reads(dialog) and not dialog.main_button.isEnabled()
    dialog.extract.numbers.setText("2-3")
    user.answer("Print…")
    dialog = user.dialog()
    dialog.printer().setOutputFileName(str(user.folder / "paper.pdf"))
    dialog.done(dialog.DialogCode.Accepted)
    user.settle()
    printed = read_file(user.folder / "paper.pdf").text
    assert [n for n in range(1, 7) if str(n * 111) in printed] == [2, 3] and "Extract" in printed
