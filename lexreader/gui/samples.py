"""The fictional decisions that come with LexReader."""

from pathlib import Path
from typing import NamedTuple

from lexreader.paths import RESOURCES


class Sample(NamedTuple):
    """A fictional decision that comes with LexReader."""

    title: str
    language: str
    path: Path


SAMPLES = tuple(
    Sample(title, language, RESOURCES / "samples" / name)
    for title, language, name in (
        ("Harlow v Brightwater Ferries Ltd", "English", "en-harlow-v-brightwater.html"),
        ("Landgericht Lindenau, 4 S 112/24", "Deutsch", "de-lindenau-mietminderung.html"),
        ("Cour d’appel de Valmont, 24/01873", "Français", "fr-valmont-garantie.html"),
        ("Krajský soud v Březině, 31 A 58/2024", "Čeština", "cs-brezina-pokuta.html"),
        ("Tribunal de Almenara, 214/2025", "Español", "es-almenara-despido.html"),
    )
)


def sample_in(language: str) -> Sample:
    """The sample in the language with that code, or else the English one."""
    return next((one for one in SAMPLES if one.path.name.startswith(f"{language}-")), SAMPLES[0])
