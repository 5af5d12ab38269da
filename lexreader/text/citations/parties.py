"""The parties' names, read outward from the "v" between them."""

import re

from lexreader.text.citations.forms import compiled
from lexreader.text.citations.reporters import party_abbreviations
from lexreader.text.citations.words import words
from lexreader.text.wordlists import vocabulary

_VERSUS = (
    r" (?:v|vs|Vs|VS|v/s|V/s|c)\.? | V\.? (?=[A-Z]{3})| [Vv]ersus | ?- ?[vV]s?\.? ?- ?| v\.(?=[A-Z][a-z])"
)
_SUBJECT = r"""\b(?:[Ii]n [Rr]e:?|Re:?|Ex [Pp]arte|(?:[Ii]n the [Mm]|M)atter of
    |(?:State )?[Ii]n (?:the )?Int(?:erest|\.) of|Reference re|(?:Estate|Adoption|Guardianship|Care (?:and
    |&) Protection|Succession|Petition|Application|Marriage) of|Attorney[ -]General's(?= Ref)
    |Opinion of the(?= Justices))[ ]"""
# A word, or a remark in brackets: "(No 2)", "(on the application of Oakes)".
_TOKEN = r"\((?:[^()]|\([^()]{1,30}\)){1,80}\)[,.]?|[^\s(;—]+[;—]?|[(;—]"
_NUMBER = r"#?\d{1,5}[A-Z]?(?:-\w{1,4})?,?|\d{1,3}(?:st|nd|rd|th|d)|\$[\d,.]+"
_REMARK = r"""\((?:(?:No|Nos|Pty|Pvt)\.? ?[\d &and]*(?: of \d{4})?|[A-Z][^\d()"“”]*|(?:on (?:the )?app
    |in |an? |formerly|t/a|trading|ex |by |as |no\.? ?\d)[^()]*)\)[,.]?"""
# What may stand between a name and its citation.
_GAP = r"""(?:\((?:dec\.|déc\.|just satisfaction|merits|preliminary objections|supra|Unrep[^()]*)\)
    |\([^()]{0,40}(?:\d{4}|\d ?/ ?\d\d|Cir\.|Dist\.)\)|\[(?:GC|Committee)\]
    |[_-]{1,5} [A-Z][\w. ]{1,14} [_-]{1,5}|\d{2,4}[,-](?:[A-Z]{1,3}-)?\d{2,5}|\(?(?:1[5-9]|20)\d\d\)?
    |§§? [\d-]{1,9}|pp?\. [\d-]{1,7}|(?:judgment of |arrêt du )?\d{1,2} \w{3,9} \d{4}|(?:as )?reported (?:in
    |at|as)|supra|\d{1,2}(?:st|nd|rd|th|d)? (?:Cir\.|Dist\.(?: (?!No)[A-Z][a-z]+)?)
    |[Nn]os?\. ?(?!\d\d?\))[\w:./-]*\d[\w:./-]*(?: Civ\.| [A-Z\d][A-Z\d-]*\b){0,3}|[Nn]os?\.?(?= ?$)|n[°º]s?
    |(?:[Aa]pplications?|App\.?|req(?:uête|\.)|(?:Joined )?Cases?|Docket|Civ(?:il|\.)(?: Action| A\.)?
    |C\.A\.)(?= |$)|\.(?= ?$)|[ ,;:()\[])*+"""
_NO_VOWEL = re.compile(r"[^aeiouy]+")
_PARTICLES = frozenset(("de", "van", "von", "du", "da", "del", "di"))
_NUMBERED = frozenset(("No.", "No", "Nos.", "Dist.", "Local", "Lodge", "Council"))
_LONGEST_PARTY = 24  # words


