"""Tells true openings from lists of the bench, contents, running heads, signatures and mentions."""

import re
from itertools import pairwise

from lexreader.core.document import BlockKind
from lexreader.text.opinions.judges import distinct
from lexreader.text.opinions.opening import CAPTION, PARAGRAPH_NUMBER, Body, Form, Opening, ends_sentence

_NEAR = 700  # a running head or title, then the byline that it belongs to
_MOST_CANDIDATES = 2000  # with a running head on each page of a very long decision
_FIRST_WORDS = 700
_QUOTED = re.compile(r"\s*[“\"«„‘]")
_TELLS = re.compile(r",? ?[a-z]{2}")  # "Pell LJ (dissenting) put the point this way"
_FIRST_NOTE = re.compile(r"\s*1\. ")
_NUMBERED = re.compile(rf"(?:\n[^\n]{{1,60}})?\n{PARAGRAPH_NUMBER} ")
_RUNS_ON = re.compile(r"\s*(?:[,;)]|[a-z]{2}|\(as s?he|\(\d{4}\)|\[\d{4}\])")


def select_openings(body: Body, candidates: list[Opening]) -> list[Opening]:
    """The candidates that do start an opinion, in text order."""
    if not 0 < len(candidates) <= _MOST_CANDIDATES:
        return []
    if last := _last(body.words["appeal_heard"], body.text):
        candidates = [opening for opening in candidates if opening.start > last]
    if sum(is_delivery(body, opening) for opening in candidates) > 1:
        return _with_deliveries(body, candidates)
    listed = {name for pair in pairwise(candidates) if _is_next_in_list(body, *pair) for name in pair}
    apart = [opening for opening in candidates if opening not in listed and _stands_apart(body, opening)]
    candidates = _join_neighbours(body, apart)
    ends = _ends(body, candidates)
    spoken = [
        opening for opening, end in zip(candidates, ends, strict=True) if _has_words(body, opening, end)
    ]
    kept: list[Opening] = []
    for opening in _without_front_matter(body, spoken):
        if kept and _continues(body, kept[-1], opening):
            kept[-1] = _truer_start(body, kept[-1], opening)
        elif _is_believable(body, opening, kept):
            kept.append(opening)
    return _without_witnesses(body, kept)


def _last(pattern: re.Pattern[str], text: str) -> int | None:
    return max((found.start() for found in pattern.finditer(text)), default=None)


def is_delivery(body: Body, opening: Opening) -> bool:
    """Whether a law report's "The reasons of ... were delivered by" announces it."""
    return opening.formula and bool(body.words["delivery"].match(body.text, opening.start))


def _with_deliveries(body: Body, candidates: list[Opening]) -> list[Opening]:
    """A report that announces its opinions leaves out only those of judges who speak alone: "PELL J.:—"."""
    kept: list[Opening] = []
    for opening in candidates:
        has_dash = "—" in body.text[opening.body - 1 : opening.body + 3]
        speaks_alone = opening.capitals and has_dash and not (kept and opening.shares_author(kept[-1]))
        if is_delivery(body, opening) or speaks_alone:
            kept.append(opening)
    return kept


def _is_next_in_list(body: Body, first: Opening, second: Opening) -> bool:
    """Whether two bare names follow each other, as on the bench or among the signatures."""
    if {first.form, second.form} != {Form.SPEECH} or second.mark in (":", "—") or second.formula:
        return False
    if body.text[first.body : second.start][:9].strip().lower() not in ("", "and", "&"):
        return False
    following = body.lines(second.body, body.end, 1)
    if first.shares_author(second) or body.words["speaks"].search(" ".join(following)[:40]):
        return False
    return len(first.judges) == 1 or not any(map(body.is_prose, following))


