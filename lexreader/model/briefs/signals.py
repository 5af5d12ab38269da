"""What is known of each sentence that may make it a key one, in the same terms for every language."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexreader.core.document import BlockKind, Span
from lexreader.core.labels import Part
from lexreader.core.opinion import Opinion, OpinionKind
from lexreader.core.segmentation import Segmentation
from lexreader.core.voice import Voice
from lexreader.model import cues as label_cues
from lexreader.model.arrays import Flags, Floats, Indices, unit_rows
from lexreader.model.briefs.cues import CUES, cue_pattern
from lexreader.model.encoders.token_table import TokenTable
from lexreader.model.voices.quotations import quoted_shares

Signals = dict[str, Floats]

_PARTS = (Part.SUMMARY, Part.HISTORY, Part.SUBMISSIONS, Part.ARGUMENTATION, Part.RULING)
_STRAY = (Part.FOOTNOTES, Part.FOOTER, Part.ANNEX)
_MEANING = 256  # the leading dimensions of a sentence's vector; the rest are its opening words
_DENSE_SCRIPTS = {"zh": 3, "ja": 2.5, "ko": 2}
_SHORTEST_STORY, _LONGEST_DIGRESSION = 7, 25  # sentences
_SHORT_HEADING = 70
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_DIGITS = re.compile(r"\d")
_CITES = re.compile(r" v\.? [A-Z]|\[\d{4}\]|§|\d/\d\d|\b\d+ [A-Z][\w. ]{1,12} \d+\b")
_NAME = re.compile(r"[a-zß-ÿ,] [A-ZÀ-Þ]")


class Reading(NamedTuple):
    """A decision's sentences as the scorer sees them, a row each."""

    signals: Signals
    body: Flags  # the leading opinion's prose
    vectors: Floats  # less the decision's mean, which takes away most of its language and topic


def leading_opinion(opinions: Sequence[Opinion]) -> Opinion | None:
    """The opinion of the court or, among speeches for the result, the one that gives the reasons."""
    majority = [one for one in opinions if one.kind is OpinionKind.MAJORITY]
    agreeing = [one for one in opinions if one.kind is OpinionKind.CONCURRING]
    lead = max(majority, key=_length, default=None)
    longest = max(agreeing, key=_length, default=None)
    if lead and (lead.of_court or not longest or 4 * _length(lead) > _length(longest)):
        return lead
    return longest


def density(language: str) -> float:
    """How many letters of an alphabet it takes to say as much as one character of this language."""
    return _DENSE_SCRIPTS.get(language, 1)


def read_signals(segmentation: Segmentation, table: TokenTable) -> Reading:
    """The signals and vector of every sentence."""
    spans = [Span(sentence.start, sentence.end) for sentence in segmentation.sentences]
    texts = [segmentation.text[start:end] for start, end in spans]
    lead = leading_opinion(segmentation.opinions) or Span(0, len(segmentation.text))
    starts = np.array([span.start for span in spans])
    signals = (
        _layers(segmentation) | _cues(texts, segmentation.language) | _looks(texts, segmentation.language)
    )
    in_lead = (lead.start <= starts) & (starts < lead.end)
    body = in_lead & (sum(signals[part] for part in _PARTS) > 0)
    if segmentation.headnote:
        body &= (starts < segmentation.headnote.start) | (segmentation.headnote.end <= starts)
    body |= not body.any()
    signals["in_lead"] = in_lead.astype(np.float32)
    signals["quoted"] = quoted_shares(segmentation.document, spans)[:, 0]
    signals |= _place(segmentation, starts, body, signals) | _headings(segmentation, texts, signals)
    signals |= _story(body, signals)
    vectors = table.encode(texts)
    vectors -= vectors[body].sum(axis=0) / (body.sum() + 2)
    signals |= _likeness(vectors, body, signals) | _recurrence(*table.tokenise(texts), body)
    return Reading({name: np.asarray(column, np.float32) for name, column in signals.items()}, body, vectors)


def _length(opinion: Opinion) -> int:
    return opinion.end - opinion.start


