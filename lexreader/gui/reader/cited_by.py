"""The decisions that cite the one being read, each with its citing sentence and whose that is."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from lexreader.core.citation import Standing
from lexreader.core.link import CitingDecision, CitingPassage
from lexreader.core.voice import Voice
from lexreader.gui.state.kinds import describe_opinion
from lexreader.gui.widgets.entry_list import ListEntry
from lexreader.i18n import _

_PASSAGES = 3  # of one decision
_SPOKEN_BY = {Voice.PARTY: _("A party’s words"), Voice.LOWER_COURT: _("The words of the court below")}
_PLACES = {
    Standing.REASONING: _("The court’s own reasoning"),
    Standing.SUBMISSIONS: _("A party’s submission"),
    Standing.HISTORY: _("In the history"),
    Standing.SEPARATE_OPINION: _("A separate opinion"),
    Standing.ELSEWHERE: _("Outside the reasons"),
}


def speaker_of(passage: CitingPassage) -> tuple[str, ...]:
    """Whose words cite the case and, where there are several opinions, in whose they stand."""
    within = passage.opinion
    opinion = (describe_opinion(within),) if within and (within.author or not within.of_court) else ()
    if passage.voice in _SPOKEN_BY:
        return _SPOKEN_BY[passage.voice], *opinion
    if opinion and passage.standing is Standing.SEPARATE_OPINION:
        return opinion
    if passage.voice is Voice.AUTHORITY and passage.standing is Standing.REASONING:
        return _("With an authority that the court quotes"), *opinion
    return _PLACES[passage.standing], *opinion


def citing_entries(
    citing: Sequence[CitingDecision], open_at: Callable[[str, CitingPassage], object]
) -> Iterator[ListEntry]:
    """A row for each decision, with its weightiest passages under it."""
    for decision, details, passages in citing:
        first = partial(open_at, decision, passages[0])
        caption = " · ".join(filter(None, (details.date, details.citation or details.number)))
        times = f"×{len(passages)}" if len(passages) > 1 else ""
        yield ListEntry(details.title, first, (caption,) if caption else (), None, times, 1)
        for passage in list({one.sentence: one for one in passages}.values())[:_PASSAGES]:
            speaker, *opinion = speaker_of(passage)
            go = partial(open_at, decision, passage)
            yield ListEntry(speaker, go, tuple(opinion), depth=1, strong=False, quotation=passage.sentence)
