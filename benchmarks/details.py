"""Scores the reading of a decision's date and number on courts that were held out, and times it.

python -m benchmarks.details CORPUS [--development] [--errors]

The shipped weights have met every court, so first train with --hold-out.
CORPUS holds cases/world-metadata.jsonl.gz. docs/reference/details.md describes the measures.
"""

import argparse
import time
from pathlib import Path

from lexreader.experiments.details import MANY_COURTS, agrees, cases
from lexreader.text.metadata.reader import read_details


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--development", action="store_true", help="score the courts that were trained on")
    parser.add_argument("--errors", action="store_true", help="list where the publisher disagrees")
    options = parser.parse_args()
    known = list(cases(options.corpus, MANY_COURTS, held_out=not options.development))
    read_details(known[0].document, known[0].language)  # loads the word lists
    began = time.process_time()
    read = [read_details(case.document, case.language) for case in known]
    each = (time.process_time() - began) / len(known)
    print(
        f"{len(known)} decisions of {len({case.court for case in known})} courts, {each * 1000:.2f} ms each"
    )
    for field in ("date", "number"):
        pairs = zip(known, read, strict=True)
        printed = [(case, getattr(details, field)) for case, details in pairs if field in case.details]
        given = [(case, value) for case, value in printed if value]
        others = [(case, value) for case, value in given if not agrees(field, value, case.details[field])]
        found = (len(given) - len(others)) / len(printed)
        print(f"{field}: {found:.2f} of {len(printed)} found; {len(others)} of {len(given)} given disagree")
        for case, value in others if options.errors else ():
            print(f"  {case.id}: {value}, where the publisher has {case.details[field]}")


if __name__ == "__main__":
    main()
