"""The banners with buttons: news of the decision's file, and of a correction that has just been saved."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QFrame, QWidget

from lexreader.gui.commands import revisions
from lexreader.gui.context import Context
from lexreader.gui.state.decision import OpenDecision
from lexreader.gui.widgets.basic import announce, plain_label, push_button, quiet_button, row, shortened
from lexreader.gui.widgets.fitting import is_short
from lexreader.i18n import _, ngettext, pgettext

_ONE_CORRECTION_SHOWS_FOR = 12_000  # ms; several in a row stay, since they may be a word typed by mistake
_OVER_THE_CARD = 56  # pixels down; in a low window it would otherwise hide the corrected sentence


class _News(NamedTuple):
    words: str = ""
    answers: tuple[tuple[str, Callable[[Context], object]], ...] = ()


class FileBanner(QFrame):
    """Says what has become of the file of the decision in front, and asks what is unclear."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self._shown = context, _News()
        self._dismissed: dict[int, str] = {}
        self.setObjectName("notice")
        self.words = plain_label(wrap=True)
        self._buttons = [push_button("", partial(self._answer, index)) for index in range(3)]
        layout = row(
            self.words,
            *self._buttons,
            quiet_button(pgettext("close a notice", "Dismiss"), self._dismiss),
            margins=(16, 4, 10, 4),
        )
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.hide()

    def refresh(self) -> None:
        tab, open_now = self._context.tab_in_front, set(map(id, self._context.session.decisions))
        self._dismissed = {key: words for key, words in self._dismissed.items() if key in open_now}
        news = _news_of(tab.decision) if tab else _News()
        if tab and self._dismissed.get(id(tab.decision)) == news.words:
            news = _News()
        if news == self._shown:
            return
        self._shown = news
        self.words.setText(news.words)
        for index, button in enumerate(self._buttons):
            button.setText(news.answers[index][0] if index < len(news.answers) else "")
            button.setVisible(index < len(news.answers))
        self.setVisible(bool(news.words))
        announce(self, news.words)

    def _answer(self, index: int) -> None:
        self._context.tab.return_to_text()
        self._shown.answers[index][1](self._context)

    def _dismiss(self) -> None:
        self._dismissed[id(self._context.decision)] = self._shown.words
        self.refresh()


def _news_of(decision: OpenDecision) -> _News:
    stored, origin = decision.stored, decision.origin
    if not stored or origin.practice:
        return _News()
    if origin.unreadable:
        return _News(
            _("The file cannot be read, so this is the text that it had before. {cause}").format(
                cause=origin.unreadable
            )
        )
    if stored.predecessor:
        return _News(
            _(
                "This file used to hold “{title}”, which has your work. "
                "Is this a new version of it, or another decision?"
            ).format(title=shortened(stored.predecessor.title, 60)),
            (
                (_("New Version: Move My Work Here"), revisions.join_predecessor),
                (_("Another Decision"), revisions.keep_apart),
                (_("Open the Earlier One"), revisions.open_predecessor),
            ),
        )
    sentences, answers = [], []
    if origin.replaces == stored.id:
        sentences.append(_("The file has changed, and has been read again."))
    elif origin.replaces:
        sentences.append(_("The file now holds another decision. Your work stays with the earlier one."))
    if count := len(stored.changed_words):
        sentences.append(
            ngettext(
                "The words under {count} of your highlights have changed.",
                "The words under {count} of your highlights have changed.",
                count,
            ).format(count=count)
        )
        answers += [
            (_("Show"), revisions.show_changed_words),
            (_("Mark as Checked"), revisions.accept_changed_words),
        ]
    if stored.private:
        sentences.append(
            _("This decision is open privately: it is not stored, and work on it goes when you quit.")
        )
        answers.append((_("Keep in the Library"), revisions.keep_in_library))
    return _News(" ".join(sentences), tuple(answers))


class CorrectionToast(QFrame):
    """Names the correction that has just been saved, and takes it back. It floats, so the text stays put."""

    def __init__(self, context: Context, over: QWidget) -> None:
        super().__init__(over)
        self._context, self._over, self._edits = context, over, context.controllers.edits
        self.setObjectName("toast")
        self.words = plain_label(role="strong")
        self.undo = push_button(_("Undo"), self._take_back, primary=True)
        self.setLayout(
            row(self.words, 8, self.undo, quiet_button(_("Keep"), self._keep), margins=(16, 8, 8, 8))
        )
        self._timer = QTimer(self, singleShot=True, interval=_ONE_CORRECTION_SHOWS_FOR)
        self._timer.timeout.connect(lambda: self._edits.latest.set(None))
        self._edits.latest.changed.subscribe(self._show_latest)
        over.installEventFilter(self)
        self.hide()

    def refresh(self) -> None:
        latest, tab = self._edits.latest.value, self._context.tab_in_front
        self.setVisible(bool(latest and latest.words and tab and latest.is_current_in(tab.decision)))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def _show_latest(self) -> None:
        self._timer.stop()
        if (latest := self._edits.latest.value) and latest.words:
            self.words.setText(latest.words)
            self.undo.setText(_("Undo") if latest.steps == 1 else _("Undo All"))
            self._place()
            announce(self, latest.words)
            if latest.steps == 1:
                self._timer.start()
        self.refresh()

    def _place(self) -> None:
        self.adjustSize()
        top = _OVER_THE_CARD if is_short(self) else self._over.height() - self.height() - 18
        self.move((self._over.width() - self.width()) // 2, top)
        self.raise_()

    def _take_back(self) -> None:
        self._context.tab.return_to_text()
        self._edits.take_back_latest(self._context.decision)

    def _keep(self) -> None:
        self._context.tab.return_to_text()
        self._edits.latest.set(None)
