"""The numbers that may be a decision's case number."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice, zip_longest

from lexreader.text.metadata.citation import citation_kind
from lexreader.text.metadata.dates import WrittenDate
from lexreader.text.metadata.mentions import WORD, Context, Ends, Mention, choose, context_of, step
from lexreader.text.metadata.vocabulary import patterns, words_of_token

_FORMS_WITHIN, _WITHIN, _LAST = 3000, 2200, 800  # characters
_HEADLINE = 60  # in a text without line breaks, these first characters may still be a caption
_MOST_AT_THE_TOP, _MOST_AFTER = 8, 3
_LONGEST, _AFTER_A_DATE, _BEFORE_A_DATE = 45, 20, 10
_LABELS = frozenset(("case", "number"))
_NEVER = ("contact", "elsewhere", "law")
_NO_REGISTER = _LABELS | {
    "law",
    "decision",
    "delivered",
    "dated",
    "contact",
    "elsewhere",
    "earlier",
    "courts",
}


class _Patterns:
    def __init__(self) -> None:
        piece = r"(?:[^\W_]|\(\w[\w-]{0,7}\))"
        self.figures = re.compile(
            rf"\d{piece}*(?:(?:[./:–-]|,(?=\d{{3}}\b)| ?/ ?(?=\d)| ?- ?(?=\d+\b(?! \w))){piece}+)*"
        )
        self.prefix = re.compile(r"(?:[^\W_º]|(?<=\w)[./–-]|\((?=\w+\))|(?<=[A-Z])\))*$")
        self.label = re.compile(r"(?i)(?:nos?|nr|n|exp|az|rol|sayısı|тел|tel|fax)[.:]+(?!\d\d/)")
        self.parted = re.compile(r"\d[/–-]\w|[^\W\d][./–-]?\d{3}|\d[^\W\d]+\d|\d ?/ ?\d|\d\.\d\d$")
        # A short date, a span of years, a postal code, a telephone number, a sum or an ordinal.
        self.other = re.compile(
            r"\D?\d\d?([/.])\d\d?\1\d\d?|(19|20)\d\d[-–]\2\d\d|(?:\w\w )?\d{5}-(?!19|20)\d{4}|(?:19|20)\d\d"
            r"|(?:1-)?\d{3}-\d{3}-\d{4}|\d+\.\d\d|\d+-[a-z]{1,3}|0+|.*\.(?:xml|pdf|doc\w?)|.*[\dA-Fa-f]{21}.*"
            r"|\w{8}(?:-\w{4}){3}-\w{12}|[\d,]+\.\d\d|.*第\d+条.*|\d\d?\.\d\d?-\D"
        )
        self.register = re.compile(r"[^\W\d_a-z](?:[^\W\d_]|[./]){0,6}|\([A-Z]\w{0,5}\.?\)")
        self.suffix = re.compile(
            r" (?i:of) (?:19|20)\d\d\b| R\.G\.|(?<=\b\d\d) (?i:civ|cr|cv)\.? \d+(?:\(\w+\))?"
            r"|(?: (?:[A-Z]\w{0,2}|\d{1,7}(?:-\d+)?)){1,3}(?=\.?$| [-–)]|,)",
            re.M,
        )
        self.item = re.compile(r"\d\d?\. \S+ \S+ \S+ ")  # of the ruling or the reasons
        self.goes_on = re.compile(r" of \d|\.? ?§|\\-|-\n\d")  # a stray mark has cut it, or it is a section
        self.runs = re.compile(r"(\d+)|([^\W\d_]+)")


_patterns = cache(_Patterns)


def own_number(ends: Ends, dates: Sequence[WrittenDate], citation: str | None) -> str | None:
    if number := number_by_form(ends):
        return number
    mentions = number_mentions(ends, dates, citation)
    if citation and citation.startswith("ECLI:"):
        # Many courts build their ECLI from the case number.
        built = _bare(citation.rpartition(":")[2])
        held = (one.value for one in mentions if len(bare := _bare(one.value)) > 4 and bare in built)
        if number := next(held, None):
            return number
    return choose("number", mentions)


def _bare(number: str) -> str:
    return re.sub(r"\W", "", number).upper()


def number_by_form(ends: Ends) -> str | None:
    """A number whose form or wording leaves no doubt, as in "In Case C-128/31"."""
    top = ends.text[:_FORMS_WITHIN]
    found = ((pattern.search(top), written) for pattern, written in patterns("number_forms"))
    return next((match.expand(written) for match, written in found if match), None)


def number_mentions(ends: Ends, dates: Sequence[WrittenDate], citation: str | None) -> list[Mention]:
    text, found = ends.text, list(_numbers(ends, dates))
    # In "Az. 4 S 112/30", the 4 proves to be part of what follows.
    found = [one for one, later in zip_longest(found, found[1:]) if not later or later[0] >= one[2]]
    keys = [re.sub(r"\D+", " ", text[core:end]).strip() for _, core, end in found]
    year = max((int(date.iso[:4]) for date in dates if date.iso), default=0)
    mentions: list[Mention] = []
    refused: set[str] = set()
    for index, ((start, _, end), key) in enumerate(zip(found, keys, strict=True)):
        number, previous = text[start:end], found[index - 1][2] if index else 0
        context = context_of(ends, start, end, previous)
        if context.label in _NEVER and keys.index(key) == index:
            refused.add(key)
        if (
            key in refused
            or citation_kind(number) == "neutral"
            or number == citation
            or _is_anothers(ends, start, context, dates, keys.index(key) == index)
        ):
            continue
        features = [*_form(number), _age(number, year), *context.features]
        if any(one.key != key and _comes_first(one, features) for one in mentions):
            continue
        features.append(f"{'later' if mentions and mentions[0].key != key else 'first'} {context.label}")
        features += (f"times {min(keys.count(key), 3)}", f"order {min(keys.index(key), 4)}")
        if context.label == "case" and context.ends_caption_line and not mentions:
            features.append("first, with its label")
        if any(one.key != key and one.features[1] == features[1] for one in mentions):
            features.append("like an earlier one")
        if any(0 <= start - date.end < _AFTER_A_DATE for date in dates):
            features.append(f"after a date, {context.place}")
        if any(0 <= date.start - end < _BEFORE_A_DATE for date in dates):
            features.append(f"before a date, {context.place}")
        if index and "\n" not in text[previous:start]:
            features.append("second in its line")
        mentions.append(Mention(number, key, features))
    # The case's number comes before the decision's serial number.
    if any(map(_is_the_cases, mentions)):
        return [one for one in mentions if "label decision" not in one.features]
    return mentions


def _comes_first(earlier: Mention, features: list[str]) -> bool:
    """After the caption's first number come those of joined cases, other registers and the court below."""
    if "caption" not in earlier.features:
        return False
    is_alike = earlier.features[1] == features[1] and (
        _is_the_cases(earlier) or "caption case" not in features
    )
    names_two_courts = "caption left courts" in features and "caption left courts" in earlier.features
    names_two_decisions = "label decision" in features and "label decision" in earlier.features
    return (
        is_alike
        or names_two_courts
        or names_two_decisions
        or (_is_the_cases(earlier) and "caption case" in features)
    )


