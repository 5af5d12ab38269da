import threading

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QTreeWidget

from lexreader.app.library import indexing, metadata
from lexreader.app.library.library import Library
from lexreader.app.training import train
from lexreader.core.labels import Label, Part
from tests.app.training.courts import decision
from tests.gui.user import LEFT

KEYS = {Part.HEADER: "X", Part.HISTORY: "B", Part.RULING: "O", Part.ARGUMENTATION: "A", Part.FOOTER: "X"}


def open_harbour(user, number):
    user.open(decision("harbour", number).text, f"harbour {number}.txt")


def correct(user, number):
    labelled = decision("harbour", number)
    open_harbour(user, number)
    for start, end, (part,) in labelled.spans:
        user.select(labelled.text[start:end].replace("\n\n", "\n"))
        user.press(KEYS[part])
    user.choose("decision.reviewed")


def turn_to_training(user):
    user.window.views.setCurrentWidget(user.window.training)
    user.settle()
    return user.window.training.view


def click(user, button):
    assert button.isVisible() and button.isEnabled()
    QTest.mouseClick(button, LEFT)
    user.settle()


def pennants(user):
    sentences = user.decision.view_model.segmentation.sentences
    return {sentence.label for sentence in sentences if "pennant" in user.decision.quote(sentence)}


def test_open_correct_train_see_another_improve_restart_and_roll_back(launch):
    user = launch()
    view = turn_to_training(user)
    assert "Nothing has been corrected yet" in user.reads(view) and not view.setup_panel.train.isEnabled()
    for number in range(3):
        correct(user, number)
    corrected = user.decision.stored
    open_harbour(user, 7)
    other, untaught = user.decision.stored.id, pennants(user)
    assert untaught != {Label.OUTCOME} and "Model: default" in user.reads(user.status)

    turn_to_training(user)
    assert view.setup_panel.decisions.topLevelItemCount() == 3
    assert view.suggestions.entries.entries[0].title == "harbour 7"
    click(user, view.setup_panel.train)
    assert "Wrong sentences fell from" in user.reads(view.result) and "now in use" in user.reads(view.result)
    assert len(view.progress_panel.curve.rounds[0]) > 5
    click(user, view.result.evaluation.confusion)
    assert len(user.dialog().findChildren(QTreeWidget)) == 2
    user.answer("Close")
    click(user, view.result.evaluation.passages)
    passages = user.dialog().findChild(QTreeWidget)
    passages.setCurrentItem(passages.topLevelItem(0))
    quote = passages.currentItem().text(4)
    user.press("Return")
    user.return_to_window()
    assert " ".join(user.decision.selected_text().split()).startswith(quote)

    open_harbour(user, 7)
    assert pennants(user) == {Label.OUTCOME} and "Model: My courts" in user.reads(user.status)
    user.leave()

    user = launch()
    open_harbour(user, 7)
    assert pennants(user) == {Label.OUTCOME}
    user.choose("storage.forget")
    assert "learned from" not in user.reads(user.dialog())
    user.answer("Cancel")
    click(user, turn_to_training(user).models.roll_back)
    open_harbour(user, 7)
    assert pennants(user) == untaught and "Model: default" in user.reads(user.status)
    open_harbour(user, 2)
    assert user.decision.annotations == corrected.annotations
    user.choose("storage.forget")
    assert "The model “My courts” learned from" in user.reads(user.dialog())
    user.answer("Cancel")
    user.leave()
    with Library() as library:
        assert other in [card.id for card in metadata.library_rows(library)]
        assert indexing.relabel_all(library) == 0


def test_saving_goes_on_during_training_and_a_cancel_leaves_no_model(launch, monkeypatch, home):
    user, started, release, tune = launch(), threading.Event(), threading.Event(), train.finetune
    monkeypatch.setattr(train, "finetune", lambda *given: (started.set(), release.wait(60), tune(*given))[-1])
    correct(user, 0)
    opened, view = user.decision, turn_to_training(user)
    try:
        QTest.mouseClick(view.setup_panel.train, LEFT)
        user.wait(started.is_set)
        assert not view.setup_panel.train.isEnabled()
        user.window.views.setCurrentWidget(user.window.reader)
        user.context.actions["edit.undo"].trigger()
        user.wait(lambda: not opened.reviewed)
        user.window.views.setCurrentWidget(user.window.training)
        QTest.mouseClick(view.progress_panel.cancel, LEFT)
    finally:
        release.set()
    user.settle()
    assert (
        view.setup_panel.train.isEnabled() and not view.result.isVisible() and not (home / "models").exists()
    )


def test_a_model_taught_in_private_mode_is_used_and_ends_with_it(launch, home):
    user = launch()
    user.choose("storage.private")
    correct(user, 0)
    view = turn_to_training(user)
    view.setup_panel.name.setText("<b>Secret</b>")
    click(user, view.setup_panel.train)
    assert user.session.model.value.name == "<b>Secret</b>" and not (home / "models").exists()
    user.choose("storage.private")
    user.answer("Leave Private Mode")
    assert user.session.model.value.name == "default" and view.models.entries.count() == 1
    assert not view.result.isVisible() and view.setup_panel.decisions.topLevelItemCount() == 0
