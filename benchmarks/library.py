"""A library of 10,000 decisions against an empty one: python -m benchmarks.library [FOLDER]

The corpus's texts are repeated with other numbers, which leaves their labels valid. Filling takes minutes, so
a FOLDER that is given is kept and used again.
"""

import gzip
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from functools import cache
from pathlib import Path

from threadpoolctl import threadpool_limits

from lexreader.app import annotate
from lexreader.app.library import importing, indexing, metadata, search
from lexreader.app.library.library import Library
from lexreader.app.library.search import Search
from lexreader.app.models.store import load_model
from lexreader.cli.terminal import table
from lexreader.core.document import Span
from lexreader.core.errors import UnreadableFile
from lexreader.core.labels import Label
from lexreader.core.result import ResultKind
from lexreader.ingest.formats import read_file
from lexreader.ingest.prose.plain import read_text
from lexreader.paths import RESOURCES

DECISIONS, ORIGINALS, ROUNDS = 10_000, 1_000, 5
SCREENFUL = 10
SAMPLE = RESOURCES / "samples" / "en-harlow-v-brightwater.html"
SEARCHES = [
    Search("proportionality", Label.ANALYSIS.parts),
    Search("proportionality"),
    Search('"abuse of discretion"', Label.ANALYSIS.parts),
    Search("appeal dismissed costs", Label.OUTCOME.parts),
    Search("constitution*"),
    Search("rizeni"),
    Search("判決"),
    Search("court"),
    Search("the"),
    Search('"of the court"', Label.ANALYSIS.parts),
    Search("con*"),
    Search("Kündigung"),
    Search("notice /10 appeal OR review -costs"),
    Search("court", court="court", since="2015", results=[ResultKind.DISMISSED]),
    Search("right of access to the file - fair trial - equality of arms - reasons of the decision"),
    Search("Must a court give reasons for refusing to hear a witness?", meaning=True),
    Search("Must a court give reasons for refusing to hear a witness?", Label.ANALYSIS.parts, meaning=True),
]
# From the start of the process until the window has a decision with its labels and its saved work.
START = """
import sys, time
from lexreader.gui.application import show_window, start_controllers
controllers = start_controllers(sys.argv[1:])
window = show_window(controllers)
from PySide6.QtWidgets import QApplication
while not (controllers.session.current.view_model and controllers.session.current.stored):
    QApplication.processEvents()
    time.sleep(0.001)
print(time.time(), time.process_time(), flush=True)
window.close()
"""
PEAK = """
import pathlib, re, sys
from lexreader.app.library import library, search
sought = search.Search("reasons for refusing to hear a witness", meaning=bool(sys.argv[2]))
search.look_up(library.Library(pathlib.Path(sys.argv[1])), sought)
print(1024 * int(re.search(r"VmHWM:\\s*(\\d+)", pathlib.Path("/proc/self/status").read_text())[1]))
"""


@cache
def originals():
    return list(_originals())


def _originals():
    with gzip.open(
        Path(os.environ["LEXREADER_CORPUS"], "unlabelled", "world-courts.jsonl.gz"), "rt", encoding="utf-8"
    ) as lines:
        texts = [json.loads(line)["text"] for line in lines]
    for text in random.Random(0).sample(texts, ORIGINALS):
        try:
            yield importing.label(read_text(text), load_model())
        except UnreadableFile:
            continue


def fill(library, numbers):
    labelled, chance = originals(), random.Random(numbers.start)
    with indexing.batches(library) as write:
        for number in numbers:
            filed = labelled[number % len(labelled)]
            original = filed.segmentation
            digits = str.maketrans("0123456789", "".join(chance.sample("0123456789", 10)))
            text = original.text.translate(digits)[:-5] + f"{number:05}"
            changed = replace(original, document=replace(original.document, text=text))
            filed = filed._replace(segmentation=changed)
            write(importing.prepare_insert(changed.document, f"Course {number % 12}", filed), len(text))


def medians(rounds):
    """Of pairs of seconds, on the clock and of CPU."""
    return "{:.0f} ({:.0f})".format(*(1000 * statistics.median(times) for times in zip(*rounds, strict=True)))


