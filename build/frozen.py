"""Where both executables of the bundle begin."""

import os
import sys
from pathlib import Path

from lexreader.ingest.sandbox.server import serve_if_child
from lexreader.paths import RESOURCES

_CERTIFICATES = (
    "/etc/ssl/certs/ca-certificates.crt",
    "/etc/pki/tls/certs/ca-bundle.crt",
    "/etc/ssl/cert.pem",
)


def keep_our_libraries_to_ourselves() -> None:
    """Tesseract and the user's browser must load the system's. Our own children then set the path anew."""
    if sys.platform == "linux":
        os.environ.pop("LD_LIBRARY_PATH", None)
        if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
            os.environ["LD_LIBRARY_PATH"] = original
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"


def make_up_for_the_system() -> None:
    if sys.platform == "linux" and not Path("/etc/fonts/fonts.conf").exists():
        os.environ.setdefault("FONTCONFIG_FILE", str(RESOURCES / "fonts" / "fonts.conf"))
    # The bundled OpenSSL knows only where the builder's machine kept them. `encoder add` needs them.
    if certificates := next((path for path in _CERTIFICATES if Path(path).exists()), None):
        os.environ.setdefault("SSL_CERT_FILE", certificates)


if __name__ == "__main__":
    keep_our_libraries_to_ourselves()
    serve_if_child()
    make_up_for_the_system()
    # Children are started from this path. On Windows, only the console program is sure of its pipes.
    sys.executable = str(Path(sys.executable).with_stem("lexreader-cli"))

    from lexreader.__main__ import main

    sys.exit(main())
