import os
import random
import subprocess
import sys
import time
from pathlib import Path

from lexreader.app.library.library import Library
from lexreader.ingest.prose.plain import read_text
from tests.store.cases import TEXT, notes
from tests.store.editor import SCAN, SOURCE
from tests.store.test_safety import files_in

KILLS = int(os.environ.get("LEXREADER_KILLS", "5"))


def editor(name, count, *more):
    command = [sys.executable, "-m", "tests.store.editor", name, str(count), *more]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=Path(__file__).parents[2])


def killed_after(seconds, name, *more):
    """The notes that an editor had acknowledged."""
    with editor(name, 10**6, *more) as process:
        first = process.stdout.readline().strip()
        time.sleep(seconds)
        process.kill()
        return {first, *(line.strip() for line in process.stdout if line.endswith("\n"))}


def test_processes_that_edit_at_once_lose_no_update():
    editors = [editor(name, 12) for name in "abc"]
    saved = [note for process in editors for note in process.communicate()[0].split()]
    assert len(saved) == 36
    assert notes(Library().open(read_text(TEXT))) == sorted(saved)


def test_a_kill_loses_no_acknowledged_edit(home):
    delays = random.Random(1)
    acknowledged, in_mid_write = set(), 0
    for kill in range(KILLS):
        acknowledged |= killed_after(delays.uniform(0, 0.04), str(kill))
        in_mid_write += any(home.rglob("*-journal"))
        library = Library()
        assert library.take_notices() == []
        decision = library.open(read_text(TEXT))
        assert acknowledged <= set(notes(decision))
        # The edit and its undo step are saved together or not at all.
        assert len(library.undo(decision).highlights) == len(decision.highlights) - 1
        assert library.redo(decision).annotations == decision.annotations
    print(f"{KILLS} kills, {in_mid_write} with a write unfinished, {len(acknowledged)} acknowledged edits")


def test_a_kill_while_the_text_changes_loses_no_note_and_leaves_no_redacted_word(home):
    delays, acknowledged = random.Random(2), set()
    for kill in range(KILLS):
        acknowledged |= killed_after(delays.uniform(0, 0.2), str(kill), "revising")
        library = Library()
        decision = library.open(read_text(TEXT.replace("old mill", "[redacted]")), SOURCE)
        assert acknowledged <= set(notes(decision)) and library.take_notices() == []
        assert not [path for path, content in files_in(home).items() if b"old mill" in content]
    print(f"{KILLS} kills, {len(acknowledged)} acknowledged edits")


def test_a_kill_while_a_scan_arrives_loses_no_note_on_its_first_pages():
    delays, acknowledged = random.Random(3), set()
    for kill in range(KILLS):
        acknowledged |= killed_after(delays.uniform(0, 0.1), str(kill), "scanning")
        with Library() as library:
            assert acknowledged <= set(notes(library.open(SCAN, SOURCE)))
            assert len(library.entries()) == 1 and library.take_notices() == []
    print(f"{KILLS} kills, {len(acknowledged)} acknowledged edits")
