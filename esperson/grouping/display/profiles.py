"""Who a group is about: the facts that its hits state, best first, and a label made of them."""

from collections.abc import Iterable, Sequence

from esperson.facts import Fact, facts_at
from esperson.facts.occupations import is_general
from esperson.grouping.results import ProfileEntry

_MOST_MENTIONS = 4
# In the order in which they are shown, with the most entries of each.
_SHOWN = {"occupation": 3, "employer": 3, "place": 2, "born": 1, "died": 1, "age": 1}
_SHOWN |= {"school": 2, "birthplace": 1, "nationality": 1, "address": 1}
_UNSURE, _GENERAL = 0.4, 0.8
_LONGEST_LABEL = 60


def hit_facts(text: str, spans: Sequence[tuple[int, int]], date: str | None, page: str) -> list[Fact]:
    """What a hit says at the first few of the name's places in its text."""
    return [fact for start, end in spans[:_MOST_MENTIONS] for fact in facts_at(text, start, end, date, page)]


def profile_of(facts: Iterable[Fact]) -> tuple[ProfileEntry, ...]:
    """From the facts of a group's hits, in order of rank. The more hits say a thing, the earlier it comes."""
    alike: dict[str, dict[str, list[Fact]]] = {}
    for fact in facts:
        if fact.kind in _SHOWN:
            alike.setdefault(fact.kind, {}).setdefault(fact.value, []).append(fact)
    entries: dict[tuple[str, str], ProfileEntry] = {}
    for kind, most in _SHOWN.items():
        for same in sorted(alike.get(kind, {}).values(), key=_support, reverse=True)[:most] if kind in alike else ():
            texts = [fact.text for fact in same]
            best = same[texts.index(max(dict.fromkeys(texts), key=texts.count))]
            hits = tuple(dict.fromkeys(fact.page for fact in same))
            entries.setdefault((kind, best.text), ProfileEntry(kind, best.text, hits, best.quote))
    return tuple(entries.values())


def _support(same: list[Fact]) -> float:
    sure = {fact.page for fact in same if fact.sure}
    support = len(sure) + _UNSURE * len({fact.page for fact in same} - sure)
    return support * (_GENERAL if same[0].kind == "occupation" and is_general(same[0].value) else 1)


def label_of(profile: Sequence[ProfileEntry]) -> str:
    """What the person does and where, such as "Congressman · Pennsylvania". It is empty if the profile is."""
    first = {entry.kind: entry.text for entry in reversed(profile)}
    what = first.get("occupation", "")
    where = first.get("employer") or first.get("place") or first.get("birthplace") or first.get("school", "")
    when = f"born {first['born']}" if "born" in first else f"died {first['died']}" if "died" in first else ""
    label = " · ".join([part for part in (what, where, when) if part][:2])
    label = label[:1].upper() + label[1:]
    return label if len(label) <= _LONGEST_LABEL else f"{label[: _LONGEST_LABEL - 1].rstrip()}…"
