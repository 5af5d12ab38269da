"""Private mode: whether it is on, switching it, and opening the library that it allows.

The choice is an empty file beside the library, so that damage to the library cannot end private mode.
Format 1 kept it among the settings, where it is still honoured.
"""

import os
from contextlib import suppress

from lexreader.app.library.library import PRIVATE_SETTING, Library
from lexreader.core.errors import StoreError
from lexreader.i18n import _
from lexreader.paths import user_home
from lexreader.store.connections import as_store_error

_MARKER = "private-mode"


def is_private() -> bool:
    """Whether private mode is on. It writes nothing, and does not wait long for a busy library."""
    if os.access(user_home() / _MARKER, os.F_OK):
        return True
    with Library(private=True) as unwritten:
        return unwritten.setting(PRIVATE_SETTING) is True


def open_library() -> Library:
    """The user's library; in private mode, one in memory. Its `private` says which."""
    if not is_private():
        on_disk = Library()
        if on_disk.setting(PRIVATE_SETTING) is not True:  # the quick look gives up on a busy library
            return on_disk
    with suppress(StoreError):
        _mark(True)
    return Library(private=True)


def switch_private(old: Library | None, private: bool) -> Library:
    """Close `old`, keep the choice for later starts, and give the library to use from now on."""
    if old:
        old.close()
    if private:
        _mark(True)
        return Library(private=True)
    on_disk = Library()
    on_disk.save_setting(PRIVATE_SETTING, False)
    _mark(False)
    return on_disk


def refuse_private_mode() -> None:
    """Stop a command that would store something while private mode is on."""
    if is_private():
        raise StoreError(
            _("Private mode is on, so the library is closed: turn it off in the window's File menu.")
        )


def _mark(private: bool) -> None:
    marker = user_home() / _MARKER
    with as_store_error():
        if not private:
            marker.unlink(missing_ok=True)
        elif not marker.exists():
            marker.parent.mkdir(0o700, parents=True, exist_ok=True)
            marker.touch(0o600)
