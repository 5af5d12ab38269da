"""The templates that citation styles are written in.

`{field}` is a value, `*` turns italics on or off, and `<a|b>` gives the first alternative whose fields are
all known, or nothing. Values are never read as part of a template.
"""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import groupby

from lexreader.core.reference import Run, as_text

Fields = Mapping[str, str | None]
_Alternative = list["str | list[_Alternative]"]

_TOKEN = re.compile(r"\{\w+\}|[<|>*]|[^{<|>*]+")
_SEPARATORS = ", –"


def fill(template: str, fields: Fields) -> tuple[Run, ...]:
    """A separator that has nothing before it is left out."""
    runs: list[Run] = []
    italic = False
    for token in _choose(_parsed(template), fields):
        if token == "*":
            italic = not italic
        elif token.startswith("{"):
            runs.append(Run(fields[token[1:-1]] or "", italic))
        elif words := token if runs and not runs[-1].text.endswith("(") else token.lstrip(_SEPARATORS):
            runs.append(Run(words, italic))
    return tuple(Run(as_text(same), italic) for italic, same in groupby(runs, lambda run: run.italic))


def _choose(alternatives: list[_Alternative], fields: Fields) -> list[str]:
    for alternative in alternatives:
        own = [item[1:-1] for item in alternative if isinstance(item, str) and item.startswith("{")]
        if all(map(fields.get, own)):
            chosen = [[item] if isinstance(item, str) else _choose(item, fields) for item in alternative]
            groups = [one for one, item in zip(chosen, alternative, strict=True) if isinstance(item, list)]
            # Brackets around groups that came to nothing go with them.
            if own or not groups or any(groups):
                return [token for tokens in chosen for token in tokens]
    return []


@cache
def _parsed(template: str) -> list[_Alternative]:
    return _group(iter(_TOKEN.findall(template)))


def _group(tokens: Iterator[str]) -> list[_Alternative]:
    alternatives: list[_Alternative] = [[]]
    for token in tokens:
        if token == ">":
            break
        if token == "|":
            alternatives.append([])
        else:
            alternatives[-1].append(_group(tokens) if token == "<" else token)
    return alternatives
