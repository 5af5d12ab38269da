"""Labelled decisions as JSON Lines: `id`, `text`, `spans` with their `labels`, and any `corrected_voices`."""

import json
import re
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

from lexreader.core.annotations import VoiceCorrection
from lexreader.core.errors import UnreadableFile
from lexreader.core.labelled import LabelledDecision, LabelledSpan
from lexreader.core.labels import LABELS, PARTS, Label
from lexreader.core.voice import VOICES, Voice
from lexreader.i18n import _, ngettext

# Not "voices": public corpora use that key for other things, and files with it have to stay readable.
_VOICES = "corrected_voices"


def read_labelled(path: Path) -> Iterator[LabelledDecision]:
    try:
        with path.open(encoding="utf-8-sig") as lines:
            for number, line in enumerate(lines, 1):
                if line.strip():
                    yield _parse_line(line, number, path)
    except OSError as error:
        message = _("{path} cannot be read: {cause}.").format(path=path, cause=error.strerror)
        raise UnreadableFile(message) from error
    except UnicodeDecodeError as error:
        message = _("{path} is not UTF-8 text, which JSON Lines must be.").format(path=path)
        raise UnreadableFile(message) from error


def _parse_line(line: str, number: int, path: Path) -> LabelledDecision:
    try:
        return parse_labelled(json.loads(line))
    except (json.JSONDecodeError, RecursionError) as error:
        message = _("Line {number} of {path} is not JSON: each line must hold one whole decision.")
        raise UnreadableFile(message.format(number=number, path=path)) from error
    except ValueError as error:
        refusal = _("Line {number} of {path} cannot be used.").format(number=number, path=path)
        raise UnreadableFile(f"{refusal} {error}") from error


def parse_labelled(record: Any) -> LabelledDecision:
    """One line's decision. Raises ValueError with a sentence for the user."""
    match record:
        case {"id": str() | int() as name, "text": str() as text, "spans": list() as spans}:
            voices = record.get(_VOICES) or []
            return LabelledDecision(
                _whole(name),
                _whole(text),
                tuple(_parse_span(span, len(text)) for span in spans),
                _whole(record.get("context") or ""),
                _whole(record.get("labelled_by") or ""),
                tuple(
                    _parse_voice(one, len(text)) for one in (voices if isinstance(voices, list) else [None])
                ),
            )
    raise ValueError(_('It needs an "id", a "text" and a list of "spans".'))


def _whole(value: object) -> str:
    """JSON can spell half of a surrogate pair, which can be neither stored nor printed."""
    return re.sub("[\ud800-\udfff]", "\ufffd", str(value))


def _parse_span(span: Any, length: int) -> LabelledSpan:
    match span:
        case {"start": int() as start, "end": int() as end, "labels": [_first, *_others] as labels}:
            _check_place(start, end, length)
            for label in labels:
                if label not in LABELS:
                    message = _("It has the label {label}, which is none of {known}.")
                    raise ValueError(message.format(label=repr(label), known=", ".join(LABELS)))
            parts = frozenset(part for label in labels for part in Label(label).parts)
            if (named := span.get("part")) is not None:
                parts &= {part for part in PARTS if part == named}
                if not parts:
                    message = _("It has the part {part}, which is no part of {labels}.")
                    raise ValueError(message.format(part=repr(named), labels=", ".join(labels)))
            return LabelledSpan(start, end, parts)
    raise ValueError(_('It has a span without a whole "start" and "end" and a list of "labels".'))


def _parse_voice(span: Any, length: int) -> VoiceCorrection:
    match span:
        case {"start": int() as start, "end": int() as end, "voice": voice} if voice in VOICES:
            _check_place(start, end, length)
            return VoiceCorrection(start, end, Voice(voice))
    message = _(
        'Each of its "corrected_voices" needs a whole "start" and "end", and a "voice" among {known}.'
    )
    raise ValueError(message.format(known=", ".join(VOICES)))


def _check_place(start: int, end: int, length: int) -> None:
    if not 0 <= start <= end <= length:
        message = ngettext(
            "It has a span from {start} to {end}, but its text has {length} character.",
            "It has a span from {start} to {end}, but its text has {length} characters.",
            length,
        )
        raise ValueError(message.format(start=start, end=end, length=length))


def labelled_line(decision: LabelledDecision) -> bytes:
    """The line that `read_labelled` reads back."""
    spans = [
        {
            "start": start,
            "end": end,
            "labels": sorted({part.label for part in parts}),
            "part": min(parts) if len(parts) == 1 else None,
        }
        for start, end, parts in decision.spans
    ]
    record = vars(decision) | {"spans": spans}
    del record["voices"]
    if decision.voices:
        record[_VOICES] = [asdict(one) for one in decision.voices]
    return (json.dumps(record, ensure_ascii=False) + "\n").encode()
