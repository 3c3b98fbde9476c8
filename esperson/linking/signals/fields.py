"""Signals from the fields of a record that agree or conflict with the text."""

from collections.abc import Iterable

from esperson.facts import PERSON, Comparison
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


def field_signals(fields: Iterable[Comparison], record: KnownRecord, *, described: bool = False) -> Signals:
    """A `described` record's facts are read from prose and its words count as terms too, so they are weighed apart."""
    signals: Signals = {}
    for field in fields:
        if field.verdict != "unknown" and (name := _signal(field, record, described=described)):
            signals[name] = max(signals.get(name, 0), field.strength)
    return signals


def _signal(field: Comparison, record: KnownRecord, *, described: bool) -> str | None:
    topic = _TOPICS[field.kind]
    if described and topic != "contact":
        return f"described_{topic if topic in ('place', 'kind') else 'fact'}_{field.verdict}"
    if field.verdict == "conflicts":
        return f"{topic}_conflicts"
    if topic == "place" and (field.kind == "address" or record.kind != PERSON):
        return "location_agrees"
    if topic in _WEAKER_NEARBY and not field.stated:
        return f"{topic}_nearby"
    # Nearly all namesakes are of one kind and gender.
    return None if topic == "kind" else f"{topic}_agrees"