def _is_the_cases(mention: Mention) -> bool:
    return "caption case" in mention.features and len(mention.value) > 3


def _is_anothers(
    ends: Ends, start: int, context: Context, dates: Sequence[WrittenDate], is_new: bool
) -> bool:
    """Outside the caption's own lines, only a number that is called the case's may be."""
    if context.label in _NEVER or context.place == "body":
        return True
    if "right contact" in context.features and context.label != "case":
        return True
    if context.place == "close prose" and is_new and ends.closing > _WITHIN:
        return True
    in_prose = context.in_prose and start > min(_HEADLINE, ends.body)
    if context.label == "case":  # "the judgment of 2 May 2031, case no. 7/30" is the one that is challenged
        return in_prose and any(0 <= start - date.end < _AFTER_A_DATE for date in dates[1:])
    # A new number at the close may be that of the next case in a law report.
    in_an_item = _patterns().item.match(ends.text, ends.text.rfind("\n", 0, start) + 1, start)
    is_unlabelled = is_new and context.label != "number"
    return in_prose or bool(in_an_item) or (is_unlabelled and start >= ends.closing > _WITHIN)


def _form(number: str) -> list[str]:
    shape = _patterns().runs.sub(lambda run: "9" if run[1] else "A", number)
    return [
        "number",
        f"{WORD}shape {shape}",
        f"length {step(len(number))}",
        f"figures {min(sum(map(str.isdecimal, number)), 9)}",
        *(f"has {mark}" for mark in "A/-.: " if mark in shape),
    ]


