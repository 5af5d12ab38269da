"""Made-up prose for made-up decisions."""

import random
import textwrap

_WHO = ["The ferry company", "The harbour board", "The tenant", "The tribunal", "Counsel for the miller"]
_DID = ["did not accept", "later conceded", "has always maintained", "was unable to show", "now argues"]
_THAT = [
    "the toll was lawful",
    "the notice came too late",
    "the lease had ended",
    "the weir was in good repair",
]
_WHEN = [
    "before the flood",
    "when the mill was sold",
    "at the time of the survey",
    "under the old charter",
    "in law",
]


def prose(seed, sentences=4):
    pick = random.Random(seed).choice
    return " ".join(f"{pick(_WHO)} {pick(_DID)} that {pick(_THAT)} {pick(_WHEN)}." for _ in range(sentences))


def portions(text, lines, columns=78):
    """The text wrapped, so many lines at a time."""
    wrapped = textwrap.wrap(text, columns)
    return [wrapped[start : start + lines] for start in range(0, len(wrapped), lines)]
