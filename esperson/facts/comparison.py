"""One comparison by meaning: each field of a record agrees with what the texts say, conflicts, or is unknown."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from esperson.facts.addresses import same_address
from esperson.facts.dates import fits_age, one_life, same_date, years_of
from esperson.facts.entities import same_entity
from esperson.facts.nearby import nearby
from esperson.facts.occupations import same_occupation
from esperson.facts.organisations import same_organisation
from esperson.facts.places import same_place
from esperson.facts.reading import Reading
from esperson.facts.values import UNKNOWN, Fact, FieldComparison, Match

_UNSURE = 0.7
# Words that are only near the name may be about someone else.
_NEARBY = 0.85
# A nearby word outweighs a stated conflict only if it is this strong.
_OUTWEIGHS = 0.25
# A country somewhere near the name would be shown as an agreement, and means nothing.
_TOO_WEAK = 0.1
_EPOCH = "1970-01-01"


def _same_gender(one: str, other: str) -> Match:
    return Match("agrees", 0.1) if one == other else Match("conflicts", 0.95)


def _same_country(one: str, other: str) -> Match:
    return Match("agrees", 0.1) if one.split("/")[0] == other.split("/")[0] else Match("conflicts", 0.4)


def _same_birthplace(one: str, other: str) -> Match:
    """Unlike a home, it never changes."""
    verdict, strength, _ = same_place(one, other)
    return Match(verdict, min(1.0, strength * 1.4))


def _only_for(same: Callable[[str, str], Match], share: float) -> Callable[[str, str], Match]:
    """For kinds that are related but not the same, as a birthplace and a home are: they never conflict."""

    def related(one: str, other: str) -> Match:
        match = same(one, other)
        return Match("agrees", match.strength * share) if match.verdict == "agrees" else UNKNOWN

    return related


def _same_age(one: str, other: str) -> Match:
    """A table does not say when its ages were right."""
    latest = years_of(one)[1]
    match = fits_age(f"{latest - 8:04}~{latest:04}", other) if one.startswith("0000") else fits_age(one, other)
    return Match(match.verdict, match.strength * 0.6)


# By the kind of the record's fact, and then of the text's.
_WAYS: dict[str, dict[str, Callable[[str, str], Match]]] = {
    "entity": {"entity": same_entity},
    "gender": {"gender": _same_gender},
    "occupation": {"occupation": same_occupation},
    "employer": {"employer": same_organisation, "school": _only_for(same_organisation, 0.7)},
    "school": {"school": _only_for(same_organisation, 1.0), "employer": _only_for(same_organisation, 0.7)},
    "place": {"place": same_place, "birthplace": _only_for(same_place, 0.8), "nationality": _only_for(same_place, 1.0)},
    "birthplace": {"birthplace": _same_birthplace, "place": _only_for(same_place, 0.8)},
    "nationality": {"nationality": _same_country, "place": _only_for(_same_country, 1.0)},
    "address": {"address": same_address},
    "born": {"born": same_date, "died": one_life, "age": fits_age},
    "died": {"died": same_date, "born": lambda died, born: one_life(born, died)},
    "age": {"age": _same_age, "born": _same_age, "died": lambda age, died: _alive_lately(died)},
}


def _alive_lately(died: str) -> Match:
    return Match("conflicts", 0.8) if years_of(died)[1] < years_of(_EPOCH)[0] else UNKNOWN


def compare_facts(listed: Fact, written: Fact) -> Match:
    """A record's fact with a text's."""
    same = _WAYS.get(listed.kind, {}).get(written.kind)
    match = same(listed.value, written.value) if same else UNKNOWN
    return match if listed.sure and written.sure else Match(match.verdict, match.strength * _UNSURE)


def contradict(one: Iterable[Fact], other: Iterable[Fact]) -> bool:
    """Whether two texts cannot be about one person, by their dates or stated genders."""
    lasting = ("born", "died", "gender")
    theirs = [fact for fact in other if fact.sure and (fact.kind in lasting or fact.kind == "age")]
    mine = [fact for fact in one if fact.sure and (fact.kind in lasting or fact.kind == "age")] if theirs else []
    pairs = [(a, b) if a.kind != "age" else (b, a) for a in mine for b in theirs]
    matches = [(a.kind, compare_facts(a, b)) for a, b in pairs]
    agreed = {kind for kind, match in matches if match.verdict == "agrees"}
    return any(match.verdict == "conflicts" and match.strength > 0.9 and kind not in agreed for kind, match in matches)


class _Outcome(NamedTuple):
    match: Match
    listed: Fact
    written: Fact
    stated: bool


def compare(facts: Sequence[Fact], readings: Sequence[Reading]) -> list[FieldComparison]:
    """A record's facts with one mention, or with all the mentions of a group. There is one answer for each field."""
    fields: dict[tuple[str, str], list[Fact]] = {}
    for fact in facts:
        fields.setdefault((fact.column, fact.kind), []).append(fact)
    return [_field(own, readings) for own in fields.values()]


