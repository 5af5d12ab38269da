"""Failures that a user can act on. Each message is one sentence that names the cause."""


class LexReaderError(Exception):
    """Shown to the user as it is, never with a traceback."""


class UnreadableFile(LexReaderError):
    """The input cannot be read as a decision. The message leaves the file's name to the caller."""


class PasswordRequired(UnreadableFile):
    """The file is encrypted, and the password is missing or wrong."""


class ModelError(LexReaderError):
    """A model is missing or damaged, or cannot be trained."""


class StoreError(LexReaderError):
    """The library could not be read or written. The edit in hand was not saved."""


class ExportError(LexReaderError):
    """The export was not written."""


class Cancelled(Exception):
    """Raised by a progress callback to stop the job that called it."""
