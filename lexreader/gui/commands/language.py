"""Choosing the language that LexReader speaks."""

from collections.abc import Iterator
from functools import partial

from lexreader.gui.actions import Action
from lexreader.gui.context import Context
from lexreader.gui.dialogs.base import Dialog
from lexreader.gui.widgets.basic import plain_label
from lexreader.i18n import LANGUAGES, _, choose_language, chosen_language


def list_languages(context: Context) -> Iterator[Action]:
    """The system's language, and then each by its own name."""
    names: dict[str | None, str] = {None: _("Follow the System")}
    for code, name in (*names.items(), *LANGUAGES.items()):
        yield Action("", name, partial(choose, code), checked=partial(_is_chosen, code))


def choose(code: str | None, context: Context) -> None:
    try:
        choose_language(code)
    except OSError as error:
        context.session.show_error(
            _("The language could not be saved: {cause}.").format(cause=error.strerror)
        )
        return
    when = _("The language will change when LexReader next starts.")
    caveat = _("The translations were made by a language model, and no lawyer has checked them.")
    words = plain_label(when, "strong", wrap=True), plain_label(caveat, wrap=True)
    Dialog(context.window, _("Language"), *words).open()


def _is_chosen(code: str | None, context: Context) -> bool:
    return chosen_language() == code
