"""Who a group is about: the facts that its hits state, best first, and a label made of them."""

from collections.abc import Iterable, Sequence

from esperson.facts import Fact, NamedPage, further_facts, stated_facts
from esperson.facts.occupations import holds_office, is_general, spelt_out
from esperson.facts.pages import has_occupation
from esperson.facts.places import nationality_value, short_place
from esperson.grouping.results import ProfileEntry

# In the order in which they are shown, with the most entries of each.
_SHOWN = {"occupation": 3, "employer": 3, "place": 2, "born": 1, "died": 1, "age": 1}
_SHOWN |= {"school": 2, "birthplace": 1, "nationality": 1, "address": 1}
_UNSURE, _GENERAL, _BESIDE_THE_OCCUPATION = 0.4, 0.8, 2.0
# What one page of very many says is more often a misreading, or another person.
_LEAST_SHARE = 0.12
_LONGEST_LABEL = 60
_MOST_READ, _MOST_READ_CLOSELY = 12, 3


def hit_facts(text: str, spans: Sequence[tuple[int, int]], date: str | None, page: str) -> list[Fact]:
    return stated_facts(NamedPage(text, spans, date, page))


def group_facts(hits: Sequence[NamedPage], stated: Iterable[Fact] | None = None) -> list[Fact]:
    """Of a group's hits in order of rank. `stated` are their `stated_facts`, if those have been read already."""
    facts = [fact for hit in hits[:_MOST_READ] for fact in stated_facts(hit)] if stated is None else list(stated)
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
    return sum(by_page.values()) * (_GENERAL if same[0].kind == "occupation" and is_general(same[0].value) else 1)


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


def label_of(profile: Sequence[ProfileEntry]) -> str:
    """What the person does and where, such as "Congressman · Pennsylvania". It is empty if the profile is."""
    first = {entry.kind: entry for entry in reversed(profile)}
    occupations = [entry for entry in profile if entry.kind == "occupation"]
    what = occupations[0].text if occupations else ""
    where = _where(first, what)
    if len(occupations) > 1 and 2 * len(occupations[1].hits) >= len(occupations[0].hits):
        second = occupations[1].text
        if second.lower() not in what.lower() and len(f"{what}, {second} · {where}") <= _LONGEST_LABEL:
            what += f", {second}" if second.isascii() else f"・{second}"
    if occupations and occupations[0].inferred:
        what += "?"
    when = next((f"{kind} {first[kind].text}" for kind in ("born", "died") if kind in first), "")
    label = " · ".join([part for part in (what, where, when) if part][:2])
    label = label[:1].upper() + label[1:]
    return label if len(label) <= _LONGEST_LABEL else f"{label[: _LONGEST_LABEL - 1].rstrip()}…"


def _where(first: dict[str, ProfileEntry], occupation: str) -> str:
    """A politician is known by a place, and most others by an employer."""
    employer, place = first.get("employer"), first.get("place")
    if employer and not (place and (holds_office(occupation) or len(place.hits) > 2 * len(employer.hits))):
        return employer.text
    if place := place or first.get("birthplace"):
        return short_place(place.text)
    if occupation and "nationality" in first:
        return nationality_value(first["nationality"].text).rpartition("/")[2].title() or first["nationality"].text
    return first["school"].text if "school" in first else ""
