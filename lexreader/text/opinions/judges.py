"""Reads judges' names and titles as courts print them, and writes them as lawyers cite them."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from lexreader.text.opinions.vocabulary import Vocabulary

_LETTER = r"[^\s\d,;:.()\[\]{}&—–“”\"«»„*_/|،、，！?!]"
_TOKEN = re.compile(rf"(\s{{0,4}})([,&،]|(?![-'’]){_LETTER}+(?:\.-(?=\w))?(?<!-)\.?)")
_UNSPACED_NAME = re.compile(r"[^\s,，、。の의()（）]+(?: [^\s,，、。の의()（）]+)?")
_MOST_TOKENS = 90
_MOST_WORDS = 6  # in one name


class Judge(NamedTuple):
    """A judge, as the decision names them."""

    name: str
    title: str = ""  # cited before the name: "Lord", "Chief Justice"
    rank: str = ""  # cited after it: "C.J."

    @property
    def surname(self) -> str:
        """In lower case, without a peer's place."""
        return self.name.lower().split(" of ")[0].rpartition(" ")[2]

    def is_same(self, other: "Judge") -> bool:
        if not self.name or not other.name:
            return self == other
        mine, theirs = self.name.lower().split(), other.name.lower().split()
        if len(mine) > 1 and len(theirs) > 1 and mine[0][0] != theirs[0][0]:
            return set(mine) <= set(theirs) or set(theirs) <= set(mine)
        return self.surname in theirs or other.surname in mine

    def __str__(self) -> str:
        return " ".join(filter(None, (self.title, self.name, self.rank)))


class Names(NamedTuple):
    """The judges named at one place in a text."""

    judges: tuple[Judge, ...]
    end: int
    titled: bool  # a title or rank shows that they are judges
    capitals: bool


def read_judges(text: str, start: int, words: Vocabulary, *, across_lines: bool = False) -> Names:
    """The judges whose names begin at `start`, if any. A list of the bench runs `across_lines`."""
    return _Reader(text, start, words, across_lines).read()


def read_unspaced(names: str, words: Vocabulary) -> tuple[Judge, ...]:
    """The judges in a piece of Chinese, Japanese or Korean that holds only titles and names."""
    found = (name.strip() for name in _UNSPACED_NAME.findall(words["titles"].sub("、", names)))
    return tuple(Judge(name) for name in found if 1 < len(name) < 9)


def distinct(judges: Iterable[Judge]) -> tuple[Judge, ...]:
    kept: list[Judge] = []
    for judge in judges:
        if not is_among(judge, kept):
            kept.append(judge)
    return tuple(kept)


def is_among(judge: Judge, judges: Iterable[Judge]) -> bool:
    return any(judge.is_same(other) for other in judges)


def undeclined(judge: Judge, text: str) -> Judge:
    """The judge as the text names them, if it has just one name that differs only in its endings."""
    words = judge.name.split()
    if not text or len(words) < 2:
        return judge
    stems = (re.escape(word[: max(len(word) - 3, 3)]) + r"\w{0,4}" for word in words)
    forms = set(re.findall(r"\b" + " ".join(stems) + r"\b", text))
    return judge._replace(name=forms.pop()) if len(forms) == 1 else judge


def cite(judges: Sequence[Judge], words: Vocabulary) -> str | None:
    """The judges as one author: "Judges Pell and Vale", "Pell CJ, Vale and Orr JJ"."""
    names: list[str] = []
    for (title, rank), group in groupby(judges, key=lambda judge: judge[1:]):
        alike = list(group)
        if len(alike) > 1 and title in ("Judge", "Justice"):
            names += [f"{title}s {alike[0].name}", *(judge.name for judge in alike[1:])]
        elif len(alike) > 1 and "J" in rank:
            names += [*(judge.name for judge in alike[:-1]), f"{alike[-1].name} {rank.replace('J', 'JJ', 1)}"]
        else:
            names += map(str, alike)
    if len(names) > 1 and words.conjunction != ",":
        names[-2:] = [f"{names[-2]} {words.conjunction} {names[-1]}"]
    return ", ".join(names) or None


