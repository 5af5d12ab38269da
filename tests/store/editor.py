"""A process that adds notes, and prints each once it is saved: python -m tests.store.editor NAME COUNT."""

import sys

from lexreader.app.library.library import Library
from lexreader.ingest.prose.plain import read_text
from tests.store.cases import TEXT, highlight

SOURCE = "/fictional/oakes.txt"


def main(name, count, revising=""):
    library = Library()
    decision = library.open(read_text(TEXT), SOURCE)
    for number in range(int(count)):
        if revising:  # each version redacts more, or less, so that kills land in the clearing of copies too
            hidden = TEXT.replace("old mill", "[redacted]") if number % 2 else TEXT
            decision = library.open(read_text(hidden), SOURCE)
        highlight(library, decision, "bees", f"{name}-{number}")
        print(f"{name}-{number}", flush=True)
        if number % 4 == 3:  # so that kills land in backups too
            library.back_up()


if __name__ == "__main__":
    main(*sys.argv[1:])
