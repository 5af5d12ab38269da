"""LEXREADER_ACTIONS sets how long the random user goes on, and LEXREADER_SEED what they do."""

import gc
import os
import threading

import psutil
import pytest
from PySide6.QtWidgets import QApplication

from lexreader.app.library.library import Library
from lexreader.gui.platform.interpreter import collect_thoroughly
from lexreader.gui.state.decision import OpenDecision
from tests.stress.random_user import RandomUser

ACTIONS = int(os.environ.get("LEXREADER_ACTIONS", "200"))
SEED = int(os.environ.get("LEXREADER_SEED", "0"))
_STOCKTAKINGS = 5
_WARM_AFTER = 5_000  # actions; a shorter run is still loading features for the first time
_ALLOWED_GROWTH = 30  # MB; caches go on filling for some 6,000 actions
# What someone who does not wait may rightly be told.
_FAIR_ALARMS = (
    "That highlight has been removed",
    "This decision is no longer in your library",
    "Your work is still being exported",
    "Nothing was forgotten",
    "The file has changed, so nothing was exported",
    "Select some words first",
    "A stored model cannot be deleted in private mode",
    "There is no earlier model to roll back to",
)


def live_decisions():
    collect_thoroughly()  # as the window does a moment after a tab is closed
    collect_thoroughly()  # and later: Qt lets go of a slot only once the first has destroyed its sender
    return sum(type(thing) is OpenDecision for thing in gc.get_objects())


def close_everything(someone):
    someone.check()
    while dialogs := someone.dialogs():
        dialogs[-1].done(0)
    someone.user.controllers.documents.close_all()
    someone.user.settle()
    someone.ledger.check_disk()


@pytest.fixture
def someone(qtbot, tmp_path, monkeypatch):
    threads, children = set(threading.enumerate()), set(psutil.Process().children(recursive=True))
    someone, forget = RandomUser(qtbot, tmp_path, SEED), Library.forget

    def nothing_is_left_running():
        qtbot.waitUntil(lambda: set(threading.enumerate()) <= threads, timeout=30_000)
        assert set(psutil.Process().children(recursive=True)) <= children

    someone.after_leaving = nothing_is_left_running
    monkeypatch.setattr(
        Library, "forget", lambda it, *ids: (forget(it, *ids), someone.ledger.forgotten.update(ids))[0]
    )
    yield someone
    print(f"Seed {SEED} ended with:", ", ".join(someone.latest), "\nAlarms:", someone.alarms[-5:])
    someone.user.controllers.close()
    QApplication.clipboard().clear()


def go_on(someone, count):
    for _ in range(count):
        while not someone.act():
            pass


def test_a_random_user_meets_no_error_and_loses_no_edit(someone):
    # Memory is judged in one window. After a real restart, nothing of the last window is in the process.
    memory, others = [], live_decisions()
    for _ in range(_STOCKTAKINGS):
        go_on(someone, ACTIONS // 2 // _STOCKTAKINGS)
        close_everything(someone)
        assert live_decisions() <= others
        memory.append(psutil.Process().memory_info().rss // 10**6)
        print(memory[-1], "MB", flush=True)
    someone.may_quit = True
    go_on(someone, ACTIONS // 2)
    someone.restart()
    someone.leave()
    print(someone.ledger.saved, "edits saved;", dict(someone.done))
    assert someone.ledger.saved > ACTIONS // 30
    assert [alarm for alarm in someone.alarms if not alarm.startswith(_FAIR_ALARMS)] == []
    assert all(path.read_bytes() == content for path, content in someone.originals.items())
    if ACTIONS >= _WARM_AFTER:
        assert memory[-1] - max(memory[: _STOCKTAKINGS // 2 + 1]) < _ALLOWED_GROWTH
