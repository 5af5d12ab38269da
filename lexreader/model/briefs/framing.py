"""Signals that a sentence states the issue, from the patterns in resources/briefs/framing.

They are weighed by the table of weights alone, so the patterns can change without any training.
"""

import re
import tomllib
from functools import cache

import numpy as np

from lexreader.core.segmentation import Segmentation
from lexreader.model.arrays import Flags, Floats
from lexreader.model.briefs.signals import Reading, Signals
from lexreader.model.cues import fold, list_language, phrase_pattern
from lexreader.paths import RESOURCES

_GAP = r"[^;]{0,70}?"
_LONGEST_HEADING = 60
_AROUND_HEADING = re.compile(r"^(?:(?:\(?[\divx]{1,4}|\(?[a-h])[.)\s–-]+){0,3}|[\s.:?]+$")


def framing_signals(segmentation: Segmentation, reading: Reading) -> Signals:
    """How each sentence frames the case. A language without patterns has only its `issue` phrases."""
    patterns, signals = _patterns(list_language(segmentation.language)), reading.signals
    texts = [fold(segmentation.text[one.start : one.end]) for one in segmentation.sentences]
    frames = unsays = headed = np.zeros(len(texts), bool)
    poses = signals["says_issue"] > 0
    if patterns:
        frames, poses = _found(patterns["frames"], texts), _found(patterns["poses"], texts)
        is_heading = np.array([_is_heading(patterns["headings"], text) for text in texts])
        frames &= ~is_heading
        headed = np.append(False, is_heading[:-1]) & ~is_heading
        unsays = _found(patterns["unsays"], texts)
    stated = (frames | headed | poses) & ~unsays
    found = {
        "frames_case": frames,
        "poses_question": poses & ~frames,
        "after_issue_heading": headed,
        "unsays_issue": unsays,
        "first_to_state": _fading(stated, reading.body),
    }
    return {name: column.astype(np.float32) for name, column in found.items()}


def _found(pattern: re.Pattern[str], texts: list[str]) -> Flags:
    return np.array([pattern.search(text) is not None for text in texts])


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
    rows = (
        _GAP.join(
            phrase_pattern(slot.strip().split("|"), language).pattern if slot.strip() else ""
            for slot in line.split("...")
        )
        for line in lines
    )
    # The look-ahead spares trying every row in the middle of a word.
    return re.compile(rf"(?<!\w)(?=\w)(?:{'|'.join(rows)})")
