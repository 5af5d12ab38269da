"""The name of the court that decided."""

import re

from lexreader.text.metadata.vocabulary import has_word, patterns, words_in

_WITHIN_LINES = 20
_LONGEST = 12  # words
_INTRODUCTION = re.compile(
    r"(?i)(?:court|gericht|juridiction|soud|sąd): ?|(?:in |before )?the |in |"
    r"(?:la|le|il|el|das|der|de|az?|το) |acordam n[ao] "
)
_END = re.compile(r"[,:;(\[]| [‘’']| [-–—|]+ | vs?\. |(?<=\w{4})\. |\s\S*\d(?!\d?(?i:st|nd|rd|th)\b)")
_RUNS_ON = re.compile(r"(?i).* (?:of|the|for|de|du|da|do|del|des|di|für|za|на)")
_GOES_ON = re.compile(r"(?i)(?:of|for)\b[^\d:]{0,60}|\w+ circuit|(?:\w+ )?district of [^\d:]{0,30}")
_CIRCUIT = re.compile(r"(?i)(?<=court of appeals),? (?=\w+ circuit)")
_EAST_ASIAN = re.compile(r"[\u3041-\u9fff\uac00-\ud7a3 ]{1,30}(?:法院|裁判所|법원|재판소)")
# A name that starts on the line above.
_BEGUN = re.compile(r"(?i)(?:in )?the(?: \w+){1,4} and|\w+ische[sr]")
_TRIAL_COURT = re.compile(r"(?:Circuit|District|Superior|County) Court\b")
_ON_APPEAL = re.compile(r"IN THE (?:APPELLATE|SUPREME|COURT OF)\b")
_NOT_BEFORE_A_COURT = ("by", "to", "this", "with", "any", "before")
_JOINS_A_NAME = ("of", "for", "and", "at", "für", "des", "der", "als", "am", "im", "zu")
_SMALL = (
    "of",
    "the",
    "for",
    "and",
    "at",
    "in",
    "de",
    "del",
    "di",
    "do",
    "da",
    "du",
    "van",
    "für",
    "w",
    "v",
    "d’appel",
    "d'appel",
    "cassation",
)
_SPELT_WITHIN, _WORDING_WITHIN, _ABBREVIATION = 8000, 1200, 6  # characters
_AFTER_THE_DATE = re.compile(r"^(?:Dnia )?\d\d? \w+ \d{4} ?(?:r\.|roku|г\.|года) ")


def court_that_numbers(*numbers: str | None) -> str | None:
    """The court that a citation or case number belongs to, where its form tells."""
    courts = patterns("courts_by_number")
    return next(
        (court for number in numbers if number for form, court in courts if form.fullmatch(number)), None
    )


def court_in(lines: list[str], language: str, text: str) -> str | None:
    """The first court that the caption names as its own. A name in capitals is spelt as in the text."""
    for index, line in enumerate(lines[:_WITHIN_LINES]):
        if index < 3 and _EAST_ASIAN.fullmatch(line):
            return line
        if not has_word("courts", words_in(line[:120])):
            continue
        earlier = lines[index - 1] if index else ""
        label = words_in(earlier)
        if (len(label) < 6 and has_word("elsewhere", label)) or (earlier.endswith(" the") and len(label) > 2):
            continue
        if _BEGUN.fullmatch(earlier) or line.startswith("AND "):
            line = f"{earlier} {line}"
        if _has_a_higher_court_below(line, lines[index + 1 : index + 6]) or earlier.startswith("Judge"):
            continue
        if name := _name(_AFTER_THE_DATE.sub("", line), lines[index + 1 : index + 3], language):
            return _in_ordinary_case(name, text)
    forms = ((form.search(text, 0, _WORDING_WITHIN), court) for form, court in patterns("courts_by_wording"))
    return next((found.expand(court) for found, court in forms if found), None)


