"""Dates and numbers that may be the decision's own, and choosing among them.

A caption also gives the dates of hearings, and other courts' numbers. Each mention is described by its
place and the words around it, and a linear model weighs it against the others and against giving no answer.
"""

import json
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import repeat
from math import exp
from typing import NamedTuple

from lexreader.core.document import BlockKind, Document
from lexreader.paths import RESOURCES
from lexreader.text.metadata.caption import opens_the_body
from lexreader.text.metadata.vocabulary import Word, patterns, words_of_token

WEIGHTS = RESOURCES / "languages" / "caption-weights.json"
WORD = "="  # opens a feature that is a particular word or shape
_OPENING, _CLOSING = 3000, 1200  # characters
_REACH, _WORDS_BEFORE = 100, 12
_LABEL, _SENTENCE, _PROSE = 50, 85, 200  # the lengths of a line
_SENTENCE_END = re.compile(r"\. (?<=[^\W\d]{6}\. )(?=[A-Z])")
# A caption's field that has run into its neighbours, as in "Argued May 2, 2031—Decided June 3, 2031".
_FIELD = re.compile(r"(?:^|[.—–;] ?)[A-Z]\w+(?: Nos?\.)?:? $")
_OF_FIELDS = ("delivered", "case", "dated")
_FIRST_LINES, _FIRST_WORDS = 8, 12  # the second in characters
_LABEL_WORDS, _PLAIN_WORDS = 4, 6
_VAGUE = ("courts", "dated", "number")
_LABELS = ("elsewhere", "earlier", "later", "contact", "delivered", "case", "decision", "law", *_VAGUE)
_STEPS = (0, 3, 10, 25, 60, 150, 400, 1000, 2000)


class Mention(NamedTuple):
    """One place at which a date or number stands."""

    value: str
    key: str  # the same for all mentions of one thing
    features: list[str]


class Context(NamedTuple):
    """Where a mention stands, and among which words."""

    label: str  # the kind of word that introduces it, such as "delivered"; else "none"
    place: str  # "caption", "preamble", "late line" or "body" in the opening; "close line" or "close prose"
    in_prose: bool
    ends_caption_line: bool
    features: list[str]


class Ends(NamedTuple):
    """A decision's opening, then on a new line its close. The footnotes are left out."""

    text: str
    closing: int  # where the close starts
    prose: list[int]  # where each long paragraph of the opening ends
    body: int  # where a heading among the first lines shows that there is no more caption
    numbered: int  # where the first numbered paragraph starts
    opens_with: str  # "lines", a caption that is "run" together, or "prose" where there is no caption


