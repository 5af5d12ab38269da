"""`lexreader search`."""

import json
import sys
from argparse import ArgumentParser, Namespace

from lexreader.app.library import collections, importing, metadata, search
from lexreader.app.library.library import Library
from lexreader.app.library.privacy import refuse_private_mode
from lexreader.app.library.search import Search, Snippet
from lexreader.cli.main import complain
from lexreader.cli.terminal import PARTS_HELP, ProgressLine, for_a_terminal
from lexreader.core.errors import StoreError
from lexreader.core.metadata import Metadata
from lexreader.export.content import name_of, parts_named

_EXAMPLES = f"""\
examples:
  lexreader search proportionality --in analysis
  lexreader search '"fair notice" onerous'

{PARTS_HELP}"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = _EXAMPLES
    argument = parser.add_argument
    argument("words", nargs="+", metavar="QUERY", help='words, "phrases" and stems such as proportion*')
    argument(
        "--in", dest="parts", metavar="LIST", help="only in these labels or parts, such as analysis,dissent"
    )
    argument("--collection", metavar="NAME", help="only in this collection")
    argument("--limit", type=int, default=20, metavar="N", help="how many to show (default: 20; 0 shows all)")
    argument("--json", action="store_true", help="one JSON object a line")


def run(options: Namespace) -> int:
    """As with grep, the status is 1 where nothing is found."""
    refuse_private_mode()
    # Among several arguments, one with a space was quoted, and the shell has taken the marks.
    quoted = (f'"{word}"' if " " in word and '"' not in word else word for word in options.words)
    typed = " ".join(quoted) if len(options.words) > 1 else options.words[0]
    sought, line = (
        Search(typed, parts_named(options.parts) or (), options.collection),
        ProgressLine(sys.stderr),
    )
    with Library() as library:
        if sought.collection is not None and sought.collection not in collections.list_collections(library):
            raise StoreError(f"There is no collection called “{for_a_terminal(sought.collection)}”.")
        importing.repair(library, progress=line.show)
        found = search.search(library, sought, progress=line.show)
        line.clear()
        if not found and not library.entries():
            complain("The library is empty; “lexreader add FOLDER” fills it.")
        shown = found[: options.limit] if options.limit > 0 else found
        for decision in shown:
            (snippet,) = search.snippets(library, sought, [decision])
            details, source = metadata.details_of(library, decision)
            write = _as_json if options.json else _as_text
            sys.stdout.buffer.write(write(details, str(source) if source else None, snippet).encode() + b"\n")
    sys.stdout.flush()
    for notice in library.take_notices():
        complain(notice)
    if not options.json:
        more = f"; {len(shown):,} shown (--limit 0 shows all)" * (len(shown) < len(found))
        print(f"{len(found):,} found{more}.", file=sys.stderr)
    return int(not found)


def _as_text(details: Metadata, source: str | None, snippet: Snippet | None) -> str:
    lines = [details.caption, source, snippet and f"{name_of(snippet.part)}: {_marked(snippet)}"]
    return "\n  ".join(map(for_a_terminal, filter(None, [details.title, *lines]))) + "\n"


def _marked(snippet: Snippet) -> str:
    text = snippet.text
    for start, end in reversed(snippet.marks):
        text = f"{text[:start]}**{text[start:end]}**{text[end:]}"
    return text


def _as_json(details: Metadata, source: str | None, snippet: Snippet | None) -> str:
    hit = snippet and {
        **snippet.hit._asdict(),
        "label": snippet.part.label,
        "part": snippet.part,
        "snippet": snippet.text,
    }
    return json.dumps({**details._asdict(), "source": source, "hit": hit})
