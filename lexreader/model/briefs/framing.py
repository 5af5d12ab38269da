"""Signals that a sentence states the issue, from the patterns in resources/briefs/framing.

They are weighed by the table of weights alone, so the patterns can change without any training.
"""

import re
import tomllib
from functools import cache

import numpy as np

from lexreader.core.segmentation import Segmentation
from lexreader.model.arrays import Flags, Floats
from lexreader.model.briefs.cues import cue_pattern
from lexreader.model.briefs.signals import Reading, Signals
from lexreader.model.cues import fold, list_language, phrase_pattern
from lexreader.paths import RESOURCES

_GAP = r"[^;]{0,70}?"
_OPENING = 25  # characters
_LONGEST_HEADING = 60
_AROUND_HEADING = re.compile(r"^(?:(?:\(?[\divx]{1,4}|\(?[a-h])[.)\s–-]+){0,3}|[\s.:?–—-]+$")


def framing_signals(segmentation: Segmentation, reading: Reading) -> Signals:
    """How each sentence frames the case. A language without patterns has only its `issue` phrases."""
    patterns, signals = _patterns(list_language(segmentation.language)), reading.signals
    texts = [fold(segmentation.text[one.start : one.end]) for one in segmentation.sentences]
    frames = leads = unsays = headed = np.zeros(len(texts), bool)
    poses = signals["says_issue"] > 0
    if patterns:
        framed_at, posed_at = _starts(patterns["frames"], texts), _starts(patterns["poses"], texts)
        frames, poses = framed_at < np.inf, posed_at < np.inf
        leads = np.minimum(framed_at, posed_at) < _OPENING
        is_heading = np.array([_is_heading(patterns["headings"], text) for text in texts])
        frames &= ~is_heading
        headed = np.append(False, is_heading[:-1]) & ~is_heading
        unsays = _starts(patterns["unsays"], texts) < np.inf
    whether = cue_pattern("whether", segmentation.language)
    is_question = (signals["asks"] > 0) | [
        whether.match(_AROUND_HEADING.sub("", text)) is not None for text in texts
    ]
    announces = (signals["says_question"] > 0) & [text.endswith((":", "：")) for text in texts]
    announced = np.append(False, announces[:-1]) & is_question
    stated = (frames | headed | poses | announced) & ~unsays
    found = {
        "frames_case": frames,
        "poses_question": poses & ~frames,
        "opens_with_issue": leads & stated,
        "frames_at_start": frames * signals["near_start"],
        "after_issue_heading": headed,
        "announced_question": announced | (headed & is_question),
        "unsays_issue": unsays,
        "first_to_state": _fading(stated, reading.body),
    }
    return {name: column.astype(np.float32) for name, column in found.items()}


def _starts(pattern: re.Pattern[str], texts: list[str]) -> Floats:
    """Where the pattern is first found in each text; infinity where it is not."""
    return np.array([found.start() if found else np.inf for found in map(pattern.search, texts)], np.float32)


def _is_heading(pattern: re.Pattern[str], text: str) -> bool:
    return len(text) < _LONGEST_HEADING and pattern.fullmatch(_AROUND_HEADING.sub("", text)) is not None


def _fading(flags: Flags, body: Flags) -> Floats:
    """1 for the first flagged sentence of the body, and less for each later one."""
    counted = flags & body
    fading: Floats = flags * np.exp((counted - np.cumsum(counted)) / 2)
    return fading


@cache
def _patterns(language: str) -> dict[str, re.Pattern[str]]:
    path = RESOURCES / "briefs" / "framing" / f"{language}.toml"
    lists: dict[str, list[str]] = tomllib.loads(path.read_text("utf-8")) if path.is_file() else {}
    return {name: _compiled(lines, language) for name, lines in lists.items()}


def _compiled(lines: list[str], language: str) -> re.Pattern[str]:
    """Each line is a row of slots with gaps between them, and each slot a choice of phrases."""
    rows = (_GAP.join(_slot(slot.strip(), language) for slot in line.split("...")) for line in lines)
    # The look-ahead spares trying every row at each space.
    return re.compile(rf"(?<!\w)(?=\S)(?:{'|'.join(rows)})")


def _slot(choices: str, language: str) -> str:
    """A pattern for one of these phrases at the start of a word, which in Spanish may be a "¿"."""
    if not choices:
        return ""
    return r"(?<!\w)" + phrase_pattern(choices.split("|"), language).pattern.removeprefix(r"\b")
