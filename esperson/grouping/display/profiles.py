"""Who a group is about: the facts that its hits state, best first."""

from collections.abc import Iterable, Sequence

from esperson.facts import Fact, NamedPage, further_facts
from esperson.facts.occupations import is_general, spelt_out
from esperson.facts.organisations import is_a_unit
from esperson.facts.pages import has_occupation
from esperson.grouping.results import ProfileEntry

# In the order in which they are shown, with the most entries of each.
_SHOWN = {"occupation": 3, "employer": 3, "place": 2, "born": 1, "died": 1, "age": 1}
_SHOWN |= {"school": 2, "birthplace": 1, "nationality": 1, "address": 1}
_UNSURE, _GENERAL, _UNIT, _BESIDE_THE_OCCUPATION = 0.4, 0.8, 0.3, 2.0
# What one page of very many says is more often a misreading, or another person.
_LEAST_SHARE = 0.12
_MOST_READ_CLOSELY = 3


def group_facts(hits: Sequence[NamedPage], stated: Iterable[Fact]) -> list[Fact]:
    """The `stated_facts` of a group's hits, and more from the best of them if those give no occupation."""
    facts = list(stated)
    if not has_occupation(fact for fact in facts if fact.sure):
        facts += (fact for hit in hits[:_MOST_READ_CLOSELY] for fact in further_facts(hit))
    return facts


def profile_of(facts: Iterable[Fact]) -> tuple[ProfileEntry, ...]:
    """From the facts of a group's hits, in order of rank. The more hits say a thing, the earlier it comes."""
    alike: dict[str, dict[str, list[Fact]]] = {}
    for fact in facts:
        alike.setdefault(fact.kind, {}).setdefault(fact.value, []).append(fact)
    entries: dict[tuple[str, str], ProfileEntry] = {}
    # The quotes that give the main occupation also say best where it is held.
    main: set[str] = set()
    for kind, most in _SHOWN.items():
        if kind not in alike:
            continue
        ranked = sorted(((_support(same, main), same) for same in alike[kind].values()), key=lambda each: -each[0])
        for support, same in ranked[:most]:
            if support >= _LEAST_SHARE * ranked[0][0]:
                entry = _entry(same)
                entries.setdefault((kind, entry.text.lower()), entry)
        if kind == "occupation":
            main = {fact.quote for fact in ranked[0][1]}
    return tuple(entries.values())


def _support(same: list[Fact], main: set[str]) -> float:
    by_page: dict[str, float] = {}
    for fact in same:
        weight = (1 if fact.sure else _UNSURE) * (_BESIDE_THE_OCCUPATION if fact.quote in main else 1)
        by_page[fact.page] = max(weight, by_page.get(fact.page, 0))
    kind, _, value = same[0][:3]
    share = (
        _GENERAL
        if kind == "occupation" and is_general(value)
        else _UNIT
        if kind == "employer" and is_a_unit(value)
        else 1
    )
    return sum(by_page.values()) * share


def _entry(same: list[Fact]) -> ProfileEntry:
    """In the commonest wording."""
    texts = [fact.text for fact in same if fact.sure] or [fact.text for fact in same]
    lower = [text.lower() for text in texts]
    text = texts[lower.index(max(dict.fromkeys(lower), key=lower.count))]
    kind, quote = next((fact.kind, fact.quote) for fact in same if fact.text == text)
    if text.isupper() and len(text) > (4 if kind == "occupation" else 6):
        text = text.title()
    hits = tuple(dict.fromkeys(fact.page for fact in same))
    inferred = not any(fact.sure for fact in same)
    return ProfileEntry(kind, spelt_out(text) if kind == "occupation" else text, hits, quote, inferred)
