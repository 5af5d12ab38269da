"""The numbers that a decision's paragraphs are cited by.

Years, footnotes, a quoted statute's subsections and a ruling's items open lines with numbers too. A wrong
pinpoint is worse than none, so numbers are believed only where they run in sequence through the reasons.
"""

import re
from collections import defaultdict
from dataclasses import replace
from functools import cache
from itertools import accumulate, pairwise

from lexreader.core.document import BlockKind
from lexreader.ingest.draft import DraftBlock, split_runs, text_of
from lexreader.ingest.prose.raised import levelled
from lexreader.ingest.prose.sequences import Entry, sequences
from lexreader.paths import RESOURCES

_OPENING_NUMBER = re.compile(
    r"""\[\ ?(?P<bracketed>\d{1,4})\ ?\]\.?(?=\s|[^\W\d]|[“"‘„«(]|$)
      | [{\[]?¶\s?(?P<pilcrow>\d{1,4})\ ?[\]}.]?(?=\s|(?<=[\]}])[^\W\d])
      | (?P<dotted>[1-9]\d{0,3}(?=[.．])|[1-9]\d{0,2}(?:\.\d{1,2}){1,3})
        (?:\.-|[.．])?(?=\s|$|(?<=[.．])(?![IVX]+\.)[^\W\d_]{2})
      | \((?P<round>\d{1,3})\)(?=\s)
      | (?P<closed>\d{1,3})\)(?=\s)
      | (?P<bare>[1-9]\d{0,3})(?=\s)(?!\s\w{1,5}\s\d+/\d)  # not a case number, "1 Ws 140/25"
      | (?P<raised>[⁰¹²³⁴⁵⁶⁷⁸⁹]{1,3})""",
    re.VERBOSE,
)
# How a number that is due is looked for.
_FORMS = {
    "bracketed": r"\[ ?{} ?\]",
    "pilcrow": r"[{{\[]?¶ ?{}[\]}}]?(?![\d.,])",
    "dotted": r"{}\.-?(?!\d)",
    "bare": r"{}(?![\d.,/])",
}
_CERTAIN_STYLES = ("bracketed", "pilcrow")  # lists and sections are not numbered like this
_NOTE_STYLES = ("bare", "raised", "closed")
_NOTE_MARKER = re.compile(
    r"(?:(?<=[^\W\d]{2})[.,;:”’\")]{0,3}|(?:(?<=[^\W\d]{5})[.,;]|[”)][.,]?) )(\d{1,3})(?![\w.,/-])"
    r"|(?<=\S)([⁰¹²³⁴⁵⁶⁷⁸⁹]{1,3})"
)
_SENTENCE_END = re.compile(r"[.!?:;,。：；؟।][\W\d⁰¹²³⁴⁵⁶⁷⁸⁹]{0,6}$")
_SHORTEST_SENTENCE = 40
_LONGEST_CAPTION_LINE = 200
_FIRST_YEAR = 1000
_LONG_SEQUENCE = 10
_NOTES_ON_A_PAGE = 4
_NOTES_SAMPLED = 12
_PAGE = 100  # blocks at most
# By whether a sequence is long. With more text for each number, they number an outline's sections.
_MOST_CHARACTERS = {False: 2500, True: 6000}


def number_paragraphs(drafts: list[DraftBlock]) -> None:
    """Set the numbers. A paragraph that ran on from the one before is split off, so the list may grow."""
    body = _Body(drafts)
    believed: list[tuple[str, list[Entry]]] = []
    styles: set[str] = set()
    for opinion in body.opinions():
        believed += (found := body.numbering_of(opinion, styles))
        styles.update(style for style, _ in found)
    splits: dict[int, list[DraftBlock]] = {}
    for style, sequence in believed:
        for entry in sequence:
            _number(drafts[entry.at], ".".join(map(str, entry.value)))
        for before, after in pairwise(sequence):
            if len(before.value) == len(after.value) == 1 and after.value[0] > before.value[0] + 1:
                _fill_gap(drafts, style, before, after, splits)
    if splits:
        drafts[:] = [part for at, draft in enumerate(drafts) for part in (draft, *splits.get(at, ()))]


