"""A sentence cut into clauses, each read as orders: a verb, and what it is done to."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lexreader.text.result.vocabulary import Role, Term, Vocabulary

MATTERS = frozenset(
    {Role.APPEAL, Role.LEAVE, Role.CLAIM, Role.APPLICATION, Role.PETITION, Role.MOTION, Role.COMPLAINT}
)
_ASIDES = frozenset({Role.COSTS, Role.INCIDENTAL})
_DECISIONS = frozenset({Role.JUDGMENT, Role.ACT})
_NOUNS = MATTERS | _ASIDES | _DECISIONS
# What each verb can be done to.
_OBJECTS: dict[Role, frozenset[Role]] = {
    **dict.fromkeys((Role.ALLOWS, Role.DISMISSES, Role.INADMISSIBLE, Role.ENDS), MATTERS | _ASIDES),
    **dict.fromkeys((Role.AFFIRMS, Role.REVERSES, Role.ANNULS, Role.VARIES), _DECISIONS | _ASIDES),
    **dict.fromkeys((Role.AWARDS, Role.SENTENCES), _ASIDES),
    **dict.fromkeys((Role.REMITS, Role.VIOLATION, Role.NO_VIOLATION), frozenset()),
    **dict.fromkeys((Role.CONVICTS, Role.ACQUITS, Role.ANSWERS), frozenset()),
}
_NEGATED = {
    Role.ALLOWS: Role.DISMISSES,
    Role.REVERSES: Role.AFFIRMS,
    Role.VIOLATION: Role.NO_VIOLATION,
    Role.CONVICTS: Role.ACQUITS,
}
_BOXES = "☐□❏❑☒☑⊠"
_UNTICKED = "☐□❏❑"
_CLAUSE = re.compile(rf"[^\s;；][^;；{_BOXES}]*[;；]?")
_LONGEST_CLAUSE = 2500
_NEAR = 3
_LONG_PREAMBLE = 35


class Order(NamedTuple):
    """One thing that a clause does, such as dismissing the appeal."""

    verb: Role
    object: Role | None
    noun: str  # the object's own word, which tells an appeal to this court from one to the court below
    partly: bool
    rest: bool  # it disposes of whatever else was asked


class Clause(NamedTuple):
    start: int
    end: int
    orders: tuple[Order, ...] = ()
    roles: frozenset[Role] = frozenset()
    reported: bool = False  # somebody's request, or a supposition
    bare: bool = False  # it opens with a formal entry, such as "Appeal dismissed"
    after_formula: bool = False  # it opens with words such as "It is ordered"
    formula_only: bool = False
    barred: bool = False  # an unticked option, or other words that must not be quoted

    @property
    def ancillary(self) -> bool:
        """Whether it is about costs, notices, signatures or the like, and nothing else."""
        return not self.orders and not self.roles.isdisjoint((*_ASIDES, Role.CLOSING))


def read_clauses(text: str, start: int, end: int, vocabulary: Vocabulary) -> Iterator[Clause]:
    """The clauses between two offsets, which are cut at semicolons and at the boxes of a form."""
    for match in _CLAUSE.finditer(text, start, end):
        clause = match[0].rstrip()
        if clause[0] in _UNTICKED:
            yield Clause(match.start(), match.start() + len(clause), barred=True)
        elif any(map(str.isalpha, clause)):
            yield _read(clause, match.start(), vocabulary)


def _read(text: str, start: int, vocabulary: Vocabulary) -> Clause:
    words = vocabulary.words(text[:_LONGEST_CLAUSE])
    terms = vocabulary.terms(words)
    roles = frozenset(term.role for term in terms)
    verbs = [term for term in terms if term.role in _OBJECTS]
    orders = tuple(_orders(verbs, terms, words))
    formula = next((term for term in terms if term.role is Role.FORMULA), None)
    if not orders:
        is_formula = formula is not None and (text[-1] in ":：" or len(words) - formula.after < _NEAR)
        return Clause(start, start + len(text), (), roles, formula_only=is_formula)
    verb, opening = verbs[0], terms[0]
    first = _first_operative_word(verb, terms)
    return Clause(
        start + (vocabulary.offset_of(text, first) if first else 0),
        start + len(text),
        orders,
        roles,
        reported=any(term.role is Role.REPORTED and first <= term.first < verb.first for term in terms),
        bare=opening.role in _NOUNS and opening.first == 0 and verb.first <= opening.after,
        after_formula=formula is not None and formula.first < verb.first,
    )


def _first_operative_word(verb: Term, terms: Sequence[Term]) -> int:
    """Skips a long recital that runs on into the order, where the order names its object after the verb."""
    if verb.first < _LONG_PREAMBLE:
        return 0
    formulas = [term.first for term in terms if term.role is Role.FORMULA and term.after <= verb.first]
    if formulas and verb.first - formulas[-1] < _LONG_PREAMBLE:
        return formulas[-1]
    named_after = any(term.role in MATTERS | _DECISIONS and term.first == verb.after for term in terms)
    qualified = any(0 <= verb.first - term.after < _NEAR for term in terms if term.role not in _NOUNS)
    return verb.first if named_after and not qualified else 0


def _orders(verbs: Sequence[Term], terms: Sequence[Term], words: Sequence[str]) -> Iterator[Order]:
    taken = -1  # the last word that an earlier verb used
    previous: Term | None = None
    for index, verb in enumerate(verbs):
        limit = verbs[index + 1].first if index + 1 < len(verbs) else len(words)
        own = [term for term in terms if taken < term.first <= limit and term is not verb]
        noun = _object(verb, own)
        taken = max(verb.first, noun.first if noun else 0)
        reach = limit if limit == len(words) else max(taken, verb.after) + 1
        qualifiers = {term.role for term in own if term.first <= reach}
        taken = max(
            [taken, *(term.first for term in own if term.role is Role.PARTLY and term.first <= reach)]
        )
        # "The motion is granted in part and denied in part": the second verb shares the object.
        previous = noun = noun or (previous if previous and previous.role in _OBJECTS[verb.role] else None)
        negated = any(term.role is Role.NEGATION and 0 <= verb.first - term.after < 2 for term in own)
        role = _NEGATED.get(verb.role) if negated else verb.role
        if role and not (noun and noun.role in _ASIDES):
            yield Order(
                role,
                noun.role if noun else None,
                words[noun.first] if noun else "",
                Role.PARTLY in qualifiers,
                Role.REST in qualifiers,
            )


def _object(verb: Term, terms: Sequence[Term]) -> Term | None:
    """The noun straight after the verb, else the first before it, else the first after it."""
    nouns = [term for term in terms if term.role in _OBJECTS[verb.role]]
    after = [term for term in nouns if term.first > verb.first]
    if after and after[0].first - verb.after < _NEAR and after[0].role not in _ASIDES:
        nouns = after
    if not nouns:
        return None
    if nouns[0].role is Role.COSTS:  # "dismissed with costs"
        if verb.role in (Role.AWARDS, Role.SENTENCES):
            return nouns[0] if nouns[0].first < verb.after + _LONG_PREAMBLE else None
        if nouns[0].first >= verb.after + 1 or nouns[0].first < verb.first:
            return nouns[0]
        return nouns[1] if len(nouns) > 1 else None
    if nouns[0].role in (Role.APPLICATION, Role.PETITION, Role.MOTION, Role.CLAIM) and len(nouns) > 1:
        # "The application for legal aid", "for leave to appeal": the second noun says what is asked.
        asked = nouns[1]
        if asked.role in (*_ASIDES, Role.LEAVE) and not nouns[0].first < verb.first <= asked.first:
            return asked if asked.first - nouns[0].after < 9 and asked.role is not Role.COSTS else nouns[0]
    return nouns[0]
