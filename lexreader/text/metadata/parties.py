"""A case's name, from the parties in its caption."""

import re
from collections.abc import Iterator
from functools import cache

from lexreader.text.metadata.vocabulary import has_word, words_in

_LONGEST_PARTY, _LONGEST_LINE = 14, 250  # words; characters
_MOST_LINES_OF_PARTIES = 24
_FULL_LINE = 30  # characters; a shorter line of capitals ended of its own accord
_PROSE_LINES = 2  # after more prose than that, a case's name is another case's
_ROLE = r"(?:appell(?:ant|ee)|plaintiff|petitioner|claimant|applicant|complainant|respondent|defendant)s?"
_COMPANY = r"(?:inc|llc|l\.l\.c|llp|ltd|lp|l\.p|n\.a|s\.a|p\.c|plc|co|corp|jr|sr|limited|incorporated)\b"


class _Patterns:
    def __init__(self) -> None:
        self.versus = re.compile(
            r"(?:^|(?<=\s))(?:-? ?(v e r s u s|versus|VERSUS|[vV][sS]?[.,]?|c[./]) ?-?)(?=\s|$)"
        )
        self.between = re.compile(r"(?i)(?:in the (?:matter|case) )?b ?e ?t ?w ?e ?e ?n\W*")
        self.conjunction = re.compile(r"(?i)\W*(?:and|v|vs|versus)\W*")
        self.in_re = re.compile(r"(?i:in re:?|ex parte|in the matter of:?) (?=[A-Z])")
        self.roles = re.compile(
            rf"(?i)\W*(?:(?:{_ROLE}|cross|counter|below|first|second|third|intended|and|in error)\b\W*)*"
        )
        # A field's name, a docket number, or a place in a list.
        self.before_a_name = re.compile(
            rf"(?i)^(?:.*\b(?:case of|affaire|citation ?:|cite as|between ?:?|handing down) "
            rf"|(?:the )?{_ROLE}[^:]*: "
            r"|\w+: |(?:no\. )?\S*\d\S*\.? |\W+)+"
        )
        self.after_a_name = re.compile(
            rf"(?i)(?:,(?! ?{_COMPANY})|;| \(?{_ROLE}\b| ?…| ?\. ?\.| [|)*§]|\*| \[|:"
            r"| \((?:\d|application|requête)| nos?\. \d+[-:/]| no\. \d{4}| \S*\d[-:/]\d| \(\d\)).*"
        )
        # Prose, the docket's column, or a citator's flag.
        self.no_party = re.compile(
            r"(?<![’'\w])(?!behalf|application)[a-z]{5,}|^[a-z]|\b(?:Filed|OPINION|ORDER|MOTION|JUDGMENT|COURT|Before)\b"
            r"|\b(?:by|[Ss]ee|Cf)\b|&$|^(?:The|In|No\.?)$|^(?:We|It|This|In|Under) "
        )
        self.in_capitals = re.compile(r"[^a-z]+ v\.(?: [^a-z]+)?")
        # What stands over and under the parties, in capitals too.
        self.beside_the_parties = re.compile(
            r"[a-z:_]|^\W|\d\d|^(?:ON|IN|FROM|NOS?|CERTIORARI|APPEALS?|ERROR|PETITION|ORIGINAL)\b"
            r"|\b(?:COURT|CIRCUIT|DIVISION|SECTION|CHAMBER|TERM|OPINION|ORDER|JUDGMENT|DECISION|J\.)"
        )
        self.runs_on = re.compile(r"(?:[,&]| (?:AND|OF|FOR|THE|[ADFN]/?[BK]/?A))$")
        self.middle_initial = re.compile(r"[a-z.] V\. [A-Z][a-z]")
        self.union = re.compile(r"(?:\w+ ){1,5}[CTE]-\d{1,4}/\d\d\b")


_patterns = cache(_Patterns)


def case_name(lines: list[str]) -> str | None:
    """The first party on each side, or the subject of a case that has only one side."""
    return next(filter(None, _names(_unwrapped(lines))), None)


def _unwrapped(lines: list[str]) -> list[str]:
    """The lines, with a case's name in capitals on one, where it was broken over several."""
    patterns = _patterns()
    at = next((at for at, line in enumerate(lines) if patterns.in_capitals.fullmatch(line)), None)
    if at is None:
        return lines

    def is_of_the_name(index: int) -> bool:
        return 0 <= index < len(lines) and not patterns.beside_the_parties.search(lines[index])

    first = last = at
    while is_of_the_name(first - 1) and len(lines[first - 1]) >= _FULL_LINE:
        first -= 1
    if not any(map(patterns.runs_on.search, lines[first:at])):
        first = at
    while is_of_the_name(last + 1) and len(lines[last]) >= _FULL_LINE and not lines[last].endswith("ET AL."):
        last += 1
    name = " ".join(lines[first : last + 1])
    return [*lines[:first], name, *lines[last + 1 :]] if len(name) <= _LONGEST_LINE else lines


