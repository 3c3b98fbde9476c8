"""Signals from the fields of a record that agree or conflict with the text."""

from collections.abc import Iterable, Sequence

from esperson.facts import PERSON, Comparison, Reading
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
# What only stands near the name is often someone else's.
_WEAKER_NEARBY = ("occupation", "employer")
# Halves the closeness of a place that is a clause away.
_SHARPNESS = 8


def field_signals(fields: Iterable[Comparison], record: KnownRecord, *, described: bool = False) -> Signals:
    """A `described` record's facts are read from prose and its words count as terms too, so they are weighed apart."""
    signals: Signals = {}
    for field in fields:
        if field.verdict != "unknown" and (name := _signal(field, record, described=described)):
            signals[name] = max(signals.get(name, 0), field.strength)
    return signals


def _signal(field: Comparison, record: KnownRecord, *, described: bool) -> str | None:
    topic = _TOPICS[field.kind]
    if topic == "place" and (field.kind == "address" or record.kind != PERSON):
        # People move, and shops and temples do not.
        return f"location_{field.verdict}"
    if described and topic != "contact":
        return f"described_{'kind' if topic == 'kind' else 'fact'}_{field.verdict}"
    if field.verdict == "conflicts":
        return f"{topic}_conflicts"
    if topic in _WEAKER_NEARBY and not field.stated:
        return f"{topic}_nearby"
    # Nearly all namesakes are of one kind and gender.
    return None if topic == "kind" else f"{topic}_agrees"


def other_place_nearby(reading: Reading, fields: Sequence[Comparison], record: KnownRecord) -> float:
    """For a shop or the like whose place the text does not bear out: how close some other place stands."""
    if record.kind == PERSON or any(each.kind == "place" and each.verdict != "unknown" for each in fields):
        return 0.0
    listed = [fact.value for fact in record.facts if fact.kind == "place"]
    elsewhere = (
        place.closeness**_SHARPNESS
        for place in (reading.places if listed else ())
        if all(same_place(value, place.value).verdict == "conflicts" for value in listed)
    )
    return max(elsewhere, default=0.0)
