"""Keys under which the spellings of a citation, a case's name or a provision meet."""

import re
import tomllib
from functools import cache
from typing import Any

from lexreader.core.citation import AuthorityKind, Citation
from lexreader.core.document import Block, Document
from lexreader.core.normalise import fold
from lexreader.paths import RESOURCES
from lexreader.text.citations.finder import find_citations
from lexreader.text.citations.forms import compiled
from lexreader.text.citations.identity import identity_of, key_of

_TOKEN = r"\d+|[^\W\d_]+"
_NO_PAGE = r"[_—-]{2,}|eKLR|^Reports"
_NUMBER = r"\d ?/ ?\d|\d[._-]\d+$|^\D*\d+[^\d_—-]*$"
_INTERNATIONAL = r"[CTF] ?-? ?\d+/\d\d\b|Case \d+/\d\d$|no\. \d+/\d\d$"


@cache
def vocabulary() -> dict[str, Any]:
    return tomllib.loads((RESOURCES / "citations" / "links.toml").read_text("utf-8"))


@cache
def pattern(name: str) -> str:
    return "(?i:" + str(vocabulary()["patterns"][name]).replace("\n", "") + ")"


def tokens_of(words: str) -> list[str]:
    same = vocabulary()["same"]
    return [same.get(token, token) for token in compiled(_TOKEN).findall(fold(words))]


def is_number(reference: str) -> bool:
    """Whether it is a case's number, and not a report or neutral citation of one decision."""
    return not reference.startswith(("ECLI", "EU:", "Series A")) and bool(compiled(_NUMBER).search(reference))


def is_international(reference: str) -> bool:
    return bool(compiled(_INTERNATIONAL).match(reference))


def number_key(number: str) -> str:
    """The same for "No. 7 C 12.19" and "7 C 12/19", and for "C-12/30 P" and "C-12/30"."""
    key = " ".join(tokens_of(compiled(f"^{pattern('number_label')}").sub("", number.strip())))
    return compiled(r"^([ctf] \d+ \d+) (?:p|ppu)$").sub(r"\1", key)


def report_key(reference: str) -> str:
    """Empty for a citation that has no page yet, or names only a volume."""
    if compiled(_NO_PAGE).search(reference):
        return ""
    bare = re.sub(r"^\(\d{4}\),? (?=\d)|^ECLI: ?", "", reference)
    letters_joined = re.sub(r"(?<=[^\W\d]) (?=[^\W\d])", "", " ".join(compiled(_TOKEN).findall(key_of(bare))))
    return " ".join(tokens_of(letters_joined))


def volume_key(reference: str, name: str) -> str:
    """For a slip opinion, which knows its volume but not its page: "581 U.S. ___" with the case's name."""
    volume = re.fullmatch(r"(\d+) U\. ?S\.,? ?[\d_—-]+", reference)
    return f"{volume[1]} us {name_key(name)}" if volume and name_key(name) else ""


def name_key(name: str) -> str:
    fillers = vocabulary()["names"]["fillers"].split()
    return " ".join(token for token in compiled(_TOKEN).findall(fold(name)) if token not in fillers)


def stages_in(words: str, caption: bool = False) -> tuple[str, ...]:
    """Which of a case's decisions a citation means, or a caption heads. None is the ordinary judgment."""
    signs = vocabulary()["stages"].items()
    return tuple(stage for stage, forms in signs if compiled(f"(?i){forms[caption]}").search(words))


def citations_in_line(line: str, language: str) -> list[Citation]:
    return find_citations(Document(line, (Block(0, len(line)),)), language)


def provision_tokens(reference: str) -> list[str]:
    return identity_of(Citation(0, 0, AuthorityKind.STATUTE, reference)).split()


def provision_keys(reference: str) -> set[str]:
    """The sections that a reference names, without their subsections, and the number of any act."""
    figure = r"\d+(?:[.:/-]\d+)*"
    sections = re.findall(
        rf"(?i)(?:§|\b(?:art|čl|sec|rule|reg|ss?\b(?-i:(?<!S)))\w*\.?) ?({figure})", reference
    )
    if re.search(r"(?i)§§|\b(?:artt|arts|articles|sections|ss)\b", reference):
        sections += re.findall(rf"(?:,| und| and| et) ({figure})", reference)
    sections += re.findall(r"\d+/\d+", reference)
    return {
        f"§{key}" for key in sections or re.findall(figure, reference)[:1] or provision_tokens(reference)[:1]
    }


def covers(asked: list[str], cited: list[str]) -> bool:
    """Whether a provision lies within the one asked for, as "§ 6 Satz 2 IFG" does within "§ 6 IFG"."""
    remaining = iter(cited)
    in_order = all(token in remaining for token in asked if token[0].isdigit())
    lettered = {cited[at] for at in range(1, len(cited)) if _is_lettered(cited, at, asked)}
    return in_order and set(asked) <= set(cited) and lettered <= set(asked)


def _is_lettered(cited: list[str], at: int, asked: list[str]) -> bool:
    """Section 6a is not a part of section 6."""
    section = next((token for token in asked if token[0].isdigit()), None)
    return len(cited[at]) == 1 and cited[at].isalpha() and cited[at - 1] == section and at <= 2
