"""What a reader should know before trusting a decision's text or labels."""

from lexreader.core.segmentation import Familiarity
from lexreader.gui.state.decision import OpenDecision

_FAMILIARITY = {
    Familiarity.UNFAMILIAR: (
        "This is unlike the decisions the model knows: check the labels, and correct them to teach it."
    ),
    Familiarity.NO_DECISION: "This does not look like a court decision, so the labels may mean little.",
}


def notice_for(decision: OpenDecision, scan_language: str) -> str:
    document, notices = decision.document, [decision.problem, decision.voices_problem]
    if document and document.ocr_pages:
        from lexreader.ingest.pdf.ocr.languages import name_of

        count = len(document.ocr_pages)
        pages = "1 page was" if count == 1 else f"{count} pages were"
        chosen = f", as {name_of(scan_language)} (File > Language of Scans)" if scan_language else ""
        notices.append(
            f"OCR text: {pages} read from a scan{chosen}. Check quotations against the original pages."
        )
    if decision.view_model and not decision.reviewed:
        notices.append(_FAMILIARITY.get(decision.view_model.segmentation.familiarity, ""))
    if count := len(decision.annotations.unplaced):
        items = "1 of your marks" if count == 1 else f"{count} of your marks"
        notices.append(f"The text has changed, and {items} could not be placed. See Notes in the sidebar.")
    return " ".join(filter(None, notices))
