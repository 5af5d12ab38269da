"""Labelled decisions as JSON Lines: `id`, `text`, and `spans` with `start`, `end` and `labels`."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from lexreader.core.errors import UnreadableFile
from lexreader.core.labelled import LabelledDecision, LabelledSpan
from lexreader.core.labels import LABELS, PARTS, Label


def read_labelled(path: Path) -> Iterator[LabelledDecision]:
    try:
        with path.open(encoding="utf-8-sig") as lines:
            for number, line in enumerate(lines, 1):
                if line.strip():
                    yield _parse_line(line, f"Line {number} of {path}")
    except OSError as error:
        raise UnreadableFile(f"{path} cannot be read: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise UnreadableFile(f"{path} is not UTF-8 text, which JSON Lines must be.") from error


def _parse_line(line: str, where: str) -> LabelledDecision:
    try:
        return parse_labelled(json.loads(line))
    except (json.JSONDecodeError, RecursionError) as error:
        raise UnreadableFile(f"{where} is not JSON: each line must hold one whole decision.") from error
    except ValueError as error:
        raise UnreadableFile(f"{where} {error}.") from error


def parse_labelled(record: Any) -> LabelledDecision:
    match record:
        case {"id": str() | int() as name, "text": str() as text, "spans": list() as spans}:
            return LabelledDecision(
                _whole(name),
                _whole(text),
                tuple(_parse_span(span, len(text)) for span in spans),
                _whole(record.get("context") or ""),
                _whole(record.get("labelled_by") or ""),
            )
    raise ValueError('needs an "id", a "text" and a list of "spans"')


def _whole(value: object) -> str:
    """JSON can spell half of a surrogate pair, which can be neither stored nor printed."""
    return re.sub("[\ud800-\udfff]", "\ufffd", str(value))


def _parse_span(span: Any, length: int) -> LabelledSpan:
    match span:
        case {"start": int() as start, "end": int() as end, "labels": [_, *_] as labels}:
            if not 0 <= start <= end <= length:
                raise ValueError(f"has a span from {start} to {end}, but its text has {length} characters")
            for label in labels:
                if label not in LABELS:
                    raise ValueError(f"has the label {label!r}, which is none of {', '.join(LABELS)}")
            parts = frozenset(part for label in labels for part in Label(label).parts)
            if (named := span.get("part")) is not None:
                parts &= {part for part in PARTS if part == named}
                if not parts:
                    raise ValueError(f"has the part {named!r}, which is no part of {' or '.join(labels)}")
            return LabelledSpan(start, end, parts)
    raise ValueError('has a span without a whole "start" and "end" and a list of "labels"')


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
    return (json.dumps(vars(decision) | {"spans": spans}, ensure_ascii=False) + "\n").encode()
