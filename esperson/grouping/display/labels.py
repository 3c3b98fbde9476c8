"""A group's label says what the person does and where: "Congressman · Pennsylvania"."""

from collections.abc import Iterator, Sequence

from esperson.facts.occupations import holds_office
from esperson.facts.organisations import is_organisation
from esperson.facts.places import is_place, nationality_value, short_place
from esperson.grouping.results import Evidence, Hit, ProfileEntry
from esperson.names import parse_name
from esperson.names.comparison import may_be_personal
from esperson.names.lexicon import is_western_given_name
from esperson.text.urls import host_of, normalise_url

_TERMS, _LONGEST = 2, 60
_MANY_HITS = 6


def label_of(profile: Sequence[ProfileEntry], evidence: Sequence[Evidence], best: Hit) -> str:
    """Where the profile says too little, the evidence fills in, and then the site of the best hit."""
    terms = _from_profile(profile)
    site = host_of(normalise_url(best.url) or "")
    # The words of one web page are too often its menus.
    with_topics = not terms and (not site or any(len(each.hits) > 1 for each in evidence))
    for text in _from_evidence(evidence, with_topics=with_topics):
        if not any(text.lower() in term.lower() or term.lower().rstrip("?") in text.lower() for term in terms):
            terms.append(text)
    label = " · ".join(terms[:_TERMS]) or site or best.title or best.id
    return label if len(label) <= _LONGEST else f"{label[: _LONGEST - 1].rstrip()}…"


def _from_profile(profile: Sequence[ProfileEntry]) -> list[str]:
    most = max((len(entry.hits) for entry in profile), default=0)
    first = {entry.kind: entry for entry in reversed(profile) if _is_attested(entry, most)}
    occupations = [entry for entry in profile if entry.kind == "occupation"]
    what = occupations[0].text if occupations else ""
    where = _where(first, what)
    if len(occupations) > 1 and 2 * len(occupations[1].hits) >= len(occupations[0].hits):
        second = occupations[1].text
        if second.lower() not in what.lower() and len(f"{what}, {second}? · {where}") <= _LONGEST:
            what += f", {second}" if second.isascii() else f"・{second}"
    if occupations and occupations[0].inferred:
        what += "?"
    when = next((f"{kind} {first[kind].text}" for kind in ("born", "died") if kind in first), "")
    terms = [term for term in (what, where, when) if term]
    return [terms[0][:1].upper() + terms[0][1:], *terms[1:]] if terms else []


def _is_attested(entry: ProfileEntry, most_hits: int) -> bool:
    """Not one page's word against dozens, nor a slogan that stood where an employer might."""
    is_slogan = entry.kind == "employer" and entry.inferred and entry.text.count(" ") > 2
    return (len(entry.hits) > 1 or most_hits < _MANY_HITS) and not (is_slogan and not is_organisation(entry.text))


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


def _from_evidence(evidence: Sequence[Evidence], *, with_topics: bool) -> Iterator[str]:
    """Only what cannot be another person's name. The recogniser takes many of those for a firm or a town."""
    for each in evidence:
        if each.kind in ("person", "link", "contact", "site", "query"):
            continue
        is_shared = len(each.hits) > 1 and each.kind in ("organisation", "location")
        is_topic = with_topics and each.kind in ("keyword", "word") and each.text == each.text.lower()
        is_known = is_place(each.text) if each.kind == "location" else is_organisation(each.text)
        if is_topic or (is_known and not each.text.islower()) or (is_shared and not _may_be_a_person(each.text)):
            yield each.text


def _may_be_a_person(text: str) -> bool:
    name = parse_name(text)
    return not name.japanese and len(name.words) == 2 and is_western_given_name(name.words[0]) and may_be_personal(name)
