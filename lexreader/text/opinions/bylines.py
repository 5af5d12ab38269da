"""Reads a line that names who speaks next: "PELL, J., dissenting.", "LORD VALE:", "Dommer Orr:"."""

import re

from lexreader.core.opinion import OpinionKind
from lexreader.text.opinions.judges import Judge, Names, distinct, is_among, read_judges, read_unspaced
from lexreader.text.opinions.opening import CAPTION, PARAGRAPH_NUMBER, Body, Form, Opening

_NUMBER = re.compile(rf"(?:{PARAGRAPH_NUMBER}\s{{0,2}}){{0,2}}[_■*'‘ ]*+")
_GAP = re.compile(rf"(?:[\s,.:*’']|[—–]|--|{PARAGRAPH_NUMBER}(?= \(?[a-z(])){{0,8}}")
_MARK = re.compile(r"[ .,*)\d]{0,4}?\n?(?:(:)[-—]?|([—–]|--|- ))|[*\d]{0,2}(\.?)[*\d, ]{0,3}(?=\n|\Z)")
_BRACKET = re.compile(r"[\s:.,]{0,3}\([^()]{0,400}\)")
_NUMBERED = re.compile(rf"\.? {PARAGRAPH_NUMBER} ?[A-Z]")
_NOBODY = Names((), 0, False, False)


def read_template(body: Body, start: int) -> Opening | None:
    """The opening made by one of the language's set sentences, if one begins at `start`."""
    text, words = body.text, body.words
    first = _after(_NUMBER, text, start)
    for kind, before, after in words.templates:
        lead = before.match(text, first)
        if not lead:
            continue
        if words.unspaced:
            close = after.search(text, lead.end(), min(body.block_at(start).end, first + 200))
            named = text[lead.end() : close.start()] if close else ""
            titled = bool(words["titles"].match(named)) and "。" not in named
            names = Names(read_unspaced(named, words), 0, titled, False)
        else:
            names = read_judges(text, lead.end(), words)
            close = after.match(text, names.end)
        if not (close and names.titled and names.judges):
            continue
        if kind == "speech":
            return Opening(start, close.end(), Form.SPEECH, names.judges, mark=":")
        presumed = kind in ("usually_dissenting", "separate")
        side = OpinionKind(kind.removeprefix("usually_"))
        return Opening(start, close.end(), Form.SIDED, names.judges, (), side, presumed, formula=True)
    return None


def read_delivery(body: Body, start: int) -> Opening | None:
    """The opening made by "The reasons of Pell and Vale JJ. were delivered by", if it begins at `start`."""
    text, words = body.text, body.words
    said = words["delivery"].match(text, start)
    if not said:
        return None
    panel = read_judges(said["panel"] or "", 0, words).judges
    names = read_judges(text, said.end(), words)
    authors = names.judges if names.titled else ()
    if chief := words["the_chief"].match(text, said.end()):
        named = words["chief_named"].search
        name = named(text, start, said.end()) or named(text, 0, CAPTION)
        authors = (Judge(name[1].title() if name[1].isupper() else name[1], "Chief Justice"),) if name else ()
        more = read_judges(text, chief.end(), words) if chief["more"] else _NOBODY
        authors, names = authors + more.judges, names._replace(end=max(chief.end(), more.end))
    aside = _BRACKET.match(text, names.end)
    kind = _side(body, aside[0]) if aside else None
    form = Form.COURT if said["judgment"] and not kind else Form.SIDED
    joined = tuple(judge for judge in panel if not is_among(judge, authors))
    kind = kind or (None if form is Form.COURT else OpinionKind.CONCURRING)
    return Opening(start, aside.end() if aside else names.end, form, authors, joined, kind, formula=True)


