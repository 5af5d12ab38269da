"""Brings the catalogues up to date with the source, and compiles them: python build/translations.py"""

import ast
import io
import re
from collections.abc import Iterator
from itertools import dropwhile, takewhile
from pathlib import Path
from string import Formatter

from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from lexreader.i18n import CATALOGUES, ENGLISH, LANGUAGES

SOURCE = Path(__file__).resolve().parent.parent / "lexreader"
TRANSLATED = [code for code in LANGUAGES if code != ENGLISH]
_TEXTS_TAKEN = {"_": 1, "N_": 1, "ngettext": 2, "pgettext": 2}


def messages() -> Catalog:
    """Every message in the source, with the module that it is in and its comments for translators."""
    template = Catalog()
    for path in sorted(SOURCE.rglob("*.py")):
        source, place = path.read_text("utf-8"), (path.relative_to(SOURCE).as_posix(), None)
        lines = source.split("\n")
        for line, _column, function, texts in sorted(_calls(source)):
            context = texts.pop(0) if function == "pgettext" else None
            message = tuple(texts) if function == "ngettext" else texts[0]
            template.add(message, locations=[place], auto_comments=_comment(lines, line), context=context)
    return template


def _calls(source: str) -> Iterator[tuple[int, int, str, list[str]]]:
    """Babel's own extraction misses the calls within f-strings before Python 3.12."""
    for node in ast.walk(ast.parse(source)) if re.search("i18n|gettext", source) else ():
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in _TEXTS_TAKEN:
            taken = node.args[: _TEXTS_TAKEN[node.func.id]]
            texts = [str(one.value) for one in taken if isinstance(one, ast.Constant)]
            if len(texts) == len(taken):
                yield node.lineno, node.col_offset, node.func.id, texts


def _comment(lines: list[str], line: int) -> list[str]:
    """The comment for translators that stands right above this line."""
    above = takewhile(lambda text: text.lstrip().startswith("#"), reversed(lines[: line - 1]))
    comment = [text.lstrip("# ") for text in above][::-1]
    return list(dropwhile(lambda text: not text.startswith("Translators:"), comment))


def catalogue(code: str) -> Catalog:
    with (CATALOGUES / f"{code}.po").open("rb") as file:
        return read_po(file, code)


def compiled(translations: Catalog) -> bytes:
    written = io.BytesIO()
    write_mo(written, translations)
    return written.getvalue()


def save(code: str, translations: Catalog) -> None:
    """Write the catalogue, and its compiled form."""
    with (CATALOGUES / f"{code}.po").open("wb") as file:
        write_po(file, translations, width=110, ignore_obsolete=True, include_lineno=False)
    (CATALOGUES / f"{code}.mo").write_bytes(compiled(catalogue(code)))


def fault_in(message: Message) -> str | None:
    """What is wrong with a translation. The form for a single thing may leave out the count."""
    wanted = set().union(*map(_placeholders, forms(message.id)))
    try:
        found = [_placeholders(form) for form in forms(message.string)]
    except ValueError:
        return "a brace is not closed"
    counts = wanted - _placeholders(forms(message.id)[0]) | {one for one in wanted if "count" in one}
    needed = wanted - counts if message.pluralizable else wanted
    if not needed <= found[0] <= wanted or any(other != wanted for other in found[1:]):
        return f"the placeholders must be {sorted(wanted)}"
    if any(_mnemonics(form) > _mnemonics(forms(message.id)[0]) for form in forms(message.string)):
        return "it has an & too many"
    return None


def _placeholders(text: str) -> set[str]:
    fields = Formatter().parse(text)
    return {f"{name}:{spec}".rstrip(":") for _text, name, spec, _conversion in fields if name is not None}


def _mnemonics(text: str) -> int:
    return len(re.findall(r"&\w", text.replace("&&", "")))


def main() -> None:
    template = messages()
    for code in TRANSLATED:
        translations = catalogue(code)
        translations.update(template, no_fuzzy_matching=True, update_creation_date=False)
        save(code, translations)
        missing = [message for message in translations if message.id and not all(forms(message.string))]
        print(f"{code}: {len(missing)} of {len(translations)} messages are not translated")


def forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    """A message's one form, or its plural forms."""
    return list(text) if isinstance(text, tuple | list) else [text or ""]


if __name__ == "__main__":
    main()