def parties_before(before: str) -> str | None:
    """The name with which the text ends, but for a year, a docket number or the like."""
    if versus := [*compiled(_VERSUS).finditer(before)]:
        last = versus[-1]
        if second := _party_up_to_gap(before[last.end() :]):
            return _with_first_party(before, last, second)
    for subject in compiled(_SUBJECT).finditer(before, versus[-1].end() if versus else 0):
        if name := _party_up_to_gap(before[subject.end() :]):
            return subject[0] + name
    return None


def only_parties_in(sentence: str) -> str | None:
    """The name of the one case that a sentence speaks of."""
    versus = [*compiled(_VERSUS).finditer(sentence)]
    if len(versus) != 1:
        return None
    rest = sentence[versus[0].end() :]
    second = _tidy(rest[: max(_party_ends(rest, commas=False), default=0)])
    return _with_first_party(sentence, versus[0], second) if second else None


def parties_after(after: str) -> str | None:
    """The name with which the text begins."""
    name = only_parties_in(after)
    return name if name and after.startswith(name) else None


def short_name_before(before: str) -> str | None:
    """One party or a ship, where nothing else is likely to stand: "see Oakes, ", "in The Larch "."""
    named = compiled(
        r"""(?:\b(?:[Ss]ee(?: also)?|[Ii]n|citing|quoting|Cf\.|e\.g\.,)|;|[a-z]{4}\.["”]?)[ ]
        (?!See |In )([A-Z][\w'-]+(?: [A-Z][\w'-]+){0,3}(?: \(No\.? ?\d\))?),? $"""
    ).search(before)
    if not named:
        return None
    parts = set(named[1].lower().split())
    return named[1] if parts.isdisjoint(words().courts) and parts.isdisjoint(words().signals) else None


def distinctive_word(name: str) -> str:
    """The word by which a case is called for short: "Oakes" for "State v. Oakes"."""
    everyone = compiled(
        r"""(?:R|Regina|Rex|The|United|State|People|Commonwealth|Commission|Secretary|Attorney|City|Board|New
        |National)\b"""
    )
    parties = compiled(f"{_VERSUS}|^{_SUBJECT}").split(name)
    return (
        next((party for party in parties if party and not everyone.match(party)), "")
        .split(" ")[0]
        .rstrip(",")
    )


def is_whole(name: str) -> bool:
    return bool(compiled(f"{_VERSUS}|^{_SUBJECT}").search(name))


def _party_up_to_gap(text: str) -> str | None:
    end = next((end for end in _party_ends(text) if compiled(_GAP).fullmatch(text, end)), None)
    return _tidy(text[:end]) if end else None


def _party_ends(text: str, commas: bool = True) -> list[int]:
    """Each place at which the party that opens the text could end."""
    ends: list[int] = []
    tokens = [*compiled(_TOKEN).finditer(text)][:_LONGEST_PARTY]
    for index, token in enumerate(tokens):
        word = token[0].rstrip(";:[—")
        following = tokens[index + 1][0] if index + 1 < len(tokens) else ""
        earlier = tokens[index - 1][0] if index else ""
        bare = word.rstrip(",")
        if index and bare.istitle() and bare.lower() in words().signals and _may_open_clause(earlier, bare):
            break
        if compiled(_NUMBER).fullmatch(word):
            if earlier and earlier not in _NUMBERED and (earlier[-1] in ",." or len(bare) > 3):
                break
        elif not (_is_name(word) or bare in words().joiners or bare.rstrip(".") in words().joiners):
            break
        if not _only_joins(bare):
            ends.append(token.start() + len(bare))
        if word != token[0] or _ends_sentence(word, following):
            break
        if word.endswith(",") and not commas and not _is_suffix(following):
            break
    return ends


