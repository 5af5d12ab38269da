"""The clone's own environment, `.venv`: made on first use, and updated when pyproject.toml changes."""

import os
import subprocess
import sys
import zlib
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(f"LexReader needs Python 3.11 or later, and this is {sys.version.split()[0]}.")

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
_UNPACKED = VENV / "system"
_RECEIPTS = VENV / "set-up"
_ALWAYS = "reader"

sys.path.insert(1, str(ROOT))


def set_up(*extras: str) -> None:
    """A receipt is written last, so a run that was cut off is done again."""
    wanted = f"{zlib.crc32((ROOT / 'pyproject.toml').read_bytes())} {ROOT}"
    receipts = [_RECEIPTS / name for name in (_ALWAYS, *extras)]
    if PYTHON.exists() and all(path.exists() and path.read_text("utf-8") == wanted for path in receipts):
        return
    print(f"Setting up {VENV}. This is done once, and takes a minute or two.", flush=True)
    try:
        if not _works():
            _create()
        if sys.platform == "linux":
            _provide_for_qt()
        project = f".[{','.join(extras)}]" if extras else "."
        subprocess.run(
            [PYTHON, "-m", "pip", "install", "--quiet", "--editable", project], cwd=ROOT, check=True
        )
        _RECEIPTS.mkdir(exist_ok=True)
        for path in receipts:
            path.write_text(wanted, "utf-8")
    except subprocess.CalledProcessError:
        sys.exit("The set-up failed, for the reason above. It needs the network this once.")
    except OSError as error:
        sys.exit(f"The set-up failed: {error}.")
    except KeyboardInterrupt:
        sys.exit(130)


def become(*arguments: str) -> None:
    """Go on as the environment's Python, so that signals and the exit status are its own."""
    command, variables = [str(PYTHON), *arguments], environment()
    if sys.platform == "win32":  # its exec would return to the prompt at once
        sys.exit(subprocess.run(command, env=variables, check=False).returncode)
    os.execve(PYTHON, command, variables)


def environment() -> dict[str, str]:
    if not _UNPACKED.exists():
        return dict(os.environ)
    from system_packages import variables_for

    return os.environ | variables_for(_UNPACKED)


def _works() -> bool:
    """Not after the clone has moved, which breaks its scripts, or its Python has been removed."""
    made_for = [path.read_text("utf-8").partition(" ")[2] for path in _RECEIPTS.glob("*")]
    if not PYTHON.exists() or any(root != str(ROOT) for root in made_for):
        return False
    return (
        subprocess.run([PYTHON, "-m", "pip", "--version"], capture_output=True, check=False).returncode == 0
    )


def _create() -> None:
    import venv
    from importlib.util import find_spec

    has_pip = find_spec("ensurepip") is not None
    venv.create(VENV, clear=True, symlinks=sys.platform != "win32", with_pip=has_pip)
    if not has_pip:
        _add_pip()


def _add_pip() -> None:
    """Debian and Ubuntu keep it in a package of its own."""
    from tempfile import TemporaryDirectory

    from lexreader.system_libraries import Packages
    from system_packages import provide

    package = Packages("python{}.{}-venv".format(*sys.version_info), "python3-pip", "python-pip")
    with TemporaryDirectory() as unpacked:
        provide([package], Path(unpacked, "files"))
        wheels = [*Path(unpacked).rglob("pip-*.whl"), *Path("/usr/share/python-wheels").glob("pip-*.whl")]
        if wheels:
            command = [PYTHON, wheels[0] / "pip", "install", "--quiet", "--no-index", wheels[0]]
        else:
            command = [PYTHON, "-m", "ensurepip", "--default-pip"]
        subprocess.run(command, check=True)


def _provide_for_qt() -> None:
    from system_packages import lacking_for_qt, provide

    if not _UNPACKED.exists() and (lacking := lacking_for_qt()):
        provide(lacking, _UNPACKED)
