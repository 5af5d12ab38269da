"""How many gestures a simulated reader needs to get 99% of a decision's characters right.

python -m benchmarks.steering MEASURED, where MEASURED is the folder of `lexreader rebuild --measure`.
"""

import os
import sys
from pathlib import Path

import numpy as np

from lexreader.app.models.store import load_model
from lexreader.app.segment import decode, score_prepared
from lexreader.app.training.examples import prepare
from lexreader.app.training.jsonl import read_labelled
from lexreader.cli.terminal import table
from lexreader.core.corrections import relabel, start_part
from lexreader.core.document import Span
from lexreader.core.labels import LABELS
from lexreader.experiments import corpora
from lexreader.model.scheme import PART_SCHEME
from lexreader.model.training.examples import allowed_parts

GIVE_UP_AFTER = 20
# A reader does not stop for less than a line.
NOTICED = 80


def gestures_needed(decision, scored, gesture, steering):
    """Errors are counted against each sentence's true label, since a gesture labels whole sentences."""
    allowed = allowed_parts(decision.gold, scored.prepared.sentences) @ PART_SCHEME.in_group
    size = np.array([end - start for start, end in scored.prepared.sentences]) * allowed.any(axis=1)
    corrections = ()
    for used in range(GIVE_UP_AFTER):
        shown = decode(scored, corrections, steering)
        wrong = ~allowed[np.arange(len(size)), [LABELS.index(s.label) for s in shown.sentences]] & (size > 0)
        if size[wrong].sum() <= 0.01 * size.sum():
            return used
        stretches = list(wrong_stretches(wrong, allowed.argmax(axis=1), size))
        first, last = next((s for s in stretches if size[s[0] : s[1] + 1].sum() >= NOTICED), stretches[0])
        stretch = Span(scored.prepared.sentences[first].start, scored.prepared.sentences[last].end)
        corrections = gesture(shown, corrections, stretch, LABELS[allowed[first].argmax()])
    return GIVE_UP_AFTER


def wrong_stretches(wrong, gold, size):
    first = last = None
    for index in np.flatnonzero(size):
        if first is not None and (not wrong[index] or gold[index] != gold[first]):
            yield first, last
            first = None
        if wrong[index]:
            first, last = index if first is None else first, index
    if first is not None:
        yield first, last


def select_the_stretch(shown, corrections, stretch, true_label):
    return relabel(shown, corrections, stretch, true_label)


def press_one_key(shown, corrections, stretch, true_label):
    """On the stretch's first sentence, or after it where the next part merely began too early."""
    before = shown.sentences[max(shown.sentence_index_at(stretch.start) - 1, 0)]
    last = shown.sentence_index_at(stretch.end - 1)
    after = shown.sentences[min(last + 1, len(shown.sentences) - 1)]
    if (
        before.label is true_label
        and after.label is shown.sentences[last].label
        and after.start > stretch.start
    ) and not any(correction.start == after.start for correction in corrections):
        return start_part(shown, corrections, after.start, after.label)
    return start_part(shown, corrections, stretch.start, true_label)


def rows(name, decisions, model):
    scored = [score_prepared(decision.prepared, model) for decision in decisions]
    for title, gesture in (("select and relabel", select_the_stretch), ("one key", press_one_key)):
        for steering in (True, False):
            needed = np.array(
                [gestures_needed(*pair, gesture, steering) for pair in zip(decisions, scored, strict=True)]
            )
            figures = np.median(needed), np.median(needed[needed > 0]), needed.mean()
            yield [name, title, "on" if steering else "off", *(f"{figure:.1f}" for figure in figures)]


def main():
    measured = Path(sys.argv[1])
    model = load_model(str(measured / "without-fold-2-0"))
    scraped = list(corpora.unlabelled(Path(os.environ["LEXREADER_CORPUS"]) / "unlabelled"))
    tests = {
        "known courts": read_labelled(measured / "fold-2.jsonl"),
        "unseen countries": corpora.with_own_labels(Path("models/labels/test-countries.jsonl"), scraped),
    }
    body = [
        row
        for name, test in tests.items()
        for row in rows(name, [prepare(d, model.encoder) for d in test], model)
    ]
    print(table(["decisions", "gesture", "steering", "median", "median where any is needed", "mean"], body))


if __name__ == "__main__":
    main()
