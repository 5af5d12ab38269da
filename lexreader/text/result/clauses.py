"""A sentence cut into clauses, each read as orders: a verb, and what it is done to."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from lexreader.core.document import UNKNOWN_CHECK_BOX
from lexreader.text.result.vocabulary import Role, Term, Vocabulary

MATTERS = frozenset(
    {Role.APPEAL, Role.LEAVE, Role.CLAIM, Role.APPLICATION, Role.PETITION, Role.MOTION, Role.COMPLAINT}
)
_REQUESTS = frozenset({Role.APPLICATION, Role.PETITION, Role.MOTION, Role.CLAIM})
_ASIDES = frozenset({Role.COSTS, Role.INCIDENTAL})
_DECISIONS = frozenset({Role.JUDGMENT, Role.ACT})
_NOUNS = MATTERS | _ASIDES | _DECISIONS
# What each verb can be done to.
_OBJECTS: dict[Role, frozenset[Role]] = {
    **dict.fromkeys((Role.ALLOWS, Role.DISMISSES, Role.INADMISSIBLE, Role.ENDS), MATTERS | _ASIDES),
    **dict.fromkeys((Role.AFFIRMS, Role.REVERSES, Role.ANNULS, Role.VARIES), _DECISIONS | _ASIDES),
    Role.UPHOLDS: _NOUNS,
    **dict.fromkeys((Role.AWARDS, Role.SENTENCES), _ASIDES),
    **dict.fromkeys((Role.ABSOLVES, Role.REMITS, Role.VIOLATION, Role.NO_VIOLATION), frozenset()),
    **dict.fromkeys((Role.CONVICTS, Role.ACQUITS, Role.ANSWERS), frozenset()),
}
_BEFORE_AN_ACTIVE_VERB = (Role.FIRST_PERSON, Role.CONJUNCTION, Role.PROPOSED)
# Any other verb, once negated, orders nothing.
_NEGATED = {
    Role.ALLOWS: Role.DISMISSES,
    Role.REVERSES: Role.AFFIRMS,
    Role.VIOLATION: Role.NO_VIOLATION,
    Role.CONVICTS: Role.ACQUITS,
}
_UNTICKED = "☐□❏❑"
_BOXES = _UNTICKED + "☒☑⊠"
_BOX = re.compile(f"[{_BOXES}]")
_CLAUSE = re.compile(rf"[^\s;；_*=-](?:[^;；({_BOXES}]+|\([^(){_BOXES}]{{0,200}}\)|\()*+[;；]?")
_LONGEST_CLAUSE = 2500

# Distances, in words.
_NEAR = 3
_WITHIN_A_PHRASE = 9
_QUALIFIERS_REACH = 12
_LONG_PREAMBLE = 25


class Order(NamedTuple):
    """One thing that a clause does, such as dismissing the appeal."""

    verb: Role
    object: Role | None
    noun: str  # the object's own word, which tells an appeal to this court from one to the court below
    partly: bool
    rest: bool  # it disposes of whatever else was asked


class Clause(NamedTuple):
    """A sentence, or the part of one between semicolons, with what it orders."""

    start: int
    end: int
    orders: tuple[Order, ...] = ()
    roles: frozenset[Role] = frozenset()
    reported: bool = False  # somebody's request, or a supposition
    proposed: bool = False  # one judge's vote, which may have lost
    personal: bool = False  # it is said in the first person
    entry: bool = False  # a formal entry, such as "Appeal dismissed"
    after_formula: bool = False  # it opens with words such as "It is ordered"
    barred: bool = False  # an unticked option, or other words that must not be quoted

    @property
    def has_verb(self) -> bool:
        """Whether it has the verb of an order, even if what is done decides nothing."""
        return not self.roles.isdisjoint(_OBJECTS)

    @property
    def ancillary(self) -> bool:
        """Whether it is about costs, notices, signatures or the like, and nothing else."""
        return not self.orders and not self.roles.isdisjoint((*_ASIDES, Role.CLOSING))


def is_in_unticked_option(text: str, line_start: int, offset: int) -> bool:
    """Whether the offset lies after an empty box on its line, with no other box between."""
    before = text[max(line_start, offset - _LONGEST_CLAUSE) : offset + 1]
    boxes = _BOX.findall(before)
    return UNKNOWN_CHECK_BOX in before or (
        bool(boxes) and boxes[-1] in _UNTICKED and before[-1] not in _BOXES
    )


def read_clauses(text: str, start: int, end: int, vocabulary: Vocabulary) -> Iterator[Clause]:
    """The clauses between two offsets, which are cut at semicolons and at the boxes of a form."""
    for match in _CLAUSE.finditer(text, start, end):
        clause = match[0].rstrip()
        if clause[0] in _UNTICKED or UNKNOWN_CHECK_BOX in clause:
            yield Clause(match.start(), match.start() + len(clause), barred=True)
        elif any(map(str.isalpha, clause)):
            yield _read(clause, match.start(), vocabulary)


def _read(text: str, start: int, vocabulary: Vocabulary) -> Clause:
    words = vocabulary.words(text[:_LONGEST_CLAUSE])
    terms = vocabulary.terms(words)
    roles = frozenset(term.role for term in terms)
    verbs = _own_verbs(terms)
    orders = tuple(_orders(verbs, terms, words, vocabulary.listed(Role.PARTICIPLES)))
    if Role.ON_CROSS_APPEAL in roles and _is_on_a_cross_appeal(terms):
        orders = tuple(order for order in orders if order.object in MATTERS)
    if not orders:
        return Clause(start, start + len(text), (), roles)
    verb = verbs[0]
    first, skipped = _after_the_recital(text[:_LONGEST_CLAUSE], verb, terms, vocabulary)
    before = [term for term in terms if first <= term.first < verb.first]
    leading = {term.role for term in before}
    proposed = Role.PROPOSED in leading
    return Clause(
        start + skipped,
        start + len(text),
        orders,
        roles,
        reported=Role.REPORTED in leading,
        proposed=proposed,
        personal=Role.FIRST_PERSON in leading,
        entry=terms[0].first == 0 and terms[0].role in _DECISIONS | {Role.APPEAL} and not proposed,
        after_formula=any(_brings_in(term, first, verb) for term in before if term.role is Role.FORMULA),
    )


def _is_on_a_cross_appeal(terms: Sequence[Term]) -> bool:
    """Whether the judgment is changed for the other side, which is no success for the appellant."""
    first = next(term for term in terms if term.role in (Role.APPEAL, Role.ON_CROSS_APPEAL))
    return first.role is Role.ON_CROSS_APPEAL


def _own_verbs(terms: Sequence[Term]) -> list[Term]:
    """The verbs, less those that tell what the court below did or what a minority would do."""
    verbs: list[Term] = []
    reciting = False
    for term in terms:
        if term.role is Role.DISSENTS:
            break
        reciting = reciting or (term.role is Role.RECITES and bool(verbs))
        if term.role in _OBJECTS and (not reciting or term.role is Role.REMITS):
            verbs.append(term)
    return verbs


def _brings_in(formula: Term, first: int, verb: Term) -> bool:
    # A formula of one word is also an everyday word.
    return formula.first == first or formula.after == verb.first or formula.after - formula.first > 1


def _after_the_recital(
    text: str, verb: Term, terms: Sequence[Term], vocabulary: Vocabulary
) -> tuple[int, int]:
    """The word and offset at which the order starts, where a recital runs on into it."""
    formula = next(
        (term for term in terms[::-1] if term.role is Role.FORMULA and term.after <= verb.first), None
    )
    if formula and formula.first > _WITHIN_A_PHRASE:
        has_colon = text[: vocabulary.offset_of(text, formula.after)].rstrip().endswith(":")
        if has_colon or (formula.after == verb.first and _has_its_object_next(verb, terms)):
            return formula.first, vocabulary.offset_of(text, formula.first)
    if verb.first < _LONG_PREAMBLE or not _has_its_object_next(verb, terms):
        return 0, 0
    opening = next((term for term in terms if 0 <= verb.first - term.after < _NEAR), verb)
    if opening is not verb and opening.role not in (Role.FORMULA, Role.NEGATION):
        return 0, 0
    offset = vocabulary.offset_of(text, opening.first)
    # After a comma, the noun begins another order.
    is_parted = "," in "".join(text[offset:].split()[: verb.after - opening.first])
    return (0, 0) if is_parted else (opening.first, offset)


def _has_its_object_next(verb: Term, terms: Sequence[Term]) -> bool:
    noun = next((term for term in terms if term.first >= verb.after and term.role in _NOUNS), None)
    return noun is not None and noun.role in _OBJECTS[verb.role] - _ASIDES and noun.first - verb.after < _NEAR


def _orders(
    verbs: Sequence[Term], terms: Sequence[Term], words: Sequence[str], participles: Sequence[str]
) -> Iterator[Order]:
    taken = -1  # the last word that an earlier verb used
    noun: Term | None = None
    for verb, following in zip_longest(verbs, verbs[1:]):
        limit = following.first if following else len(words)
        own = [term for term in terms if taken < term.first <= limit and term is not verb]
        if verb is not verbs[0]:
            own = _since_the_conjunction(verb, own)
        is_participle = words[verb.first] in participles
        named = _object(verb, own, may_follow=not (is_participle or following))
        if is_participle and named and named.first > verb.first:
            if named.role not in _ASIDES and verb is verbs[0] and named.first - verb.after <= _NEAR:
                continue  # the past tense: "the judge dismissed Mr Pell's claim"
            named = None
        # "The motion is granted in part and denied in part": the second verb shares the object.
        shared = noun if noun and noun.role in _OBJECTS[verb.role] else None
        noun = named or shared or _earlier_decision(verb, terms)
        reach = max(verb.after - 1, noun.first if noun else 0) + (_NEAR if following else _QUALIFIERS_REACH)
        qualifiers = [term for term in own if term.first <= reach and term.role in (Role.PARTLY, Role.REST)]
        taken = max(term.first for term in (verb, noun, *qualifiers) if term)
        negated = any(term.role is Role.NEGATION and 0 <= verb.first - term.after < 2 for term in own)
        role = _NEGATED.get(_sense(verb, noun)) if negated else _sense(verb, noun)
        if role and not (noun and noun.role in _ASIDES):
            said = {term.role for term in qualifiers}
            name = words[noun.first] if noun else ""
            yield Order(role, noun.role if noun else None, name, Role.PARTLY in said, Role.REST in said)


def _since_the_conjunction(verb: Term, terms: Sequence[Term]) -> list[Term]:
    """Less the nouns before "and", which belong to the order before."""
    joins = (term.first for term in terms if term.role is Role.CONJUNCTION and term.first < verb.first)
    join = min(joins, default=0)
    return [term for term in terms if term.first >= join or term.role not in _NOUNS]


def _sense(verb: Term, noun: Term | None) -> Role:
    """To uphold a complaint is to allow it, and to uphold a judgment is to affirm it."""
    if verb.role is not Role.UPHOLDS:
        return verb.role
    return Role.AFFIRMS if noun and noun.role in _DECISIONS else Role.ALLOWS


def _earlier_decision(verb: Term, terms: Sequence[Term]) -> Term | None:
    """The judgment that a verb at the end of its clause sets aside, named before other orders."""
    earlier = (term for term in terms if term.role in _DECISIONS and term.first < verb.first)
    return next(earlier, None) if verb.role in (Role.ANNULS, Role.VARIES) else None


def _object(verb: Term, terms: Sequence[Term], *, may_follow: bool) -> Term | None:
    """The noun straight after the verb, if it may follow, else the first before it, else the first after."""
    nouns = _possible_objects(verb, terms)
    after = [term for term in nouns if term.first > verb.first]
    if after and after[0].role in _REQUESTS and nouns[0].role is Role.INCIDENTAL:
        return nouns[0]  # "As to legal aid, refuses the application"
    is_active = any(term.after == verb.first for term in terms if term.role in _BEFORE_AN_ACTIVE_VERB)
    gap = after[0].first - verb.after if after and after[0].role not in _ASIDES else _NEAR
    if is_active or (may_follow and gap < _NEAR):
        nouns = after
    if not nouns:
        return None
    first, second = nouns[0], nouns[1] if len(nouns) > 1 else None
    if first.role in _ASIDES and first.first > verb.first:
        reach = _LONG_PREAMBLE if verb.role is Role.AWARDS else _WITHIN_A_PHRASE
        return first if first.first - verb.after < reach else None
    # "The application for legal aid", "for leave to appeal": the second noun says what is asked.
    if first.role in _REQUESTS and second and second.role in (Role.INCIDENTAL, Role.COSTS, Role.LEAVE):
        is_parted = first.first < verb.first <= second.first
        return first if is_parted or second.first - first.after >= _WITHIN_A_PHRASE else second
    return first


def _possible_objects(verb: Term, terms: Sequence[Term]) -> list[Term]:
    """The nouns that fit the verb, less costs and the like in a recital of what the court below did."""
    recitals = (term.first for term in terms if term.role is Role.RECITES and term.first > verb.first)
    recital = next(recitals, None)
    nouns = (term for term in terms if term.role in _OBJECTS[verb.role])
    return [term for term in nouns if recital is None or term.first < recital or term.role not in _ASIDES]