def ends_of(document: Document) -> Ends:
    body = (block.end for block in reversed(document.blocks) if block.kind is not BlockKind.FOOTNOTE)
    end = next(body, len(document.text))
    if end <= _OPENING + _CLOSING:
        text, closing = document.text[:end], max(end - _CLOSING, 2 * end // 3, _PROSE)
    else:
        text, closing = f"{document.text[:_OPENING]}\n{document.text[end - _CLOSING : end]}", _OPENING
    prose = [block.end for block in document.blocks[:60] if block.end - block.start > _PROSE]
    first = document.blocks[:_FIRST_LINES]
    heading = next(
        (one.start for one in first if opens_the_body(document.text[one.start : one.end])), closing
    )
    if heading < closing:  # however short the text, its last line may be a closing formula
        closing = min(closing, max(text.rfind("\n"), heading + 1))
    numbered = (one.start for one in document.blocks[:60] if one.number and one.end - one.start > _SENTENCE)
    text = text.replace("\u2011", "-").replace("\xad", "-").replace("\xa0", " ")
    return Ends(text, closing, prose, heading, next(numbered, closing), _opening(text))


def _opening(text: str) -> str:
    top = text[:_PROSE]
    if _is_a_sentence(top):
        return "prose"
    return "lines" if "\n" in top else "run"


def context_of(ends: Ends, start: int, end: int, previous: int) -> Context:
    """Words before `previous`, where the last mention ended, are that one's."""
    text = ends.text
    line_start, line_end = text.rfind("\n", 0, start) + 1, text.find("\n", end) % (len(text) + 1)
    before = _SENTENCE_END.split(text[max(line_start, start - _REACH, previous) : start])[-1]
    after = text[end : min(line_end, end + 30)]
    left = _words(before)[: -_WORDS_BEFORE - 1 : -1]
    above = text[text.rfind("\n", 0, line_start - 1) + 1 : line_start - 1] if line_start else ""
    is_labelled_above = not left and len(above) < _LABEL and previous < line_start - len(above)
    if is_labelled_above:
        left = _words(above)[::-1]
    zone = "close" if start >= ends.closing else "top"
    line = "prose" if line_end - line_start > _PROSE else "line" if line_end - end > 3 else "ends"
    label = "elsewhere" if _is_another_courts(left, above, before) else _label(left)
    runs_on = line_end - line_start > _LABEL // 2 and text[line_end + 1 : line_end + 2].islower()
    around = text[max(line_start, start - _REACH) : min(len(text) if runs_on else line_end, end + _REACH)]
    in_prose = len(around) > (_SENTENCE if around.endswith(".") else _REACH) and _is_a_sentence(around)
    in_prose &= not (label in _OF_FIELDS and _FIELD.search(before))
    in_prose |= "。" in around or ends.body < start < ends.closing
    earlier = bisect_left(ends.prose, start)
    place = _place(zone, in_prose, earlier + (start > ends.numbered) + (start > ends.body))
    if place == "body":  # nothing there is believed, so it need not be described
        return Context(label, place, True, False, [])
    features = [
        f"label {label}",
        place,
        f"{place} {label}",
        f"{place} opens with {ends.opens_with}",
        f"{zone} {line} {label}",
        f"{zone} {line}",
        f"{zone} {step(len(text) - end if zone == 'close' else start)}",
        f"{zone} before {step(start - line_start)}",
        f"{zone} after {step(line_end - end)}",
        f"prose {min(earlier, 3) if zone == 'top' else 'all'}",
        f"follows {_mark(before.rstrip()[-1:])}",
        f"precedes {_mark(after.lstrip()[:1])}",
    ]
    if start < _FIRST_WORDS:
        features.append("opens the text")
    if zone == "top" and start > ends.numbered:
        features.append("after a numbered paragraph")
    if before.rfind("(") > before.rfind(")"):
        features.append(f"bracketed {in_prose}")
    if len(left) < 3 and not is_labelled_above:
        features += [f"above {kind}" for word in _words(above[:_REACH]) for kind in word.kinds]
    features += _of_the_words(left, _words(after)[:3], zone, place)
    in_caption = zone == "top" and line == "ends" and earlier < 2
    return Context(label, place, in_prose, in_caption, list(dict.fromkeys(features)))


def _of_the_words(left: list[Word], right: list[Word], zone: str, place: str) -> list[str]:
    features = []
    for distance, word in enumerate(left):
        features.append(f"{WORD}{'near' if distance < 3 else 'far'} {word.folded}")
        for kind in word.kinds:
            features += (f"{zone} left {kind}", f"{place} left {kind}")
    for word in right:
        features.append(f"{WORD}right {word.folded}")
        for kind in word.kinds:
            features.append(f"right {kind}")
    return features


def _place(zone: str, in_prose: bool, signs_of_the_body: int) -> str:
    if zone == "close":
        return "close prose" if in_prose else "close line"
    if in_prose:
        return "body" if signs_of_the_body else "preamble"
    return "late line" if signs_of_the_body > 1 else "caption"


def has_kind(kind: str, text: str) -> bool:
    return any(kind in word.kinds for word in _words(text))


def _is_another_courts(left: list[Word], above: str, before: str) -> bool:
    """A field's name holds for the whole of the next line, and a trial court's name for its number."""
    if len(above) < _LABEL and above.endswith((":", "】")):
        left = left + _words(above)
    for word in left:
        if "delivered" in word.kinds and before.rstrip().endswith(":"):
            return False
        if "elsewhere" in word.kinds or "treated" in word.kinds:
            return True
    is_a_field = before.endswith(": ")
    return (
        not is_a_field
        and len(before) < _LABEL // 3
        and any(form.match(above) for form, _ in patterns("courts_below"))
    )


def _is_a_sentence(words: str) -> bool:
    """A caption that has lost its line breaks is long too, but its words have capitals."""
    if words.isupper() and len(words) > _PROSE - _LABEL:  # catchwords
        return True
    initials = [token[0] for token in words.split() if token[0].isalpha()]
    plain = len(initials) - sum(map(str.isupper, initials))
    return plain >= _PLAIN_WORDS and 2 * plain >= len(initials)


def _label(left: list[Word]) -> str:
    """In "Date of hearing" and "Trial Court No." it is the most particular word that tells."""
    kinds = [kind for word in left[:_LABEL_WORDS] for kind in _LABELS if kind in word.kinds]
    return next((kind for kind in kinds if kind not in _VAGUE), kinds[0] if kinds else "none")


def step(characters: int) -> int:
    return bisect_left(_STEPS, characters)


def _mark(character: str) -> str:
    return "9" if character.isdecimal() else "a" if character.isalpha() else character


def _words(text: str) -> list[Word]:
    return [word for token in text.split() for word in words_of_token(token)]


def likeliest(mentions: Sequence[Mention], weights: Mapping[str, float]) -> tuple[str | None, float]:
    """The value whose mentions weigh most, as the best of them writes it, and its probability."""
    odds = [exp(sum(map(weights.get, mention.features, repeat(0.0)))) for mention in mentions]
    totals: dict[str, float] = defaultdict(float)
    for mention, own in zip(mentions, odds, strict=True):
        totals[mention.key] += own
    if not totals:
        return None, 0
    key = max(totals, key=totals.__getitem__)
    _, value = max((own, one.value) for one, own in zip(mentions, odds, strict=True) if one.key == key)
    return value or None, totals[key] / (1 + sum(odds))  # giving no answer has odds of 1


def choose(field: str, mentions: Sequence[Mention]) -> str | None:
    """The decision's own "date" or "number", if it is likely enough."""
    model = _model(field)
    value, probability = likeliest(mentions, model.weights)
    return value if probability >= model.threshold else None


class _Model(NamedTuple):
    threshold: float
    weights: dict[str, float]


@cache
def _model(field: str) -> _Model:
    return _Model(**json.loads(WEIGHTS.read_text("utf-8"))[field])
