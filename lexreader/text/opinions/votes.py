"""Counts the judges behind each opinion, where the decision accounts for its whole bench."""

from collections.abc import Sequence
from difflib import get_close_matches

from lexreader.core.opinion import OpinionKind
from lexreader.text.opinions.bylines import judges_in
from lexreader.text.opinions.judges import Judge, distinct, is_among, read_judges
from lexreader.text.opinions.opening import Body, Form
from lexreader.text.opinions.sides import Section

_CERTAIN = (OpinionKind.MAJORITY, OpinionKind.CONCURRING, OpinionKind.DISSENTING)


def count_votes(body: Body, sections: Sequence[Section], kinds: Sequence[OpinionKind]) -> list[int] | None:
    """The votes that each opinion carries, or None if any judge's side is in doubt."""
    if len(sections) < 2 or OpinionKind.MAJORITY not in kinds or any(kind not in _CERTAIN for kind in kinds):
        return None
    lead = kinds.index(OpinionKind.MAJORITY)
    if any(not section.opening.judges for n, section in enumerate(sections) if n != lead):
        return None
    sides: dict[bool, list[Judge]] = {True: [], False: []}
    votes = []
    for section, kind in zip(sections, kinds, strict=True):
        dissents = kind is OpinionKind.DISSENTING
        judges = [
            judge for judge in section.judges if judge.title or judge.rank or not body.words.cites_titles
        ]
        if any(is_among(judge, sides[not dissents]) for judge in judges):
            return None
        new = [judge for judge in judges if not is_among(judge, sides[dissents])]
        sides[dissents] += new
        votes.append(len(new))
    silent = _silent_votes(body, sections, lead, sides[False], sides[True])
    if silent is None:
        return None
    votes[lead] += silent
    return votes


def _silent_votes(
    body: Body, sections: Sequence[Section], lead: int, in_favour: list[Judge], against: list[Judge]
) -> int | None:
    """How many judges are with the leading opinion without being named in any."""
    if stated := _stated_vote(body, sections[lead]):
        return (
            stated[0] - len(in_favour) if stated[1] == len(against) and stated[0] >= len(in_favour) else None
        )
    named = in_favour + against
    for bench in _benches(body, sections):
        surnames = [judge.surname for judge in bench]
        if len(bench) < 3 or not all(get_close_matches(judge.surname, surnames, 1, 0.75) for judge in named):
            continue
        if len(bench) == len(named):
            return 0
        # On a panel of three, an opinion of the court over one dissent must have had the third vote.
        if len(bench) == 3 and len(named) == 2 and len(against) == 1 and sections[lead].opening.judges:
            return 1
    return None


def _stated_vote(body: Body, court: Section) -> tuple[int, int] | None:
    """The division that the court's order gives, if it gives only one: "by five votes to two"."""
    numbers = body.words.numbers
    stated = set()
    start = max(court.end - 5000, 0)
    for found in body.words["stated_vote"].finditer(body.text, start, court.end):
        words = [word.lower() for word in found.groups()]
        stated.add(
            tuple(int(w) if w.isdecimal() else numbers.index(w) + 1 if w in numbers else 0 for w in words)
        )
    if len(stated) != 1 or not _divides_the_result(body, start, court.end):
        return None
    in_favour, against = stated.pop()
    return in_favour, against


def _divides_the_result(body: Body, start: int, end: int) -> bool:
    """A court that is unanimous in finding a violation may divide on another complaint, or on damages."""
    first = body.words["stated_vote"].search(body.text, start, end)
    opens = body.words["undivided"].search(body.text, start, end)
    start = min(found.start() for found in (first, opens) if found)
    findings = body.words["finding"].finditer(body.text, start, end)
    deciding = min(findings, key=lambda found: bool(found["against"]), default=None)
    if deciding is None:
        return opens is None
    line = max(body.text.rfind(mark, start, deciding.start()) for mark in "\n;")
    return bool(body.words["stated_vote"].search(body.text, max(line, start), deciding.start()))


def _benches(body: Body, sections: Sequence[Section]) -> list[tuple[Judge, ...]]:
    """The lists of judges that the caption, the syllabus or a first footnote gives."""
    front = body.text[: sections[0].opening.start]
    benches = [
        distinct(read_judges(text, found.end(), body.words, across_lines=True).judges)
        for text in (front, body.notes[:400])
        for found in body.words["bench"].finditer(text)
    ]
    if sections[0].opening.form is Form.COURT and (syllabus := body.words["syllabus_line"].search(front)):
        start = max(body.block_at(syllabus.start()).start, syllabus.start() - 30)
        line = body.words["took_no_part"].sub("", body.text[start : body.block_at(syllabus.start()).end])
        benches.append(judges_in(body, start, start + len(line)))
    return benches
