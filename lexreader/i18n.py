"""The language that LexReader speaks to its user, through gettext.

A process chooses its language once, so a message may be translated where it is defined. Whatever is stored,
or written into JSON or CSV, stays English: `N_` marks such a text, and `_` translates it where it is shown.
"""

import os
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from gettext import GNUTranslations, NullTranslations
from string import Formatter

from lexreader.paths import RESOURCES, user_home

ENGLISH = "en"
# Each by its own name, so that a reader who knows no other can find it.
LANGUAGES = {
    "cs": "Čeština",
    "de": "Deutsch",
    ENGLISH: "English",
    "es": "Español",
    "fr": "Français",
    "it": "Italiano",
    "pl": "Polski",
}
CATALOGUES = RESOURCES / "translations"
# A file of its own, because the parser and the command line need it and never open the library.
_CHOICE_FILE = "language"

Wording = Callable[[str], str]  # `_` for the user's language, or `N_` for English


def _(message: str) -> str:
    """The message in the user's language."""
    return _with_local_numbers(_catalogue().gettext(message)) if message else message


def ngettext(singular: str, plural: str, count: int) -> str:
    """The form of the message that suits the count, in the user's language."""
    return _with_local_numbers(_catalogue().ngettext(singular, plural, count))


def pgettext(context: str, message: str) -> str:
    """As `_`, for an English word that has several meanings."""
    return _catalogue().pgettext(context, message)


def N_(message: str) -> str:
    """Marks a message for the translators, and leaves it English."""
    return message


def local_number(value: float, spec: str = ",") -> str:
    """As `format`, with the signs of the user's language. A message's `{count:,}` is written this way too."""
    signs = {
        ",": pgettext("between thousands", ","),
        ".": pgettext("before decimals", "."),
        # Translators: with any no-break space that goes before it.
        "%": pgettext("after a percentage", "%"),
    }
    return "".join(signs.get(sign, sign) for sign in format(value, spec))


class _LocalNumbers(Formatter):
    def format_field(self, value: object, spec: str) -> str:
        return local_number(value, spec) if spec and isinstance(value, int | float) else format(value, spec)


class _MessageWithNumbers(str):
    def format(self, *values: object, **named: object) -> str:
        return _LocalNumbers().vformat(self, values, named)


def _with_local_numbers(message: str) -> str:
    return _MessageWithNumbers(message) if re.search(r"\{\w+:", message) else message


@cache
def language() -> str:
    """The language of this process: the one chosen, else the system's, else English."""
    codes = (re.split("[-_.@]", name)[0].lower() for name in _system_languages())
    return chosen_language() or next((code for code in codes if code in LANGUAGES), ENGLISH)


def chosen_language() -> str | None:
    """The language that the user has set. None follows the system."""
    with suppress(OSError, ValueError):
        code = (user_home() / _CHOICE_FILE).read_text("ascii").strip()
        return code if code in LANGUAGES else None
    return None


def choose_language(code: str | None) -> None:
    """Set the language for the next start. Raises OSError."""
    if code is None:
        (user_home() / _CHOICE_FILE).unlink(missing_ok=True)
        return
    user_home().mkdir(mode=0o700, parents=True, exist_ok=True)
    (user_home() / _CHOICE_FILE).write_text(code, "ascii")


@cache
def _catalogue() -> NullTranslations:
    with suppress(FileNotFoundError), (CATALOGUES / f"{language()}.mo").open("rb") as file:
        return GNUTranslations(file)
    return NullTranslations()


def _system_languages() -> list[str]:
    """The most wanted first."""
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(variable):
            return value.split(":")
    if sys.platform == "win32":
        import ctypes
        from locale import windows_locale

        return [windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), ENGLISH)]
    if sys.platform == "darwin":  # an app that the Finder starts has none of the variables
        import plistlib
        from pathlib import Path

        with suppress(OSError, ValueError, KeyError):
            settings = (Path.home() / "Library/Preferences/.GlobalPreferences.plist").read_bytes()
            return list(plistlib.loads(settings)["AppleLanguages"])
    return []