def _field(listed: Sequence[Fact], readings: Sequence[Reading]) -> FieldComparison:
    outcomes = [outcome for reading in readings for fact in listed for outcome in _outcomes(fact, reading)]
    agreeing = [each for each in outcomes if each.match.verdict == "agrees"]
    conflicting = [each for each in outcomes if each.match.verdict == "conflicts"]
    first = listed[0]
    field = "kind" if first.kind == "entity" else first.column
    chosen = _decisive(agreeing, conflicting) or outcomes
    if not chosen:
        return FieldComparison(field, first.kind, first.text)
    match, fact, written, stated = max(chosen, key=lambda each: (each.match.rules_out, each.match.strength))
    pages = tuple(dict.fromkeys(each.written.page for each in chosen if each.written.page))
    text = written.value if written.kind == "entity" else _shown(fact, written)
    rules_out = match.rules_out and not agreeing
    return FieldComparison(
        field, fact.kind, fact.text, text, match.verdict, match.strength, rules_out, stated, pages, written.quote
    )


def _decisive(agreeing: list[_Outcome], conflicting: list[_Outcome]) -> list[_Outcome]:
    """People have several jobs and homes, so that one agreement outweighs the rest. They have only one birth."""
    if not agreeing or not conflicting:
        return agreeing or conflicting
    kind = agreeing[0].listed.kind
    if kind in ("born", "died", "gender", "entity"):
        # A record may list several dates, and then a text that has one of them agrees.
        agreed = {each.written for each in agreeing}
        against = [each for each in conflicting if each.written not in agreed]
        return agreeing if _weight(agreeing) >= _weight(against) else against
    if kind == "address" and not any(each.stated for each in agreeing):
        return conflicting
    return agreeing if any(each.stated or each.match.strength >= _OUTWEIGHS for each in agreeing) else conflicting


def _weight(outcomes: list[_Outcome]) -> float:
    return sum(1.0 if written.sure else 0.4 for written in {each.written for each in outcomes})


def _outcomes(fact: Fact, reading: Reading) -> Iterator[_Outcome]:
    if fact.kind == "contact":
        # Everyone has several, so another one says nothing.
        yield from (_Outcome(Match("agrees", 1.0), fact, key, True) for key in reading.keys if key.value == fact.value)
        return
    best, against = _TOO_WEAK, ""
    ways = _WAYS.get(fact.kind, {})
    for written in reading.facts:
        if written.kind in ways and ((match := compare_facts(fact, written)) != UNKNOWN or written.kind == fact.kind):
            best = max(best, match.strength if match.verdict == "agrees" else 0.0)
            against += f" {written.text}" if match.verdict == "conflicts" else ""
            yield _Outcome(match, fact, written, True)
    date, page = reading.passage.date, reading.passage.page
    if fact.kind == "born" and date and "1900" < date[:4] < fact.value[:4] and not date.startswith(_EPOCH):
        yield _Outcome(Match("conflicts", 0.9, True), fact, Fact("page of", date[:10], date[:10], page=page), True)
    strength, words = nearby(fact, reading)
    # The Portland of "Portland, Oregon" has been compared already, and was not the one in Maine.
    if strength * _NEARBY > best and words not in against:
        written = Fact(fact.kind, words, "", reading.quote(words), page, sure=False)
        yield _Outcome(Match("agrees", strength * _NEARBY), fact, written, False)


def _shown(listed: Fact, written: Fact) -> str:
    """Beside a date of birth, "1538" alone would not say that it is a death."""
    is_in_words = written.kind == "age" and not written.text[:1].isdigit()
    return written.text if written.kind == listed.kind or is_in_words else f"{written.kind} {written.text}"