def _names(lines: list[str]) -> Iterator[str | None]:
    patterns = _patterns()
    prose = 0
    for at, line in enumerate(lines):
        if prose == _PROSE_LINES:
            return
        prose += len(line) > _LONGEST_LINE
        if at < 8 and patterns.union.match(line):
            yield _in_the_union(lines[at + 1 :])
        elif patterns.between.fullmatch(line):
            yield _between(lines[at + 1 : at + _MOST_LINES_OF_PARTIES])
        elif versus := patterns.versus.search(line):
            if not (at and has_word("treated", words_in(lines[at - 1][-30:]))):
                yield _around(versus, lines[max(at - _MOST_LINES_OF_PARTIES, 0) : at], lines[at + 1 : at + 4])
        elif 0 < at < len(lines) - 1 and line.lower() == "and":
            if all(re.search(rf"(?i)\w.* {_ROLE}\W*$", party) for party in (lines[at - 1], lines[at + 1])):
                yield _joined(lines[at - 1], "v", lines[at + 1])
        elif (subject := patterns.in_re.match(line)) and (party := _party(line[subject.end() :])):
            yield subject[0].replace(":", "").capitalize() + party


def _around(versus: re.Match[str], above: list[str], below: list[str]) -> str | None:
    patterns, line = _patterns(), versus.string
    left, right = line[: versus.start()].strip(), line[versus.end() :].strip()
    if patterns.middle_initial.search(line) or has_word("treated", words_in(f"{left} {right[-15:]}")):
        return None
    if re.match(r"\d\d?\. ?\d", right):  # the German "Urteil v. 6.2.2031"
        return None
    if len(line) > _LONGEST_LINE and not re.search(rf"(?i){_ROLE}|citation ?:|case of ", left):
        return None
    if patterns.roles.fullmatch(left):
        left = _first_listed(above)
    elif not right and left[0].isdecimal():
        left = _first_listed([*above, left])
    if patterns.roles.fullmatch(right):
        right = next((line for line in below if not patterns.roles.fullmatch(line)), "")
    right = re.split(r", \[?\d{4}\b", right)[0]  # after a citation, the line may list the parties again
    word = versus[1].rstrip(",").lower()
    return _joined(left, {"v e r s u s": "v", "versus": "v"}.get(word, word), right)


def _first_listed(above: list[str]) -> str:
    """The first of the parties that are listed, each on a line, before a "v"."""
    names = [line for line in above if not _patterns().roles.fullmatch(line)]
    if names and re.match(r"\(?\d+[).] ", names[-1]):
        return next((name for name in reversed(names) if re.search(r"(?:^|: )\(?1[).] ", name)), "")
    at = len(names) - 1
    while (
        at > 0
        and re.search(r"(?:[,;&]| and| AND| OF| of)$", names[at - 1])
        and not re.search(r"\d", names[at - 1])
    ):
        at -= 1
    return names[at] if names else ""


def _between(lines: list[str]) -> str | None:
    """One side's own parties may be joined by "and" too, so the sides part after a role."""
    patterns = _patterns()
    joins = [at for at, line in enumerate(lines[:-1]) if at and patterns.conjunction.fullmatch(line)]
    parting = next(
        (at for at in joins if re.search(f"(?i){_ROLE}", lines[at - 1])), joins[0] if joins else None
    )
    return None if parting is None else _joined(lines[0], "v", lines[parting + 1])


def _in_the_union(lines: list[str]) -> str | None:
    """The Union's courts set out the parties alike in every language."""
    versus = next((at for at, line in enumerate(lines[:-1]) if _is_versus(line)), None)
    named = (
        line for line in lines[:versus] if line[0].isupper() and not has_word("law", words_in(line[:160]))
    )
    if versus is None:
        return None
    first, second = (_patterns().after_a_name.sub("", line) for line in (next(named, ""), lines[versus + 1]))
    is_brief = all(0 < len(party.split()) <= _LONGEST_PARTY for party in (first, second))
    return f"{first} v {second}" if is_brief else None


def _is_versus(line: str) -> bool:
    return len(line) < 12 and len(words := words_in(line)) == 1 and has_word("versus", words)


def _joined(left: str, versus: str, right: str) -> str | None:
    first, second = _party(left), _party(right)
    return f"{first} {versus} {second}" if first and second else None


def _party(words: str) -> str | None:
    patterns = _patterns()
    name = patterns.after_a_name.sub("", patterns.before_a_name.sub("", words[:_LONGEST_LINE])).strip()
    name = re.sub(r"(?<=\w{5})\.$| \.$| and$", "", name)
    is_a_name = 0 < len(name.split()) <= _LONGEST_PARTY and not patterns.no_party.search(
        name.removeprefix("the ")
    )
    return name if is_a_name and not patterns.roles.fullmatch(name) else None
