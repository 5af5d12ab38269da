"""Whether a text is a new version of a known decision, or another decision."""

import re

_PROBES = 200
_PROBE_LENGTH = 24
_HEAD = 1000  # characters; the case number is this near the start
_CASE_NUMBER = re.compile(
    r"""(?<!\w) (?:
        \d{1,2}([./-])\d{1,2}\1\d{2,4}\b | \d{4}-\d\d-\d\d\b        # dates, which a draft may change
      | (?P<case> \w*\d[\w.]* (?:[/:-][\w.]*\w)+                    # 4 C 12/21, 21-10.345, 1:20-cv-7
      | \w+ (?:[/:-][^\W\d]+)* [/:-] \d[\w./:-]*                    # C-528/14, ECLI:NL:HR:2020:1
      | \[\d{4}\] (?:[ ][A-Z]\w*){1,3} [ ]\d+                       # [2015] EWCA Civ 7
      | (?i:n[or]?\.|n[°º]|№|no) [ ]?\d[\w./:-]* ))
    | (?P<cjk> 第?\d+号)""",
    re.VERBOSE,
)
_NUMBER = re.compile(r"\d+")
_NUMBERS_IN_A_DATE = 2  # the day and the month


def bare(text: str) -> str:
    """The text without what extractors disagree about: white space and hyphens."""
    return "".join(text.replace("-", "").split())


def share_found(text: str, other: str) -> float:
    """How much of one bare text stands in another, estimated from short excerpts."""
    length = max(min(_PROBE_LENGTH, len(text) // 8), 1)
    starts = range(0, len(text) - length + 1, max(len(text) // _PROBES, 1))
    return sum(text[start : start + length] in other for start in starts) / max(len(starts), 1)


def is_revision(old: str, new: str) -> bool:
    """For two texts saved under one file name. A draft may have grown or been cut.

    Courts write many decisions from one template, and only the numbers at the top tell them apart.
    """
    least, most = _shares(old, new)
    if least < 0.6 and most < 0.85:
        return False
    # Where next to nothing else changed, a later number is a citation that was put right.
    deciding = slice(1) if least >= 0.9 else slice(None)
    if _replaced(_case_numbers(old)[deciding], _case_numbers(new)[deciding], old, new):
        return False
    return _replaced(_numbers(old), _numbers(new), old, new) <= _NUMBERS_IN_A_DATE


def is_moved_revision(old: str, new: str) -> bool:
    """For texts under two names, where nothing but the words connects them."""
    if _replaced(_numbers(old), _numbers(new), old, new):
        return False
    return not _replaced(_case_numbers(old), _case_numbers(new), old, new) and _shares(old, new)[0] >= 0.9


def _shares(old: str, new: str) -> list[float]:
    old, new = bare(old), bare(new)
    return sorted((share_found(old, new), share_found(new, old)))


def _numbers(text: str) -> list[str]:
    return _NUMBER.findall(text[:_HEAD])


def _case_numbers(text: str) -> list[str]:
    found = (match["case"] or match["cjk"] for match in _CASE_NUMBER.finditer(text[:_HEAD]))
    return [number.rstrip(".") for number in found if number]


def _replaced(in_old: list[str], in_new: list[str], old: str, new: str) -> int:
    """How many numbers gave way to others. One that was only added or only removed does not count."""

    def missing(numbers: list[str], text: str) -> int:
        head = text[: 3 * _HEAD]
        closed_up, whole = bare(head), set(_NUMBER.findall(head))
        # Compiling a pattern is the slow part, so plain answers come first.
        doubtful = set(map(bare, numbers)) - whole
        patterns = [r"[\s-]*".join(map(re.escape, number)) for number in doubtful if number in closed_up]
        return len(doubtful) - sum(bool(re.search(rf"(?<!\d){pattern}(?!\d)", head)) for pattern in patterns)

    return min(missing(in_old, new), missing(in_new, old))
