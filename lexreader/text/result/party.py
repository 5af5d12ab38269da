"""The appellant or claimant, where the caption says who that is."""

import re
from collections.abc import Sequence
from functools import cache

from lexreader.core.document import Document
from lexreader.core.labels import Part
from lexreader.core.result import Matter
from lexreader.core.segmentation import Sentence
from lexreader.text.result.vocabulary import Role, Vocabulary

_ROLES: dict[Matter | None, Role] = {
    Matter.APPEAL: Role.APPELLANT,
    Matter.LEAVE: Role.APPELLANT,
    Matter.CLAIM: Role.CLAIMANT,
    Matter.PETITION: Role.CLAIMANT,
}
_CAPTION = (Part.HEADER, Part.HEADING)
_LONGEST_CAPTION = 2000
_NAME = re.compile(r"[^\W\d_a-z][^\d:;\[\]|]{1,69}")
_NO_NAME = re.compile(r"\n|\bN[oO][sS]?\.")
_IN_A_SENTENCE = re.compile(r"\b(?:for|the|of|cross|pour)[ -]$", re.IGNORECASE)  # "for the Appellant"
_PADDING = " \n\t,-–—…:()"


def find_party(
    document: Document, sentences: Sequence[Sentence], matter: Matter | None, vocabulary: Vocabulary
) -> str | None:
    """The one name that the caption marks as having brought the matter, or None."""
    if matter not in _ROLES or not vocabulary.listed(_ROLES[matter]):
        return None
    label, edge = _patterns(vocabulary, _ROLES[matter])
    caption = document.text[: _end_of_caption(sentences)]
    befores = [caption[: match.start()] for match in label.finditer(caption)]
    befores = [before for before in befores if not _IN_A_SENTENCE.search(before[-7:])]
    name = _name_before(befores[0], edge) if befores else None
    # A caption may be printed twice. With a second party on the same side, neither is named.
    is_alone = name and all(
        each.rstrip(_PADDING).casefold().endswith(name.casefold()) for each in befores[1:]
    )
    return name if is_alone else None


def _end_of_caption(sentences: Sequence[Sentence]) -> int:
    end = 0
    for sentence in sentences:
        if sentence.start > _LONGEST_CAPTION:
            break
        if sentence.part in _CAPTION:
            end = sentence.end
    return min(end, _LONGEST_CAPTION)


def _name_before(text: str, edge: re.Pattern[str]) -> str | None:
    """The name at the end of the text, if it is plain where the name starts."""
    start = max((match.end() for match in edge.finditer(text)), default=0)
    name = text[start:].partition(", (")[0].partition("..")[0].strip(_PADDING)
    name += ")" * (name.count("(") - name.count(")"))
    return name if _NAME.fullmatch(name) and not _NO_NAME.search(name) else None


@cache
def _patterns(vocabulary: Vocabulary, role: Role) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """A party's label, such as "Plaintiff-Appellant,", and whatever may stand before a party's name."""

    def any_of(*roles: Role) -> str:
        words = [word for each in roles for word in vocabulary.listed(each)]
        return "|".join(re.escape(form) for word in words for form in (word.capitalize(), word.upper()))

    sides = any_of(Role.APPELLANT, Role.CLAIMANT, Role.RESPONDENT)
    links = "|".join(map(re.escape, vocabulary.listed(Role.BETWEEN)))
    label = rf"(?:(?:{sides}) ?[-–/] ?)?(?:{any_of(role)})(?=$|[\n),./-]| (?i:and|et|{links})\b)"
    after_a_side = rf"\b(?:{sides})\b\W*(?:(?i:and|et)\b)?"
    line = r"^(?:.*\d.*|\W*(?i:and|et)\W*|.*\b(?:COURT|CIRCUIT|DISTRICT|DIVISION|JUDGMENT)\b.*|\W+)\n"
    return re.compile(label), re.compile(rf"{line}|{after_a_side}|\b(?i:{links})(?!\w)[.:]?", re.MULTILINE)
