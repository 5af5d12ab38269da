"""`lexreader search`."""

import json
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace

from lexreader.app.library import collections, importing, metadata, search
from lexreader.app.library.library import Library
from lexreader.app.library.privacy import refuse_private_mode
from lexreader.app.library.search import Search, Side, Snippet
from lexreader.cli.main import complain
from lexreader.cli.terminal import PARTS_HELP, ProgressLine, for_a_terminal
from lexreader.core.errors import LexReaderError, StoreError
from lexreader.core.metadata import Metadata
from lexreader.core.result import ResultKind
from lexreader.core.voice import Voice
from lexreader.export.content import name_of, parts_named
from lexreader.i18n import _

_EXAMPLES = f"""\
{_("examples:")}
  lexreader search proportionality --in analysis
  lexreader search '"fair notice" onerous'
  lexreader search 'notice /10 onerous OR unusual -consumer'
  lexreader search 'Can a hidden term bind a customer?' --meaning
  lexreader search --cites '§ 6 IFG' --voice court --result dismissed

{PARTS_HELP}"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = _EXAMPLES
    argument = parser.add_argument
    argument("words", nargs="*", metavar="QUERY", help=_('words, "phrases", stems*, OR, NOT and NEAR/5'))
    argument("--meaning", action="store_true", help=_("find passages that say this in any words or language"))
    argument(
        "--in",
        dest="parts",
        metavar="LIST",
        help=_("only in these labels or parts, such as analysis,dissent"),
    )
    argument("--collection", metavar="NAME", help=_("only in this collection"))
    argument("--voice", choices=list(map(str, Voice)), help=_("only in this speaker's words"))
    argument(
        "--opinion", choices=list(map(str, Side)), help=_("only in the majority's opinion, or a dissent")
    )
    argument("--notes", action="store_true", help=_("only in your notes, highlights and briefs"))
    argument("--court", default="", metavar="NAME", help=_("only courts with this in their name"))
    argument(
        "--since", type=_date, metavar="DATE", help=_("only from this year, month or day, such as 2021-05")
    )
    argument("--until", type=_date, metavar="DATE", help=_("only up to the end of this year, month or day"))
    argument(
        "--result",
        type=_results,
        metavar="LIST",
        help=_("only these results: {results}").format(results=", ".join(ResultKind)),
    )
    argument("--cites", default="", metavar="TEXT", help=_("only decisions that cite this provision or case"))
    argument(
        "--limit", type=int, default=20, metavar="N", help=_("how many to show (default: 20; 0 shows all)")
    )
    argument("--json", action="store_true", help=_("one JSON object a line"))


def run(options: Namespace) -> int:
    """As with grep, the status is 1 where nothing is found."""
    refuse_private_mode()
    sought, line = _search_from(options), ProgressLine(sys.stderr)
    with Library() as library:
        if sought.collection is not None and sought.collection not in collections.list_collections(library):
            raise StoreError(
                _("There is no collection called “{name}”.").format(name=for_a_terminal(sought.collection))
            )
        importing.repair(library, progress=line.show)
        results = search.find(library, sought, progress=line.show)
        found = results.ids
        line.clear()
        if not found and not library.entries():
            complain(_("The library is empty; “lexreader add FOLDER” fills it."))
        shown = found[: options.limit] if options.limit > 0 else found
        for decision in shown:
            (snippet,) = search.snippets(library, sought, [decision], results)
            details, source = metadata.details_of(library, decision)
            write = _as_json if options.json else _as_text
            sys.stdout.buffer.write(write(details, str(source) if source else None, snippet).encode() + b"\n")
    sys.stdout.flush()
    for notice in library.take_notices():
        complain(notice)
    if results.partial.intersection(shown):
        complete = len(found) - len(results.partial)
        complain(
            _("Decisions with all the words: {count:,}. The others have some of them.").format(count=complete)
        )
    if not options.json:
        print(_summary(len(found), len(shown)), file=sys.stderr)
    return int(not found)


def _summary(found: int, shown: int) -> str:
    if shown < found:
        words = _("{found:,} found; {shown:,} shown (--limit 0 shows all).")
    else:
        words = _("{found:,} found.")
    return words.format(found=found, shown=shown)


def _search_from(options: Namespace) -> Search:
    # Among several arguments, one with a space was quoted, and the shell has taken the marks.
    quoted = (f'"{word}"' if " " in word and '"' not in word else word for word in options.words)
    sought = Search(
        " ".join(quoted if len(options.words) > 1 and not options.meaning else options.words),
        parts_named(options.parts) or (),
        options.collection,
        voice=options.voice and Voice(options.voice),
        side=options.opinion and Side(options.opinion),
        own=options.notes,
        court=options.court,
        since=options.since or "",
        until=options.until or "",
        results=options.result or (),
        cites=options.cites,
        meaning=options.meaning,
    )
    if sought.is_empty and not options.words:
        raise LexReaderError(_("Give some words to search for, or a filter such as --court."))
    return sought


def _date(typed: str) -> str:
    if not search.is_date(typed):
        raise ArgumentTypeError("write it as 2021, 2021-05 or 2021-05-31")
    return typed


def _results(typed: str) -> list[ResultKind]:
    try:
        return [ResultKind(name.strip()) for name in typed.split(",")]
    except ValueError:
        raise ArgumentTypeError(f"choose from {', '.join(ResultKind)}") from None


def _as_text(details: Metadata, source: str | None, snippet: Snippet | None) -> str:
    lines = [details.caption, source, snippet and f"{_place(snippet)}: {_marked(snippet)}"]
    return "\n  ".join(map(for_a_terminal, filter(None, [details.title, *lines]))) + "\n"


def _place(snippet: Snippet) -> str:
    return _("Your note") if snippet.is_note else name_of(snippet.part)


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
