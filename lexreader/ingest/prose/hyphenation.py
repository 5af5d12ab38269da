"""How two wrapped lines join, judged by how the rest of the document spells its words."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from enum import Enum
from functools import cached_property
from itertools import pairwise

_HYPHENS = "-\u2010"
_SOFT_HYPHEN = "\xad"
_LONGEST_WORD = 60
_COMPOUND = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_WEB_ADDRESS = re.compile(r"://|\w\.[a-z]{2,3}/")
_LETTERS = re.compile(r"[^\W\d_]*")
# Thai, Lao, Khmer, Chinese and Japanese put no spaces between words.
_UNSPACED = re.compile(
    "[\u0e00-\u0eff\u1780-\u17ff\u2e80-\u30ff\u3200-\u9fff\uf900-\ufaff\uff00-\uff9f\U00020000-\U000323af]"
)
# What follows a hyphen that stands for an omitted word: "Bau- und Planungsrecht", "pre- and post-trial".
_SUSPENDED = re.compile(r"(?:und|oder|bzw|sowie|och|eller|og|és|vagy)\b|(?:and|or|to|als|noch|wie) \w+-")
_SUSPENDED_IN_DUTCH = re.compile(r"(?:en|of) ")
_COMPOUND_HEAD = re.compile(
    "well|self|ill|non|cross|quasi|half|third|above|twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety"
    "|celui|celle|ceux|celles|lui|elle|eux|peut|dommages|procès"
)
_COMPOUND_TAIL = re.compile("founded|based|related|called|appellants?|appellees?|même|dessus|dessous|lhes?")
_SOLID_HEAD = re.compile("with|under|over|there|where|here|some|every|else|mean|counter|inter|never|further")
_SOLID_TAIL = re.compile(".{1,3}|less|able|ship|hood|ward|fore|ever|more|selves|work|holders?|standing")
_ENDING = re.compile("ing|ings|ness|nesses|ed|es|ish|ly|way|sense")


class Join(Enum):
    """How one wrapped line joins the next."""

    SPACE = "space"  # "the" / "court"
    TOUCH = "touch"  # "well-" / "founded", and scripts without spaces
    MEND = "mend"  # "permit-" / "ted": the first line loses its last character

    def close(self, line: str) -> str:
        """The line as it stands before the next one."""
        return line + " " if self is Join.SPACE else line[:-1] if self is Join.MEND else line


class Vocabulary:
    """The words of one document. Give it every line, in order, without white space at the ends."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._lines = list(lines)

    def unwrap(self, lines: Sequence[str]) -> str:
        """One paragraph from its lines."""
        closed = [self.join(line, following).close(line) for line, following in pairwise(lines)]
        return "".join([*closed, *lines[-1:]])

    def join(self, line: str, following: str) -> Join:
        if not line or not following:
            return Join.SPACE
        last, attached = line[-1], bool(line[-2:-1].strip())
        if last == _SOFT_HYPHEN:
            return Join.MEND
        if last in _HYPHENS and attached:
            return self._join_at_hyphen(line, following)
        if last in "—–/" and attached and self._runs_on_after_dash(line, following):
            return Join.TOUCH
        if last < "\u0e00" and following[0] < "\u0e00":
            return Join.SPACE
        if _UNSPACED.match(last) or _UNSPACED.match(following):
            # A Chinese name in an English sentence has spaces around it.
            among_words = min(last, following[0]) < "\u0e00" and line.count(" ") > max(len(line) // 10, 3)
            return Join.SPACE if among_words else Join.TOUCH
        if "가" <= last <= "힣" and "가" <= following[0] <= "힣":
            # Korean has spaces, but wraps inside words too.
            head, tail = _halves(line, following)
            if self._words[head + tail] or len(head) == 1 == self._words[head]:
                return Join.TOUCH
        return Join.SPACE

    def _runs_on_after_dash(self, line: str, following: str) -> bool:
        # Spanish closes an aside with a dash that touches the word before it only.
        between_numbers = line[-2].isdigit() and following[0].isdigit()
        return line[-1] == "/" or between_numbers or (line[-1] == "—" and self._is_english)

    def _join_at_hyphen(self, line: str, following: str) -> Join:
        if following[0] in _HYPHENS and following[1:2].isalpha():
            return Join.MEND  # Portuguese, Polish and Czech repeat a compound's hyphen on the next line
        if _WEB_ADDRESS.search(line[-_LONGEST_WORD:].rpartition(" ")[2]):
            return Join.TOUCH
        head, tail = _halves(line[:-1], following)
        if not head or not tail:
            return Join.SPACE if not head and _SUSPENDED.match(following) else Join.TOUCH
        solid, hyphenated = self._spellings(head, tail)
        if solid != hyphenated:
            return Join.MEND if solid > hyphenated else Join.TOUCH
        if _SUSPENDED.match(following) or (self._words["het"] and _SUSPENDED_IN_DUTCH.match(following)):
            return Join.SPACE
        in_chain = line[: -len(head) - 1].endswith("-") or following[len(tail) :].startswith("-")
        if in_chain and self._words[head.lower()] and self._words[tail.lower()]:
            return Join.TOUCH  # "case-by-" / "case"
        return Join.TOUCH if self._is_compound(head, tail) else Join.MEND

    def _is_compound(self, head: str, tail: str) -> bool:
        """For a word that the document has nowhere else."""
        if len(head) == 1 or head.isupper() != tail.isupper() or tail.istitle():
            return True
        head, tail = head.lower(), tail.lower()
        if _ENDING.fullmatch(tail):
            return False
        if _COMPOUND_TAIL.fullmatch(tail) or _COMPOUND_HEAD.fullmatch(head):
            return True
        known_head, known_tail = self._words[head] > 0, self._words[tail] > 0
        mended, kept = self._habit
        if not mended and len(self._lines) > 50:
            # Word processors break only at a hyphen that is there already, unless told otherwise.
            return kept > 1 or known_tail or (known_head and len(tail) > 4)
        if kept > 2 * mended + 1:
            return True
        # English seldom writes two whole words as one, as German does.
        solid = len(head) < 4 or _SOLID_HEAD.fullmatch(head) or _SOLID_TAIL.fullmatch(tail)
        return self._is_english and known_head and known_tail and not solid

    def _spellings(self, head: str, tail: str) -> tuple[int, int]:
        return self._words[(head + tail).lower()], self._words[f"{head}-{tail}".lower()]

    @property
    def _is_english(self) -> bool:
        return self._words["the"] > 0

    @cached_property
    def _breaks(self) -> list[tuple[str, str]]:
        pairs = pairwise(self._lines)
        halves = (
            _halves(line[:-1], following) for line, following in pairs if line.endswith(("-", "\u2010"))
        )
        return [(head, tail) for head, tail in halves if head and tail]

    @cached_property
    def _habit(self) -> tuple[int, int]:
        """How many of the document's breaks are provably inside a word, and how many in a compound."""
        spellings = [self._spellings(head, tail) for head, tail in self._breaks]
        return sum(solid > other for solid, other in spellings), sum(
            solid < other for solid, other in spellings
        )

    @cached_property
    def _words(self) -> Counter[str]:
        """Words, and pairs of them joined by a hyphen. Halves of broken words do not count."""
        words: Counter[str] = Counter()
        for token, count in Counter(" ".join(self._lines).lower().replace("\u2010", "-").split()).items():
            for compound in (token,) if token.isalpha() else _COMPOUND.findall(token):
                parts = compound.split("-")
                for part in parts:
                    words[part] += count
                for head, tail in pairwise(parts):
                    words[f"{head}-{tail}"] += count
        words.subtract(half.lower() for halves in self._breaks for half in halves)
        return +words


def _halves(line: str, following: str) -> tuple[str, str]:
    """The letters on each side of a line break."""
    return _opening_letters(line[: -_LONGEST_WORD - 1 : -1])[::-1], _opening_letters(following)


def _opening_letters(text: str) -> str:
    letters = _LETTERS.match(text, 0, _LONGEST_WORD)
    return letters[0] if letters else ""
