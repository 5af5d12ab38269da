"""The store's format. A change is a new entry at the end of MIGRATIONS; released entries never change."""

from collections.abc import Callable
from sqlite3 import Connection

from lexreader.core.errors import StoreError
from lexreader.i18n import _
from lexreader.store.format_1 import upgrade_briefs

# Whatever holds a decision's words must cascade from `decisions`: forgetting deletes that row alone.
MIGRATIONS: list[tuple[str | Callable[[Connection], None], ...]] = [
    (
        """CREATE TABLE decisions (
            id TEXT PRIMARY KEY, fingerprint TEXT NOT NULL, title TEXT NOT NULL, length INTEGER NOT NULL,
            opened REAL, position INTEGER NOT NULL DEFAULT 0, step INTEGER NOT NULL DEFAULT 0,
            court TEXT NOT NULL DEFAULT '', date TEXT NOT NULL DEFAULT '', number TEXT NOT NULL DEFAULT '',
            edited TEXT NOT NULL DEFAULT '', model TEXT, language TEXT NOT NULL DEFAULT '',
            parts BLOB NOT NULL DEFAULT x'', stamp INTEGER NOT NULL DEFAULT (random()))""",
        "CREATE INDEX recent ON decisions (opened) WHERE opened NOT NULL",
        "CREATE INDEX unlabelled ON decisions (id) WHERE model IS NULL",
        "CREATE INDEX stamps ON decisions (stamp, id)",
        """CREATE TRIGGER restamp AFTER UPDATE OF fingerprint, parts, title, court, number ON decisions
            WHEN (new.fingerprint, new.parts, new.title, new.court, new.number)
                != (old.fingerprint, old.parts, old.title, old.court, old.number)
            BEGIN UPDATE decisions SET stamp = random() WHERE id = new.id; END""",
        # Only of decisions that have been opened, which keeps backups small. The index has the others.
        """CREATE TABLE documents (
            decision TEXT PRIMARY KEY REFERENCES decisions ON DELETE CASCADE,
            layout TEXT NOT NULL, text TEXT NOT NULL)""",
        # Of every text that the decision has had.
        """CREATE TABLE fingerprints (
            fingerprint TEXT PRIMARY KEY, decision TEXT NOT NULL REFERENCES decisions ON DELETE CASCADE)""",
        "CREATE INDEX fingerprints_by_decision ON fingerprints (decision)",
        """CREATE TABLE sources (
            path BLOB PRIMARY KEY, decision TEXT NOT NULL REFERENCES decisions ON DELETE CASCADE)""",
        "CREATE INDEX sources_by_decision ON sources (decision)",
        """CREATE TABLE marks (
            decision TEXT NOT NULL REFERENCES decisions ON DELETE CASCADE,
            kind TEXT NOT NULL, record TEXT NOT NULL)""",
        "CREATE INDEX marks_by_decision ON marks (decision, kind)",
        *(
            f"""CREATE TRIGGER unlabel_on_{event} AFTER {event} ON marks
            WHEN {mark}.kind IN ('corrections', 'confirmed')
            BEGIN UPDATE decisions SET model = NULL WHERE id = {mark}.decision AND model NOT NULL; END"""
            for event, mark in (("insert", "new"), ("delete", "old"))
        ),
        """CREATE TABLE history (
            decision TEXT NOT NULL REFERENCES decisions ON DELETE CASCADE, step INTEGER NOT NULL,
            name TEXT NOT NULL, removed TEXT NOT NULL, added TEXT NOT NULL, PRIMARY KEY (decision, step))""",
        "CREATE TABLE collections (name TEXT PRIMARY KEY)",
        """CREATE TABLE shelved (
            decision TEXT REFERENCES decisions ON DELETE CASCADE,
            collection TEXT REFERENCES collections ON DELETE CASCADE ON UPDATE CASCADE,
            PRIMARY KEY (decision, collection)) WITHOUT ROWID""",
        "CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
        "CREATE TABLE categories (name TEXT PRIMARY KEY, colour TEXT NOT NULL)",
        "INSERT INTO categories VALUES ('Issue', '#CC79A7'), ('Rule', '#F0E442'), ('Holding', '#D55E00')",
    ),
    (
        *(
            f"ALTER TABLE decisions ADD {column}"
            for column in (
                "citation TEXT NOT NULL DEFAULT ''",
                "result TEXT",  # like the next two, it is stored with the labels, and holds while they do
                "opinions TEXT NOT NULL DEFAULT '[]'",
                "voices BLOB",  # NULL until they have been worked out
                "predecessor TEXT REFERENCES decisions ON DELETE SET NULL",
            )
        ),
        "CREATE INDEX voiceless ON decisions (id) WHERE voices IS NULL",
        "CREATE INDEX predecessors ON decisions (predecessor) WHERE predecessor NOT NULL",
        """CREATE TRIGGER restamp_citation AFTER UPDATE OF citation ON decisions
            WHEN new.citation != old.citation
            BEGIN UPDATE decisions SET stamp = random() WHERE id = new.id; END""",
        *(
            f"""CREATE TRIGGER unlabel_layer_on_{event} AFTER {event} ON marks
            WHEN {mark}.kind IN ('opinions', 'voices', 'results')
            BEGIN UPDATE decisions SET model = NULL WHERE id = {mark}.decision AND model NOT NULL; END"""
            for event, mark in (("insert", "new"), ("delete", "old"))
        ),
        "UPDATE decisions SET model = NULL",
        # The digest of every file that the decision was read from.
        """CREATE TABLE files (
            digest TEXT PRIMARY KEY, decision TEXT NOT NULL REFERENCES decisions ON DELETE CASCADE)""",
        "CREATE INDEX files_by_decision ON files (decision)",
        """CREATE TABLE scans (
            decision TEXT PRIMARY KEY REFERENCES decisions ON DELETE CASCADE,
            size INTEGER NOT NULL, digest TEXT NOT NULL, reading TEXT NOT NULL, boxes BLOB NOT NULL)""",
        """CREATE TABLE changed_words (
            decision TEXT NOT NULL REFERENCES decisions ON DELETE CASCADE,
            highlight TEXT NOT NULL, words TEXT NOT NULL, PRIMARY KEY (decision, highlight))""",
        # Decisions whose newly redacted words are still to be cleared from the index and the backups.
        "CREATE TABLE redacted (decision TEXT PRIMARY KEY REFERENCES decisions ON DELETE CASCADE)",
        # The ids of the highlights that have been taken from a decision's files, so that none comes twice.
        """CREATE TABLE file_highlights (
            decision TEXT NOT NULL REFERENCES decisions ON DELETE CASCADE,
            highlight TEXT NOT NULL, PRIMARY KEY (decision, highlight))""",
        upgrade_briefs,
    ),
]


class NewerFormat(StoreError):
    """The store is in a format that this version does not know."""

    def __init__(self) -> None:
        super().__init__(_("Your library was saved by a newer LexReader: update this one to use it."))


def version_of(db: Connection) -> int:
    """The format's version, which is 0 for an empty file. A newer one is refused."""
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if version > len(MIGRATIONS):
        raise NewerFormat
    return version


def migrate(db: Connection) -> None:
    """Call it in a transaction, so that a failure leaves the old format whole."""
    for version in range(version_of(db), len(MIGRATIONS)):
        for step in MIGRATIONS[version]:
            if isinstance(step, str):
                db.execute(step)
            else:
                step(db)
        db.execute(f"PRAGMA user_version = {version + 1}")
