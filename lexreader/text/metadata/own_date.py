"""The dates that may be the day on which a decision was given."""

from collections import Counter
from collections.abc import Sequence

from lexreader.text.metadata.dates import WrittenDate
from lexreader.text.metadata.mentions import Context, Ends, Mention, context_of
from lexreader.text.metadata.vocabulary import has_word, words_in

_FIRST, _LAST = 8, 4  # beyond these, dates are those of the facts
_OPENS_A_LINE, _WHO_SAT = 45, 14  # characters; words
_NEVER = ("earlier", "later", "elsewhere")
_CALLED_ITS_OWN = ("delivered", "decision")


def date_mentions(ends: Ends, dates: Sequence[WrittenDate], citation: str | None) -> list[Mention]:
    """The best sign is that a decision names few days later than its own."""
    times = Counter(date.iso for date in dates)
    latest_first = sorted(filter(None, times), reverse=True)
    mentions = []
    for index, date, context in _possible(ends, dates):
        later = latest_first.index(date.iso) if date.iso else -1
        features = [
            "date",
            date.form,
            f"later dates {min(later, 3)}",
            f"times {min(times[date.iso], 3)}",
            f"order {min(index, 3)}" if date.start < ends.closing else f"last {min(len(dates) - index, 3)}",
            *context.features,
        ]
        if later > 0:
            features.append(f"years behind {min(int(latest_first[0][:4]) - int(date.iso[:4]), 2)}")
        if citation:
            features.append(f"year is cited {date.iso[:4] in citation}")
        mentions.append(Mention(date.iso, date.iso, features))
    return mentions


def _may_be_its_own(date: WrittenDate, context: Context, ends: Ends) -> bool:
    """In the opening's prose, a date is the decision's only in the sentence that says who sat and when."""
    if context.label in _NEVER:
        return False
    if not context.in_prose or date.start >= ends.closing or context.label in ("delivered", "dated"):
        return True
    before = ends.text[ends.text.rfind("\n", 0, date.start) + 1 : date.start]
    if len(before) < _OPENS_A_LINE:
        return not before or context.label == "decision" or "," in before
    words = words_in(before)
    return has_word("composed", words[:_WHO_SAT]) and not has_word("decision", words[-_WHO_SAT:])


def _possible(ends: Ends, dates: Sequence[WrittenDate]) -> list[tuple[int, WrittenDate, Context]]:
    """Of a caption's dates that nothing explains, all but the latest are those of hearings."""
    described = [
        (index, date, context_of(ends, date.start, date.end, dates[index - 1].end if index else 0))
        for index, date in enumerate(dates)
        if not _FIRST <= index < len(dates) - _LAST
    ]
    possible = [one for one in described if _may_be_its_own(one[1], one[2], ends)]
    latest = max((date.iso for _, date, context in possible if context.ends_caption_line), default="")
    return [
        (index, date, context)
        for index, date, context in possible
        if not date.iso or date.iso >= latest or context.label in _CALLED_ITS_OWN
    ]
