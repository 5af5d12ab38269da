"""Works out which side each opinion takes: from its label, from what it would do, and by counting."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from lexreader.core.opinion import OpinionKind
from lexreader.text.opinions.bylines import judges_in
from lexreader.text.opinions.judges import Judge, distinct, is_among
from lexreader.text.opinions.opening import Body, Form, Opening

_HEAD, _TAIL = 1300, 1800  # a judge says where he or she stands at the start or at the end
_SENTENCE_END = re.compile(r"(?<![A-Z])(?<!Mr)(?<!Dr)(?<!Dra)(?<!Sr)\.[”’)]?\d{0,3}(?=\s)|\n|\Z")
_ALLOW, _DISMISS, _MIXED = "allow", "dismiss", "mixed"
_OPPOSITE = {_ALLOW: _DISMISS, _DISMISS: _ALLOW}
AGAINST = (OpinionKind.DISSENTING, OpinionKind.PARTLY_DISSENTING)


class Section(NamedTuple):
    """An opening and the end of the opinion that it opens."""

    opening: Opening
    end: int

    @property
    def judges(self) -> tuple[Judge, ...]:
        return distinct(self.opening.judges + self.opening.joined)


class _Stance(NamedTuple):
    """What a speech says of its own position."""

    disposal: str | None = None  # what it would do with the appeal
    follows: tuple[int, ...] = ()  # the speeches that it agrees with
    opposes: int | None = None
    agrees: bool = False  # with nobody in particular
    outvoted: bool = False


def find_sides(body: Body, sections: Sequence[Section]) -> list[OpinionKind]:
    """The kind of each opinion. One of those with the result is the majority's."""
    kinds = [_labelled_side(body, section) for section in sections]
    if len(sections) == 1:
        return [kinds[0] or OpinionKind.MAJORITY]
    for n, kind in _reported_dissents(body, sections).items():
        kinds[n] = kinds[n] if kinds[n] in AGAINST else kind
    followers: Counter[int] = Counter()
    later = zip(sections[1:], kinds[1:], strict=True)
    is_first_answered = all(kind or _answers_the_majority(body, section) for section, kind in later)
    if kinds[0] is None and OpinionKind.MAJORITY not in kinds and is_first_answered:
        kinds[0] = OpinionKind.MAJORITY
    if sum(kind not in AGAINST for kind in kinds) > 1 and None in kinds:
        stances = [_stance(body, sections, n) for n in range(len(sections))]
        followers.update(n for stance in stances for n in stance.follows)
        kinds = _counted_sides(body, sections, stances, kinds)
    return _with_majority(sections, [kind or OpinionKind.CONCURRING for kind in kinds], followers)


def _answers_the_majority(body: Body, section: Section) -> bool:
    start = section.opening.body
    return bool(body.words["answers_majority"].search(body.text, start, min(start + 400, section.end)))


def _labelled_side(body: Body, section: Section) -> OpinionKind | None:
    """The side that the opening gives. Where its word is loose, the opinion's first and last lines decide."""
    opening, words = section.opening, body.words
    if opening.form is Form.COURT:
        return OpinionKind.MAJORITY
    if not opening.presumed:
        return opening.kind
    said = body.text[opening.start : min(opening.body + _HEAD, section.end)]
    if words["reasons_only"].search(said, 0, opening.body - opening.start + 400):
        return OpinionKind.CONCURRING
    if opening.kind is OpinionKind.SEPARATE:
        said += "\n" + body.text[max(section.end - 500, opening.body + _HEAD) : section.end]
    objections = list(words["disagrees"].finditer(said))
    agrees = words["agrees"].search(words["disagrees"].sub(" ", said))
    if not objections:
        return OpinionKind.CONCURRING if agrees else opening.kind
    if all(words["reasoning"].search(said, found.start(), found.end() + 45) for found in objections):
        return OpinionKind.CONCURRING if agrees else opening.kind
    if any(
        words["partly"].search(said, max(found.start() - 20, 0), found.end() + 20) for found in objections
    ):
        return OpinionKind.PARTLY_DISSENTING
    return opening.kind if agrees else OpinionKind.DISSENTING


def _reported_dissents(body: Body, sections: Sequence[Section]) -> dict[int, OpinionKind]:
    """The speeches that a headnote or the closing order calls dissents: "Lord Pell dissenting"."""
    found: dict[int, OpinionKind] = {}
    for start, end in ((0, sections[0].opening.start), (sections[-1].end, body.end)):
        for report in body.words["reported_dissent"].finditer(body.text, start, end):
            named = re.split(
                r"[;:(\n]|\bby\b|\bper\b", body.text[max(start, report.start() - 150) : report.start()]
            )
            judges = judges_in(body, report.start() - len(named[-1]), report.start())
            for n, (opening, _) in enumerate(sections):
                if opening.form is Form.SPEECH and opening.judges and is_among(opening.judges[0], judges):
                    found[n] = OpinionKind.PARTLY_DISSENTING if report["partly"] else OpinionKind.DISSENTING
    return found if len(found) < len(sections) else {}