def _has_a_higher_court_below(line: str, following: list[str]) -> bool:
    """Some appellate courts put the trial court and its number in the top corner."""
    return bool(_TRIAL_COURT.match(line)) and any(map(_ON_APPEAL.match, following))


def _name(line: str, following: list[str], language: str) -> str:
    # Before a colon that ends the line, or stands apart, is the label of a field.
    if (
        not has_word("courts", words_in(line[:120]))
        or " :" in line[:40]
        or (line[-1] == ":" and len(line) < 30 and not has_word("composed", words_in(line)))
    ):
        return ""
    for more in following:
        if len(line) < 80 and (_RUNS_ON.fullmatch(line) or _GOES_ON.fullmatch(more)):
            line += " " + more
    line = _CIRCUIT.sub(" for the ", line)
    introduced = _INTRODUCTION.match(line)
    line = line[introduced.end() if introduced else 0 :]
    tokens = _END.split(line, maxsplit=1)[0].rstrip(". …_").split()
    court = next((at for at, token in enumerate(tokens) if has_word("courts", words_in(token))), None)
    if court is None or court > 5 or not line[0].isalpha() or line[0].islower():
        return ""
    if _is_a_sentence(line) or any(token.lower() in _NOT_BEFORE_A_COURT for token in tokens[:court]):
        return ""
    ends = (at for at in range(court + 1, len(tokens)) if _ends_the_name(tokens[at]))
    tokens = tokens[: next(ends, len(tokens))]
    # These languages give a name capitals, so what follows in lower case is a verb.
    after = next(iter(tokens[court + 1 :]), "")
    if language in ("en", "de") and after.islower() and after not in _JOINS_A_NAME:
        return ""
    tokens = tokens[: -1 if len(tokens[-1]) == 1 else None]
    return " ".join(tokens) if _is_a_name(tokens, court) else ""


def _is_a_sentence(line: str) -> bool:
    """It tells of a court, which is as likely to be the one below."""
    plain_words = sum(token.islower() and len(token) > 3 for token in line.split()[:_LONGEST])
    return plain_words > 4 and not has_word("composed", words_in(line))


def _ends_the_name(token: str) -> bool:
    words = words_in(token)[:1]
    return has_word("after_court", words) or has_word("decision", words)


def _is_a_name(tokens: list[str], court: int) -> bool:
    """Not "The Court", "Judgment of the Court", a judge's title, or the start of a sentence."""
    name = " ".join(tokens)
    words = words_in(name)
    telling = [word for word in words if len(word) > 2]
    return not (
        len(tokens) > _LONGEST
        or _RUNS_ON.fullmatch(name)
        or all(has_word("generic", [word]) for word in telling)
        or has_word("elsewhere", words)
        or has_word("decision", words)
        or words[0] in ("justice", "president")
        or "judge" in words
        or any(token.islower() and len(token) <= 3 and token not in ("and", "of") for token in tokens[:court])
        or sum(token.islower() and len(token) > 3 for token in tokens) > 2
    )


def _in_ordinary_case(name: str, text: str) -> str:
    if name.isupper() and (at := text.find(name, 0, _SPELT_WITHIN)) >= 0 and len(name) > _ABBREVIATION:
        rest = text[at + len(name) : _SPELT_WITHIN]
        again = rest.lower().find(name.lower())
        if (spelt := rest[max(again, 0) :][: len(name)]).upper() == name != spelt and spelt[0].isupper():
            return spelt
    words = [_in_title_case(word.upper() if word == "court" else word) for word in name.split()]
    return " ".join([words[0][0].upper() + words[0][1:], *words[1:]])


def _in_title_case(word: str) -> str:
    if word.lower() in _SMALL:
        return word.lower()
    is_abbreviation = has_word("abbreviated", words_in(word)) or not re.search("[AEIOUY]|[^A-Z]", word)
    return word.title() if word.isupper() and "." not in word and not is_abbreviation else word
