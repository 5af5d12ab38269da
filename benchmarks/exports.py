"""Each export of the 213-page opinion, beside the time that reading and labelling it takes."""

import os
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from lexreader.app.export import export
from lexreader.app.models.store import load_model
from lexreader.app.segment import segment
from lexreader.export.formats import EXPORT_FORMATS
from lexreader.ingest.formats import read_file


def timed(job, *arguments, **options):
    """CPU time includes the process that annotates a PDF."""
    cpu, wall = sum(os.times()[:4]), time.perf_counter()
    result = job(*arguments, **options)
    return result, f"{time.perf_counter() - wall:.2f} | {sum(os.times()[:4]) - cpu:.2f}"


def main():
    source, model = Path(os.environ["LEXREADER_CORPUS"], "files", "us-scotus-2.pdf"), load_model()
    labelled, cost = timed(lambda: segment(read_file(source), model))
    print(f"| step | seconds | CPU seconds | MB |\n|---|---|---|---|\n| reading and labelling | {cost} | |")
    without_pages = replace(labelled, document=replace(labelled.document, boxes=()))
    runs = [(name, labelled, name, {}) for name in EXPORT_FORMATS]
    runs += [
        ("pdf, typeset", without_pages, "pdf", {}),
        ("json with citations", labelled, "json", {"citations": True}),
    ]
    with tempfile.TemporaryDirectory() as folder:
        for title, decision, format, options in runs:
            _, cost = timed(export, decision, path := Path(folder, title), format, **options)
            print(f"| {title} | {cost} | {path.stat().st_size / 1e6:.2f} |")


if __name__ == "__main__":
    main()