def _stance(body: Body, sections: Sequence[Section], index: int) -> _Stance:
    (opening, end), words = sections[index], body.words
    head = body.text[opening.body : min(opening.body + _HEAD, end)]
    tail = body.text[max(end - _TAIL, opening.body) : end]
    further = body.text[max(end - 6 * _TAIL, opening.body) : end]
    disposal = _disposal(body, tail) or _disposal(body, head) or _disposal(body, further, "would")
    is_long = end - opening.body > _HEAD
    said = f"{head}.\n{tail[-700:]}" if is_long else head
    plain = words["disagrees"].sub(" . ", said)
    # A long speech may agree on one point and differ on the result.
    cues = words["follows"].finditer(plain)
    agreements = [cue for cue in cues if not (is_long and words["on_one_point"].match(plain, cue.end()))]
    followed = [n for cue in agreements for n in _referred_to(body, sections, index, plain, cue)]
    if index and words["likewise"].match(head.lstrip()):
        followed = [index - 1]
    opposed, is_on_result = _objection(body, sections, index, head)
    agrees = bool(words["agrees"].search(plain)) or any(cue.start() < 300 for cue in agreements)
    return _Stance(
        disposal,
        follows=tuple(n for n in dict.fromkeys(followed) if n not in (opposed or ())),
        opposes=opposed[0] if opposed and is_on_result else None,
        agrees=agrees and opposed is None,
        outvoted=bool(words["outvoted"].search(said)),
    )


def _objection(
    body: Body, sections: Sequence[Section], index: int, head: str
) -> tuple[list[int] | None, bool]:
    """The speeches that this one begins by differing from, if it differs, and whether over the result."""
    words = body.words
    cue = words["disagrees"].search(head)
    if not cue or words["reasoning"].search(head, cue.start(), cue.end() + 45):
        return None, False
    opposed = _referred_to(body, sections, index, head, cue)
    if words.cites_titles:
        return opposed, bool(words["result"].search(head, cue.start(), cue.end() + 90))
    return opposed or ([0] if index else []), True  # a civil-law vote answers the first, the rapporteur's


def _disposal(body: Body, passage: str, needed: str = "proposes") -> str | None:
    """What the last sentence that proposes an order would do with the appeal."""
    words = body.words
    for found in reversed(list(words["disposal"].finditer(passage))):
        start = _sentence_start(passage, found.start())
        stop = _SENTENCE_END.search(passage, found.end())
        sentence = passage[start : stop.end() if stop else None]
        lead = passage[start : found.end()]
        if words[needed].search(sentence) and not words["not_own_view"].search(lead[-130:]):
            return _direction(body, sentence)
    return None


def _sentence_start(passage: str, at: int) -> int:
    first = max(at - 400, 0)
    return max(
        (stop.end() for stop in _SENTENCE_END.finditer(passage, first, at + 1) if stop[0]), default=first
    )


def _direction(body: Body, sentence: str) -> str | None:
    """Words about the appeal itself outweigh those about the judgment below: "allow it and affirm"."""
    matches = list(body.words["disposal"].finditer(sentence))
    for kinds in (("allow", "dismiss"), ("reverse", "affirm")):
        allows, dismisses = (any(found.groupdict().get(kind) for found in matches) for kind in kinds)
        if allows or dismisses:
            is_mixed = (allows and dismisses) or (allows and body.words["in_part"].search(sentence))
            return _MIXED if is_mixed else _ALLOW if allows else _DISMISS
    return None


def _referred_to(
    body: Body, sections: Sequence[Section], index: int, said: str, cue: re.Match[str]
) -> list[int]:
    """The other speeches named in the sentence of a cue, or else in the sentence before it."""
    stop = _SENTENCE_END.search(said, cue.end())
    start = _sentence_start(said, cue.start())
    for first in (start, max(start - 350, 0)):
        sentence = said[first : stop.end() if stop else None].lower()
        named = [
            n
            for n, (opening, _) in enumerate(sections)
            if n != index and any(_is_named(judge, sentence) for judge in opening.judges)
        ]
        if named:
            return named
        for name, n in (("second_speaker", 1), ("first_speaker", 0), ("previous_speaker", index - 1)):
            if 0 <= n < index and body.words[name].search(sentence):
                return [n]
    return []


def _is_named(judge: Judge, sentence: str) -> bool:
    if "chief justice" in sentence and ("Chief" in judge.title or judge.rank.startswith("C")):
        return True
    surname = judge.surname
    return surname in sentence and bool(re.search(rf"(?<!\w){re.escape(surname)}(?!\w)", sentence))


