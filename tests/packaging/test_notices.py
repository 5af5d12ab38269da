import json

import pytest

from bundling.notices import encoder_notice, windows_libraries
from lexreader.gui.platform.licences import components, notice_of


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("selectolax", ["Lexbor", "Apache License"]),
        ("lxml", ["libiconv", "GNU LESSER GENERAL PUBLIC LICENSE"]),
        ("reporters-db", ["Free Law Project", "Redistribution"]),
        ("pystemmer", ["snowball", "Redistribution"]),
    ],
)
def test_a_notice_covers_what_is_inside_the_package(name, words):
    (component,) = (it for it in components() if it.name.lower().replace("_", "-") == name)
    assert [word for word in words if word not in notice_of(component)] == []


def test_a_bundled_laser_brings_its_licence():
    assert "Redistributions in binary form" in encoder_notice("laser").notice


def test_windows_libraries_are_named_only_if_bundled(tmp_path):
    (tmp_path / "conda-meta").mkdir()
    (tmp_path / "info" / "licenses").mkdir(parents=True)
    (tmp_path / "info" / "licenses" / "COPYING").write_text("Terms.")
    for name in ("used", "unused"):
        record = {"name": name, "version": "1", "license": "MIT", "files": [f"bin/{name}.dll"]}
        record["extracted_package_dir"] = str(tmp_path)
        (tmp_path / "conda-meta" / f"{name}.json").write_text(json.dumps(record))
    entries = [(name, str(tmp_path / "bin" / name), "BINARY") for name in ("used.dll", "MSVCP140.dll")]
    runtime, library = windows_libraries(entries, tmp_path)
    assert "msvcp140.dll" in runtime.notice
    assert library == ("used", "1", "MIT", "Terms.")
