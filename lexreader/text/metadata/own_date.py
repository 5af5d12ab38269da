"""The dates that may be the day on which a decision was given."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from lexreader.text.metadata.dates import WrittenDate
from lexreader.text.metadata.mentions import Context, Ends, Mention, context_of, has_kind

_FIRST, _LAST = 8, 4  # beyond these, dates are those of the facts
_NEAR = 30  # characters
_PLACE = re.compile(r"(?:[\n.)] ?|\b[A-Z]\w? )([^\W\d]{3,})(?:[ ,()A-Z.]{0,8}, ?(?:[a-zå]{1,6} ){0,2}| |\n)$")
_AND = re.compile(r",? (?:and|et|und|y|e|&) ")
_TIME = re.compile(r",? \(?\d\d?:\d\d")
_NUMBER = re.compile(r"[^\n]{0,22}\d[/.-]\d\d")
_NUMBER_BEFORE = re.compile(r"\d[/-]\d+\W{1,2}(?:\w{1,4} ){1,2}$")
_NEVER = ("earlier", "later", "elsewhere")
_CALLED_ITS_OWN = ("delivered", "decision")


def date_mentions(
    ends: Ends, dates: Sequence[WrittenDate], citation: str | None, number: str | None
) -> list[Mention]:
    """The best sign is that a decision names few days later than its own."""
    times = Counter(date.iso for date in dates)
    latest_first = sorted(filter(None, times), reverse=True)
    mentions = []
    numbered = ends.text.find(number) if number else -1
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
        for sign in _signs(ends.text, date):
            features += (sign, f"{sign}, {context.place}")
        if number and numbered >= 0 and date.start - len(number) - _NEAR < numbered < date.end + _NEAR:
            features += ("beside its number", f"beside its number, {context.in_prose}")
        if later > 0:
            features.append(f"years behind {min(int(latest_first[0][:4]) - int(date.iso[:4]), 2)}")
        if citation:
            features.append(f"year is cited {date.iso[:4] in citation}")
        mentions.append(Mention(date.iso, date.iso, features))
    return mentions


def _signs(text: str, date: WrittenDate) -> list[str]:
    """Those of a closing formula, of a computer's stamp and of a citation."""
    before, after = text[max(date.start - _NEAR, 0) : date.start], text[date.end : date.end + 2 * _NEAR]
    signs = {
        "after a place": (found := _PLACE.search(before)) and found[1][0].isupper(),
        "then who signs": has_kind("signs", after),
        "then the time": _TIME.match(after),
        "then a number": _NUMBER.match(after),
        "after a number": _NUMBER_BEFORE.search(before),
    }
    return [sign for sign, is_there in signs.items() if is_there]


def _may_be_its_own(context: Context) -> bool:
    """In prose, a date is the decision's only in the preamble or the closing formula."""
    features = context.features
    if context.label in _NEVER or context.place == "body":
        return False
    if "top prose delivered" in features and "top left case" in features:  # "an application filed on"
        return False
    # An order names the court below, and the day of its decision.
    names_a_court = context.place == "close prose" and "close left courts" in features
    return not names_a_court or "close left delivered" in features


def _possible(ends: Ends, dates: Sequence[WrittenDate]) -> list[tuple[int, WrittenDate, Context]]:
    """Of a caption's dates that nothing explains, all but the latest are those of hearings."""
    described = [
        (index, date, context_of(ends, date.start, date.end, dates[index - 1].end if index else 0))
        for index, date in enumerate(dates)
        if not _FIRST <= index < len(dates) - _LAST
    ]
    for at, ((_, first, earlier), (index, date, context)) in enumerate(pairwise(described), 1):
        if earlier.label == "earlier" and _AND.fullmatch(ends.text, first.end, date.start):
            described[at] = index, date, context._replace(label="earlier")
    possible = [one for one in described if _may_be_its_own(one[2])]
    latest = max((date.iso for _, date, context in possible if context.ends_caption_line), default="")
    return [
        (index, date, context)
        for index, date, context in possible
        if not date.iso or date.iso >= latest or context.label in _CALLED_ITS_OWN
    ]
