"""Each language's operative words, from resources/results, and finding them in a text."""

import re
import tomllib
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum, auto
from functools import cache, lru_cache
from typing import NamedTuple

from lexreader.paths import RESOURCES


class Role(StrEnum):
    """What a phrase does in an order. resources/results/en.toml explains each."""

    APPEAL = auto()
    LEAVE = auto()
    CLAIM = auto()
    APPLICATION = auto()
    PETITION = auto()
    MOTION = auto()
    COMPLAINT = auto()
    JUDGMENT = auto()
    ACT = auto()
    INCIDENTAL = auto()
    COSTS = auto()

    ALLOWS = auto()
    DISMISSES = auto()
    INADMISSIBLE = auto()
    AFFIRMS = auto()
    UPHOLDS = auto()
    REVERSES = auto()
    ANNULS = auto()
    VARIES = auto()
    AWARDS = auto()
    ABSOLVES = auto()
    REMITS = auto()
    VIOLATION = auto()
    NO_VIOLATION = auto()
    CONVICTS = auto()
    SENTENCES = auto()
    ACQUITS = auto()
    ANSWERS = auto()
    ENDS = auto()

    PARTLY = auto()
    REST = auto()
    NEGATION = auto()
    FIRST_PERSON = auto()
    CONJUNCTION = auto()
    RECITES = auto()
    ON_CROSS_APPEAL = auto()
    DISSENTS = auto()
    PROPOSED = auto()
    REPORTED = auto()
    PRONOUNCES = auto()
    FORMULA = auto()
    STOP = auto()
    CLOSING = auto()
    HEADNOTE = auto()
    RECITAL = auto()
    IGNORED = auto()

    PARTICIPLES = auto()
    VOTES = auto()
    APPELLANT = auto()
    CLAIMANT = auto()
    RESPONDENT = auto()
    BETWEEN = auto()


class Term(NamedTuple):
    """A phrase found in a text, from its word `first` up to its word `after`."""

    role: Role
    first: int
    after: int


class _Slot(NamedTuple):
    """The words that may stand at one place in a phrase."""

    whole: frozenset[str]
    beginnings: tuple[str, ...]
    endings: tuple[str, ...]
    reach: int  # how many words may come before it

    def takes(self, word: str) -> bool:
        return word in self.whole or word.startswith(self.beginnings) or word.endswith(self.endings)


class _Phrase(NamedTuple):
    role: Role
    slots: tuple[_Slot, ...]


# The tagger's cue lists that serve here as they are.
_CUES = {
    "heading_ruling": Role.FORMULA,
    "heading_end": Role.STOP,
    "heading_grounds": Role.STOP,
    "heading_history": Role.STOP,
    "costs": Role.COSTS,
    "closing": Role.CLOSING,
    "party_speech": Role.REPORTED,
    "party_request": Role.REPORTED,
}
# These are looked for as they are written, not word by word.
_VERBATIM = (Role.PARTICIPLES, Role.VOTES, Role.APPELLANT, Role.CLAIMANT, Role.RESPONDENT, Role.BETWEEN)
_LETTER = r"[\w\u0300-\u036f\u0900-\u0963]"
_WORD = re.compile(rf"(?:[^\W\d_] ){{3,}}+(?:{_LETTER}{{1,2}}(?!\w))?|{_LETTER}+")
_CHARACTER = re.compile(r"[\w\u0e31-\u0e4e]")
_ACCENT = re.compile("[\u0300-\u036f]")
_GAP = "…"
_LONGEST_GAP = 30
_KEY = 3
_NUMBERING = 2
_SHORTEST_INSIDE_A_WORD = 5


@lru_cache(maxsize=20_000)
def _fold(word: str) -> str:
    """Without case or accents. A letter-spaced word is closed up, and keeps a space at its end as a sign."""
    bare = unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFKD", word.casefold())))
    bare = bare.replace("ı", "i")
    return bare.replace(" ", "") + " " if " " in bare else bare