def _number(draft: DraftBlock, number: str) -> None:
    draft.kind, draft.level, draft.number = BlockKind.PARAGRAPH, 0, number


@cache
def _opinion_heading() -> re.Pattern[str]:
    lines = (RESOURCES / "opinion-headings.txt").read_text("utf-8").splitlines()
    return re.compile("|".join(line for line in lines if line and not line.startswith("#")))


def _ends_a_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(text[-8:]))


class _Body:
    """The blocks' texts and opening numbers, and how much prose stands before each block."""

    def __init__(self, drafts: list[DraftBlock]) -> None:
        self._drafts = drafts
        unread = (BlockKind.FOOTNOTE, BlockKind.FURNITURE, BlockKind.TABLE_ROW)
        self._texts = ["" if draft.kind in unread else text_of(draft).strip() for draft in drafts]
        self._markers_by_block: dict[int, set[str]] = {}
        self._entries = {at: found for at in range(len(drafts)) if (found := self._entry(at))}
        self._prose = [0, *accumulate(map(self._prose_in, range(len(drafts))))] if self._entries else []

    def _entry(self, at: int) -> tuple[str, Entry] | None:
        text, draft = self._texts[at], self._drafts[at]
        if draft.kind is BlockKind.QUOTATION or not (found := _OPENING_NUMBER.match(text)):
            return None
        # Judges put numbered paragraphs in heading styles too.
        if draft.kind is BlockKind.HEADING and not _ends_a_sentence(text):
            return None
        words = text[found.end() : found.end() + 20].lstrip()
        goes_on = words[:1].islower() and ")" not in words[:4]
        # A page's or a line's number, or a note's marker, that came to stand at the start of a line.
        if draft.list_key is None and (not words or (goes_on and found.lastgroup in _NOTE_STYLES)):
            return None
        digits = found[found.lastindex or 0]
        value = (int(digits),) if digits.isdecimal() else tuple(map(int, levelled(digits).split(".")))
        before = self._texts[at - 1] if at else ""
        introduced = before.endswith((":", ":-", ":—", "：")) and (
            bool(_OPENING_NUMBER.match(before))
            or (len(before) >= _SHORTEST_SENTENCE and not _opinion_heading().search(before[:200]))
        )
        return found.lastgroup or "", Entry(at, value, draft.list_key, introduced, text[-1] in ",;")

    def _prose_in(self, at: int) -> int:
        """Captions, lists of parties, headings and signatures are not part of the reasons."""
        text = self._texts[at]
        if len(text) > _LONGEST_CAPTION_LINE or at in self._entries:
            return len(text)
        is_sentence = len(text) >= _SHORTEST_SENTENCE and _ends_a_sentence(text) and text[-1] != ","
        return len(text) if is_sentence else 0

    def opinions(self) -> list[range]:
        """The blocks, parted wherever an opinion's heading is followed by a first number."""
        firsts = (at for at, (_, entry) in self._entries.items() if set(entry.value) == {1})
        starts = [at for at in firsts if self._follows_opinion_heading(at)]
        return [range(*edges) for edges in pairwise([0, *starts, len(self._drafts)])] if self._entries else []

    def _follows_opinion_heading(self, at: int) -> bool:
        for before in range(at - 1, max(at - 6, -1), -1):
            text = self._texts[before]
            if before in self._entries or len(text) > _LONGEST_CAPTION_LINE:
                break
            if _opinion_heading().search(text):
                return True
            if self._prose_in(before):
                break
        return False

    def numbering_of(self, opinion: range, styles_so_far: set[str]) -> list[tuple[str, list[Entry]]]:
        """The believed sequences, each with its style. Whatever is numbered inside one is a list."""
        styles: dict[str, list[Entry]] = defaultdict(list)
        for style, entry in filter(None, map(self._entries.get, opinion)):
            styles[style].append(entry)
        if 2 * self._prose[opinion.start] > self._prose[-1]:
            # What follows the last judge's name may be the notes of all the opinions.
            for style in set(_NOTE_STYLES) - styles_so_far:
                styles.pop(style, None)
        credible = [
            (style, sequence)
            for style, entries in styles.items()
            for sequence in sequences(entries)
            if self._is_credible(style, sequence, opinion)
        ]
        credible.sort(key=lambda found: -len(found[1]) * (3 if found[0] in _CERTAIN_STYLES else 1))
        believed: list[tuple[str, list[Entry]]] = []
        for style, sequence in credible:
            apart = (sequence[-1].at < other[0].at or other[-1].at < sequence[0].at for _, other in believed)
            if not believed or (style == believed[0][0] and len(sequence) >= _LONG_SEQUENCE and all(apart)):
                believed.append((style, sequence))
        return believed

    def _is_credible(self, style: str, sequence: list[Entry], opinion: range) -> bool:
        is_certain, is_long = style in _CERTAIN_STYLES, len(sequence) >= _LONG_SEQUENCE
        if sequence[0].value[0] >= _FIRST_YEAR or (
            len(sequence) == 1 and not is_certain and style != "dotted"
        ):
            return False
        spanned = self._prose[sequence[-1].at + 1] - self._prose[sequence[0].at]
        if not self._runs_through_the_reasons(style, sequence, opinion, spanned):
            return False
        if is_certain and len(sequence) > 2:
            return True
        if spanned > _MOST_CHARACTERS[is_long] * len(sequence) or self._are_not_sentences(sequence):
            return False
        return style not in _NOTE_STYLES or not self._are_notes(sequence, spanned)

    def _runs_through_the_reasons(
        self, style: str, sequence: list[Entry], opinion: range, spanned: int
    ) -> bool:
        """It spans most of the prose, or there are other signs that it is neither a list nor a quotation."""
        first, prose, is_long = sequence[0], self._prose, len(sequence) >= _LONG_SEQUENCE
        before, whole = prose[first.at] - prose[opinion.start], prose[opinion.stop] - prose[opinion.start]
        if not whole or (opinion.start == 0 and whole < 0.15 * prose[-1] and not is_long):
            return False  # a headnote, or the order that is printed before the reasons
        if spanned >= 0.6 * whole:
            return True
        if first.value[0] > 3 or (first.introduced and before > 0.25 * whole) or len(sequence) < 2:
            return False
        opens_opinion = opinion.start > 0 and first.at == opinion.start
        is_of_its_own_kind = (style in _CERTAIN_STYLES and len(sequence) > 2) or (style == "bare" and is_long)
        is_automatic = is_long and first.source is not None and not first.introduced and before < spanned
        if spanned >= 0.3 * whole and (opens_opinion or is_of_its_own_kind):
            return True
        return is_automatic or self._goes_on_past_headings(style, sequence, spanned, before > 0.4 * whole)

    def _goes_on_past_headings(self, style: str, sequence: list[Entry], spanned: int, is_late: bool) -> bool:
        """Reasons may stand between long lists and annexes. Unlike those, they have headings among them."""
        first = sequence[0]
        if len(sequence) < (20 if is_late else 4) or first.value != (1,) or first.introduced:
            return False
        own = sum(len(self._texts[entry.at]) for entry in sequence)
        if style not in ("dotted", "bracketed") or own < 0.4 * spanned or own < 150 * len(sequence):
            return False
        between = (range(one.at + 1, other.at) for one, other in pairwise(sequence))
        return sum(any(map(self._is_heading, gap)) for gap in between) >= max(2, len(sequence) / 8)

    def _is_heading(self, at: int) -> bool:
        return bool(self._texts[at]) and not self._prose_in(at) and self._texts[at][-1] != ","

    def _are_not_sentences(self, sequence: list[Entry]) -> bool:
        """They are the titles of an outline's sections, or ordinals, as in "20. panta"."""
        sample = sequence[:: len(sequence) // 30 + 1]
        texts = [_OPENING_NUMBER.sub("", self._texts[entry.at][:120], 1).lstrip() for entry in sample]
        titles = sum(len(text) < 100 and not _ends_a_sentence(text) for text in texts)
        ordinals = sum(text[:1] != text[:1].title() and ")" not in text[:4] for text in texts)
        return 2 * max(titles, ordinals) > len(texts)

    def _are_notes(self, sequence: list[Entry], spanned: int) -> bool:
        """Notes at the foot of each page run through the text too, but are little of it, and have markers."""
        own = sum(len(self._texts[entry.at]) for entry in sequence)
        if own < (0.25 if len(sequence) >= _LONG_SEQUENCE else 0.5) * spanned:
            return True
        sample = sequence[:_NOTES_SAMPLED]
        starts = [0] * _NOTES_ON_A_PAGE + [entry.at for entry in sample]
        marked = sum(
            any(
                str(entry.value[0]) in self._markers(at)
                for at in range(max(start, entry.at - _PAGE), entry.at)
            )
            for start, entry in zip(starts, sample, strict=False)
        )
        return 5 * marked > 2 * len(sample)

    def _markers(self, at: int) -> set[str]:
        if at not in self._markers_by_block:
            found = _NOTE_MARKER.findall(self._texts[at])
            self._markers_by_block[at] = {levelled(plain or high) for plain, high in found}
        return self._markers_by_block[at]


def _fill_gap(
    drafts: list[DraftBlock], style: str, before: Entry, after: Entry, splits: dict[int, list[DraftBlock]]
) -> None:
    """Look for the missed numbers: oddly typed, on a block taken for a quotation, or inside one."""
    due = before.value[0] + 1
    for at in range(before.at, after.at):
        draft = drafts[at]
        if draft.kind not in (BlockKind.PARAGRAPH, BlockKind.QUOTATION, BlockKind.HEADING):
            continue
        text = text_of(draft).strip()
        if at > before.at and due < after.value[0] and _opens_with(text, style, due):
            if draft.kind is not BlockKind.HEADING or _ends_a_sentence(text):
                _number(draft, str(due))
            due += 1
        while due < after.value[0] and (start := _number_within(text_of(draft), style, due)):
            draft.runs, rest = split_runs(draft.runs, start)
            draft = replace(draft, runs=rest)
            _number(draft, str(due))
            splits.setdefault(at, []).append(draft)
            due += 1


def _opens_with(text: str, style: str, number: int) -> bool:
    """The number of the page may stand before it."""
    form = _FORMS.get(style, r"{}(?: ?[.)])?(?![\d.,/])").format(number)
    spaced = " ".join(str(number))
    return bool(
        re.match(rf"(?:\d{{1,3}} )?{form}|{spaced} [A-Z]|{number}(?: ?\.|$|\(a\)| [A-Z])(?!\d)", text)
    )


def _number_within(text: str, style: str, number: int) -> int | None:
    """Where the number stands before a capital, and not as part of a citation."""
    if style not in _FORMS:
        return None
    if style in _CERTAIN_STYLES:
        before = r"(?<!\bat)(?<!\bpara)(?<!\bpara\.)(?<!paragraph)(?<![,\]])"
    else:
        before = r"(?<!para)(?<!paras)(?<=[\w”’\")\]]{3})[.?!:”]\W{0,2}\d{0,3}"
    pattern = rf"{before} ({_FORMS[style].format(number)}) [“‘\"]?([^\W\d])"
    starts = [found.start(1) for found in re.finditer(pattern, text) if not found[2].islower()]
    return starts[0] if len(starts) == 1 else None
