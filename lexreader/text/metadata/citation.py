"""A decision's own neutral citation, law report or ECLI."""

import re
from functools import cache
from typing import Literal

from lexreader.text.metadata.vocabulary import has_word, words_in

_REPORTS = r"(?:AC|QB|KB|WLR|SCR|RCS|NZLR|IR|ICR|IRLR|ECR|VR|SLT|SC|SLR|HKLRD|WL|LEXIS|CLR)\b"
_NEUTRAL = (
    rf"\[\d{{4}}\] (?!{_REPORTS})[A-Z]{{2}}[A-Za-z]{{0,8}}(?: ?\([A-Z]\w*\)| [A-Z][a-z]+)?"
    r" \d+(?: \([A-Z]\w*\))?"
    r"|(?<!\w)(?:19|20)\d\d(?: NY Slip Op \d+(?:\(U\))?|-(?i:Ohio)-\d+|-NM[A-Z]{2}-\d+"
    rf"| (?!{_REPORTS}|NO\b)[A-Z]{{2,7}}(?: App(?: \(\w+\))?)? \d+(?:-U)?(?![\w/.-]\w))"
)
_ECLI = r"ECLI:[A-Z]{2}:\w{1,8}:\d{4}:[\w.]*\w"
_REPORT = (
    r"\d{1,4} (?:[A-Z][A-Za-z]{0,7}\. ?){1,3}(?:\d(?:d|th))? ?\d{1,4}"
    r"|\[\d{4}\] (?:\d )?[A-Z][A-Za-z. ]{1,8} \d+"
)
_SHORT_LINE, _TITLE_LINE = 70, 250
_ECLI_LINE = 120


def citation_in(lines: list[str]) -> str | None:
    """The first neutral citation that is not introduced as another court's; else a report; else the ECLI."""
    neutral, report, ecli = _patterns()
    found: dict[int, str] = {}
    for index, line in enumerate(lines):
        is_titled = index < 3 or line[:20].lower().startswith(("citation", "neutral", "référence", "cite as"))
        matches = (
            (len(line) < _SHORT_LINE or is_titled) and neutral.search(line, 0, _TITLE_LINE),
            index < 6 and len(line) < _SHORT_LINE and report.fullmatch(line),
            "ECLI:" in line and (len(line) < _ECLI_LINE or not index) and ecli.search(line),
        )
        for rank, match in enumerate(matches):
            if match and _is_its_own(line[: match.start()], lines[index - 1] if index else "", index):
                found.setdefault(rank, match[match.lastindex or 0])
    return found[min(found)] if found else None


def _is_its_own(before: str, above: str, index: int) -> bool:
    """Further down, a case's name before the citation makes it one of a list of authorities."""
    label = words_in(above) if len(above) < _SHORT_LINE and not re.search(r"\d", above) else []
    words = words_in(before)
    is_listed = index > 2 and ("v" in words or "re" in words) and "citation" not in words
    is_prose = sum(token.islower() for token in before.split()) > 5 or {"see", "in"} & set(
        words[:1] + words[-1:]
    )
    return not (is_listed or (is_prose and index) or has_word("elsewhere", words + label))


def citation_kind(citation: str) -> Literal["ecli", "neutral", "report"]:
    if re.match(r"ECLI:|EU:[CTF]:", citation):
        return "ecli"
    return "neutral" if _patterns()[0].fullmatch(citation) else "report"


@cache
def _patterns() -> tuple[re.Pattern[str], ...]:
    return (
        re.compile(_NEUTRAL),
        re.compile(rf"(?:Cite as:? )?({_REPORT})(?: \(\d{{4}}\))?\.?"),
        re.compile(_ECLI),
    )
