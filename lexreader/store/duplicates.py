"""Whether a text is a new version of a known decision, or another decision."""

import re
import unicodedata
from collections import Counter
from enum import Enum, auto

from lexreader.core.document import CELL_SEPARATOR

_PROBES = 200
_PROBE_LENGTH = 24
_HEAD = 1000  # characters; the case number is this near the start
_FAR_HEAD = 3000  # and this far where one version has a cover sheet
_CASE_NUMBER = re.compile(
    r"""(?<!\w) (?:
        \d{1,2}([./-])\d{1,2}\1\d{2,4}\b | \d{4}-\d\d-\d\d\b        # dates, which a draft may change
      | (?P<case> \w*\d[\w.]* (?:[/:-][\w.]*\w)+                    # 4 C 12/21, 21-10.345, 1:20-cv-7
      | \d+ [ ][A-Z]\w{0,3}[ ] \d+\.\d\d\b                           # 7 C 27.15
      | \w+ (?:[/:-][^\W\d]+)* [/:-] \d[\w./:-]*                    # C-528/14, ECLI:NL:HR:2020:1
      | \[\d{4}\] (?:[ ][A-Z]\w*){1,3} [ ]\d+                       # [2015] EWCA Civ 7
      | (?i:n[or]?\.|n[°º]|№|no) [ ]?\d[\w./:-]* ))
    | (?P<cjk> 第?\d+号)""",
    re.VERBOSE,
)
_NUMBER = re.compile(r"\d+")
_NUMBERS_IN_A_DATE = 2  # the day and the month
_ENDS_A_SENTENCE = tuple(".!?。")
_DRAFT_FORMATS = ("docx", "doc", "odt", "rtf", "txt")
_IGNORED = f"-{CELL_SEPARATOR}☐☒"
_LEVELLED = re.compile("[⁰¹²³⁴-⁹₀-₉]")


class Likeness(Enum):
    """How a file's new text stands to the one that it had."""

    REVISION = auto()
    UNCLEAR = auto()
    ANOTHER = auto()


def bare(text: str) -> str:
    """The text without what readers disagree about: white space, hyphens, cells, boxes and raised digits."""
    for character in _IGNORED:
        text = text.replace(character, "")
    return _levelled("".join(text.split()))


def _levelled(text: str) -> str:
    return _LEVELLED.sub(lambda digit: str(unicodedata.digit(digit[0])), text)


def share_found(text: str, other: str) -> float:
    """How much of one bare text stands in another, estimated from short excerpts."""
    length = max(min(_PROBE_LENGTH, len(text) // 8), 1)
    starts = range(0, len(text) - length + 1, max(len(text) // _PROBES, 1))
    return sum(text[start : start + length] in other for start in starts) / max(len(starts), 1)


def likeness(old: str, new: str, format: str) -> Likeness:
    """Compare two texts saved under one file name. A draft may have grown or been cut.

    Courts write many decisions from one template, and only the numbers at the top tell them apart.
    """
    old, new = _levelled(old), _levelled(new)
    if old.startswith(new) and old[len(new) : len(new) + 1] != "\n" and not new.endswith(_ENDS_A_SENTENCE):
        return Likeness.UNCLEAR  # cut short in mid-sentence: the whole text must not give way to it
    if not (changed := _words_changed(old, new)):
        return Likeness.REVISION  # the same words in another order
    least, most = _shares(old, new)
    was, now = _case_numbers(old), _case_numbers(new)
    # Where next to nothing else changed, a later number is a citation that was put right.
    deciding = slice(1) if least >= 0.9 else slice(None)
    if _replaced(was[deciding], now[deciding], old, new):
        if format in _DRAFT_FORMATS and changed == 1:
            return Likeness.REVISION  # a typo was mended
        return Likeness.UNCLEAR if most >= (0.5 if format in _DRAFT_FORMATS else 0.75) else Likeness.ANOTHER
    same_case, numbers = bool(was) and was[:1] == now[:1], _replaced(_numbers(old), _numbers(new), old, new)
    if most >= 0.85 and numbers <= _NUMBERS_IN_A_DATE:
        return Likeness.REVISION
    if least >= 0.6 and not numbers and (same_case or format in _DRAFT_FORMATS):
        return Likeness.REVISION
    return Likeness.UNCLEAR if same_case or most >= 0.3 else Likeness.ANOTHER


def is_moved_revision(old: str, new: str) -> bool:
    """For texts under two names, where nothing but the words connects them."""
    old, new = _levelled(old), _levelled(new)
    if _replaced(_numbers(old), _numbers(new), old, new):
        return False
    return not _replaced(_case_numbers(old), _case_numbers(new), old, new) and _shares(old, new)[0] >= 0.9


def _words_changed(old: str, new: str) -> int:
    was, now = Counter(old.split()), Counter(new.split())
    return max(len(was - now), len(now - was))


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
        head = text[:_FAR_HEAD]
        closed_up, whole = bare(head), set(_NUMBER.findall(head))
        # Compiling a pattern is the slow part, so plain answers come first.
        doubtful = set(map(bare, numbers)) - whole
        patterns = [r"[\s-]*".join(map(re.escape, number)) for number in doubtful if number in closed_up]
        return len(doubtful) - sum(bool(re.search(rf"(?<!\d){pattern}(?!\d)", head)) for pattern in patterns)

    return min(missing(in_old, new), missing(in_new, old))
