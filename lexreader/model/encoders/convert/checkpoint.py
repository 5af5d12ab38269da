"""Reading a file that torch saved, without torch and without running anything from it."""

import math
import pickle
import zipfile
from collections import OrderedDict
from pathlib import Path
from typing import IO, Any, NamedTuple

import numpy as np

from lexreader.core.errors import ModelError
from lexreader.i18n import _

_ZIP_MAGIC = b"PK\x03\x04"
_OLD_MAGIC = 0x1950A86A20F9469CFC6C
_NUMBERS = {
    "FloatStorage": "<f4",
    "HalfStorage": "<f2",
    "DoubleStorage": "<f8",
    "LongStorage": "<i8",
    "IntStorage": "<i4",
    "ByteStorage": "u1",
    "BoolStorage": "?",
}


class _Storage(NamedTuple):
    key: str
    numbers: str
    first: int


class _Tensor(NamedTuple):
    storage: _Storage
    offset: int
    shape: tuple[int, ...]
    strides: tuple[int, ...]


class _Forbidden(Exception):
    pass


class _DataUnpickler(pickle.Unpickler):
    """Every name in the pickle becomes a plain value or a function that only builds one."""

    def __init__(self, file: IO[bytes]) -> None:
        super().__init__(file, encoding="utf-8")
        self.storages: dict[str, _Storage] = {}

    def find_class(self, module: str, name: str) -> Any:
        match module, name:
            case "collections", "OrderedDict":
                return OrderedDict
            case "argparse", "Namespace":  # fairseq leaves its settings in one
                return type("Settings", (), {})
            case "torch._utils", "_rebuild_tensor" | "_rebuild_tensor_v2":
                return lambda storage, offset, shape, strides, *__: _Tensor(storage, offset, shape, strides)
            case "torch._utils", "_rebuild_parameter":
                return lambda tensor, *__: tensor
            case "torch" | "torch.cuda", _ if name in _NUMBERS:
                return _NUMBERS[name]
        raise _Forbidden(f"{module}.{name}")

    def persistent_load(self, pid: Any) -> _Storage:
        __, numbers, key, _device, _size, *view = pid
        if numbers not in _NUMBERS.values():
            raise ValueError("not a storage")
        # Before torch 0.4.1 a storage could be a view of another, as an LSTM's weights were on a GPU.
        self.storages[key] = _Storage(key, numbers, view[0][1] if view and view[0] else 0)
        return self.storages[key]


def read_checkpoint(path: Path) -> Any:
    """What was saved, with each tensor in its dictionaries as a NumPy array."""
    with path.open("rb") as file:
        zipped = file.read(len(_ZIP_MAGIC)) == _ZIP_MAGIC
        file.seek(0)
        try:
            read = _read_zipped if zipped else _read_old
            return _with_arrays(*read(file, path.stat().st_size))
        except _Forbidden as name:
            raise ModelError(
                _("{name} was refused: it holds more than weights ({name_2!s:.80}).").format(
                    name=path.name, name_2=name
                )
            ) from None
        except Exception as error:  # a damaged pickle can raise anything
            raise ModelError(
                _("{name} is damaged, or is not a PyTorch checkpoint.").format(name=path.name)
            ) from error


def _read_zipped(file: IO[bytes], size: int) -> tuple[Any, dict[str, bytes]]:
    with zipfile.ZipFile(file) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > 4 * size:
            raise ValueError("weights do not compress so well")
        root = archive.namelist()[0].partition("/")[0]
        with archive.open(f"{root}/data.pkl") as pickled:
            unpickler = _DataUnpickler(pickled)
            saved = unpickler.load()
        return saved, {key: archive.read(f"{root}/data/{key}") for key in unpickler.storages}


def _read_old(file: IO[bytes], size: int) -> tuple[Any, dict[str, bytes]]:
    """Five pickles in a row, then each storage as its count and its numbers."""
    if _DataUnpickler(file).load() != _OLD_MAGIC:
        raise ValueError("not torch's format")
    _version, _machine = _DataUnpickler(file).load(), _DataUnpickler(file).load()
    unpickler = _DataUnpickler(file)
    saved = unpickler.load()
    contents = {}
    for key in _DataUnpickler(file).load():
        length = int.from_bytes(file.read(8), "little") * np.dtype(unpickler.storages[key].numbers).itemsize
        if file.tell() + length > size:
            raise ValueError("the file is cut short")
        contents[key] = file.read(length)
    return saved, contents


def _with_arrays(saved: Any, contents: dict[str, bytes]) -> Any:
    if isinstance(saved, dict):
        return {key: _with_arrays(value, contents) for key, value in saved.items()}
    if not isinstance(saved, _Tensor):
        return saved
    numbers = np.frombuffer(contents[saved.storage.key], saved.storage.numbers)
    if math.prod(saved.shape) > len(numbers):
        raise ValueError("a tensor is larger than its storage")
    # Unlike as_strided, this constructor refuses a view that reaches outside its buffer.
    offset = (saved.storage.first + saved.offset) * numbers.itemsize
    strides = [stride * numbers.itemsize for stride in saved.strides]
    return np.ndarray(saved.shape, numbers.dtype, numbers, offset, strides)
