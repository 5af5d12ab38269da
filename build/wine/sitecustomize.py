"""Stands in for what Wine 8 lacks, in the Windows Python that run.sh sets up. It is no part of the app."""

import _thread
import _winapi
import ntpath

_ACCESS_DENIED, _MORE_DATA = 5, 234
_final_name = ntpath._getfinalpathname
_one_at_a_time = _thread.allocate_lock()
_create_pipe = _winapi.CreateNamedPipe


def _is_taken(name: str) -> bool:
    try:
        _winapi.WaitNamedPipe(name, 1)
    except OSError as error:
        return not isinstance(error, FileNotFoundError)
    return True


def _create_pipe_as_windows_does(name: str, mode: int, *others: int) -> int:
    """Windows refuses a second "first instance" of a pipe, and Wine grants it."""
    with _one_at_a_time:
        if mode & _winapi.FILE_FLAG_FIRST_PIPE_INSTANCE and _is_taken(name):
            raise OSError(None, "The pipe has an owner", name, _ACCESS_DENIED)
        return _create_pipe(name, mode, *others)


def _final_name_of_any_length(path: str) -> str:
    """Wine's buffer for an open file's name ends at about 260 characters."""
    try:
        return _final_name(path)
    except OSError as error:
        if error.winerror != _MORE_DATA:
            raise
        return path


ntpath._getfinalpathname = _final_name_of_any_length
_winapi.CreateNamedPipe = _create_pipe_as_windows_does
del _winapi.CopyFile2  # Wine has only a stub, and shutil copies by itself where the function is absent
