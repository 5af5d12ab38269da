"""spaCy and spacy-udpipe as splitters. Neither is imported before it is chosen, and nothing is downloaded."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from importlib import import_module
from itertools import accumulate, pairwise
from pathlib import Path
from typing import TYPE_CHECKING

from lexreader.core.document import Block, Document, Span
from lexreader.core.errors import ModelError
from lexreader.i18n import _
from lexreader.text.clauses import clause_starts, long_for

if TYPE_CHECKING:
    from spacy.language import Language

# Given passages of text, it yields for each the offsets at which sentences start.
Starts = Callable[[list[str]], Iterable[Iterable[int]]]

SENTENCIZER = "sentencizer"
_PASSAGE = 10_000  # characters; spaCy's parser needs about 10 kB of memory for each
_UNUSED_BY_PARSER = ["tagger", "morphologizer", "attribute_ruler", "lemmatizer", "ner"]
_LARGEST_FIRST = ("lg", "md", "sm", "trf")
_MULTILINGUAL = "xx"
_TRIMMED = re.compile(r"\S(?:.*\S)?", re.DOTALL)
_VISIBLE = re.compile(r"\S")


def spacy_splitter(pipeline: str) -> Callable[[Document, str], list[Span]]:
    import_module("spacy")
    if pipeline == SENTENCIZER:
        return partial(split_with, _spacy_rules)
    return _for_every_language(_spacy_pipeline(pipeline)) if pipeline else partial(split_with, _spacy_for)


def udpipe_splitter(model: str) -> Callable[[Document, str], list[Span]]:
    import_module("spacy_udpipe")
    return _for_every_language(_udpipe(model)) if model else partial(split_with, _udpipe)


def split_with(starts_for: Callable[[str], Starts], document: Document, language: str) -> list[Span]:
    """Only the starts are taken from the library, so the spans keep the promises of split_sentences."""
    text, long = document.text, long_for(language)
    passages = [passage for block in document.blocks for passage in _passages(text, block)]
    found = starts_for(language)([text[start:end] for start, end in passages])
    sentences: list[Span] = []
    for (first, last), starts in zip(passages, found, strict=True):
        edges = sorted({first, last, *(min(first + start, last) for start in starts)})
        for start, end in pairwise(edges):
            clauses = clause_starts(text, start, end) if end - start > long else ()
            pieces = (_TRIMMED.search(text, *piece) for piece in pairwise([start, *clauses, end]))
            sentences.extend(Span(*piece.span()) for piece in pieces if piece)
    return sentences


def _for_every_language(starts: Starts) -> Callable[[Document, str], list[Span]]:
    return partial(split_with, lambda language: starts)


def _passages(text: str, block: Block) -> Iterator[Span]:
    start = block.start
    if block.end - start > _PASSAGE:
        for cut in clause_starts(text, block.start, block.end):
            if cut - start > _PASSAGE:
                yield Span(start, cut)
                start = cut
    yield Span(start, block.end)


@cache
def _spacy_for(language: str) -> Starts:
    from spacy.util import get_installed_models

    installed = get_installed_models()
    code = {"no": "nb"}.get(language, language)
    for prefix in (f"{code}_", f"{_MULTILINGUAL}_sent_"):
        for size in _LARGEST_FIRST:
            for name in sorted(installed):
                if name.startswith(prefix) and name.endswith(size):
                    return _spacy_pipeline(name)
    raise ModelError(
        _(
            "No spaCy pipeline is installed for the language {language}: install one, such as "
            "the multilingual xx_sent_ud_sm, with `python -m spacy download NAME`, or choose "
            "spacy:{sentencizer}."
        ).format(language=language, sentencizer=SENTENCIZER)
    )


@cache
def _spacy_pipeline(name: str) -> Starts:
    import spacy

    source = name if spacy.util.is_package(name) else Path(name).expanduser()
    if isinstance(source, Path) and not source.is_dir():
        raise ModelError(
            _("The spaCy pipeline {name} is not installed: run `python -m spacy download {name}`.").format(
                name=name
            )
        )
    try:
        pipeline = spacy.load(source, exclude=_UNUSED_BY_PARSER)
        marks_sentences = pipeline("One. Two.").has_annotation("SENT_START")
    except Exception as error:  # each component fails in its own way
        raise ModelError(
            _("{name} is not a pipeline that this version of spaCy can load.").format(name=name)
        ) from error
    if not marks_sentences:
        raise ModelError(_("The spaCy pipeline {name} does not find sentences.").format(name=name))
    return partial(_spacy_starts, pipeline)


@cache
def _spacy_rules(language: str) -> Starts:
    import spacy

    try:
        pipeline = spacy.blank(language)
    except ImportError:  # spaCy lacks the language, or a package for its words
        pipeline = spacy.blank(_MULTILINGUAL)
    pipeline.add_pipe(SENTENCIZER)
    return partial(_spacy_starts, pipeline)


def _spacy_starts(pipeline: "Language", passages: list[str]) -> Iterator[list[int]]:
    for passage, parsed in zip(passages, pipeline.pipe(passages, batch_size=16), strict=True):
        yield _starts_in(passage, (sentence.text for sentence in parsed.sents))


@cache
def _udpipe(model: str) -> Starts:
    from spacy_udpipe import UDPipeModel, utils

    if Path(model).expanduser().is_file():
        path = str(Path(model).expanduser())
    elif model not in utils.LANGUAGES:
        raise ModelError(
            _("{model} is neither a UDPipe model's file nor a language that spacy-udpipe knows.").format(
                model=model
            )
        )
    else:
        try:
            path = utils.get_path(model)
        except Exception as error:  # it raises nothing narrower
            command = f"python -c \"import spacy_udpipe; spacy_udpipe.download('{model}')\""
            raise ModelError(
                _("UDPipe's model for {model} is not installed: run `{command}`.").format(
                    model=model, command=command
                )
            ) from error
    udpipe = UDPipeModel(model, path)
    if not udpipe.model or not udpipe.model.newTokenizer(udpipe.model.DEFAULT):
        raise ModelError(_("{path} is not a UDPipe model that can find sentences.").format(path=path))
    # The tokeniser alone settles the sentences: tagging and parsing them would only take time.
    return lambda passages: (
        _starts_in(passage, (sentence.getText() for sentence in udpipe.tokenize(passage)))
        for passage in passages
    )


def _starts_in(passage: str, sentences: Iterable[str]) -> list[int]:
    """UDPipe rewrites white space, and so do some of spaCy's tokenisers. Every other character stays."""
    offsets = [match.start() for match in _VISIBLE.finditer(passage)]
    counts = accumulate(len("".join(sentence.split())) for sentence in sentences)
    return [offsets[count] for count in counts if count < len(offsets)]