def _with_first_party(text: str, versus: re.Match[str], second: str) -> str | None:
    earlier = [*compiled(_VERSUS).finditer(text, 0, versus.start())]
    start = earlier[-1].end() if earlier else 0
    tokens = compiled(_TOKEN).findall(text[start : versus.start()])
    party = _first_party(tokens)
    if earlier and len(party) == len(tokens):  # "Ash v Elm and Fir v Yew"
        party = party[party.index("and") + 1 :] if party.count("and") == 1 else []
    while party and (party[0] in words().joiners - _PARTICLES or not _can_open(party)):
        del party[0]
    between = versus[0] if versus[0].strip(" .").isalpha() and versus[0][-1] == " " else " v "
    return f"{' '.join(party)}{between}{second}" if party else None


def _first_party(tokens: list[str]) -> list[str]:
    party: list[str] = []
    for token in reversed(tokens[-_LONGEST_PARTY:]):
        word = token.lstrip("[\"“‘'")
        bare, following = word.rstrip(","), party[0] if party else ""
        if following in ("re", "Re") and bare in ("In", "in"):
            return ["In", *party]
        if party and bare.lower() in words().signals and bare not in words().joiners:
            break
        if party and (_ends_sentence(word, following) or (word != bare and not _comma_joins(bare, party))):
            break
        if compiled(_NUMBER).fullmatch(word):
            if not _number_belongs(tokens[: len(tokens) - len(party) - 1], party):
                break
        elif not (_is_name(word) or bare in words().joiners) or bare.endswith("Court's"):
            break
        party.insert(0, word)
        if word != token:
            break
    return party


def _may_open_clause(earlier: str, word: str) -> bool:
    return earlier.endswith((".", ",")) and word.lower() not in words().joiners


def _can_open(party: list[str]) -> bool:
    return not party[0].startswith("(") and not (party[0] in _PARTICLES and len(party) == 1)


def _number_belongs(earlier: list[str], party: list[str]) -> bool:
    """As in "District No. 4" and "Local 12", and unlike a footnote's or a page's number."""
    word = earlier[-1] if earlier else ""
    return word in _NUMBERED or (not party and word.istitle())


def _comma_joins(word: str, party: list[str]) -> bool:
    """As in "Larch, Inc.", "Director, Weirs Office" and "Ash, Elm & Yew"."""
    firm = (
        "&" in party[1:4] and not _is_suffix(word) and word.istitle() and word.lower() not in words().courts
    )
    return _is_suffix(party[0]) or firm or word.lower() in words().offices


def _is_name(word: str) -> bool:
    if word.startswith("("):
        return bool(compiled(_REMARK).fullmatch(word))
    capital = word[:1].isupper() or compiled(r"\d{6,8}$|(?:[a-z]{1,3}['-]?|\d{1,2})[A-Z]").match(word)
    return bool(capital) and not compiled(r'[;:"“”()\[\]—]|[a-z][.,]\d').search(word)


def _only_joins(word: str) -> bool:
    return (
        word in ("of", "and", "the", "for", "&", "on", "ex", "et", "No.", "No", "Nos.") or word in _PARTICLES
    )


def _is_suffix(word: str) -> bool:
    return word.rstrip(".,;").lower() in words().suffixes


def _ends_sentence(word: str, following: str) -> bool:
    if not word.endswith("."):
        return False
    bare = word[:-1].lower()
    if bare in words().endings:
        return following[:1].isupper() and not _is_suffix(following) and not following.endswith(".")
    return bare.endswith(")") or not (_is_abbreviation(bare) or (following and _is_suffix(following)))


def _is_abbreviation(bare: str) -> bool:
    last = bare.rpartition("-")[2]
    if len(last) == 1 or "." in last or "'" in last[-4:] or _NO_VOWEL.fullmatch(last):
        return last[-1:].isalpha()
    listed = (words().abbreviations, words().suffixes, party_abbreviations(), vocabulary("en").abbreviations)
    return any(last in known or last.removesuffix("s") in known for known in listed)


def _tidy(party: str) -> str:
    """Without the full stop of the sentence that it ends."""
    last = party.rpartition(" ")[2]
    return party[:-1] if last.endswith(".") and not _is_abbreviation(last[:-1].lower()) else party
