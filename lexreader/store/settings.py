"""What belongs to the user and to no one decision: settings and highlight categories."""

import json
from sqlite3 import Connection
from typing import Any

from lexreader.core.annotations import Category
from lexreader.core.errors import StoreError
from lexreader.i18n import _

_SPARE_COLOURS = ("#7C83DB", "#44AA99", "#999933", "#AA4499", "#88CCEE", "#CC6677")


def read_setting(db: Connection, key: str, default: Any) -> Any:
    row = db.execute("SELECT value FROM settings WHERE key = ?", (key,)).fetchone()
    return json.loads(row[0]) if row else default


def write_setting(db: Connection, key: str, value: object) -> None:
    db.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (key, json.dumps(value)))


def categories(db: Connection) -> tuple[Category, ...]:
    return tuple(Category(*row) for row in db.execute("SELECT name, colour FROM categories ORDER BY rowid"))


def ensure_category(db: Connection, name: str, colour: str = "") -> None:
    """Add it if it is new, in the least used colour unless one is given."""
    taken = [category.colour for category in categories(db)]
    colour = colour or min(_SPARE_COLOURS, key=taken.count)
    db.execute("INSERT OR IGNORE INTO categories VALUES (?, ?)", (name, colour))


def recolour_category(db: Connection, name: str, colour: str) -> None:
    db.execute("UPDATE categories SET colour = ? WHERE name = ?", (colour, name))


def remove_category(db: Connection, name: str) -> None:
    highlights = db.execute("SELECT record FROM marks WHERE kind = 'highlights'").fetchall()
    if any(json.loads(record)["category"] == name for (record,) in highlights):
        raise StoreError(
            _("The category “{name}” cannot be removed while highlights use it.").format(name=name)
        )
    db.execute("DELETE FROM categories WHERE name = ?", (name,))
