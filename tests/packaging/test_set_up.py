import os
import subprocess
from types import SimpleNamespace

import pytest

import environment


@pytest.fixture
def clone(tmp_path, monkeypatch):
    """A clone whose set-up records what it would install."""
    clone = SimpleNamespace(installed=[], created=0, online=True, project=tmp_path / "pyproject.toml")
    clone.project.write_text("one")

    def create():
        clone.created += 1
        environment.PYTHON.parent.mkdir(exist_ok=True)
        environment.PYTHON.touch()

    def run(command, **options):
        if "install" in command:
            if not clone.online:
                raise subprocess.CalledProcessError(1, command)
            clone.installed.append(command[-1])
        return SimpleNamespace(returncode=0)

    venv = tmp_path / ".venv"
    stand_ins = {"ROOT": tmp_path, "PYTHON": venv / "python", "_RECEIPTS": venv / "set-up", "_create": create}
    for name, value in (stand_ins | {"_provide_for_qt": lambda: None}).items():
        monkeypatch.setattr(environment, name, value)
    monkeypatch.setattr(subprocess, "run", run)
    return clone


def test_each_part_is_installed_once(clone):
    for extras in ([], [], ["test"], [], ["test"]):
        environment.set_up(*extras)
    assert (clone.created, clone.installed) == (1, [".", ".[test]"])


def test_new_dependencies_are_installed(clone):
    environment.set_up()
    clone.project.write_text("two")
    environment.set_up()
    assert (clone.created, clone.installed) == (1, [".", "."])


def test_a_failed_set_up_is_done_again(clone):
    clone.online = False
    with pytest.raises(SystemExit, match="network"):
        environment.set_up()
    clone.online = True
    environment.set_up()
    assert clone.installed == ["."]


def test_a_moved_clone_gets_a_new_environment(clone, monkeypatch):
    environment.set_up()
    monkeypatch.setattr(environment, "ROOT", clone.project.parent / os.pardir / clone.project.parent.name)
    environment.set_up()
    assert clone.created == 2
