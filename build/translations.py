"""Brings the catalogues up to date with the source, and compiles them: python build/translations.py"""

import io
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from lexreader.i18n import CATALOGUES, ENGLISH, LANGUAGES

SOURCE = Path(__file__).resolve().parent.parent / "lexreader"
TRANSLATED = [code for code in LANGUAGES if code != ENGLISH]
_KEYWORDS = {"_": None, "N_": None, "ngettext": (1, 2), "pgettext": ((1, "c"), 2)}


def messages() -> Catalog:
    """Every message in the source, with the module that it is in and its comments for translators."""
    template = Catalog()
    for path in sorted(SOURCE.rglob("*.py")):
        for _line, message, comments, context in extract_from_file(
            "python", path, _KEYWORDS, ("Translators:",)
        ):
            place = path.relative_to(SOURCE).as_posix(), None
            template.add(message, locations=[place], auto_comments=comments, context=context)
    return template


def catalogue(code: str) -> Catalog:
    with (CATALOGUES / f"{code}.po").open("rb") as file:
        return read_po(file, code)


def compiled(translations: Catalog) -> bytes:
    written = io.BytesIO()
    write_mo(written, translations)
    return written.getvalue()


def main() -> None:
    template = messages()
    for code in TRANSLATED:
        translations = catalogue(code)
        translations.update(template, no_fuzzy_matching=True, update_creation_date=False)
        with (CATALOGUES / f"{code}.po").open("wb") as file:
            write_po(file, translations, width=110, ignore_obsolete=True, include_lineno=False)
        (CATALOGUES / f"{code}.mo").write_bytes(compiled(catalogue(code)))
        missing = [message for message in translations if message.id and not all(forms(message.string))]
        print(f"{code}: {len(missing)} of {len(translations)} messages are not translated")


def forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    """A message's one form, or its plural forms."""
    return list(text) if isinstance(text, tuple | list) else [text or ""]


if __name__ == "__main__":
    main()
