"""Another language for one test."""

from gettext import GNUTranslations

from lexreader import i18n


def speak(code, monkeypatch):
    """Messages that were translated when their module was imported stay English."""
    with (i18n.CATALOGUES / f"{code}.mo").open("rb") as file:
        catalogue = GNUTranslations(file)
    monkeypatch.setattr(i18n, "_catalogue", lambda: catalogue)
