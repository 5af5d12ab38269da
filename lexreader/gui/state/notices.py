"""What a reader should know before trusting a decision's text or labels."""

from lexreader.core.segmentation import Familiarity
from lexreader.gui.state.decision import OpenDecision
from lexreader.i18n import _, ngettext

_FAMILIARITY = {
    Familiarity.UNFAMILIAR: (
        _("This is unlike the decisions the model knows: check the labels, and correct them to teach it.")
    ),
    Familiarity.NO_DECISION: _("This does not look like a court decision, so the labels may mean little."),
}


def notice_for(decision: OpenDecision, scan_language: str) -> str:
    document, notices = decision.document, [decision.problem, decision.voices_problem]
    if document and document.ocr_pages:
        from lexreader.ingest.pdf.ocr.languages import name_of

        count = len(document.ocr_pages)
        if scan_language:
            words = ngettext(
                "OCR text: {count} page was read from a scan, as {language} (File > Language of Scans).",
                "OCR text: {count} pages were read from a scan, as {language} (File > Language of Scans).",
                count,
            )
        else:
            words = ngettext(
                "OCR text: {count} page was read from a scan.",
                "OCR text: {count} pages were read from a scan.",
                count,
            )
        notices.append(words.format(count=count, language=_(name_of(scan_language))))
        notices.append(_("Check quotations against the original pages."))
    if decision.view_model and not decision.reviewed:
        notices.append(_FAMILIARITY.get(decision.view_model.segmentation.familiarity, ""))
    if decision.complete and (count := len(decision.annotations.unplaced)):
        words = ngettext(
            "The text has changed, and {count} of your marks could not be placed. See Notes in the sidebar.",
            "The text has changed, and {count} of your marks could not be placed. See Notes in the sidebar.",
            count,
        )
        notices.append(words.format(count=count))
    return " ".join(filter(None, notices))
