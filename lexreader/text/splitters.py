"""The sentence splitters to choose from: our own, and the two that the first paper used."""

import os
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from lexreader.core.document import Document, Span
from lexreader.core.errors import ModelError
from lexreader.i18n import _
from lexreader.text.sentences import split_sentences

Splitter = Callable[[Document, str], list[Span]]

BUILT_IN = "built-in"


class SplitterChoice(NamedTuple):
    """A sentence splitter that the user can choose."""

    title: str
    usage: str
    load: Callable[[str], Splitter]  # given what follows the colon


def _spacy(pipeline: str) -> Splitter:
    from lexreader.text.paper_splitters import spacy_splitter

    return spacy_splitter(pipeline)


def _udpipe(model: str) -> Splitter:
    from lexreader.text.paper_splitters import udpipe_splitter

    return udpipe_splitter(model)


SPLITTERS = {
    BUILT_IN: SplitterChoice("Built-in", BUILT_IN, lambda __: split_sentences),
    "spacy": SplitterChoice("spaCy", "spacy[:PIPELINE]", _spacy),
    "udpipe": SplitterChoice("UDPipe", "udpipe[:FILE|LANGUAGE]", _udpipe),
}


def load_splitter(name: str | None = None) -> Splitter:
    """With no model after a colon, spaCy and UDPipe take the installed one for a decision's language."""
    return _load(chosen_splitter(name))


def chosen_splitter(name: str | None) -> str:
    return name or os.environ.get("LEXREADER_SPLITTER") or BUILT_IN


@cache
def _load(name: str) -> Splitter:
    kind, __, model = name.partition(":")
    if kind not in SPLITTERS or (kind == BUILT_IN and model):
        choices = ", ".join(choice.usage for choice in SPLITTERS.values())
        raise ModelError(
            _("There is no sentence splitter called {name}: choose from {choices}.").format(
                name=name, choices=choices
            )
        )
    try:
        return SPLITTERS[kind].load(model)
    except ImportError as error:
        title = SPLITTERS[kind].title
        raise ModelError(
            _('Splitting with {title} needs more packages: pip install ".[splitters]".').format(title=title)
        ) from error
