"""The table of commands, and what all of them share: errors are one sentence and a non-zero exit."""

import errno
import os
import re
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any

from lexreader import __version__
from lexreader.core.errors import LexReaderError
from lexreader.i18n import N_, _

# Each is a module here, with `add_arguments(parser)` and `run(options) -> int`, imported only when called.
COMMANDS = {
    "segment": _("label decisions and export them"),
    "add": _("add decisions to the library"),
    "search": _("search the library"),
    "share": _("write decisions, with your work on them, to one file"),
    "import": _("merge a shared file into the library"),
    "train": _("teach a model from corrected or labelled decisions"),
    "models": _("list, activate, share or delete models"),
    "encoder": _("list, add or remove sentence encoders"),
    "experiments": _("run both papers' experiments"),
    "evaluate": _("measure a model on labelled decisions"),
    "rebuild": _("train the shipped model again from a corpus folder"),
    "rebuild-voices": _("train or measure the shipped model of who speaks"),
}
# What argparse says by itself. Python comes with no translations of it.
_ARGPARSE_MESSAGES = (
    N_("options"),
    N_("positional arguments"),
    N_("show this help message and exit"),
    N_("%(prog)s: error: %(message)s\n"),
    N_("the following arguments are required: %s"),
    N_("unrecognized arguments: %s"),
    N_("argument %(argument_name)s: %(message)s"),
    N_("expected one argument"),
    N_("not allowed with argument %s"),
    N_("invalid choice: %(value)r (choose from %(choices)s)"),
    N_("invalid %(type)s value: %(value)r"),
)
_INTERRUPTED = 130
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f]")


def is_command(arguments: Sequence[str]) -> bool:
    """A bare word that names no file is a mistyped command, and must not open the window."""
    word = arguments[0] if arguments else ""
    return word in (*COMMANDS, "-h", "--help", "--version") or (word.isalpha() and not os.path.lexists(word))


def run_command(arguments: Sequence[str]) -> int:
    try:
        options = _parse(arguments)
        status: int = options.run(options)
        sys.stdout.flush()
        return status
    except LexReaderError as error:
        complain(str(error))
    except KeyboardInterrupt:
        return _INTERRUPTED
    except OSError as error:
        if _is_closed_pipe(error):
            # The reader, such as `head`, has had enough. Python would try the pipe once more on leaving.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        else:
            complain(f"{error.filename or _('The output')}: {error.strerror}.")
    return 1


def _is_closed_pipe(error: OSError) -> bool:
    """Windows' C library reports it as an invalid argument."""
    if sys.platform == "win32" and error.errno == errno.EINVAL:
        return error.filename is None and not sys.stdout.isatty()
    return isinstance(error, BrokenPipeError)


def _parse(arguments: Sequence[str]) -> Any:
    import argparse

    vars(argparse)["_"] = _  # its own gettext would ignore the language that the user chose
    if arguments[0] == "help":
        arguments = [*arguments[1:2], "--help"]
    parser = argparse.ArgumentParser(
        prog="lexreader",
        usage=f"%(prog)s [FILE ...]\n{' ' * len(_('usage: '))}%(prog)s COMMAND ...",
        description=_("Colour-codes court decisions. Without a command, it opens the files in the reader."),
        epilog=_("“lexreader COMMAND --help” says more about each."),
    )
    parser.add_argument(
        "--version", action="version", version=f"LexReader {__version__}", help=_("show the version and exit")
    )
    commands = parser.add_subparsers(title=_("commands"), metavar="COMMAND", prog="lexreader")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        if name == arguments[0]:
            module = import_module(f"{__package__}.{name.replace('-', '_')}")
            module.add_arguments(command)
            command.formatter_class = argparse.RawDescriptionHelpFormatter  # for the examples
            command.set_defaults(run=module.run)
    if arguments[0].isalpha() and arguments[0] not in COMMANDS:
        words = _("“{word}” is neither a file nor a command; choose from {commands}")
        parser.error(words.format(word=arguments[0], commands=", ".join(COMMANDS)))
    return parser.parse_args(arguments)


def complain(message: str) -> None:
    print(f"lexreader: {message}", file=sys.stderr)


def complain_of(path: str, cause: str) -> None:
    """A file's name must not be able to forge a line, or to steer the terminal."""
    name = _CONTROL.sub(lambda control: ascii(control[0])[1:-1], path)
    complain(f"{name}: {cause}")