def _stands_apart(body: Body, opening: Opening) -> bool:
    """False for words that only fell at the start of a line, within a sentence or before a quotation."""
    text, block = body.text, body.block_at(opening.start)
    if block.kind in (BlockKind.FURNITURE, BlockKind.FOOTNOTE):
        return False
    before = text[max(opening.start - 160, 0) : opening.start].rstrip().rpartition("\n")[2]
    if before.endswith(("(", "[", "“")) or (
        opening.form is not Form.COURT and body.words["bench"].fullmatch(before)
    ):
        return False
    if opening.formula:
        is_cut_off = body.is_prose(before) and before[-1].islower()
        return opening.form is not Form.SPEECH or opening.capitals or not is_cut_off
    if opening.form is not Form.SPEECH:
        if opening.form is Form.SIDED and _TELLS.match(text, opening.body):
            return False
        is_cut_off = body.is_prose(before) and before[-1].islower() and not opening.capitals
        return not (is_cut_off and opening.form is Form.HEADING and not opening.judges)
    if _QUOTED.match(text, opening.body) or _RUNS_ON.match(text, opening.body):
        return False
    if (
        body.words["not_speaking"].match(text, opening.start)
        or text.count("\n", opening.start, opening.body) > 3
    ):
        return False
    is_led_into = body.is_prose(before) and (before.endswith(":") or not ends_sentence(before))
    return not is_led_into or opening.capitals or opening.mark == ":"


def _join_neighbours(body: Body, candidates: list[Opening]) -> list[Opening]:
    """Make one opening of a title or running head and the byline just below it."""
    joined: list[Opening] = []
    for opening in candidates:
        last = joined[-1] if joined else None
        if last and _is_same_announcement(body, last, opening):
            base = last if opening.form is Form.SPEECH or (last.judges and not opening.judges) else opening
            if last.form is Form.HEADING and not last.presumed and opening.presumed:
                base = last
            joined[-1] = base._replace(
                start=last.start,
                body=max(last.body, opening.body),
                judges=opening.judges or last.judges,
                joined=distinct(last.joined + opening.joined),
                capitals=last.capitals or opening.capitals,
                mark=opening.mark,
            )
        else:
            joined.append(opening)
    return joined


def _is_same_announcement(body: Body, first: Opening, second: Opening) -> bool:
    if second.start - first.body > _NEAR or body.has_prose(first.body, max(first.body, second.start), 1):
        return False
    if first.form is Form.SPEECH and second.form is Form.SPEECH:
        return False
    if first.judges and second.judges:
        return first.shares_author(second) and (
            first.form is not Form.SPEECH or second.start - first.body < 3
        )
    return not first.judges and second.start - first.body < 200 and second.form is not Form.COURT


def _ends(body: Body, candidates: list[Opening]) -> list[int]:
    """Where the next judge's name comes after each candidate. A running head of its own does not end it."""
    ends = [body.end] * len(candidates)
    for n in reversed(range(len(candidates) - 1)):
        opening, following = candidates[n : n + 2]
        is_marked = opening.mark in (":", "—") or bool(opening.joined)
        ends[n] = ends[n + 1] if is_marked and opening.shares_author(following) else following.start
    return ends


def _has_words(body: Body, opening: Opening, end: int) -> bool:
    """Whether an opinion follows, rather than more names, a caption or a report of what this judge said."""
    text, words = body.text, body.words
    if opening.formula:
        return body.end - opening.body > 5
    if opening.form is Form.COURT:  # "BY THE COURT:" is also how an order is signed
        return body.has_prose(opening.body, body.end, 20) and (
            bool(opening.judges) or opening.start < body.end * 0.7
        )
    is_firm = opening.form is not Form.SPEECH or opening.mark == ":" or bool(opening.joined)
    lines = body.lines(opening.body, end, 150 if is_firm or opening.capitals else 6)
    if lines and words["speaks"].search(" ".join(lines[:2])[:80]):
        return True
    if is_firm and words["first_person"].search(text, opening.body, min(opening.body + 12, end)):
        return True
    first = next((n for n, line in enumerate(lines) if body.is_prose(line)), None)
    if first is None:
        return False
    if opening.form is Form.SPEECH and any(words["caption"].search(line) for line in lines[: first + 1]):
        return False
    speaks = words["first_person"].search(lines[first])
    if words.cites_titles and _is_about_the_judge(
        body, opening, lines[first][: speaks.start() if speaks else 200]
    ):
        return False
    is_long = body.has_prose(opening.body, end, 120 if opening.form is Form.SIDED else 250)
    return is_long or bool(words["first_person"].search(text, opening.body, min(end, opening.body + 600)))


