"""Phrases that mark a key sentence, from the lists in resources/briefs, which its README explains."""

import re
import tomllib
from functools import cache

from lexreader.model.cues import list_language, phrase_pattern
from lexreader.paths import RESOURCES

CUES = ("issue", "question", "whether", "rule", "holding", "history", "aside")
_NOTHING = re.compile(r"(?!)")


@cache
def cue_pattern(name: str, language: str) -> re.Pattern[str]:
    """A pattern for one list, to be tried on text that `model.cues.fold` has folded."""
    phrases = _lists(list_language(language)).get(name)
    return phrase_pattern(phrases, language) if phrases else _NOTHING


@cache
def _lists(language: str) -> dict[str, list[str]]:
    path = RESOURCES / "briefs" / f"{language}.toml"
    return tomllib.loads(path.read_text("utf-8")) if path.is_file() else {}
