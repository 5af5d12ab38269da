"""What a form's controls show, in any format. An order on a form says what it rules by a tick or a choice."""

from collections.abc import Sequence


def check_box(ticked: bool) -> str:
    return "☒" if ticked else "☐"


def choice(entries: Sequence[str], chosen: int) -> str:
    """What a drop-down list shows."""
    return entries[chosen] if 0 <= chosen < len(entries) else ""
