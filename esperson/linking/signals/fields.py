"""Signals from the fields of a record that agree or conflict with the text."""

from collections.abc import Iterable

from esperson.facts import Comparison
from esperson.linking.weights import Signals

# Kinds that say the same thing are weighed as one, so that an address does not count again as its town.
_TOPICS = {
    **dict.fromkeys(("place", "address", "birthplace", "nationality"), "place"),
    **dict.fromkeys(("employer", "school"), "employer"),
    **dict.fromkeys(("born", "died", "age"), "dates"),
    **dict.fromkeys(("entity", "gender"), "kind"),
    "occupation": "occupation",
    "contact": "contact",
    "other": "other",
}


def field_signals(fields: Iterable[Comparison], *, encyclopedic: bool = False) -> Signals:
    """An encyclopedia's facts are read from prose and its words count as terms too, so they have their own weights."""
    signals: Signals = {}
    for field in fields:
        if field.verdict == "unknown":
            continue
        topic = _TOPICS[field.kind]
        if encyclopedic and topic != "contact":
            name = f"described_{topic if topic in ('place', 'kind') else 'fact'}_{field.verdict}"
        elif field.verdict == "agrees" and not field.stated and topic != "other":
            name = f"{topic}_nearby"
        else:
            name = f"{topic}_{field.verdict}"
        signals[name] = max(signals.get(name, 0), field.strength)
    for name in [name for name in signals if name.endswith("_nearby")]:
        if name.replace("_nearby", "_agrees") in signals:
            stated = name.replace("_nearby", "_agrees")
            signals[stated] = max(signals[stated], signals.pop(name))
    return signals
