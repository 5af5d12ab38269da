"""Whose position a sentence states."""

from enum import StrEnum

from lexreader.i18n import _


class Voice(StrEnum):
    """Who speaks in a sentence: the court itself, or someone whom it reports or quotes."""

    COURT = "court"
    PARTY = "party"
    LOWER_COURT = "lower_court"
    AUTHORITY = "authority"

    @property
    def display_name(self) -> str:
        """The name that a reader sees."""
        return _DISPLAY_NAMES[self]


_DISPLAY_NAMES = {
    Voice.COURT: _("The court"),
    Voice.PARTY: _("A party"),
    Voice.LOWER_COURT: _("The court below"),
    Voice.AUTHORITY: _("An authority"),
}

# A model's outputs are in this order.
VOICES = tuple(Voice)
