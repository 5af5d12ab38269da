"""Phrases that betray a sentence's function, from the lists in resources/cues."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple

import numpy as np

from lexreader.model.arrays import Flags, Floats
from lexreader.model.phrases import PhraseList, leftmost_longest
from lexreader.paths import RESOURCES

HEADING_CUES = (
    "heading_history",
    "heading_submissions",
    "heading_analysis",
    "heading_grounds",
    "heading_ruling",
    "heading_separate",
    "heading_end",
    "heading_editorial",
)
PROSE_CUES = (
    "disposition",
    "costs",
    "conclusion",
    "reported_ruling",
    "party_speech",
    "party_request",
    "court_voice",
    "separate_voice",
)
BASIC_CUES = (*HEADING_CUES, *PROSE_CUES, "caption", "closing")
END_CUES = ("heading_annex", "heading_notes", "heading_appeal")  # the kinds of `heading_end`
CUES = (*BASIC_CUES, *END_CUES)
_SAME_LIST = {"bs": "hr", "cnr": "hr", "nb": "no", "nn": "no", "ms": "id", "gl": "es"}
_UNSPACED_SCRIPTS = {"zh", "ja", "ko", "th"}
_SHORTEST_INSIDE_A_WORD = 5


class _CueList(NamedTuple):
    phrases: PhraseList
    cues_of: dict[str, set[int]]  # in the order of the phrases
    open_ended: Flags  # whether a phrase's last word may go on


def find_cues(sentences: Sequence[str], closed_up: Iterable[int], language: str) -> tuple[Floats, Floats]:
    """For each sentence and cue: whether it occurs, and the largest share of the sentence that it makes up.

    `closed_up` lists the sentences that were letter-spaced, where the words' edges are lost.
    """
    shares = np.zeros((len(sentences), len(CUES)), np.float32)
    cue_list = _cue_list(list_language(language))
    if cue_list:
        phrases, cues_of, open_ended = cue_list
        folded, stems = [fold(sentence) for sentence in sentences], list(cues_of)
        matches = phrases.find(folded)
        matches = leftmost_longest(matches.take(matches.whole | open_ended[matches.phrases]))
        found = [
            (row, stems[n]) for row, n in zip(matches.rows.tolist(), matches.phrases.tolist(), strict=True)
        ]
        found += [
            (row, phrase)
            for row in closed_up
            for phrase in cues_of
            if len(phrase) >= _SHORTEST_INSIDE_A_WORD and phrase.replace(" ", "") in folded[row]
        ]
        for row, phrase in found:
            for cue in cues_of[phrase]:
                shares[row, cue] = max(shares[row, cue], min(len(phrase) / len(folded[row]), 1))
    return (shares > 0).astype(np.float32), shares


def has_cues(language: str) -> bool:
    return _cue_list(list_language(language)) is not None


def phrases_of(cue: str, language: str) -> list[str]:
    """One of a language's lists, in lower case."""
    cue_list = _cue_list(list_language(language))
    return [one for one, cues in cue_list.cues_of.items() if CUES.index(cue) in cues] if cue_list else []


def list_language(language: str) -> str:
    """The language whose lists of phrases serve this one."""
    return _SAME_LIST.get(language, language)


def fold(text: str) -> str:
    """The text as it is compared with listed phrases."""
    # Romanian is typed with either a cedilla or a comma, and Turkish capital İ lowers to two characters.
    return text.lower().replace("’", "'").replace("\u0307", "").replace("ş", "ș").replace("ţ", "ț")


@cache
def _cue_list(language: str) -> _CueList | None:
    path = RESOURCES / "cues" / f"{language}.toml"
    if not path.is_file():
        return None
    listed = tomllib.loads(path.read_text(encoding="utf-8"))
    cues_of = defaultdict(set)
    for index, cue in enumerate(CUES):
        for phrase in listed[cue]:
            cues_of[fold(phrase).rstrip("*")].add(index)
    spaced = language not in _UNSPACED_SCRIPTS
    starred = {fold(phrase)[:-1] for cue in CUES for phrase in listed[cue] if phrase.endswith("*")}
    open_ended = np.array([not spaced or phrase in starred for phrase in cues_of])
    return _CueList(PhraseList(list(cues_of), spaced), dict(cues_of), open_ended)


def phrase_pattern(phrases: Iterable[str], language: str) -> re.Pattern[str]:
    """A pattern for the longest of these phrases in folded text. A final `*` lets a word go on."""
    unspaced = language in _UNSPACED_SCRIPTS
    folded = {fold(phrase).rstrip("*") + "*" if unspaced else fold(phrase) for phrase in phrases}
    return re.compile(("" if unspaced else r"\b") + _branches(sorted(folded)))


def _branches(endings: list[str]) -> str:
    """A pattern that shares the phrases' beginnings, so that its cost does not grow with their number."""
    if len(endings) == 1 and "*" not in (phrase := endings[0].removesuffix("*")):
        return re.escape(phrase) + r"(?!\w)" * (phrase == endings[0])
    longer = [
        re.escape(first) + _branches([ending[1:] for ending in group])
        for first, group in groupby(endings, lambda ending: ending[:1])
        if first not in ("", "*")
    ]
    choices = longer + ([""] if "*" in endings else [r"(?!\w)"] if "" in endings else [])
    return choices[0] if len(choices) == 1 else f"(?:{'|'.join(choices)})"
