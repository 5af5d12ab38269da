"""Commands about what is stored: private mode, forgetting and backups."""

from PySide6.QtWidgets import QListWidget

from lexreader.app.library.library import Backup, Library
from lexreader.gui.context import Context
from lexreader.gui.dialogs.questions import Sheet, confirm
from lexreader.gui.fittings import named
from lexreader.gui.plain_text import plain_label


def toggle_private(context: Context) -> None:
    """Open decisions close, so that none is carried across the line in either direction."""
    private = not context.desk.private.value

    def switch() -> None:
        if context.flows.shelves.exports:  # they read the library that the switch would close
            context.desk.alarm("Your briefs are still being exported. Switch private mode afterwards.")
            return
        context.flows.opening.close_all()
        context.flows.keeping.switch_private(private)

    if not (context.desk.decisions or (not private and context.desk.recent.value)):
        switch()
    elif private:
        words = "The open decisions will close, with their work saved. Nothing opened afterwards is stored."
        confirm(context.window, "Start private mode?", words, "Start Private Mode", switch)
    else:
        words = "The open decisions will close, and the work done in private mode will be gone."
        confirm(context.window, "Leave private mode?", words, "Leave Private Mode", switch)


def forget(context: Context) -> None:
    stored = context.decision.stored
    assert stored
    forget_decisions(context, {stored.id: context.decision.title})


def forget_decisions(context: Context, titles: dict[str, str]) -> None:
    """`titles` are by id."""
    one = len(titles) == 1

    def forgotten(_: None) -> None:
        for decision in [d for d in context.desk.decisions if d.stored and d.stored.id in titles]:
            context.flows.opening.close(decision)
        context.desk.tell(f"The {'decision has' if one else 'decisions have'} been forgotten.")

    def erase() -> None:
        context.desk.tell("Forgetting…")
        context.flows.training.forget(titles)
        context.flows.keeping.run(lambda library: library.forget(*titles), forgotten)
        context.flows.keeping.list_recent()

    words = (
        f"{'Its' if one else 'Their'} text, corrections, highlights and notes will be erased from your "
        "library and its backups. This cannot be undone. Your own files are not touched."
    )
    what = f"“{next(iter(titles.values()))}”" if one else f"these {len(titles):,} decisions"
    context.flows.training.warn_of_forgetting(
        list(titles), lambda more: confirm(context.window, f"Forget {what}?", words + more, "Forget", erase)
    )


def back_up(context: Context) -> None:
    context.flows.keeping.run(
        Library.back_up, lambda _: context.desk.tell("Your library has been backed up.")
    )


def restore(context: Context) -> None:
    def offer(backups: list[Backup]) -> None:
        if not backups:
            context.desk.tell("There is no backup yet.")
            return
        choice = named(QListWidget(), "Backups")
        choice.addItems([f"{backup.made:%A %d %B %Y, %H:%M:%S}" for backup in backups])
        choice.setCurrentRow(0)
        words = (
            "Your library goes back to how it was then, and the open decisions close. "
            "Its present state is backed up first."
        )
        sheet = Sheet(
            context.window, "Restore a Backup", plain_label(words, wrap=True), choice, accept="Restore"
        )
        sheet.accepted.connect(lambda: _restore(context, backups[choice.currentRow()]))
        sheet.open()

    context.flows.keeping.run(Library.backups, offer)


def _restore(context: Context, backup: Backup) -> None:
    keeping = context.flows.keeping

    def put_back(library: Library) -> None:
        library.restore(backup)

    context.flows.opening.close_all()
    keeping.run(put_back, lambda _: context.desk.tell("The backup has been restored."))
    keeping.run(Library.categories, context.desk.categories.set)
    keeping.list_recent()
