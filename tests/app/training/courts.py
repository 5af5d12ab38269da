"""Fictional courts of one language, whose habits no model could guess."""

import random

from lexreader.app.models.store import load_model
from lexreader.app.training.evaluate import evaluate
from lexreader.app.training.examples import prepare
from lexreader.app.training.jsonl import labelled_line
from lexreader.core.labelled import LabelledDecision, LabelledSpan
from lexreader.core.labels import Part
from lexreader.model.training.metrics import Scores

_THINGS = ("barge", "crane", "lantern", "anchor", "ladder", "barrel", "wagon", "kettle", "fence", "loom")
_HABITS = {
    "harbour": (
        (Part.HEADER, 1, "Before the Fictional Harbour Wardens, sitting at the Old Quay, roll {n}."),
        (Part.HISTORY, 3, "The {thing} was moored at berth {n} and the dues went unpaid."),
        (Part.RULING, 3, "A green pennant flies over the {thing} for {n} tides."),
        (Part.ARGUMENTATION, 4, "We think that custom of the quay binds the keeper of a {thing}."),
        (Part.FOOTER, 1, "Sealed with wax by the Wardens, and cried along the waterfront."),
    ),
    "orchard": (
        (Part.HEADER, 1, "IMAGINARY ORCHARD MOOT / PLAINT No. {n}-X / MINUTE BOOK"),
        (Part.RULING, 2, "Blossom is reckoned upon {n} boughs beside one {thing}."),
        (Part.ARGUMENTATION, 3, "Windfalls lay near a {thing} during week {n}, growers recall."),
        (Part.HISTORY, 4, "Growers hold, rightly, no {thing} may shade a neighbour's plums."),
        (Part.FOOTER, 1, "MOOT ADJOURNED / CIDER SERVED / MINUTE ENDS"),
    ),
}


def decision(court, number):
    chance, text, spans = random.Random(f"{court} {number}"), "", []
    for part, count, pattern in _HABITS[court]:
        start = len(text)
        for _ in range(count + (chance.randrange(2) if count > 1 else 0)):
            text += pattern.format(n=chance.randrange(2, 99), thing=chance.choice(_THINGS)) + "\n\n"
        spans.append(LabelledSpan(start, len(text) - 2, frozenset([part])))
    return LabelledDecision(f"{court} {number}", text, tuple(spans), court)


def examples(court, numbers):
    encoder = load_model("default").encoder
    return [prepare(decision(court, number), encoder) for number in numbers]


def accuracy(model, court):
    """On decisions that no test teaches."""
    unseen = [prepare(decision(court, number), model.encoder) for number in (90, 91, 92)]
    return Scores.total(evaluate(unseen, model).values()).accuracy


def labelled_file(path, decisions):
    path.write_bytes(b"".join(map(labelled_line, decisions)))
    return path
