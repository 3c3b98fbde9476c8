"""Signals from the fields of a record that agree or conflict with the text."""

from collections.abc import Iterable, Sequence
from math import sqrt

from esperson.facts import FieldComparison, Reading
from esperson.facts.places import same_place
from esperson.linking.records import KnownRecord
from esperson.linking.weights import Signals

# Kinds that say the same thing are weighed as one, so that an address does not count again as its town.
_TOPICS = {
    **dict.fromkeys(("place", "address", "birthplace", "nationality"), "place"),
    **dict.fromkeys(("employer", "school", "other"), "employer"),
    **dict.fromkeys(("born", "died", "age"), "dates"),
    **dict.fromkeys(("entity", "gender"), "kind"),
    "occupation": "occupation",
    "contact": "contact",
}
# Halves the closeness of a place that is a clause away.
_SHARPNESS = 8
_TRACE, _WHOLE_DATE = 0.08, 0.65


def field_signals(fields: Iterable[FieldComparison], record: KnownRecord, *, described: bool = False) -> Signals:
    """A `described` record's facts are read from prose and its words count as terms too, so they are weighed apart."""
    signals: Signals = {}
    for field in fields:
        if field.verdict != "unknown" and (name := _signal(field, record, described=described)):
            # Even a faint trace of the employer says much, as few pages have one by chance.
            strength = sqrt(field.strength) if name == "employer_agrees" else field.strength
            signals[name] = max(signals.get(name, 0), strength)
    return signals


def has_two_agreements(fields: Iterable[FieldComparison]) -> bool:
    """Among many namesakes, one field often agrees by chance, but seldom two."""
    topics = {_TOPICS[each.kind] for each in fields if each.verdict == "agrees" and each.strength > _TRACE}
    return len(topics - {"kind"}) > 1


def _signal(field: FieldComparison, record: KnownRecord, *, described: bool) -> str | None:
    topic = _TOPICS[field.kind]
    if topic == "place" and (field.kind == "address" or not record.is_person):
        # People move, and shops and temples do not.
        return f"location_{field.verdict}"
    if topic == "dates" and field.verdict == "agrees" and field.strength > _WHOLE_DATE:
        return "whole_date_agrees"
    if described and topic != "contact":
        return f"described_{'kind' if topic == 'kind' else 'fact'}_{field.verdict}"
    if field.verdict == "conflicts":
        return f"{topic}_conflicts"
    # Nearly all namesakes are of one kind and gender.
    return None if topic == "kind" else f"{topic}_agrees"


def other_place_nearby(reading: Reading, fields: Sequence[FieldComparison], record: KnownRecord) -> float:
    """For a shop or the like whose place the text does not bear out: how close some other place stands."""
    if record.is_person or any(each.kind == "place" and each.verdict != "unknown" for each in fields):
        return 0.0
    listed = [fact.value for fact in record.facts if fact.kind == "place"]
    elsewhere = (
        reading.closeness_of(place.text) ** _SHARPNESS
        for place in (reading.places if listed else ())
        if all(same_place(value, place.value).verdict == "conflicts" for value in listed)
    )
    return max(elsewhere, default=0.0)
