"""Scores the reading of a decision's date and number on courts that were held out, and times it.

python -m benchmarks.details CORPUS [--development] [--errors]

The shipped weights have met every court, so first train with --hold-out.
docs/reference/details.md describes the measures.
"""

import argparse
import time
from pathlib import Path

from lexreader.experiments.captions import FIELDS, agrees, many_courts
from lexreader.text.metadata.reader import read_details


def score(field, answers, list_errors):
    """Each answer is a decision's id, what was read, and its own values."""
    printed = sum(bool(own) for _, _, own in answers)
    given = [answer for answer in answers if answer[1]]
    wrong = [(name, value, own) for name, value, own in given if not agrees(field, value, own)]
    found = (len(given) - len(wrong)) / printed
    print(f"  {field}: {found:.2f} of {printed} found; {len(wrong)} of {len(given)} given disagree")
    for name, value, own in wrong if list_errors else ():
        print(f"    {name}: {value}, not {own}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--development", action="store_true", help="score the courts that were trained on")
    parser.add_argument("--errors", action="store_true", help="list the answers that disagree")
    options = parser.parse_args()
    known = many_courts(options.corpus, held_out=not options.development)
    for words in ("new", "known"):
        began = time.process_time()
        read = [read_details(case.document, case.language) for case in known]
        print(f"{(time.process_time() - began) / len(known) * 1000:.2f} ms each, with the words {words}")
    for source in ("labelled", "published"):
        scored = [(case, one) for case, one in zip(known, read, strict=True) if getattr(case, source)]
        print(f"{source}: {len(scored)} decisions of {len({case.court for case, _ in scored})} courts")
        for field in FIELDS:
            answers = [
                (case.id, getattr(one, field), getattr(case, source).get(field)) for case, one in scored
            ]
            score(field, [answer for answer in answers if answer[2] is not None], options.errors)


if __name__ == "__main__":
    main()