def _parts(segmentation: Segmentation) -> list[Part]:
    """Each sentence's part. Prose that was doubtfully taken for notes goes on with the part before it."""
    document, parts = segmentation.document, list[Part]()
    for one in segmentation.sentences:
        is_stray = one.part in _STRAY and one.by == "model" and bool(parts) and parts[-1] in _PARTS[:-1]
        if is_stray and document.block_at(one.start).kind is BlockKind.PARAGRAPH:
            # Where the format has lifted the notes out, none is left in the body.
            is_stray = one.doubtful or (one.part is Part.FOOTNOTES and bool(document.note_references))
            parts.append(parts[-1] if is_stray else one.part)
        else:
            parts.append(one.part)
    return parts


def _layers(segmentation: Segmentation) -> Signals:
    sentences = segmentation.sentences
    mended = _parts(segmentation)
    parts = {str(part): np.array([one is part for one in mended], np.float32) for part in _PARTS}
    voices = {str(voice): np.array([one.voice is voice for one in sentences], np.float32) for voice in Voice}
    sure = np.array([one.voice_confidence or 0 for one in sentences], np.float32)
    return parts | voices | {"surely_court": voices["court"] * sure}


def _cues(texts: Sequence[str], language: str) -> Signals:
    folded = [label_cues.fold(text) for text in texts]
    signals = {}
    for name in CUES:
        search = cue_pattern(name, language).search
        signals[f"says_{name}"] = np.array([search(text) is not None for text in folded], np.float32)
    found, _ = label_cues.find_cues(texts, (), language)
    signals |= {f"says_{name}": found[:, label_cues.CUES.index(name)] for name in label_cues.PROSE_CUES}
    asks = np.array([text.rstrip("\"”’»“' ").endswith(("?", "？", "؟")) for text in texts], np.float32)
    indirect = np.maximum(signals["says_whether"], asks)
    return signals | {
        "asks": asks,
        "puts_issue": signals["says_issue"] * indirect,
        "puts_question": signals["says_question"] * indirect,
    }


def _looks(texts: Sequence[str], language: str) -> Signals:
    lengths = np.array([len(text) for text in texts], np.float32) * density(language)

    def count(pattern: re.Pattern[str]) -> Floats:
        return np.array([len(pattern.findall(text)) for text in texts], np.float32)

    return {
        "length": np.log(np.clip(lengths, 20, 700) / 160),
        "short": np.clip(1 - lengths / 110, 0, 1),
        "long": np.clip(lengths / 350 - 1, 0, 2),
        "digits": np.minimum(8 * count(_DIGITS) / lengths, 1),
        "dated": np.minimum(count(_YEAR), 1),
        "cites": np.minimum(count(_CITES), 2) / 2,
        "names": np.minimum(30 * count(_NAME) / lengths, 1),
    }


def _place(segmentation: Segmentation, starts: Indices, body: Flags, signals: Signals) -> Signals:
    """Where a sentence stands among the leading opinion's, and in its paragraph."""
    blocks = np.searchsorted([block.start for block in segmentation.document.blocks], starts, "right")
    before: Indices = np.cumsum(body) - body
    after = body.sum() - before - body
    reasons = body & (signals["argumentation"] > 0)
    told = body & (signals["summary"] + signals["history"] > 0)
    reasons_before: Indices = np.cumsum(reasons) - reasons
    framing = body * (signals["says_issue"] + signals["puts_question"] / 3)
    return {
        "first_to_frame": np.minimum(framing, 1) * np.exp((framing - np.cumsum(framing)) / 2),
        "position": body * before / body.sum(),
        "at_start": body * np.exp(-before / 5),
        "near_start": body * np.exp(-before / 25),
        "at_end": body * np.exp(-after / 6),
        "near_end": body * np.exp(-after / 30),
        "opens_reasons": reasons * np.exp(-reasons_before / 6),
        "closes_reasons": reasons * np.exp((reasons_before + 1 - reasons.sum()) / 8),
        "opens_story": told * np.exp((1 - np.cumsum(told)) / 6),
        "opens_paragraph": (np.diff(blocks, prepend=-1) > 0).astype(np.float32),
        "closes_paragraph": (np.diff(blocks, append=blocks[-1] + 1) > 0).astype(np.float32),
    }