def _is_about_the_judge(body: Body, opening: Opening, line: str) -> bool:
    surname = opening.judges[0].surname if opening.judges else ""
    is_named = len(surname) > 2 and re.search(rf"\b{re.escape(surname)}\b", line, re.IGNORECASE)
    return bool((is_named and not opening.capitals) or body.words["reported"].search(line))


def _without_front_matter(body: Body, openings: list[Opening]) -> list[Opening]:
    """Drop what only announces the opinions, ahead of the first of them."""
    court = next((n for n, opening in enumerate(openings) if opening.form is Form.COURT), None)
    if court is not None and openings[court].start < body.end / 2:
        is_far = openings[court].start - openings[0].start > 2 * CAPTION and not openings[court].formula
        ahead = [opening for opening in openings[:court] if is_far or _speaks_up(body, opening)]
        openings = ahead + openings[court:]
    if len(openings) > 1 and _is_outranked(body, *openings[:2]):
        openings = openings[1:]
    return [
        opening
        for n, opening in enumerate(openings)
        if opening.form in (Form.COURT, Form.SPEECH)
        or not _is_announced_again(body, opening, openings[n + 1 :])
    ]


def _is_outranked(body: Body, first: Opening, second: Opening) -> bool:
    """Whether a name in the caption is followed by the more plainly marked name of the real author."""
    is_loose = first.form is Form.SPEECH and first.mark in ("", ".") and not (first.formula or first.joined)
    is_plain = second.form is Form.SPEECH and second.mark in (":", "—") and second.start < 1.5 * CAPTION
    return is_loose and is_plain and not _speaks_up(body, first) and not _speaks_up(body, second)


def _is_announced_again(body: Body, opening: Opening, later: list[Opening]) -> bool:
    if opening.start > max(CAPTION, body.end / 10) or not later or _speaks_up(body, opening):
        return False
    if any(other.form is Form.SPEECH and (other.formula or other.shares_author(opening)) for other in later):
        return True
    is_first_of_all = later[0].form in (Form.COURT, Form.SPEECH) and later[0].start - opening.body < CAPTION
    return is_first_of_all or any(
        other.kind is opening.kind and other.start > body.end / 3 for other in later
    )


def answers_another(body: Body, opening: Opening) -> bool:
    """Whether an opinion begins by agreeing or disagreeing, so that another must stand before it."""
    stretch = (body.text, opening.body, opening.body + 300)
    return any(body.words[name].search(*stretch) for name in ("follows", "disagrees", "agrees"))


def _speaks_up(body: Body, opening: Opening) -> bool:
    """Whether the first words are those of one judge among several: "I agree", "I have read"."""
    stretch = (body.text, opening.body, opening.body + _FIRST_WORDS)
    return any(body.words[name].search(*stretch) for name in ("speaks", "agrees", "disagrees", "follows"))


def _continues(body: Body, current: Opening, opening: Opening) -> bool:
    """Whether this is a running head or a signature of the opinion in progress."""
    if opening.form is Form.COURT and current.form is Form.SPEECH and not opening.judges:
        return True
    if opening.shares_author(current):
        writes_twice = current.form in (Form.COURT, Form.SPEECH) and opening.form in (
            Form.SIDED,
            Form.HEADING,
        )
        return not writes_twice
    if opening.form is Form.SPEECH and any(judge.is_same(opening.judges[0]) for judge in current.judges):
        return True
    if opening.judges or opening.form is not Form.HEADING or current.form in (Form.COURT, Form.SPEECH):
        return False
    before = body.text[opening.start - 200 : opening.start].rstrip().rpartition("\n")[2]
    is_mid_sentence = _RUNS_ON.match(body.text, opening.body) or (
        body.is_prose(before) and not ends_sentence(before)
    )
    is_subheading = bool(current.judges) and current.kind is opening.kind
    return bool(is_mid_sentence) or is_subheading or opening.start - current.body < _NEAR