class _Reader:
    """Takes titles, names, ranks and the links between them, a word at a time, for as long as they last."""

    def __init__(self, text: str, start: int, words: Vocabulary, across_lines: bool) -> None:
        self._text, self._words, self._across_lines = text, words, across_lines
        self._at = self._end = start
        self._found: list[tuple[Judge, int]] = []
        self._title: list[str] = []
        self._name: list[str] = []
        self._expects_judge = True
        self._titled = self._capitals = False

    def read(self) -> Names:
        for _ in range(_MOST_TOKENS):
            if not self._take():
                break
        self._finish()
        judges = _share_plurals([judge for judge, _ in self._found])
        # "Pell, Judge, These are": in a list with titles, a last word without one is no judge.
        while len(judges) > 1 and any(judges[0][1:]) and not any(judges[-1][1:]):
            judges.pop()
            self._end = self._found[len(judges) - 1][1]
        return Names(tuple(judges), self._end, self._titled and bool(judges), self._capitals)

    def _take(self) -> bool:
        if self._name and (rank := self._words["rank"].match(self._text, self._at)):
            self._at = self._end = rank.end()
            self._finish(rank)
            return True
        token = _TOKEN.match(self._text, self._at)
        if not token:
            return False
        word, bare = token[2], token[2].rstrip(".")
        if word in ",&،" or self._words["and"].fullmatch(word):
            self._finish()
            self._expects_judge, self._at = True, token.end()
            return bool(self._found)
        if "\n" in token[1] and (self._name or not self._expects_judge) and not self._is_wrapped(token):
            self._finish()
            self._expects_judge = self._across_lines
        if not self._expects_judge or ("\n" in token[1] and self._is_signature(bare)):
            return False
        if self._words["titles"].fullmatch(bare) or self._words["honorifics"].fullmatch(bare):
            return self._take_title(bare, token)
        return self._take_name(bare, token)

    def _is_wrapped(self, token: re.Match[str]) -> bool:
        """Whether this is the last word of a name in capitals, alone on a line because its own was full."""
        line = self._text[max(self._at - 45, 0) : self._at]
        is_alone = self._text.startswith("\n", token.end()) and not self._words.cites_titles
        is_full = len(line) == 45 and "\n" not in line and line.isupper()
        return bool(self._name) and is_alone and is_full and self._is_name(token[2])

    def _is_signature(self, word: str) -> bool:
        """Whether the title in hand stood alone below the last opinion, since this line has its own."""
        is_complete = bool(self._title) and self._title[-1] not in ("Lord", "Lady", "Chief")
        return is_complete and any(self._words[name].fullmatch(word) for name in ("titles", "honorifics"))

    def _take_title(self, bare: str, token: re.Match[str]) -> bool:
        is_title = bool(self._words["titles"].fullmatch(bare))
        if self._name and not is_title and not self._across_lines:
            return self._take_name(bare, token)
        if self._name and self._words.cites_titles and not self._across_lines:
            return False
        self._titled |= is_title
        self._at = token.end()
        if self._name:  # a title after the name, or the next judge's with no comma between
            self._end = self._end if self._words.cites_titles else token.start(2) + len(bare)
            self._finish()
            self._expects_judge = self._across_lines
        if is_title and self._words.cites_titles:
            self._title.append(self._words["misread_lord"].sub("Lord", bare).title())
        return True

    def _take_name(self, bare: str, token: re.Match[str]) -> bool:
        abbreviated = token[2] != bare and (len(bare) == 1 or bool(self._words["short"].fullmatch(bare)))
        if self._words["particles"].fullmatch(bare) and self._continues_name(bare, token.end()):
            self._name.append(bare.lower() if self._name else bare)
            self._at = token.end()
            return True
        if len(self._name) >= _MOST_WORDS or not (abbreviated or self._is_name(bare)):
            return False
        if abbreviated and bare.islower():
            return False
        self._name.append(token[2] if abbreviated else bare)
        self._at = self._end = token.start(2) + len(self._name[-1])
        return self._at == token.end()

    def _continues_name(self, particle: str, after: int) -> bool:
        if particle.lower() == "of" and not (
            self._name and self._words["peers"].search(" ".join(self._title))
        ):
            return False
        token = _TOKEN.match(self._text, after)
        return bool(token and "\n" not in token[1] and self._is_name(token[2].rstrip(".")))

    def _is_name(self, word: str) -> bool:
        words = self._words
        if not word[:1].isalpha() or words["not_names"].fullmatch(word) or words["regarding"].fullmatch(word):
            return False
        if (
            words["fillers"].fullmatch(word)
            or words["titles"].fullmatch(word)
            or words.heading.fullmatch(word)
        ):
            return False
        if self._name and is_in_capitals(self._name[-1]) and len(self._name[-1]) > 3 and len(word) > 1:
            return is_in_capitals(word)
        return words.caseless or word[0].isupper() or (word[1:2] in ("'", "’") and word[2:3].isupper())

    def _finish(self, rank: re.Match[str] | None = None) -> None:
        """Close the judge in hand, if there is one."""
        if not any(len(word.rstrip(".")) > 1 for word in self._name):
            self._name = []
            return
        title, letters = " ".join(self._title), ""
        if rank:
            self._titled |= bool(rank["office"] or rank["letters"])
            office = (rank["office"] or "").title().split()
            title = title or " ".join(word for word in office if self._words["titles"].fullmatch(word))
            letters = "" if title else re.sub(r" |\[\w+]", "", rank["letters"] or "")
        if not self._found:
            self._capitals = is_in_capitals(self._name[-1])
        name = " ".join(_recased(word, self._words) for word in self._name)
        self._found.append((Judge(name, title, letters), self._end))
        self._title, self._name, self._expects_judge = [], [], False


def is_in_capitals(word: str) -> bool:
    """True of "PELL" and of "McPELL"."""
    return word.isupper() or (len(word) > 4 and word[-3:].isupper() and word[0].isupper())


def _recased(word: str, words: Vocabulary) -> str:
    if not is_in_capitals(word):
        return word
    if words.dotless_i:
        return word[0] + word[1:].replace("I", "ı").replace("İ", "i").lower()
    prefix = re.match(r"M[cC](?=\w\w)|(?:Mac|De|La|Le|Di|Van)(?=[A-Z])|", word)
    cut = prefix.end() if prefix else 0
    return word[:cut].title() + word[cut:].title()


def _share_plurals(judges: list[Judge]) -> list[Judge]:
    """Give "Judges" to each name after it and "JJ" to each name before it, in the singular."""
    title = rank = following = ""
    for n, judge in reversed(list(enumerate(judges))):
        if any(judge[1:]):
            rank = judge.rank.replace("JJ", "J") if "JJ" in judge.rank else ""
            following = judge.title[:-1] if judge.title.endswith(("ges", "ces")) else ""
            judges[n] = judge._replace(rank=rank or judge.rank)
        else:
            judges[n] = judge._replace(title=following, rank=rank)
    for n, judge in enumerate(judges):
        if any(judge[1:]):
            title = judge.title[:-1] if judge.title.endswith(("ges", "ces", "ords")) else ""
        judges[n] = judge._replace(title=title or judge.title)
    return judges
