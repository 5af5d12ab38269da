"""Tidies what a file's markup says of its decision."""

import datetime
import re
from contextlib import suppress

from lexreader.core.document import DeclaredMetadata

_DATE = re.compile(r"(?P<y>\d{4})-?(?P<m>\d\d)-?(?P<d>\d\d)(?!\d)")
_DOTTED_DATE = re.compile(r"(?P<d>\d\d?)\.(?P<m>\d\d?)\.(?P<y>\d{4})")
_LONGEST = 400


def declared(
    court: str | None = None,
    date: str | None = None,
    number: str | None = None,
    citation: str | None = None,
    ecli: str | None = None,
) -> DeclaredMetadata:
    """What is empty, or is not a whole date or an ECLI, becomes None."""
    ecli = _tidy(ecli)
    is_ecli = ecli and ecli.upper().startswith("ECLI:")
    return DeclaredMetadata(
        _tidy(court), _date(date), _tidy(number), _tidy(citation), ecli if is_ecli else None
    )


def _tidy(text: str | None) -> str | None:
    text = " ".join((text or "").split())
    return text if 0 < len(text) <= _LONGEST and text.isprintable() else None


def _date(text: str | None) -> str | None:
    text = (text or "").strip()
    # Publishers put 0001 or 9999 where they do not know the date.
    if (found := _DATE.match(text) or _DOTTED_DATE.match(text)) and 1000 < int(found["y"]) < 9999:
        with suppress(ValueError):
            return datetime.date(*(int(found[part]) for part in "ymd")).isoformat()
    return None
