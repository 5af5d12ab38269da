"""Finding the sentences that a brief is made of."""

from collections.abc import Sequence

from lexreader.core.key_sentences import Feedback, KeyRole, KeySentence, KeySentences, OpinionLine
from lexreader.core.labels import Part
from lexreader.core.opinion import OpinionKind
from lexreader.core.segmentation import Segmentation, Sentence
from lexreader.core.voice import Voice
from lexreader.model.cues import CUES, find_cues

# By role: the parts that may hold it, the cue that speaks for it, and how many sentences it takes.
_SOURCES = {
    KeyRole.FACTS: ((Part.SUMMARY, Part.HISTORY), "caption", 4),
    KeyRole.HISTORY: ((Part.SUMMARY, Part.HISTORY), "reported_ruling", 2),
    KeyRole.ISSUE: ((Part.SUMMARY, Part.ARGUMENTATION), "heading_analysis", 1),
    KeyRole.RULE: ((Part.ARGUMENTATION,), "court_voice", 2),
    KeyRole.HOLDING: ((Part.ARGUMENTATION,), "conclusion", 3),
}


def find_key_sentences(segmentation: Segmentation, feedback: Sequence[Feedback] = ()) -> KeySentences:
    """Suggest a brief for a decision that has its voices.

    `feedback` is what the user has accepted and rejected in other decisions, oldest first. What it teaches
    is worked out anew on each call and kept nowhere, so feedback that is deleted leaves no trace.
    """
    text = segmentation.text
    long = [s for s in segmentation.sentences if 60 < s.end - s.start < 600 and s.voice is not Voice.PARTY]
    cues, _ = find_cues([text[s.start : s.end] for s in long], (), segmentation.language)
    chosen, further, used = {}, {}, set[Sentence]()
    for role, (parts, cue, room) in _SOURCES.items():
        rows = [row for row, s in enumerate(long) if s.part in parts and s not in used]
        ranked = [long[row] for row in sorted(rows, key=lambda row: -cues[row, CUES.index(cue)])]
        used.update(ranked[:room])
        offered = [KeySentence(s.start, s.end, cue) for s in ranked]
        chosen[role], further[role] = tuple(sorted(offered[:room])), tuple(offered[room : room + 8])
    orders = segmentation.operative_part
    chosen[KeyRole.RULING], further[KeyRole.RULING] = (KeySentence(*orders),) if orders else (), ()
    lines = tuple(
        OpinionLine(one, next((KeySentence(*s[:2]) for s in long if one.start < s.start < one.end), None))
        for one in segmentation.opinions
        if one.kind is not OpinionKind.MAJORITY
    )
    bench = (name for one in segmentation.opinions for name in (one.author, *one.joined_by) if name)
    return KeySentences(chosen, further, lines, tuple(dict.fromkeys(bench)))