def _headings(segmentation: Segmentation, texts: Sequence[str], signals: Signals) -> Signals:
    """What the nearest heading above announces, fading with each sentence below it."""
    is_heading = np.array([one.part is Part.HEADING for one in segmentation.sentences])
    is_short = np.array([len(text) < _SHORT_HEADING for text in texts])
    rows = np.arange(len(texts))
    latest = np.maximum.accumulate(np.where(is_heading, rows, 0))
    found, _ = label_cues.find_cues([texts[row] for row in rows[is_heading]], (), segmentation.language)
    of_facts = np.zeros(len(texts), np.float32)
    of_facts[is_heading] = found[:, label_cues.CUES.index("heading_history")]
    of_issue = is_heading * is_short * np.maximum(signals["says_question"], signals["says_issue"])
    return {
        "under_issue": of_issue[latest] * np.exp((latest + 1 - rows) / 3) * ~is_heading,
        "under_facts": of_facts[latest] * np.exp((latest + 1 - rows) / 12) * ~is_heading,
        "before_heading": np.append(is_heading[1:], False).astype(np.float32),
    }


def _story(body: Flags, signals: Signals) -> Signals:
    """Where the facts are told in order: from their heading, if they have one, to the going to court."""
    rows = np.arange(len(body))
    told = body & (signals["summary"] + signals["history"] > 0)
    before_reasons = np.cumsum(body * signals["argumentation"]) < _LONGEST_DIGRESSION
    headed = told & before_reasons & (signals["under_facts"] > 0.5)
    narrated = told & (signals["history"] > 0) & (signals["dated"] + signals["says_here"] > 0)
    first = int((headed if headed.any() else narrated).argmax())
    in_court = told & (rows > first + 1) & (signals["says_history"] + signals["says_reported_ruling"] > 0)
    sues = told & (rows > first + 1) & (signals["says_suit"] > 0)
    suit = next((int(flags.argmax()) for flags in (sues, in_court) if flags.any()), None)
    if suit is None:
        suit = int(rows[told].max(initial=first))
    elif not headed.any():  # an introduction may stand between the first date and the story
        breaks = rows[(signals["before_heading"] > 0) & (first < rows) & (rows < suit - _SHORTEST_STORY)]
        first = int(breaks[0]) + 2 if len(breaks) else first
    in_story: Floats = (told & (first <= rows) & (rows <= suit)).astype(np.float32)
    return {
        "in_story": in_story,
        "begins_story": in_story * np.exp(np.minimum(first - rows, 0) / 2),
        "reaches_dispute": in_story * np.exp(np.minimum(rows - suit, 0) / 4),
    }


def _likeness(vectors: Floats, body: Flags, signals: Signals) -> Signals:
    """How near each sentence is in meaning to those that frame the case, in standard deviations."""
    meanings = unit_rows(vectors[:, :_MEANING])
    frames = {
        "like_issue": signals["puts_issue"] + signals["says_issue"] / 2 + signals["puts_question"] / 3,
        "like_opening": signals["at_start"] + signals["near_start"] / 4,
        "like_close": signals["closes_reasons"] + signals["says_holding"] / 3,
        "like_reasons": signals["argumentation"] * signals["court"],
        "like_story": signals["summary"] + signals["history"],
        "like_ruling": signals["ruling"],
    }
    likeness = {}
    for name, frame in frames.items():
        weights = frame * body * (1 - signals["short"])
        own = weights * (meanings**2).sum(axis=1)  # a sentence is no witness for itself
        likeness[name] = _standardised(meanings @ (weights @ meanings) - own, body)
    return likeness


def _recurrence(ids: Indices, counts: Indices, body: Flags) -> Signals:
    """How much of a sentence is in phrases that the decision comes back to, as it does to its point."""
    rows = np.repeat(np.arange(len(counts)), counts)
    signals, phrases = {}, ids.astype(np.int64)
    for size in (2, 3, 4):
        phrases = phrases[:-1] * 1_000_003 + ids[size - 1 :]  # wrapping round does no harm to a hash
        _, which, times = np.unique(phrases, return_inverse=True, return_counts=True)
        total = np.bincount(rows[size - 1 :], np.log(np.minimum(times[which], 8)), len(counts))
        signals[f"recurs_{size}"] = _standardised((total / (counts + 8)).astype(np.float32), body)
    return signals


def _standardised(values: Floats, body: Flags) -> Floats:
    scaled: Floats = np.clip((values - values[body].mean()) / (values[body].std() + 1e-3), -3, 3)
    return scaled
