"""A process that adds notes, and prints each once it is saved: python -m tests.store.editor NAME COUNT."""

import sys
from dataclasses import replace

from lexreader.app.library.library import Library
from lexreader.core.document import SO_FAR
from lexreader.ingest.prose.plain import read_text
from tests.store.cases import TEXT, highlight

SOURCE = "/fictional/oakes.txt"
SCAN = replace(read_text(TEXT), file_digest="ab" * 32)
FIRST_PAGES = replace(read_text(TEXT[: TEXT.index("bees") + 40]), file_digest=SCAN.file_digest + SO_FAR)


def main(name, count, doing=""):
    library = Library()
    decision = library.open(read_text(TEXT), SOURCE)
    for number in range(int(count)):
        if doing == "revising":  # each version redacts more, or less, so kills land in clearing copies too
            hidden = TEXT.replace("old mill", "[redacted]") if number % 2 else TEXT
            decision = library.open(read_text(hidden), SOURCE)
        elif doing == "scanning":  # the whole text absorbs the note on the last reading's first pages
            library.open(SCAN, SOURCE)
            decision = library.open(FIRST_PAGES, SOURCE)
        highlight(library, decision, "bees", f"{name}-{number}")
        print(f"{name}-{number}", flush=True)
        if number % 4 == 3:  # so that kills land in backups too
            library.back_up()


if __name__ == "__main__":
    main(*sys.argv[1:])