def _truer_start(body: Body, current: Opening, repeat: Opening) -> Opening:
    """The later of two openings by one judge, where the earlier only announces the opinion."""
    is_syllabus = current.form is Form.COURT and not current.formula and repeat.start - current.body < CAPTION
    if is_syllabus and repeat.judges and (current.joined or repeat.form is Form.COURT):
        return repeat._replace(form=Form.COURT, joined=current.joined, formula=True)
    is_running_head = current.form is Form.SPEECH and not (current.mark or current.joined or current.formula)
    if is_running_head and (repeat.mark == ":" or repeat.joined) and repeat.start - current.body < CAPTION:
        return repeat
    # In law reports a line that records the dissent closes the court's opinion, and the court's notes follow.
    is_vote = current.form is repeat.form is Form.SIDED and _FIRST_NOTE.match(body.text, current.body)
    if is_vote and not body.words["speaks"].search(body.text, current.body, repeat.start):
        return repeat
    return current


def _is_believable(body: Body, opening: Opening, earlier: list[Opening]) -> bool:
    text, words = body.text, body.words
    if opening.form is Form.COURT:
        if any(other.form is Form.COURT for other in earlier):
            return False
        if earlier:
            return bool(opening.judges) and all(_speaks_up(body, other) for other in earlier)
        return opening.formula or opening.start < max(CAPTION, body.end * (0.8 if opening.judges else 0.2))
    if opening.formula:
        return True
    if opening.form is not Form.SPEECH:
        speaks = words["first_person"].search(text, opening.body, opening.body + 2500)
        is_early = _NEAR < opening.start < body.end / 10
        is_plain = opening.capitals or (
            opening.judges and (opening.form is Form.SIDED or not words.cites_titles)
        )
        is_plain = is_plain or (not words.cites_titles and opening.start > body.end / 3)
        return bool((is_plain and not is_early) or speaks or _speaks_up(body, opening))
    if any(opening.shares_author(other) and opening.mark != other.mark for other in earlier):
        return False  # a running head or a signature
    if _speaks_up(body, opening) and (earlier or opening.start > body.end / 2):
        return True
    if not earlier:
        return _may_be_first(body, opening)
    first = earlier[0]
    is_styled_alike = (first.capitals, first.mark) == (opening.capitals, opening.mark)
    is_marked = opening.capitals or opening.mark in (":", "—")
    if opening.joined and is_marked:
        return True
    if first.form is Form.COURT:
        return opening.capitals and opening.mark == "—"
    return (is_marked and is_styled_alike) or (
        _is_on_the_bench(body, opening, first.start) and _is_whole_line(body, opening)
    )


def _is_whole_line(body: Body, opening: Opening) -> bool:
    """Whether the name has a line to itself, and a numbered paragraph or the judge's own view follows."""
    index = body.index_at(opening.start)
    speaks = body.words["first_person"].search(body.text, opening.body, opening.body + 2500)
    is_numbered = bool(_NUMBERED.match(body.text, opening.body))
    return body.blocks[index].start == opening.start and (is_numbered or bool(speaks))


def _is_on_the_bench(body: Body, opening: Opening, caption_end: int) -> bool:
    return opening.judges[0].surname in body.text[: min(caption_end, CAPTION)].lower()


def _may_be_first(body: Body, opening: Opening) -> bool:
    """A name opens the decision's first opinion only if no opinion seems to have begun before it."""
    if not body.has_prose(0, opening.start, 1500):
        return True
    if opening.capitals and opening.mark == "—":
        return True
    is_marked = opening.capitals or opening.mark == ":" or body.block_at(opening.body + 1).number == "1"
    numbers = [block.number for block in body.blocks[: body.index_at(opening.start)] if block.number]
    following = next((b.number for b in body.blocks[body.index_at(opening.start) :][:9] if b.number), None)
    is_mid_numbering = len(numbers) > 3 and following not in (None, "1")
    return is_marked and not is_mid_numbering and opening.start < body.end * 0.4


def _without_witnesses(body: Body, openings: list[Opening]) -> list[Opening]:
    """Outside the common law, "Dr Pell said:" opens a vote only where another judge answers it."""
    speeches = [opening for opening in openings if opening.form is Form.SPEECH]
    if body.words.cites_titles or any(_speaks_up(body, opening) for opening in speeches[1:]):
        return openings
    is_sole_author = len(speeches) == 1 and not body.has_prose(0, speeches[0].start, 1500)
    return openings if is_sole_author else [opening for opening in openings if opening not in speeches]
