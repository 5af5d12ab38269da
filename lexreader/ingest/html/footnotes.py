"""Finds a page's footnotes by following the links of their markers."""

import re
from collections import defaultdict
from xml.etree.ElementTree import Element

from lexreader.ingest.html.tree import BLOCK_TAGS
from lexreader.ingest.markup import SKIP, Role, Shape, plain_text

_MARKER = re.compile(
    r"[\[(]?(?:fn\.? ?)?(\*{0,3}\d{1,4}|[*†‡]{1,4}|[ivxl]{1,6}|[a-z])[\])]?\.?", re.IGNORECASE
)
_NOTE_NAME = re.compile(r"note|ftn|edn|fuss|(?<![a-z])fn", re.IGNORECASE)
_ONE_NOTE = re.compile(r"(?:^|\s)(?:doc-)?(?:foot|end)note(?:\s|$)")
_WORD_OPENS = re.compile(r"[\w\"“„«‘§]")
_LINK_BACK = re.compile(r"[↩↑^\ufe0e\ufe0f]+")


def footnote_roles(page: Element) -> dict[Element, Role]:
    """The roles of the notes, of their markers and of their links back."""
    order = {element: at for at, element in enumerate(page.iter())}
    parents = {child: parent for parent in order for child in parent}
    targets = {name: e for e in reversed(order) for name in (e.get("id"), e.get("name")) if name}
    roles: dict[Element, Role] = {}
    links: list[tuple[Element, Element, str]] = []
    for link in page.iter("a"):
        target = targets.get(link.get("href", "").partition("#")[2])
        if _LINK_BACK.fullmatch(plain_text(link)):
            roles[link] = SKIP
        elif target is not None and order[target] > order[link] and _is_marker(link, parents[link], target):
            block = target
            while block.tag not in BLOCK_TAGS and block is not page:
                block = parents[block]
            if order[block] > order[link]:
                links.append((link, block, plain_text(link)))
    blocks = {block for _, block, _ in links}
    keys: dict[Element, str] = {}
    refused: set[Element] = set()
    for link, block, marker in links:
        if block in keys:
            roles[link] = Role(Shape.MARKER, key=keys[block])
            continue
        if block in refused:
            continue
        note = _whole_note(block, marker, parents, blocks, order[link], order)
        _set_apart(marker, note)
        text = plain_text(note)
        if not _opens_with(text, marker) and note.tag != "li" and not _NOTE_NAME.search(_names(note)):
            refused.add(block)
            continue
        key = keys[block] = str(order[note])
        roles[link] = Role(Shape.MARKER, key=key)
        roles[note] = Role(
            Shape.NOTE, key=key, label=marker, before="" if _opens_with(text, marker) else marker
        )
    return roles | _unlinked_notes(page, roles)


def _unlinked_notes(page: Element, linked: dict[Element, Role]) -> dict[Element, Role]:
    """Notes that are marked as such, but whose markers lead nowhere."""
    roles = {}
    markers: dict[str, list[Element]] = defaultdict(list)
    keys: dict[str, list[str]] = defaultdict(list)
    for at, element in enumerate(page.iter()):
        named = element.tag == "footnote" or (element.tag in BLOCK_TAGS and _ONE_NOTE.search(_names(element)))
        if not (named or element.tag in ("sup", "footnotemark")) or any(
            inner in linked for inner in element.iter()
        ):
            continue
        text = plain_text(element)
        if not named:
            markers[text.strip("[]()")].append(element)
        elif marker := _MARKER.fullmatch(element.get("label") or text.partition(" ")[0]):
            keys[marker[1]].append(f"unlinked {at}")
            roles[element] = Role(
                Shape.NOTE,
                key=keys[marker[1]][-1],
                label=marker[1],
                before="" if _opens_with(text, marker[1]) else marker[1],
            )
    # Each opinion counts from 1, so they pair off in order. If the counts differ, a link would be a guess.
    for number, notes in keys.items():
        if len(notes) == len(markers[number]):
            for reference, key in zip(markers[number], notes, strict=True):
                roles[reference] = Role(Shape.MARKER, key=key)
    return roles


def _names(element: Element) -> str:
    return " ".join(element.get(name, "") for name in ("class", "id", "name", "role"))


def _is_marker(link: Element, parent: Element, target: Element) -> bool:
    """A link to a numbered paragraph looks the same, but is not raised, answered or called a note."""
    if not _MARKER.fullmatch(plain_text(link)):
        return False
    raised = parent.tag == "sup" or link.find("sup") is not None
    answered = target.get("href", "") in (f"#{name}" for name in (link.get("id"), link.get("name")) if name)
    return raised or answered or bool(_NOTE_NAME.search(f"{_names(link)} {_names(target)}"))


def _set_apart(marker: str, note: Element) -> None:
    """A raised number needs no space after it on the page, but does in the text."""
    for element in note.iter():
        if text := (element.text or "").strip():
            if text == marker and not len(element) and _WORD_OPENS.match(plain_text(note), len(marker)):
                element.text = text + " "
            return


def _opens_with(text: str, marker: str) -> bool:
    bare = marker.strip("[]().")
    opening = text.lstrip("[( ")
    return opening.startswith(bare) and not opening[len(bare) : len(bare) + 1].isdigit()


def _whole_note(
    block: Element,
    marker: str,
    parents: dict[Element, Element],
    blocks: set[Element],
    after: int,
    order: dict[Element, int],
) -> Element:
    """The link leads to a note's first paragraph, or to its number. Its wrapper holds the rest."""
    while (parent := parents.get(block)) is not None and parent[0] is block and order[parent] > after:
        only_the_number = len(plain_text(block)) <= len(marker) + 3
        if not (only_the_number or parent.tag == "li" or _NOTE_NAME.search(_names(parent))):
            break
        if any(inner in blocks for sibling in parent[1:] for inner in sibling.iter()):
            break
        block = parent
    return block
