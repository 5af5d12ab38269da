"""Names as they are written in a citation, where a caption has them in capitals."""

import re
from functools import partial

_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)?")
_SMALL = frozenset(("v", "vs", "of", "the", "and", "for", "in", "on", "et", "al", "ex", "rel", "de", "re"))
_NOT_INITIALS = frozenset(("ltd", "mr", "mrs", "ms", "dr", "st", "pty", "jr", "sr", "mfg"))
_INITIALS = re.compile(r"[B-DF-HJ-NP-TV-XZ]+|[IVX]+|USA?|UK|EU|SA|AG|AB|CJ|JA|ACJ")
_SEARCHED = 60_000  # characters


def without_given_names(name: str) -> str:
    """American reports put the words that a case is cited by in capitals: Orrin VALE v. TOWN OF PELLHAM."""
    given = r"(?:[A-Z][a-z]+ |[A-Z]\. ){0,2}"
    return re.sub(
        rf"(?:^|(?<= v\. ))[A-Z][a-z]+ {given}(?=(?:Mc)?[A-Z’'-]{{4,}}(?: v\. | et al|$))", "", name
    )


def in_ordinary_case(name: str, text: str) -> str:
    """A word is spelt as the decision spells it elsewhere, as in McDonald. Initials stay."""

    def spelt(is_mixed: bool, found: re.Match[str]) -> str:
        word = found[0]
        if not word.removeprefix("Mc").isupper() or len(word) == 1:
            return word
        if word.lower() in _SMALL:
            return word.lower() if found.start() else word.capitalize()
        if word.lower() in _NOT_INITIALS:
            return word.capitalize()
        is_initials = _INITIALS.fullmatch(word) or (is_mixed and len(word) <= 3)
        return word if is_initials else _as_spelt(word, text[:_SEARCHED])

    # Among words in ordinary case, short capitals are initials.
    parties = re.split(r"( vs?\.? )", name)
    return "".join(_WORD.sub(partial(spelt, bool(re.search("[A-Z][a-z]{3}", one))), one) for one in parties)


def _as_spelt(word: str, text: str) -> str:
    uses = re.findall(rf"\b{word[0]}(?i:{re.escape(word[1:])})\b", text)
    if mixed := next((use for use in uses if use[-1].islower()), None):
        return str(mixed)
    # Capitals in the middle of a sentence are an acronym's.
    if len(word) <= 5 and re.search(
        rf"\b[a-z]{{2,}} {re.escape(word)}\b(?! [A-Z]{{2}})|[(“\"]{re.escape(word)}[)”\"]", text
    ):
        return word
    return re.sub(r"^(Mc|[ODM]['’])(\w)", lambda found: found[1] + found[2].upper(), word.capitalize())
