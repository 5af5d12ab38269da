"""Words that make a sentence's function likely, from the wide lists in resources/hints and resources/voices.

A cue is seldom wrong and often absent. Hints are often wrong, but most sentences have some, and their kinds
are the same in every language, so what the tagger learns about them carries over to an unseen court.
"""

import tomllib
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from lexreader.model.arrays import Flags, Floats
from lexreader.model.cues import fold, list_language
from lexreader.model.phrases import PhraseList
from lexreader.model.voices import cues as voice_cues
from lexreader.paths import RESOURCES

HEADING_HINTS = (
    "heading_history",
    "heading_law",
    "heading_submissions",
    "heading_analysis",
    "heading_ruling",
    "heading_separate",
    "heading_annex",
)
PROSE_HINTS = (
    "appeal_notice",
    "disposition",
    "costs",
    "conclusion",
    "reported_ruling",
    "party_speech",
    "party_request",
    "court_voice",
    "narrative",
    "reasoning",
    "authority",
    "caption",
    "closing",
)
HINTS = (*HEADING_HINTS, *PROSE_HINTS, *voice_cues.CUES)
_OPENING = 60  # characters, over which a hint's strength falls


class _HintList(NamedTuple):
    phrases: PhraseList
    kinds: Flags  # by phrase, whether its last word ends where the text's does, and hint


def find_hints(sentences: Sequence[str], language: str) -> Floats:
    """For each sentence, the strength of every hint, then the largest share of it that each heading makes up.

    A hint's strength is 0 where it is absent, and falls from 1 to a half the later it first stands.
    """
    found = np.zeros((len(sentences), len(HINTS) + len(HEADING_HINTS)), np.float32)
    hint_list = _hint_list(list_language(language))
    if not hint_list:
        return found
    folded = [fold(sentence) for sentence in sentences]
    matches = hint_list.phrases.find(folded)
    match, hint = np.nonzero(hint_list.kinds[matches.phrases, matches.whole.view(np.uint8)])
    cells, flat = matches.rows[match] * found.shape[1] + hint, found.ravel()
    strengths = 0.5 + 0.5 * np.exp(-matches.starts / _OPENING)
    np.maximum.at(flat, cells, strengths.astype(np.float32)[match])
    shares = matches.lengths / np.fromiter(map(len, folded), np.intp, len(folded))[matches.rows]
    heading = hint < len(HEADING_HINTS)
    np.maximum.at(flat, cells[heading] + len(HINTS), shares.astype(np.float32)[match[heading]])
    return found


@cache
def _hint_list(language: str) -> _HintList | None:
    """A hint also holds the cues of its name."""
    spaced = language not in voice_cues.MATCHED_INSIDE_WORDS
    kinds: dict[str, Flags] = defaultdict(lambda: np.zeros((2, len(HINTS)), bool))
    for folder in ("hints", "cues", "voices"):
        path = RESOURCES / folder / f"{language}.toml"
        listed = tomllib.loads(path.read_text(encoding="utf-8")) if path.is_file() else {}
        for index, hint in enumerate(HINTS):
            for phrase in _phrases(listed.get(hint, [])):
                stem = phrase.rstrip("*")
                if stem and "*" not in stem:
                    kinds[stem][int(spaced and stem == phrase) :, index] = True
    return _HintList(PhraseList(list(kinds), spaced), np.array(list(kinds.values()))) if kinds else None


def _phrases(listed: str | list[str]) -> list[str]:
    text = listed if isinstance(listed, str) else "\n".join(listed)
    return [phrase.strip() for phrase in fold(text).replace("\n", "|").split("|")]
