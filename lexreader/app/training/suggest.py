"""What to correct next: where the model is in doubt, and a correction would carry over to most else."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

import numpy as np

from lexreader.app.library.library import Library
from lexreader.app.segment import ScoredDecision, decode, score
from lexreader.core.annotations import LayerCorrection
from lexreader.core.document import Span
from lexreader.core.errors import StoreError
from lexreader.core.labels import Label
from lexreader.core.progress import Progress, silent
from lexreader.core.segmentation import Segmentation
from lexreader.i18n import _
from lexreader.model.arrays import Floats
from lexreader.model.courts import style_of
from lexreader.model.model import Model

CONSIDERED = 200
_PASSAGES = 3
_QUOTED = 200
# Nobody corrects a long decision for much more than a short one would give.
_FULL_LENGTH = 150


class Doubt(NamedTuple):
    """A passage whose label the model is unsure of."""

    span: Span
    label: Label
    quote: str


@dataclass(frozen=True, eq=False)
class Suggestion:
    """A decision that is worth correcting."""

    id: str
    title: str
    style: Floats
    doubt: float  # the share of its text that the model expects to have wrong
    sentences: int
    passages: tuple[Doubt, ...]  # the most telling first

    @property
    def words(self) -> str:
        wrong = round(100 * self.doubt)
        return _("About {share}% may be wrong").format(share=wrong) if wrong else _("Little is in doubt")


def what_to_correct(
    library: Library, model: Model, most: int = 20, progress: Progress = silent
) -> list[Suggestion]:
    """Among the decisions that were last opened or added."""
    added = library.entries()
    opened = [entry for entry in added if entry.opened][: CONSIDERED // 2]
    entries = list(dict.fromkeys((*opened, *reversed(added))))[:CONSIDERED]
    suggested = []
    for done, entry in enumerate(entries):
        progress(_("Looking through your library"), done, len(entries))
        try:
            decision = library.load(entry.id)
        except StoreError:
            continue  # forgotten meanwhile
        if not decision.reviewed:
            scored = score(decision.document, model)
            suggested.append(suggestion_for(decision.id, decision.title, scored, decision.corrections))
    return rank(suggested, most)


def suggestion_for(
    id: str, title: str, scored: ScoredDecision, corrections: Sequence[LayerCorrection] = ()
) -> Suggestion:
    shown = decode(scored, corrections)
    lengths = [sentence.end - sentence.start for sentence in shown.sentences]
    doubt = float(np.average([1 - sentence.confidence for sentence in shown.sentences], weights=lengths))
    return Suggestion(id, title, style_of(scored.document), doubt, len(lengths), _doubts(shown))


def rank(suggested: Sequence[Suggestion], most: int) -> list[Suggestion]:
    """Each pick settles some doubt in the decisions like it, so the next comes from elsewhere."""
    if not suggested:
        return []
    styles = np.array([suggestion.style for suggestion in suggested])
    likeness = np.clip(styles @ styles.T, 0, 1) ** 2
    doubt = np.array([suggestion.doubt for suggestion in suggested])
    matter = np.sqrt([min(suggestion.sentences / _FULL_LENGTH, 1) for suggestion in suggested])
    order: list[int] = []
    for _pick in range(min(most, len(suggested))):
        worth = likeness @ doubt * matter
        worth[order] = -1
        order.append(int(worth.argmax()))
        doubt = doubt * (1 - likeness[order[-1]])
    return [suggested[index] for index in order]


def _doubts(shown: Segmentation) -> tuple[Doubt, ...]:
    runs = [
        list(run)
        for (doubtful, _label), run in groupby(shown.sentences, lambda s: (s.doubtful, s.label))
        if doubtful
    ]
    runs.sort(key=lambda run: -sum((1 - s.confidence) * (s.end - s.start) ** 0.5 for s in run))
    return tuple(
        Doubt(Span(run[0].start, run[-1].end), run[0].label, shown.text[run[0].start : run[-1].end][:_QUOTED])
        for run in runs[:_PASSAGES]
    )
