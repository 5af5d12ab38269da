"""Commands about what is stored: private mode, forgetting and backups."""

from pathlib import Path

from PySide6.QtCore import QDate, QLocale
from PySide6.QtWidgets import QDialogButtonBox, QFileDialog, QListWidget

from lexreader.app.library import files
from lexreader.app.library.library import Backup, Library
from lexreader.gui.context import Context
from lexreader.gui.dialogs.base import Dialog, confirm, file_dialog, forget_folders
from lexreader.gui.widgets.basic import plain_label, with_accessible_name
from lexreader.i18n import _, language, ngettext
from lexreader.store.backups import chosen_backup

_RESTORING = _(
    "Your work goes back to how it was then, and the open decisions close. "
    "Decisions that came later stay in the library, without your work on them. "
    "The present state is backed up first."
)


def toggle_private(context: Context) -> None:
    """Open decisions close, so that none is carried across the line in either direction."""
    private = not context.session.private.value

    def switch() -> None:
        if context.controllers.library.exports:  # they read the library that the switch would close
            context.session.show_error(
                _("Your work is still being exported. Switch private mode afterwards.")
            )
            return
        context.controllers.documents.close_all()
        context.controllers.storage.switch_private(private)

    session = context.session
    if not (session.decisions or session.private_work or (not private and session.recent.value)):
        switch()
    elif private and session.private_work:
        words = _(
            "The open decisions will close, and your work on those that were opened privately will be gone."
        )
        confirm(context.window, _("Start private mode?"), words, _("Start Private Mode"), switch)
    elif private:
        words = _(
            "The open decisions will close, with their work saved. Nothing opened afterwards is stored."
        )
        confirm(context.window, _("Start private mode?"), words, _("Start Private Mode"), switch)
    else:
        words = _("The open decisions will close, and the work done in private mode will be gone.")
        confirm(context.window, _("Leave private mode?"), words, _("Leave Private Mode"), switch)


def forget(context: Context) -> None:
    stored = context.decision.stored
    assert stored
    forget_decisions(context, {stored.id: context.decision.title})


def forget_decisions(context: Context, titles: dict[str, str]) -> None:
    """Ask, and then erase these decisions. `titles` are by id."""
    count = len(titles)

    def forget_them(library: Library) -> list[Path]:
        sources = files.sources_of(library, titles)
        library.forget(*titles)
        return sources

    def forgotten(sources: list[Path]) -> None:
        forget_folders(sources)
        for decision in [d for d in context.session.decisions if d.library_id in titles]:
            context.controllers.documents.close(decision)
        context.session.private_work.difference_update(titles)
        context.session.show_status(
            ngettext("The decision has been forgotten.", "The decisions have been forgotten.", count)
        )

    def erase() -> None:
        context.session.show_status(_("Forgetting…"))
        context.controllers.training.forget(titles)
        context.controllers.storage.run(forget_them).success(forgotten)
        context.controllers.storage.list_recent()

    words = ngettext(
        "Its text, corrections, highlights and notes will be erased from your library and its backups. "
        "This cannot be undone. Your own files are not touched.",
        "Their text, corrections, highlights and notes will be erased from your library and its backups. "
        "This cannot be undone. Your own files are not touched.",
        count,
    )
    if count == 1:
        question = _("Forget “{title}”?").format(title=next(iter(titles.values())))
    else:
        question = ngettext("Forget {count:,} decision?", "Forget these {count:,} decisions?", count).format(
            count=count
        )
    context.controllers.training.forgetting_warning(list(titles)).success(
        lambda more: confirm(context.window, question, words + more, _("Forget"), erase)
    )


def back_up(context: Context) -> None:
    context.controllers.storage.run(Library.back_up).success(
        lambda __: context.session.show_status(_("Your library has been backed up."))
    )


def restore(context: Context) -> None:
    def offer(backups: list[Backup]) -> None:
        choice = with_accessible_name(QListWidget(), _("Backups"))
        choice.addItems([_when_made(backup) for backup in backups])
        choice.setCurrentRow(0)
        words = _RESTORING if backups else _("There is no backup here yet. You can choose a file instead.")
        dialog = Dialog(
            context.window, _("Restore a Backup"), plain_label(words, wrap=True), choice, accept=_("Restore")
        )
        assert dialog.main_button
        dialog.main_button.setEnabled(bool(backups))
        choice.setVisible(bool(backups))
        other = dialog.buttons.addButton(_("Choose a File…"), QDialogButtonBox.ButtonRole.ResetRole)
        other.clicked.connect(dialog.reject)
        other.clicked.connect(lambda: _choose_backup(context))
        dialog.accepted.connect(lambda: _restore(context, backups[choice.currentRow()]))
        dialog.open()

    context.controllers.storage.run(Library.backups).success(offer)


def _when_made(backup: Backup) -> str:
    made = backup.made
    day = QLocale(language()).toString(QDate(made.year, made.month, made.day), "dddd dd MMMM yyyy")
    return f"{day}, {made:%H:%M:%S}"


def _choose_backup(context: Context) -> None:
    """The file is checked before anything closes or changes."""

    def check(path: str) -> None:
        context.controllers.storage.run(lambda _library: chosen_backup(Path(path))).success(ask)

    def ask(backup: Backup) -> None:
        question = _("Restore {name}?").format(name=backup.path.name)
        confirm(context.window, question, _RESTORING, _("Restore"), lambda: _restore(context, backup))

    dialog = file_dialog(context, _("Restore a Backup"), [f"{_('LexReader libraries')} (*.sqlite)"])
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.fileSelected.connect(check)
    dialog.open()


def _restore(context: Context, backup: Backup) -> None:
    storage = context.controllers.storage

    def put_back(library: Library) -> None:
        library.restore(backup)

    context.controllers.documents.close_all()
    storage.run(put_back).success(lambda __: context.session.show_status(_("The backup has been restored.")))
    storage.run(Library.categories).success(context.session.categories.set)
    storage.list_recent()
