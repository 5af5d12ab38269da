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


def bare(text: str) -> str:
    """The text without what extractors disagree about: white space and hyphens."""
    return "".join(text.replace("-", "").split())


def share_found(text: str, other: str) -> float:
    """How much of one bare text stands in another, estimated from short excerpts."""
    length = max(min(_PROBE_LENGTH, len(text) // 8), 1)
    starts = range(0, len(text) - length + 1, max(len(text) // _PROBES, 1))
    return sum(text[start : start + length] in other for start in starts) / max(len(starts), 1)


def is_revision(old: str, new: str) -> bool:
    """For two texts saved under one file name. A draft may have grown or been cut."""
    if _replaced(_case_numbers(old), _case_numbers(new), old, new):
        return False
    old, new = bare(old), bare(new)
    least, most = sorted((share_found(old, new), share_found(new, old)))
    return least >= 0.6 or most >= 0.85


def is_moved_revision(old: str, new: str) -> bool:
    """For texts under two names, where nothing but the words connects them."""
    if _replaced(_NUMBER.findall(old[:_HEAD]), _NUMBER.findall(new[:_HEAD]), old, new) or _replaced(
        _case_numbers(old), _case_numbers(new), old, new
    ):
        return False
    old, new = bare(old), bare(new)
    return share_found(old, new) >= 0.9 and share_found(new, old) >= 0.9


def _case_numbers(text: str) -> list[str]:
    found = (match["case"] or match["cjk"] for match in _CASE_NUMBER.finditer(text[:_HEAD]))
    return [number.rstrip(".") for number in found if number]


def _replaced(in_old: list[str], in_new: list[str], old: str, new: str) -> bool:
    """Courts write many decisions from one template, and only the numbers at the top tell them apart."""

    def lacks(text: str, numbers: list[str]) -> bool:
        head = text[: 3 * _HEAD]
        patterns = (r"[\s-]*".join(map(re.escape, bare(number))) for number in numbers)
        return any(not re.search(rf"(?<!\d){pattern}(?!\d)", head) for pattern in patterns)

    return lacks(new, in_old) and lacks(old, in_new)
