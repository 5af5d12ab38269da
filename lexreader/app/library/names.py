"""Names that the user types, as they are stored."""

from lexreader.core.errors import StoreError
from lexreader.i18n import _


def one_line(typed: str) -> str:
    """Typed words as they can be stored: on one line, without broken characters."""
    return " ".join(typed.encode(errors="replace").decode().replace("\0", " ").split())


def category_name(typed: str) -> str:
    if not (name := one_line(typed)):
        raise StoreError(_("A category needs a name."))
    return name
