"""Text as LASER saw it in training: Moses 4.0's English punctuation, in lower case."""

import re
import unicodedata

# The order matters, and so do the oddities, such as a lone ’ turning into ": the weights learnt them.
# A string is replaced as it stands.
_RULES: list[tuple[str | re.Pattern[str], str]] = [
    ("(", " ("),
    (")", ") "),
    (_SPACES := re.compile("  +"), " "),
    (re.compile(r"(?<=\)) (?=[.!:?;,)])|(?<=\() | (?=[):;])|(?<=\d) (?=%)"), ""),
    ("`", "'"),
    ("''", ' " '),
    ("–", "-"),
    ("—", " - "),
    (_SPACES, " "),
    ("´", "'"),
    *((re.compile(f"([a-zA-Z]){mark}([a-zA-Z])"), r"\1'\2") for mark in "‘’"),
    (re.compile("[„“”‘‚’]|''"), '"'),
    ("…", "..."),
    ("\xa0«\xa0", ' "'),
    (re.compile("«\xa0?"), '"'),
    ("\xa0»\xa0", '" '),
    (re.compile("\xa0?»"), '"'),
    ("\xa0%", "%"),
    ("nº\xa0", "nº "),
    ("\xa0:", ":"),
    (re.compile("\xa0(?=ºC|cm)"), " "),
    (re.compile("\xa0(?=[?!;])"), ""),
    (",\xa0", ", "),
    (_SPACES, " "),
    (re.compile('"([,.]+)'), r'\1"'),
    (re.compile("(\\d)\xa0(\\d)"), r"\1.\2"),
]


def normalise(sentence: str) -> str:
    if not sentence.isprintable():
        sentence = "".join(" " if unicodedata.category(mark)[0] == "C" else mark for mark in sentence)
    for old, new in _RULES:
        sentence = sentence.replace(old, new) if isinstance(old, str) else old.sub(new, sentence)
    return sentence.strip().lower()