class Vocabulary:
    """Finds one language's phrases. Where several begin at one word, the longest wins."""

    def __init__(
        self,
        lists: Iterable[tuple[Role, Iterable[str]]],
        fillers: Iterable[str],
        spaced: bool,
        usages: Iterable[tuple[str, str]] = (),
    ) -> None:
        self.usages = dict(usages)  # where some words have other senses, with the case numbers that tell it
        self._token = _WORD if spaced else _CHARACTER
        self._fillers = frozenset(map(_fold, fillers))
        self._index: dict[str, list[_Phrase]] = defaultdict(list)
        self._closed_up: dict[str, Role] = {}
        self._phrases_at = lru_cache(maxsize=20_000)(self._look_up)
        self._phrases_before = lru_cache(maxsize=20_000)(self._narrow)
        self._verbatim: dict[Role, list[str]] = {}
        for role, phrases in lists:
            if role in _VERBATIM:
                self._verbatim[role] = [" ".join(phrase.split()) for phrase in phrases]
                continue
            for phrase in phrases:
                self._add(role, phrase)

    def listed(self, role: Role) -> Sequence[str]:
        """The phrases of a role that is looked for as it is written."""
        return self._verbatim.get(role, ())

    def votes_in(self, text: str) -> Iterator[int]:
        """The offsets of words in which a judge may be voting."""
        for phrase in self.listed(Role.VOTES):
            at = -1
            while (at := text.find(phrase, at + 1)) >= 0:
                yield at

    def heading(self, text: str) -> Role | None:
        """FORMULA or STOP, where the text is little more than such a phrase."""
        words = self.words(text)
        for start in range(min(len(words), _NUMBERING + 1)):
            for role, slots in self._phrases_at(words[start]):
                if role in (Role.FORMULA, Role.STOP) and (after := _match(slots, words, start)):
                    is_numbered = all(len(word) <= 3 for word in words[:start])
                    if is_numbered and len(words) - after <= (0 if after - start == 1 else _NUMBERING + 1):
                        return role
        return None

    def words(self, text: str) -> list[str]:
        """The words of a text, as `terms` takes them."""
        return [word for word in map(_fold, self._token.findall(text)) if word not in self._fillers]

    def offset_of(self, text: str, word: int) -> int:
        """Where the word with this index starts in the text."""
        found = self._token.finditer(text)
        return [match.start() for match in found if _fold(match[0]) not in self._fillers][word]

    def terms(self, words: Sequence[str]) -> list[Term]:
        """The phrases among the words, in order."""
        found: list[Term] = []
        free = 0
        for first, phrases in enumerate(map(self._phrases_at, words)):
            if not phrases or first < free:
                continue
            following = words[first + 1] if first + 1 < len(words) else ""
            for role, slots in self._phrases_before(words[first], following):
                if after := _match(slots, words, first):
                    found.append(Term(role, first, after))
                    # The words in a gap stay free to be found.
                    free = after if after - first == len(slots) else first + 1
                    if len(slots) > 1 or not words[first].endswith(" "):
                        break
        return found

    def _add(self, role: Role, phrase: str) -> None:
        slots = tuple(self._slots(phrase))
        if not slots:
            return
        first = slots[0]
        keys = {word[:_KEY] for word in (*first.whole, *first.beginnings)}
        for key in keys | {"*" + ending[-_KEY:] for ending in first.endings}:
            self._index[key].append(_Phrase(role, slots))
        if len(slots) <= 2:
            ends = [""] if len(slots) == 1 else [*slots[1].whole, *slots[1].beginnings]
            for start in (*first.whole, *first.beginnings):
                for end in ends:
                    self._closed_up.setdefault(start + end, role)

    def _slots(self, phrase: str) -> Iterator[_Slot]:
        reach = 0
        for part in phrase.split():
            if part == _GAP:
                reach = _LONGEST_GAP
                continue
            if self._token is _WORD and ("/" in part or "*" in part):
                places = [list(map(_fold, part.split("/")))]
            else:
                places = [[word] for word in self.words(part)]
            for choices in places:
                beginnings = tuple(word[:-1] for word in choices if word[-1] == "*")
                endings = tuple(word[1:] for word in choices if word[0] == "*")
                yield _Slot(
                    frozenset(word for word in choices if "*" not in word), beginnings, endings, reach
                )
                reach = 0

    def _look_up(self, word: str) -> list[_Phrase]:
        """The phrases that may begin with the word: the longest first, then whole words before stems."""
        if word.endswith(" "):
            return self._inside(word)
        listed = [*self._index.get(word[:_KEY], ()), *self._index.get("*" + word[-_KEY:], ())]
        return sorted(
            (phrase for phrase in listed if phrase.slots[0].takes(word)),
            key=lambda phrase: (-len(phrase.slots), word not in phrase.slots[0].whole),
        )

    def _narrow(self, word: str, following: str) -> list[_Phrase]:
        """Those of a word's phrases that can stand in a sentence before the following word."""
        found = [
            phrase
            for phrase in self._phrases_at(word)
            if phrase.role is not Role.STOP
            and (len(phrase.slots) == 1 or phrase.slots[1].reach or phrase.slots[1].takes(following.rstrip()))
        ]
        if word.endswith(" "):
            return found
        # A word such as "order" is a formula at the end of a text, and a noun within it.
        return sorted(
            found, key=lambda each: (-len(each.slots), (each.role is Role.FORMULA) == bool(following))
        )

    def _inside(self, run: str) -> list[_Phrase]:
        """The phrases in a run of letter-spaced words, whose edges are lost."""
        bare = run.rstrip()
        inside = [
            letters
            for letters in self._closed_up
            if letters == bare or (len(letters) >= _SHORTEST_INSIDE_A_WORD and letters in bare)
        ]
        outermost = [one for one in inside if not any(one != other and one in other for other in inside)]
        slot = _Slot(frozenset([run]), (), (), 0)
        longer = [phrase for phrase in self._look_up(bare) if len(phrase.slots) > 1]
        return longer + [_Phrase(self._closed_up[one], (slot,)) for one in sorted(outermost, key=bare.index)]


def _match(slots: tuple[_Slot, ...], words: Sequence[str], first: int) -> int:
    """The index after the phrase's last word, or 0 if the rest of the phrase does not follow."""
    at = first + 1
    for slot in slots[1:]:
        for word in words[at : at + slot.reach + 1]:
            at += 1
            if slot.takes(word.rstrip()):
                break
        else:
            return 0
    return at


@cache
def vocabulary(language: str, usage: str = "") -> Vocabulary:
    """The language's operative words, in that usage. That of a language without a list finds nothing."""
    path = RESOURCES / "results" / f"{language}.toml"
    if not path.is_file():
        return Vocabulary((), (), spaced=True)
    listed = tomllib.loads(path.read_text("utf-8"))
    if "same_as" in listed:
        return vocabulary(listed["same_as"])
    spaced, fillers = listed.pop("spaced", True), listed.pop("fillers", "").split()
    cues = tomllib.loads((RESOURCES / "cues" / path.name).read_text("utf-8"))
    variants = listed.pop("for", {})
    usages = [(name, table.pop("numbered", "")) for name, table in variants.items()]
    # Of two like phrases the first is taken, so the usage's come first.
    tables = (variants.get(usage, {}), listed)
    own = [(Role(name), phrases.split(",")) for table in tables for name, phrases in table.items()]
    return Vocabulary([*own, *((role, cues[name]) for name, role in _CUES.items())], fillers, spaced, usages)
