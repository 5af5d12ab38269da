"""Exporting and printing the decision in front, as it is labelled when the choice is made."""

from functools import partial
from typing import TYPE_CHECKING, Any

from lexreader.export.formats import EXPORT_FORMATS
from lexreader.gui.context import Context
from lexreader.gui.exporting.saving import ask_where, name_for
from lexreader.gui.state.decision import OpenDecision

if TYPE_CHECKING:
    from lexreader.gui.exporting.sheet import ChoiceSheet


def export(context: Context) -> None:
    decision, sheet = context.decision, _ask(context, printing=False)

    def choose_file() -> None:
        format = sheet.format.currentData()
        choices = _choices(context, decision, sheet) | {"citations": sheet.with_citations}
        context.desk.prefer(export_format=format)
        title = f"Export as {EXPORT_FORMATS[format].title}"
        ask_where(context, title, f"{name_for(decision)} (labelled)", [format], partial(write, choices))

    def write(choices: dict[str, Any], path: str, format: str) -> None:
        def job() -> None:
            from lexreader.app import export

            export.export(path=path, format=format, password=decision.password, **choices)

        context.desk.tell("Exporting…")
        context.flows.exporting.run(
            job, lambda _: context.desk.tell(f"Exported to {path}"), context.desk.alarm
        )

    sheet.accepted.connect(choose_file)


def print_out(context: Context) -> None:
    decision, sheet = context.decision, _ask(context, printing=True)

    def go_on() -> None:
        from lexreader.gui.exporting.printing import choose_printer

        choose_printer(
            context, decision, _choices(context, decision, sheet), sheet.format.currentData() == "pdf"
        )

    sheet.accepted.connect(go_on)


def _ask(context: Context, printing: bool) -> "ChoiceSheet":
    from lexreader.gui.exporting.sheet import ChoiceSheet

    sheet = ChoiceSheet(context, printing)
    sheet.open()
    return sheet


def _choices(context: Context, decision: OpenDecision, sheet: "ChoiceSheet") -> dict[str, Any]:
    """Arguments of `content_of`."""
    assert decision.reading
    return {
        "segmentation": decision.reading.segmentation,
        "parts": sheet.parts,
        "highlights": decision.annotations.highlights if sheet.notes.isChecked() else None,
        "categories": context.desk.categories.value,
        "title": decision.title,
    }
