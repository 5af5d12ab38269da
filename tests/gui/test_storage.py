import threading

from lexreader.app.library.library import Library
from lexreader.core.errors import StoreError
from tests.gui.judgment import judgment


def stored_bytes(home):
    return b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())


def fill_the_disk(monkeypatch, after=None):
    def refuse(*given):
        if after:
            after.wait(60)
        raise StoreError("The disk is full.")

    monkeypatch.setattr(Library, "edit", refuse)


def test_work_and_place_survive_a_restart_and_a_rename(user, launch):
    path = user.open(judgment(facts=400))
    user.click_on("Fact 300 ")
    user.press("A", "1")
    top = user.decision.in_view.start
    user.leave()
    again = launch()
    again.open_file(path.rename(path.with_name("renamed.txt")))
    assert again.sentence("Fact 300 ").label == "analysis" and len(again.decision.annotations.highlights) == 1
    assert again.sees("Fact 300 ") and again.text.places.in_view().start == top


def test_a_recent_decision_opens_from_the_library_when_its_file_is_gone(reader):
    reader.click_on("Fact 1 ")
    reader.press("A")
    reader.decision.path.unlink()
    reader.press("Ctrl+W")
    reader.click_entry(reader.window.reader.welcome.recent, 0)
    assert reader.sentence("Fact 1 ").by == "user" and reader.decision.title == "judgment"


def test_saved_is_shown_only_once_the_library_has_the_edit(reader, monkeypatch):
    go = threading.Event()
    fill_the_disk(monkeypatch, after=go)
    reader.click_on("Fact 1 ")
    reader.context.actions["label.outcome"].trigger()
    meanwhile = reader.status.saved.text().strip()
    reader.window.close()
    go.set()
    reader.settle()
    assert (meanwhile, reader.status.saved.text().strip()) == ("Saving…", "Not saved")
    assert reader.window.isVisible() and "disk is full" in reader.reads(reader.window.error_banner)
    assert reader.sentence("Fact 1 ").label == "background"


def test_a_note_that_cannot_be_saved_stays_on_screen(reader, monkeypatch):
    reader.click_on("Fact 1 ")
    reader.press("N")
    reader.dialog()
    reader.type("An hour of thought")
    with monkeypatch.context() as patch:
        fill_the_disk(patch)
        reader.answer("Save")
    assert "disk is full" in reader.reads(reader.dialog())
    reader.answer("Save")
    assert reader.decision.annotations.highlights[0].note == "An hour of thought"


def test_decisions_can_be_read_when_the_library_will_not_open(launch, cued, tmp_path, monkeypatch):
    (tmp_path / "in-the-way").touch()
    monkeypatch.setenv("LEXREADER_HOME", str(tmp_path / "in-the-way"))
    user = launch()
    user.open(judgment())
    user.click_on("Fact 1 ")
    user.press("O")
    assert user.window.error_banner.isVisible() and user.status.saved.text().strip() == "Not saved"


def test_work_on_words_that_are_gone_is_listed_and_can_be_placed(reader):
    reader.select("Plea of the cellist is that no notice was given.")
    reader.press("1")
    reader.open(judgment().replace("Plea of the cellist is that no notice was given.", "Fact: (struck out)."))
    assert "could not be placed" in reader.reads(reader.tab.notice)
    reader.select("struck out")
    reader.press("Ctrl+Shift+N")
    reader.click_entry(reader.tab.sidebar.notes.list, 0)
    reader.answer("Place on the Selection")
    assert reader.decision.quote(reader.decision.annotations.highlights[0]) == "struck out"
    assert not reader.tab.notice.isVisible()


def test_a_second_window_catches_up_when_it_comes_to_the_front(reader, launch):
    other = launch()
    other.open_file(reader.decision.path)
    other.click_on("Fact 1 ")
    other.press("O")
    reader.return_to_window()
    assert reader.sentence("Fact 1 ").label == "outcome"


def test_private_mode_stores_nothing_and_outlasts_a_restart(user, launch, home):
    user.press("Ctrl+Shift+P")
    before = stored_bytes(home)
    user.open(judgment())
    user.click_on("Fact 1 ")
    user.press("O", "1")
    assert user.sentence("Fact 1 ").label == "outcome" and "Saved" not in user.status.saved.text()
    user.leave()
    again = launch()
    again.open(judgment())
    assert again.status.private.isVisible() and stored_bytes(home) == before
    again.press("Ctrl+Shift+P")
    again.answer("Leave Private Mode")
    assert not again.session.decisions and b"gangway" not in stored_bytes(home)
    again.open(judgment())
    assert b"gangway" in stored_bytes(home)


def test_forgetting_leaves_the_file_and_nothing_else(reader, home):
    path = reader.decision.path
    reader.choose("storage.backup")
    assert b"gangway" in stored_bytes(home)
    reader.choose("storage.forget")
    reader.answer("Forget")
    assert not reader.session.decisions and not reader.session.recent.value
    reader.leave()
    assert path.exists() and b"gangway" not in stored_bytes(home)


def test_restoring_a_backup(reader):
    path = reader.decision.path
    reader.click_on("Fact 1 ")
    reader.press("O")
    reader.choose("storage.backup")
    reader.press("Backspace")
    reader.choose("storage.restore")
    reader.answer("Restore")
    reader.open_file(path)
    assert reader.sentence("Fact 1 ").label == "outcome"
