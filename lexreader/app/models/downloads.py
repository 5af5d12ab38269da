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
from lexreader.i18n import _

LARGEST = 1 << 30
_CHUNK = 1 << 20
_PATIENCE = 60  # seconds without an answer


def download(address: str, path: Path, progress: Progress) -> None:
    with path.open("wb") as file:
        for chunk, expected in _chunks(address, path.name):
            file.write(chunk)
            progress(_("Downloading {name}").format(name=path.name), file.tell(), expected)


def _chunks(address: str, name: str) -> Iterator[tuple[bytes, int]]:
    """Each piece of the file, with its whole size, or 0 where the server does not tell."""

    def failure(reason: str) -> ModelError:
        message = _("{name} could not be downloaded from {host}: {reason}.")
        return ModelError(message.format(name=name, host=urlsplit(address).hostname, reason=reason))

    too_large = failure(_("it is far larger than it should be"))
    try:
        with urlopen(address, timeout=_PATIENCE) as response:
            if response.status != HTTPStatus.OK:
                raise failure(_("the server answered with status {status}").format(status=response.status))
            if response.headers.get_content_type() == "text/html":
                raise failure(_("a web page came in its place, perhaps a network's sign-in page"))
            expected, received = response.length or 0, 0
            while chunk := response.read(_CHUNK):
                received += len(chunk)
                if max(expected, received) > LARGEST:
                    raise too_large
                yield chunk, expected
            if received < expected:
                raise failure(_("the connection broke off"))
    except HTTPError as error:
        error.close()
        raise failure(_("the server answered with status {status}").format(status=error.code)) from error
    except HTTPException as error:
        raise failure(_("the connection broke off")) from error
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
        raise ModelError(
            _("Hugging Face has no model called {name} that is open to you.").format(name=name)
        ) from error
    except errors.HfHubHTTPError as error:
        raise ModelError(
            _("Hugging Face answered {status_code} for {name}.").format(
                status_code=error.response.status_code, name=name
            )
        ) from error
    except Exception as error:  # its HTTP library, and so its errors, change between releases
        raise ModelError(_("Hugging Face could not be reached.")) from error
    listed = {file.rfilename for file in model.siblings or ()}

    def fetch(file: str) -> Path | None:
        if file not in listed:
            return None
        progress(_("Downloading {file}").format(file=file), 0, 0)
        try:
            return Path(hf_hub_download(name, file, revision=model.sha, cache_dir=cache))
        except Exception as error:
            if isinstance(error, OSError) and error.strerror:
                raise ModelError(
                    _("{file} of {name} could not be downloaded: {strerror}.").format(
                        file=file, name=name, strerror=error.strerror
                    )
                ) from error
            raise ModelError(
                _("{file} of {name} could not be downloaded.").format(file=file, name=name)
            ) from error

    return fetch
