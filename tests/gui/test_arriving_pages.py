"""Highlights and notes on a scan whose later pages are still being read."""

from dataclasses import replace
from queue import SimpleQueue

import pytest

from lexreader.app.library.library import Library
from lexreader.core.document import SO_FAR
from lexreader.core.errors import UnreadableFile
from lexreader.ingest.prose.plain import read_text
from tests.gui.conftest import ParserInProcess

HEAD = "HARBOUR REPORTS\n\n"  # only a second page shows it to be a running head
PAGES = (
    "The cellist fell on the gangway of the late ferry, and sued.\n\n",
    "The notice on the quay was hidden behind a stack of crates.\n\n",
    "The appeal is allowed with costs.",
)


def scan(pages, path=None):
    text = HEAD * (pages == 1) + "".join(PAGES[:pages])
    digest = "ab" * 32 + SO_FAR * (pages < len(PAGES))
    return replace(read_text(text), ocr_pages=(1,), file_digest=digest, source=path and str(path))


class Scanner(ParserInProcess):
    """Reads as far as it is told to."""

    def __init__(self):
        super().__init__()
        self.steps = SimpleQueue()

    def read(self, path, options):
        while (pages := self.steps.get(timeout=60)) not in (None, len(PAGES)):
            options.preview(scan(pages, path))
        if pages is None:
            raise UnreadableFile("It is cut short.")
        return scan(pages, path)


@pytest.fixture
def begin(launch, cued):
    def begin():
        user = launch(scanner := Scanner())
        user.scanner, documents = scanner, user.controllers.documents
        others = [queue for queue in user.controllers.main_thread.workers if queue is not documents._queue]
        user.settle = lambda: user.wait(lambda: not any(queue.unfinished for queue in others))
        (user.folder / "scan.pdf").write_bytes(b"%PDF")
        documents.open_file(user.folder / "scan.pdf")
        return read_up_to(user, 1)

    return begin


def read_up_to(user, pages):
    user.scanner.steps.put(pages)
    user.wait(lambda: user.decision.text == scan(pages).text)
    user.settle()
    return user


def highlight(user, words):
    user.select(words)
    user.press("1")


def marked(saved):
    return [(saved.document.text[one.start : one.end], one.note) for one in saved.highlights]


def stored_work():
    with Library() as library:
        return [(marked(saved), saved.document.text) for saved in map(library.load, ids_in(library))]


def ids_in(library):
    return [entry.id for entry in library.entries()]


def test_work_on_the_first_pages_is_saved_at_once_and_follows_its_words_to_the_whole_text(begin):
    user = begin()
    assert stored_work() == []
    highlight(user, "the gangway")
    assert stored_work() == [([("the gangway", "")], scan(1).text)]
    user.select("late ferry")
    read_up_to(user, 2).press("1")
    assert user.text.toPlainText() == scan(2).text
    read_up_to(user, 3)
    both = [("the gangway", ""), ("late ferry", "")]
    assert marked(user.decision.stored) == both and stored_work() == [(both, scan(3).text)]
    assert user.window.file_banner.isHidden()


def test_the_text_waits_under_a_note_that_is_being_typed(begin):
    user = begin()
    user.select("cellist")
    user.press("N")
    user.dialog().words.insertPlainText("the claimant")
    user.scanner.steps.put(2)
    user.scanner.steps.put(3)
    user.wait(lambda: user.controllers.idle)
    assert user.decision.text == scan(1).text
    user.answer("Save")
    user.wait(lambda: user.decision.view_model and user.decision.stored)
    assert stored_work() == [([("cellist", "the claimant")], scan(3).text)]


def test_work_outlasts_a_reading_that_stops_and_is_there_in_the_next(begin):
    user = read_up_to(begin(), 2)
    highlight(user, "cellist")
    highlight(user, "stack of crates")
    user.scanner.steps.put(None)
    user.wait(lambda: user.decision.origin.unreadable and user.decision.stored)
    user.choose("file.close")
    user.leave()
    user = begin()
    assert marked(user.decision.stored) == [("cellist", "")]
    read_up_to(user, 3)
    assert stored_work() == [([("cellist", ""), ("stack of crates", "")], scan(3).text)]


def test_first_pages_never_take_the_place_of_a_known_text_and_are_forgotten_with_it(begin, home):
    with Library() as library:
        known = library.open(scan(3)).id
    user = begin()
    highlight(user, "cellist")
    with Library() as library:
        assert library.load(known).document.text == scan(3).text
    read_up_to(user, 3)
    assert user.decision.stored.id == known and stored_work() == [([("cellist", "")], scan(3).text)]
    user.leave()
    with Library() as library:
        library.forget(known)
    assert not any(b"cellist" in path.read_bytes() for path in home.rglob("*") if path.is_file())