def _camps(stances: Sequence[_Stance], kinds: Sequence[OpinionKind | None]) -> list[str | None]:
    """A name for the outcome that each speech supports. Speeches that agree get the same name."""
    camps = [stance.disposal for stance in stances]
    for n, stance in enumerate(stances):  # a speech with no order of its own takes its followers'
        proposed = {other.disposal for other in stances if other.follows == (n,) and other.agrees} - {None}
        if not camps[n] and len(proposed) == 1 and not stance.follows:
            camps[n] = proposed.pop()
    for founding in (False, False, True, False, False):
        for n, stance in enumerate(stances):
            followed = {camps[other] for other in stance.follows} - {None}
            earlier = {camp for camp, kind in zip(camps[:n], kinds, strict=False) if kind not in AGAINST}
            if camps[n]:
                continue
            if stance.opposes is not None and (opposed := camps[stance.opposes]):
                camps[n] = _OPPOSITE.get(opposed, f"not {opposed}")
            elif len(followed) == 1:
                camps[n] = followed.pop()
            elif stance.agrees and not stance.follows and len(earlier) == 1 and None not in earlier:
                camps[n] = earlier.pop()
            elif founding and not stance.follows and (n == 0 or any(n in s.follows for s in stances)):
                camps[n] = f"speech {n}"
    return camps


def _counted_sides(
    body: Body,
    sections: Sequence[Section],
    stances: Sequence[_Stance],
    labelled: Sequence[OpinionKind | None],
) -> list[OpinionKind | None]:
    kinds = [
        OpinionKind.DISSENTING if stance.outvoted and kind is None else kind
        for stance, kind in zip(stances, labelled, strict=True)
    ]
    camps = _camps(stances, kinds)
    winner = _winner(body, sections, camps, kinds)
    losers = {camp for camp, kind in zip(camps, kinds, strict=True) if kind is OpinionKind.DISSENTING}
    is_split = bool(losers) or any(_are_opposed(camp, winner) for camp in camps)
    for n, (camp, stance) in enumerate(zip(camps, stances, strict=True)):
        if kinds[n]:
            continue
        if camp and camp == winner:
            kinds[n] = OpinionKind.CONCURRING
        elif _are_opposed(camp, winner) or (camp and winner and camp in losers):
            kinds[n] = OpinionKind.DISSENTING
        elif winner and stance.agrees and {camps[other] for other in stance.follows} == {winner}:
            kinds[n] = OpinionKind.CONCURRING
        else:
            is_followed = any(n in other.follows for other in stances)
            is_with_the_rest = (
                not is_split
                and stance.opposes is None
                and (stance.agrees or is_followed or (stance.follows and not stance.disposal))
            )
            kinds[n] = OpinionKind.CONCURRING if is_with_the_rest and winner else OpinionKind.SEPARATE
    if (
        all(kind not in (OpinionKind.MAJORITY, OpinionKind.CONCURRING) for kind in kinds)
        and labelled.count(None) == 1
    ):
        kinds[labelled.index(None)] = OpinionKind.MAJORITY
    return kinds


def _are_opposed(camp: str | None, other: str | None) -> bool:
    is_denial = camp == f"not {other}" or other == f"not {camp}"
    return is_denial or {camp, other} in ({_DISMISS, _ALLOW}, {_DISMISS, _MIXED})


def _winner(
    body: Body, sections: Sequence[Section], camps: Sequence[str | None], kinds: Sequence[OpinionKind | None]
) -> str | None:
    """The camp that prevailed: the court's, or that of most judges, or the one that the order bears out."""
    if OpinionKind.MAJORITY in kinds:
        return camps[kinds.index(OpinionKind.MAJORITY)]
    weights = [max(len(section.judges), 1) for section in sections]
    votes: Counter[str] = Counter()
    for camp, kind, weight in zip(camps, kinds, weights, strict=True):
        if camp and kind not in AGAINST:
            votes[camp] += weight
    if not votes:
        return None
    ((leader, count),) = votes.most_common(1)
    if count > sum(weights) / 2 or not any(_are_opposed(camp, other) for camp in votes for other in votes):
        return leader
    return _ordered(body, sections)


def _ordered(body: Body, sections: Sequence[Section]) -> str | None:
    """What the court's own order, printed after the speeches or before them, does with the appeal."""
    for start, end in ((sections[-1].end, body.end), (0, sections[0].opening.start)):
        if order := body.words["order_made"].search(body.text, start, end):
            return _direction(body, body.text[order.start() : body.block_at(order.end()).end][:200])
    return None


def _with_majority(
    sections: Sequence[Section], kinds: Sequence[OpinionKind], followers: Counter[int]
) -> list[OpinionKind]:
    """Name the leading opinion: the court's, or the one that most judges joined, or the longest."""

    def weight(n: int) -> tuple[bool, bool, int, int]:
        length = sections[n].end - sections[n].opening.body
        return (
            kinds[n] is OpinionKind.MAJORITY,
            length > _HEAD,
            len(sections[n].judges) + followers[n],
            length,
        )

    winning = [n for n, kind in enumerate(kinds) if kind in (OpinionKind.MAJORITY, OpinionKind.CONCURRING)]
    unlabelled = [n for n in winning if sections[n].opening.kind is None or sections[n].opening.formula]
    lead = max(unlabelled, key=weight, default=None)
    return [
        OpinionKind.MAJORITY if n == lead else OpinionKind.CONCURRING if n in winning else kind
        for n, kind in enumerate(kinds)
    ]
