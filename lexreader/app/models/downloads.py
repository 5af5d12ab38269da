"""Fetching an encoder's files. Nothing here runs unless the user asks for that encoder."""

import os
from collections.abc import Callable, Iterator
from http import HTTPStatus
from http.client import HTTPException
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import urlopen

from lexreader.core.errors import ModelError
from lexreader.core.progress import Progress

LARGEST = 1 << 30
_CHUNK = 1 << 20
_PATIENCE = 60  # seconds without an answer


def download(address: str, path: Path, progress: Progress) -> None:
    with path.open("wb") as file:
        for chunk, expected in _chunks(address, path.name):
            file.write(chunk)
            progress(f"Downloading {path.name}", file.tell(), expected)


def _chunks(address: str, name: str) -> Iterator[tuple[bytes, int]]:
    """Each piece of the file, with its whole size, or 0 where the server does not tell."""

    def failure(reason: str) -> ModelError:
        return ModelError(f"{name} could not be downloaded from {urlsplit(address).hostname}: {reason}.")

    too_large = failure("it is far larger than it should be")
    try:
        with urlopen(address, timeout=_PATIENCE) as response:
            if response.status != HTTPStatus.OK:
                raise failure(f"the server answered with status {response.status}")
            if response.headers.get_content_type() == "text/html":
                raise failure("a web page came in its place, perhaps a network's sign-in page")
            expected, received = response.length or 0, 0
            while chunk := response.read(_CHUNK):
                received += len(chunk)
                if max(expected, received) > LARGEST:
                    raise too_large
                yield chunk, expected
            if received < expected:
                raise failure("the connection broke off")
    except HTTPError as error:
        error.close()
        raise failure(f"the server answered with status {error.code}") from error
    except HTTPException as error:
        raise failure("the connection broke off") from error
    except OSError as error:
        cause = getattr(error, "reason", error)
        raise failure(str(getattr(cause, "strerror", None) or cause).rstrip(".")) from error


def hugging_face_files(name: str, cache: Path, progress: Progress) -> Callable[[str], Path | None]:
    """Fetches a model's files into `cache` as they are asked for, all from one revision."""
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    from huggingface_hub import HfApi, errors, hf_hub_download

    try:
        model = HfApi().model_info(name)
    except (errors.RepositoryNotFoundError, errors.HFValidationError) as error:
        raise ModelError(f"Hugging Face has no model called {name} that is open to you.") from error
    except errors.HfHubHTTPError as error:
        raise ModelError(f"Hugging Face answered {error.response.status_code} for {name}.") from error
    except Exception as error:  # its HTTP library, and so its errors, change between releases
        raise ModelError("Hugging Face could not be reached.") from error
    listed = {file.rfilename for file in model.siblings or ()}

    def fetch(file: str) -> Path | None:
        if file not in listed:
            return None
        progress(f"Downloading {file}", 0, 0)
        try:
            return Path(hf_hub_download(name, file, revision=model.sha, cache_dir=cache))
        except Exception as error:
            cause = f": {error.strerror}" if isinstance(error, OSError) and error.strerror else ""
            raise ModelError(f"{file} of {name} could not be downloaded{cause}.") from error

    return fetch
