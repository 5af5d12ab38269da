"""A fictional judgment whose sentences say what they are, so that the tests do not depend on the model."""

from dataclasses import replace

import numpy as np

from lexreader.app.scoring import is_set_apart
from lexreader.app.voices import VoiceScores
from lexreader.core.labels import PARTS, Part
from lexreader.core.segmentation import Familiarity
from lexreader.core.voice import VOICES, Voice
from lexreader.model.arrays import softmax

_CUES = {
    "Caption": Part.HEADER,
    "Topic": Part.HEADING,
    "Fact": Part.HISTORY,
    "Plea": Part.SUBMISSIONS,
    "Reason": Part.ARGUMENTATION,
    "Order": Part.RULING,
}


def judgment(facts=3, reasons=3):
    paragraphs = [
        *(
            f"Fact {n} is that the ferry left late. Fact {n}b is that the cellist fell on the gangway."
            for n in range(facts)
        ),
        "Plea of the cellist is that no notice was given.",
        *(
            f"Reason {n} is that the notice was hidden. Reason {n}b is that the ticket came too late."
            for n in range(reasons)
        ),
        "Order that the appeal is allowed. Order that the ferry pays the costs.",
    ]
    return "\n\n".join(["Caption of a fictional case.", *(f"{n}. {p}" for n, p in enumerate(paragraphs, 1))])


def scored_by_cues(scored):
    """A sentence with "Perhaps" in it is a toss-up, and one with no cue is like the one before."""
    scores, part = np.zeros_like(scored.scores), Part.HISTORY
    for row, (start, end) in zip(scores, scored.prepared.sentences, strict=True):
        sentence = scored.document.text[start:end]
        part = next((part for cue, part in _CUES.items() if cue in sentence), part)
        row[PARTS.index(part)] = 25
        if "Perhaps" in sentence:
            row[[PARTS.index(Part.HISTORY), PARTS.index(Part.ARGUMENTATION)]] = 25
    set_apart = [one for one in scored.opinions if is_set_apart(one, scored.opinions)]
    for row, (start, _) in zip(scores, scored.prepared.sentences, strict=True):
        if any(one.start <= start < one.end for one in set_apart):
            row[:] = [25 * (part is Part.DISSENT) for part in PARTS]
    odd = {"Recipe": Familiarity.NO_DECISION, "Faraway": Familiarity.UNFAMILIAR}
    familiarity = next((odd[cue] for cue in odd if cue in scored.document.text), Familiarity.FAMILIAR)
    tagged = scores.argmax(axis=1), 1 / (scores > 0).sum(axis=1)
    return replace(
        scored, scores=scores, probabilities=softmax(scores), tagged=tagged, familiarity=familiarity
    )


def voiced_by_cues(segmentation, *_):
    """Stands in for scoring the voices. A sentence's first word says who speaks."""
    cues = {"Counsel": Voice.PARTY, "Below": Voice.LOWER_COURT, "Quoted": Voice.AUTHORITY}
    words = [
        segmentation.text[sentence.start : sentence.end].split()[0] for sentence in segmentation.sentences
    ]
    scores = np.zeros((len(words), len(VOICES), len(VOICES)), np.float32)
    for steps, word in zip(scores, words, strict=True):
        steps[:, VOICES.index(cues.get(word, Voice.COURT))] = 25
    return VoiceScores(np.array([sentence.start for sentence in segmentation.sentences]), scores)
