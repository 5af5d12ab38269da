"""The name of the court that decided."""

import re

from lexreader.app.details.caption import has_word, words_in

_WITHIN_LINES = 20
_LONGEST = 12  # words
_INTRODUCTION = re.compile(
    r"(?i)(?:(?:court|gericht|juridiction|soud|sąd): ?|(?:in |before )?the |(?:la|le|il|el|das|der|de) )"
)
_END = re.compile(r"[,:;(\[]| [-–—] |\.(?: |$)(?<=\w{4}\. )|\s\S*\d(?!\d?(?i:st|nd|rd|th)\b)")
_RUNS_ON = re.compile(r"(?i).* (?:of|the|for|de|du|da|do|del)")
_GOES_ON = re.compile(r"(?i)(?:of|for)\b[^\d:]{0,60}")
_SMALL = {"of", "the", "for", "and", "at", "in"}


def court_in(lines: list[str], language: str) -> str:
    for index, line in enumerate(lines[:_WITHIN_LINES]):
        before = words_in(lines[index - 1]) if index else []
        if len(before) < 6 and has_word("elsewhere", before):
            continue
        if name := _name(line, lines[index + 1 : index + 3]):
            return _in_title_case(name) if language == "en" and name.isupper() else name
    return ""


def _name(line: str, following: list[str]) -> str:
    if not has_word("courts", words_in(line[:80])):
        return ""
    for more in following:
        if len(line) < 80 and (_RUNS_ON.fullmatch(line) or _GOES_ON.fullmatch(more)):
            line += " " + more
    introduced = _INTRODUCTION.match(line)
    line = line[introduced.end() if introduced else 0 :]
    tokens = _END.split(line, maxsplit=1)[0].rstrip(". ").split()
    court = next((at for at, token in enumerate(tokens) if has_word("courts", words_in(token))), None)
    if court is None or not line[:1].isalpha() or line[0].islower():
        return ""
    ends = (at for at in range(court + 1, len(tokens)) if _ends_the_name(tokens[at]))
    tokens = tokens[: next(ends, len(tokens))]
    if any(token in ("in", "the", "v", "v.") for token in tokens[:court]):
        return ""
    name, words = " ".join(tokens), words_in(" ".join(tokens))
    if court > 5 or len(tokens) > _LONGEST or _RUNS_ON.fullmatch(name) or has_word("elsewhere", words):
        return ""
    # "The Court" and "Cour V" name none, and a sentence has small letters where a name has capitals.
    telling = [word for word in words if len(word) > 2]
    if len(telling) < 2 and (
        len(name) < 8 or name.lower() in ("tribunal", "tribunale", "audiencia", "consiglio")
    ):
        return ""
    return "" if sum(token.islower() and len(token) > 3 for token in tokens) > 2 or _is_about(words) else name


def _ends_the_name(token: str) -> bool:
    words = words_in(token)[:1]
    return has_word("after_court", words) or has_word("decided", words)


def _is_about(words: list[str]) -> bool:
    """As in "Judgment of the Court", or a judge's title."""
    return has_word("decided", words) or words[0] in ("judge", "justice", "president")


def _in_title_case(name: str) -> str:
    return " ".join(word if word in _SMALL else word[0].upper() + word[1:] for word in name.lower().split())