def _age(number: str, year: int) -> str:
    """Most case numbers hold the year of filing, which is seldom long before the decision."""
    years = (
        figures for figures in re.findall(r"\d+", number) if len(figures) == 2 or figures[:2] in ("19", "20")
    )
    ages = [(year - int(figures[:4])) % 100 for figures in years]
    return f"age {step(min(ages))}" if year and ages else f"no age {bool(ages)}"


def _numbers(ends: Ends, dates: Sequence[WrittenDate]) -> Iterator[tuple[int, int, int]]:
    """Where each starts, where its main figures start, and where it ends."""
    text = ends.text
    in_dates = {offset for date in dates for offset in range(date.start, date.end)}
    yield from islice(_numbers_within(text, 0, _WITHIN, in_dates), _MOST_AT_THE_TOP)
    yield from islice(
        _numbers_within(text, max(len(text) - _LAST, _WITHIN), len(text), in_dates), _MOST_AFTER
    )


def _numbers_within(text: str, first: int, last: int, in_dates: set[int]) -> Iterator[tuple[int, int, int]]:
    patterns, reached = _patterns(), 0
    for found in patterns.figures.finditer(text, first, last):
        core, end = found.span()
        if core in in_dates or core < reached or end == last < len(text):
            continue
        start = _with_prefix(text, core)
        left = text[max(start - 30, 0) : start]
        if not _may_be_a_number(text[start:end], left):
            continue
        if left.endswith(" "):
            start -= sum(len(token) + 1 for token in _register(left.rpartition("\n")[2].split()))
        if (suffix := patterns.suffix.match(text, end)) and suffix.end() - 1 not in in_dates:
            end = suffix.end()
        reached = end
        is_other = patterns.other.fullmatch(text, start, end) or patterns.goes_on.match(text, end)
        if end - start <= _LONGEST and not is_other:
            yield start, core, end


def _with_prefix(text: str, core: int) -> int:
    """Letters that are joined to the figures belong to them, unless they are a label."""
    if not core or text[core - 1] in " \n":
        return core
    prefix = _patterns().prefix.search(text, max(core - 24, 0), core)
    start = prefix.start() if prefix else core
    label = _patterns().label.match(text, start, core)
    return label.end() if label else start


def _may_be_a_number(number: str, left: str) -> bool:
    """Its figures are parted or many, or a label stands before them."""
    tokens, patterns = left.rsplit(None, 2)[-2:], _patterns()
    if len(number) > 3 and (patterns.parted.search(number) or (len(number) > 4 and number.isdecimal())):
        joined = "" if left[-1:].isspace() else "".join(tokens[-1:])
        is_pages = left[-2:] == ", " and left[-3:-2].isdecimal() and re.fullmatch(r"\d+[-–]\d+", number)
        return not (is_pages or re.search("ECLI|www|http", joined + number))
    return any(not word.kinds.isdisjoint(_LABELS) for token in tokens for word in words_of_token(token))


def _register(before: list[str]) -> list[str]:
    """The tokens before the figures that name the chamber and the register, as in "21 Cdo" and "II. ÚS"."""
    taken: list[str] = []
    for token in reversed(before[-5:]):
        if token.isdecimal() and len(token) <= 4 and taken:
            taken.append(token)
            continue
        if (
            not _patterns().register.fullmatch(token)
            or not token.lstrip("(")[0].isupper()
            or _is_an_ordinary_word(token)
        ):
            break
        taken.append(token)
    return taken


def _is_an_ordinary_word(token: str) -> bool:
    if len(token) == 1:
        return False
    if any(word.kinds & _NO_REGISTER for word in words_of_token(token)):
        return True
    return (len(token.rstrip(".")) > 4 and token[1:].islower()) or (len(token) > 5 and token.isupper())
