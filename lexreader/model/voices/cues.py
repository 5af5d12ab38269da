"""Words that name a speaker or report speech, from the lists in resources/voices.

In a phrase, `*` stands for the rest of a word. The lists are evidence for the network, not rules:

- `party` and `argues`: who takes a side, and what they do
- `trial_court`, `appeal_court` and `top_court`: courts by rank, one of which may be the writer
- `court_below` and `held`: the decision under review, and what its author did
- `own_voice` and `assessment`: how a court names itself, and how it answers an argument
- `statute`, `provides` and `precedent`: what introduces an authority
- `hearsay`: the moods and words that keep a statement at a distance
- `says` and `fault`: neutral verbs of speech, and what an appeal complains of
- `addition`, `contrast` and `pronoun`: how a sentence carries on from the last, or breaks with it
- `evidence`: witnesses and documents, whose words the court tells as its own narrative
"""

import re
import tomllib
from collections import defaultdict
from functools import cache
from typing import NamedTuple

from lexreader.model.cues import fold, list_language
from lexreader.paths import RESOURCES

RANKS = ("trial_court", "appeal_court", "top_court")
CUES = (
    *RANKS,
    "party",
    "argues",
    "court_below",
    "held",
    "own_voice",
    "assessment",
    "statute",
    "provides",
    "precedent",
    "hearsay",
    "says",
    "fault",
    "addition",
    "contrast",
    "pronoun",
    "evidence",
)
# These leave out spaces, join particles to words, or write vowels with marks that `\w` does not match.
MATCHED_INSIDE_WORDS = {"zh", "ja", "ko", "th", "ar", "fa", "he", "hi", "ne"}
_REST_OF_WORD = r"\w{0,20}"


class Piece(NamedTuple):
    """A stretch of a sentence. `cues` has one bit for each list that holds it, in the order of `CUES`."""

    text: str
    cues: int


def split_at_cues(sentence: str, language: str) -> list[Piece]:
    """The sentence in lower case, cut into its cues and the text between them."""
    text = fold(sentence)
    pieces: list[Piece] = []
    done = 0
    if cue_list := _cue_list(list_language(language)):
        pattern, cues_of = cue_list
        for match in pattern.finditer(text):
            pieces += Piece(text[done : match.start()], 0), Piece(match[0], cues_of[match.lastindex or 0])
            done = match.end()
    return [*pieces, Piece(text[done:], 0)]


@cache
def _cue_list(language: str) -> tuple[re.Pattern[str], dict[int, int]] | None:
    """A pattern in which each phrase ends with an empty group, and the cues by that group's number."""
    path = RESOURCES / "voices" / f"{language}.toml"
    if not path.is_file():
        return None
    listed = tomllib.loads(path.read_text(encoding="utf-8"))
    cues_of: dict[str, int] = defaultdict(int)
    for bit, cue in enumerate(CUES):
        for phrase in listed[cue]:
            cues_of[fold(phrase)] |= 1 << bit
    phrases = sorted(cues_of, key=len, reverse=True)
    choices = "|".join(re.escape(phrase).replace(r"\*", _REST_OF_WORD) + "()" for phrase in phrases)
    pattern = choices if language in MATCHED_INSIDE_WORDS else rf"\b(?=\w)(?:{choices})(?!\w)"
    return re.compile(pattern), {number: cues_of[phrase] for number, phrase in enumerate(phrases, 1)}