def milliseconds(work):
    rounds = []
    for _ in range(ROUNDS):
        began, used = time.perf_counter(), time.process_time()
        work()
        rounds.append((time.perf_counter() - began, time.process_time() - used))
    return medians(rounds)


def start_up(home):
    began = time.time()
    environment = os.environ | {"LEXREADER_HOME": str(home), "QT_QPA_PLATFORM": "offscreen"}
    ran = subprocess.run(
        [sys.executable, "-c", START, SAMPLE], env=environment, stdout=subprocess.PIPE, check=True, timeout=30
    )
    ready, used = map(float, ran.stdout.split())
    return ready - began, used


def everyday(library):
    decision = library.open(read_file(SAMPLE))
    annotate.add_highlight(library, decision, Span(0, 9), "Rule")  # the hour's backup is timed apart
    return {
        "open a known decision": milliseconds(lambda: (library.recent(), library.open(decision.document))),
        "save an edit": milliseconds(
            lambda: annotate.add_highlight(library, decision, Span(0, 9), "Rule", "note")
        ),
        "list every decision": milliseconds(lambda: metadata.library_rows(library)),
        "back up": milliseconds(library.back_up),
    }


def first_screen(library, sought):
    results = search.look_up(library, sought)
    return search.snippets(library, sought, results.ids[:SCREENFUL], results)


def sizes_row(library, home):
    """The index's size in MB, and the peak memory of a process that searches it each way."""
    vectors = "SELECT sum(length(centre) + length(signs) + length(spans)) FROM vectors"
    sizes = (
        (home / "library" / "search.sqlite").stat().st_size,
        library.transaction(
            lambda db: db.execute(
                "SELECT sum(length(CAST(text AS BLOB)) + length(layout)) FROM texts"
            ).fetchone()[0]
        ),
        library.transaction(lambda db: db.execute(vectors).fetchone()[0]),
        *(int(subprocess.check_output([sys.executable, "-c", PEAK, home, way])) for way in ("", "meaning")),
    )
    return f"{len(library.entries()):,}", *(f"{size / 1e6:.0f}" for size in sizes)


def search_row(library, sought):
    found = search.search(library, sought)
    return (
        f"`{sought.typed}`"
        + " by meaning" * sought.meaning
        + " with three filters" * sought.narrows_decisions,
        sought.parts[0].label if sought.parts else "anywhere",
        len(found),
        milliseconds(lambda: search.look_up(library, sought)),
        milliseconds(lambda: first_screen(library, sought)),
    )


def main(full, empty):
    library = Library(full)
    rows = []
    for count in (ORIGINALS, DECISIONS):
        if (held := len(library.entries())) < count:
            fill(library, range(held, count))
        if held <= count or count == DECISIONS:
            rows.append(sizes_row(library, full))
    header = "decisions", "index, MB", "of which texts", "vectors", "memory by words, MB", "by meaning"
    print(table(header, rows), end="\n\n", flush=True)
    indexing.update_index(library)
    sizes = {path.name: path.stat().st_size / 1e6 for path in (full / "library").glob("*.sqlite")}
    cards = metadata.library_rows(library)
    print(
        f"{len(cards):,} decisions, {sum(card.length for card in cards) / 1e6:.0f} million characters;",
        end=" ",
    )
    print(", ".join(f"{name} {size:.0f} MB" for name, size in sizes.items()), end=".\n\n")
    header = "query", "within", "found", "ms (CPU)", f"with {SCREENFUL} snippets"
    print(table(header, [search_row(library, sought) for sought in SEARCHES]), end="\n\n")
    without, among = everyday(Library(empty)), everyday(library)
    starts = zip(*([start_up(empty), start_up(full)] for _ in range(ROUNDS)), strict=True)
    rows = [("start with a decision", *map(medians, starts))]
    print(
        table(
            ("ms (CPU)", "empty", f"{DECISIONS:,}"),
            rows + [(name, without[name], among[name]) for name in among],
        )
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, threadpool_limits(1):
        main(Path(sys.argv[1] if sys.argv[1:] else Path(scratch, "full")), Path(scratch, "empty"))
