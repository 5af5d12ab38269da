"""The dates that may be the day on which a decision was given."""

import re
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
        if citation and citation.startswith("ECLI:") and f":{date.iso[:4]}:" not in citation:
            continue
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
    """In prose, a date is the decision's only in the sentence that says who sat, or that it was delivered."""
    features = context.features
    if context.label in _NEVER or ("top prose delivered" in features and "top left case" in features):
        return False  # the second is as in "an application filed on"
    if not context.in_prose or context.label == "delivered":
        return True
    if date.start >= ends.closing:  # an order names the court below, and the day of its decision
        return "close left delivered" in features or "close left courts" not in features
    before = ends.text[ends.text.rfind("\n", 0, date.start) + 1 : date.start]
    if len(before) < _OPENS_A_LINE:
        return not before or context.label == "decision" or "," in before
    words, dates_a_paper = words_in(before), re.search(r"\d \w{1,3} $", before[-8:])
    says_who_sat = has_word("composed", words[:_WHO_SAT])
    return says_who_sat and not dates_a_paper and not has_word("decision", words[-_WHO_SAT:])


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
