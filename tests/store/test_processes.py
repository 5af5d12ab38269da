import os
import random
import subprocess
import sys
import time
from pathlib import Path

from lexreader.app.library.library import Library
from lexreader.ingest.prose.plain import read_text
from tests.store.cases import TEXT, notes
from tests.store.editor import SOURCE
from tests.store.test_safety import files_in

KILLS = int(os.environ.get("LEXREADER_KILLS", "5"))


def editor(name, count, *more):
    command = [sys.executable, "-m", "tests.store.editor", name, str(count), *more]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=Path(__file__).parents[2])


def test_processes_that_edit_at_once_lose_no_update():
    editors = [editor(name, 12) for name in "abc"]
    saved = [note for process in editors for note in process.communicate()[0].split()]
    assert len(saved) == 36
    assert notes(Library().open(read_text(TEXT))) == sorted(saved)


def test_a_kill_loses_no_acknowledged_edit(home):
    delays = random.Random(1)
    acknowledged, in_mid_write = set(), 0
    for kill in range(KILLS):
        with editor(str(kill), 10**6) as process:
            acknowledged.add(process.stdout.readline().strip())
            time.sleep(delays.uniform(0, 0.04))
            process.kill()
            acknowledged.update(line.strip() for line in process.stdout if line.endswith("\n"))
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
        with editor(str(kill), 10**6, "revising") as process:
            acknowledged.add(process.stdout.readline().strip())
            time.sleep(delays.uniform(0, 0.2))
            process.kill()
            acknowledged.update(line.strip() for line in process.stdout if line.endswith("\n"))
        library = Library()
        decision = library.open(read_text(TEXT.replace("old mill", "[redacted]")), SOURCE)
        assert acknowledged <= set(notes(decision)) and library.take_notices() == []
        assert not [path for path, content in files_in(home).items() if b"old mill" in content]
    print(f"{KILLS} kills, {len(acknowledged)} acknowledged edits")
