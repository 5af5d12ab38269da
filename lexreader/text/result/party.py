"""The appellant or claimant, where the caption says who that is."""

import re
import tomllib
from collections.abc import Sequence
from functools import cache

from lexreader.core.document import Document
from lexreader.core.labels import Part
from lexreader.core.opinion import Opinion
from lexreader.core.result import Matter
from lexreader.core.segmentation import Sentence
from lexreader.paths import RESOURCES
from lexreader.text.result.vocabulary import Role, Vocabulary, vocabulary

_ROLES: dict[Matter | None, Role] = {
    Matter.APPEAL: Role.APPELLANT,
    Matter.LEAVE: Role.APPELLANT,
    Matter.CLAIM: Role.CLAIMANT,
    Matter.PETITION: Role.CLAIMANT,
}
_CAPTION = (Part.HEADER, Part.HEADING)
_LONGEST_CAPTION = 2000
_CAPTION_OF_AN_OPINION = 600
_NAME = re.compile(r"[^\W\d_a-z][^\d:;\[\]|]{1,69}")
_NO_NAME = re.compile(r"\n|\bN[oO][sS]?\.|^(?i:et al\b|in re\b|in the )")
# "for the Appellant", or the word as a heading under the date of the hearing
_OVER_COUNSEL = re.compile(r"\b(?:for|the|of|cross|pour)[ -]$| (?:19|20)\d\d\n$", re.IGNORECASE)
# Digits, brackets and rules would show a list of parties, or a name that is withheld.
_IN_A_NAME = r"[^\d\n,:;()\[\]_*…■]"
_LEGAL_FORM = r"(?:spol\. s r\. ?o\.|s\. ?r\. ?o\.|a\. ?s\.|[sS]p\. z o\. ?o\.|S\. ?[AL]\.(?:U\.)?)"
_ANY_NAME = rf"(?P<name>{_IN_A_NAME}{{2,70}}?(?:, {_LEGAL_FORM})?)"
_FIRM = rf"(?P<name>(?![a-zž]){_IN_A_NAME}{{2,60}}?,? {_LEGAL_FORM})"
_WORD = re.compile(r"(?!X{3}|GmbH|Herrn|Frau)\b[^\W\d_]{3}")
_PADDING = " \n\t,-–—…:()"


def find_party(
    document: Document,
    language: str,
    sentences: Sequence[Sentence],
    opinions: Sequence[Opinion],
    matter: Matter | None,
) -> str | None:
    """The one name that the caption marks as having brought the matter, or None."""
    if matter is None:
        return None
    caption = document.text[: _end_of_caption(sentences)]
    name = _in_a_set_phrase(caption, language, Matter.APPEAL if matter is Matter.LEAVE else matter)
    words = vocabulary(language)
    if name or matter not in _ROLES or not words.listed(_ROLES[matter]):
        return name
    label, edge = _patterns(words, _ROLES[matter])
    if not label.search(caption) and opinions and opinions[0].start > _LONGEST_CAPTION:
        # After a syllabus, the full caption stands above the opinion.
        caption = document.text[opinions[0].start - _CAPTION_OF_AN_OPINION : opinions[0].start]
    return _before_its_label(caption, label, edge)


def _in_a_set_phrase(caption: str, language: str, matter: Matter) -> str | None:
    """The name in "sul ricorso proposto da ..." or "APELANTE: ...", unless there are several."""
    found = (match for phrase in _set_phrases(language, matter) for match in phrase.finditer(caption))
    names = {" ".join(match["name"].split()) for match in found}
    name = names.pop() if len(names) == 1 else ""
    return name if name[:1].isupper() and _WORD.search(name) else None


def _before_its_label(caption: str, label: re.Pattern[str], edge: re.Pattern[str]) -> str | None:
    """The name in "Ada Holt, Appellant"."""
    befores = [caption[: match.start()] for match in label.finditer(caption)]
    befores = [before for before in befores if not _OVER_COUNSEL.search(before[-7:])]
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
def _patterns(words: Vocabulary, role: Role) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """A party's label, such as "Plaintiff-Appellant,", and whatever may stand before a party's name."""

    def any_of(*roles: Role) -> str:
        listed = [word for each in roles for word in words.listed(each)]
        return "|".join(re.escape(form) for word in listed for form in (word.capitalize(), word.upper()))

    sides = any_of(Role.APPELLANT, Role.CLAIMANT, Role.RESPONDENT)
    links = "|".join(map(re.escape, words.listed(Role.BETWEEN)))
    label = (
        rf"(?:(?:{sides})(?: ?[-–/] ?|, | and ))?(?:{any_of(role)})(?=$|[\n),./-]| \(| (?i:and|et|{links})\b)"
    )
    after_a_side = rf"\b(?:{sides})\b\W*(?:(?i:and|et)\b)?"
    line = r"^(?:.*\d.*|\W*(?i:and|et)\W*|.*\b(?:COURT|CIRCUIT|DISTRICT|DIVISION|JUDGMENT)\b.*|\W+)\n"
    return re.compile(label), re.compile(rf"{line}|{after_a_side}|\b(?i:{links})(?!\w)[.:]?", re.MULTILINE)


@cache
def _set_phrases(language: str, matter: Matter) -> list[re.Pattern[str]]:
    phrases = _listed_phrases().get(language, {}).get(matter.value, ())
    spaced = (phrase.replace(" ", r"\s+") for phrase in phrases)
    return [re.compile(each.replace("{name}", _ANY_NAME).replace("{firm}", _FIRM)) for each in spaced]


@cache
def _listed_phrases() -> dict[str, dict[str, list[str]]]:
    return tomllib.loads((RESOURCES / "results" / "parties.toml").read_text("utf-8"))
