"""Phrases that mark a key sentence, from the lists in resources/briefs, which its README explains."""

import re
import tomllib
from functools import cache

from lexreader.model.cues import CUES as LABEL_CUES
from lexreader.model.cues import find_cues, fold, list_language, phrase_pattern
from lexreader.paths import RESOURCES

CUES = ("issue", "question", "whether", "rule", "holding", "history", "aside", "here", "dissent", "suit")
_NOTHING = re.compile(r"(?!)")


def frames_issue(sentence: str, language: str) -> bool:
    """Whether a sentence has a phrase with which a court states the issue, and reports no party's speech."""
    if not cue_pattern("issue", language).search(fold(sentence)):
        return False
    return not find_cues([sentence], (), language)[0][0, LABEL_CUES.index("party_speech")]


@cache
def cue_pattern(name: str, language: str) -> re.Pattern[str]:
    """A pattern for one list, to be tried on text that `model.cues.fold` has folded."""
    phrases = _lists(list_language(language)).get(name)
    return phrase_pattern(phrases, language) if phrases else _NOTHING


@cache
def _lists(language: str) -> dict[str, list[str]]:
    path = RESOURCES / "briefs" / f"{language}.toml"
    return tomllib.loads(path.read_text("utf-8")) if path.is_file() else {}
