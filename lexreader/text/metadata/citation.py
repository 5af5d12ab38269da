"""A decision's neutral citation, law report or ECLI."""

import re
from typing import Literal

_NEUTRAL = (
    r"\[\d{4}\] (?!(?:AC|QB|KB|Ch|Fam|P|WLR|All|S\.?C\.?R|NZLR|IR|ICR|IRLR|ECR|VR)\b)[A-Z]{2}"
    r"|\d{4}[ -](?!WL\b)[A-Z]"
)


def citation_kind(citation: str) -> Literal["ecli", "neutral", "report"]:
    if re.match(r"ECLI:|EU:[CTF]:", citation):
        return "ecli"
    return "neutral" if re.match(_NEUTRAL, citation) else "report"