def read_byline(body: Body, start: int) -> Opening | None:
    """The opening made by a judge's name at `start`, as common-law courts print it."""
    text, words = body.text, body.words
    first = _after(_NUMBER, text, start)
    if court := words["the_court"].match(text, first):
        judges = (Judge("Per curiam"),) if court["per_curiam"] else ()
        return Opening(start, court.end(), Form.COURT, judges, capitals=court[0].isupper())
    lead = words["lead_in"].match(text, first)
    names = read_judges(text, lead.end() if lead else first, words)
    if not names.judges or text[first].islower():
        return None
    opening = Opening(start, names.end, Form.SPEECH, names.judges, capitals=names.capitals)
    if lead and lead["court"]:
        opening = opening._replace(form=Form.COURT)
    for _ in range(4):
        if not (longer := _with_remark(body, opening)):
            break
        opening = longer
    if opening.form is not Form.SPEECH:
        is_tribunal_style = len(names.judges) == 1 and text.startswith(":", opening.body - 1)
        return opening if names.titled or is_tribunal_style else None
    return _with_mark(body, opening, bool(lead)) if names.titled else None


def _after(pattern: re.Pattern[str], text: str, at: int) -> int:
    found = pattern.match(text, at)
    return found.end() if found else at


def _with_remark(body: Body, opening: Opening) -> Opening | None:
    """The opening with the next remark on it read: who joins, which side it takes, whom it speaks for."""
    text, words = body.text, body.words
    at = _after(_GAP, text, opening.body)
    if found := words["for_the_court"].match(text, at):
        return opening._replace(body=found.end(), form=Form.COURT)
    if found := words["given_by"].match(text, at):
        writer = read_judges(text, found.end(), words)
        others = tuple(judge for judge in opening.judges if not is_among(judge, writer.judges))
        if writer.judges:
            end = writer.end + text.startswith(")", writer.end)
            return opening._replace(body=end, judges=writer.judges, joined=others)
    if found := words["joining"].match(text, at):
        joined = distinct([*opening.joined, *judges_in(body, found.start(), found.end())])
        return opening._replace(body=found.end(), joined=joined)
    if opening.form is Form.SPEECH and (found := words["side"].match(text, at)):
        is_cited = found[0].count(")") > found[0].count("(") or text.startswith(")", found.end())
        if is_cited or words["mentions"].search(found[0]):
            return None
        joins = words["joined_by"].search(text, at, found.end())
        joined = judges_in(body, joins.end(), found.end()) if joins else ()
        kind = _side(body, text[at : joins.start() if joins else found.end()])
        joined = distinct([*opening.joined, *joined])
        return opening._replace(body=found.end(), form=Form.SIDED, kind=kind, joined=joined)
    if opening.form is Form.SPEECH and (found := words["aside"].match(text, at)):
        return opening._replace(body=found.end())
    return None


def judges_in(body: Body, start: int, end: int) -> tuple[Judge, ...]:
    """Every judge named with a title or rank in a short stretch."""
    stretch, found, at = body.text[start:end], list[Judge](), 0
    for word in re.finditer(r"(?<![\w’'-])[^\W\d_a-z]", stretch):
        if word.start() >= at and (names := read_judges(stretch, word.start(), body.words)).titled:
            found += names.judges
            at = names.end
    return distinct(found)


def _side(body: Body, remark: str) -> OpinionKind | None:
    words = body.words
    concurs = words["concurring"].search(remark)
    if not words["dissenting"].search(remark):
        return OpinionKind.CONCURRING if concurs else None
    partly = concurs or words["partly"].search(remark)
    return OpinionKind.PARTLY_DISSENTING if partly else OpinionKind.DISSENTING


def _with_mark(body: Body, opening: Opening, has_lead_in: bool) -> Opening | None:
    """A bare name opens a speech only if something sets it off from the words that follow."""
    text, at = body.text, opening.body
    if body.words["address"].match(text, _after(_GAP, text, at)):
        return opening._replace(mark=".", formula=True)
    if mark := _MARK.match(text, at):
        sign = ":" if mark[1] else "—" if mark[2] else "." if text[mark.end() - 1] == "." else ""
        return opening._replace(body=mark.end(), mark=sign)
    if has_lead_in and (dated := body.words["dated"].match(text, at)):
        return opening._replace(body=dated.end(), mark=":")
    at -= text[at - 1] == "."
    if text.startswith(". ", at) and (opening.capitals or body.words["speaks"].match(text, at + 2)):
        return opening._replace(body=at + 1, mark=".")
    if opening.capitals and (_NUMBERED.match(text, at) or body.words["first_person"].match(text, at + 1)):
        return opening
    return None
