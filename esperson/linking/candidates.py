"""Finds the candidates of many mentions in two round trips.

The first asks once for each distinct name, and cheaply. The second is only for the mentions that it did not settle:
it adds context where there were too many records, and fuzzy matching where there was none.
"""

from collections import Counter
from collections.abc import Sequence

from esperson.features.record_lookups import Lookup, close_lookup, wide_lookup
from esperson.linking.name_match import Kind, match_of
from esperson.linking.passages import Mention, Option
from esperson.linking.profiles import Profile, Table

_SETTLING = frozenset({Kind.SAME, Kind.NICKNAME, Kind.ENDING, Kind.BEGINNING})
_TERMS_EACH_SIDE = 40
_MOST_KEYS = 200


def find_candidates(mentions: Sequence[Mention], table: Table, size: int) -> list[Profile]:
    """Fill in the mentions' options, and return every record that is one."""
    profiles: dict[str, Profile] = {}

    def search(lookups: dict[Mention, Lookup]) -> dict[Mention, list[Profile]]:
        distinct = list(dict.fromkeys(lookups.values()))
        hits = dict(zip(distinct, table.candidates(distinct, size), strict=True))
        for hit in (hit for found in hits.values() for hit in found if hit["_id"] not in profiles):
            profiles[hit["_id"]] = Profile.of(hit)
        return {mention: [profiles[hit["_id"]] for hit in hits[lookup]] for mention, lookup in lookups.items()}

    close = {
        each: close_lookup(each.words, may_be_acronym=not each.text.istitle(), other_script=_is_japanese(each))
        for each in mentions
        if each.words
    }
    again: dict[Mention, Lookup] = {}
    for mention, found in search(close).items():
        mention.options = _options(mention, found)
        if mention.text.endswith(".") or not any(option.match.kind in _SETTLING for option in mention.options):
            again[mention] = _in_context(
                wide_lookup(close[mention], mention.words, other_script=_is_japanese(mention)), mention
            )
        elif len(found) == size:
            again[mention] = _in_context(close[mention], mention)
    for mention, found in search(again).items():
        mention.options = _options(mention, found)
    _add_parents(mentions, profiles, table)
    return list({option.profile: None for mention in mentions for option in mention.options})


def _add_parents(mentions: Sequence[Mention], profiles: dict[str, Profile], table: Table) -> None:
    """A chain is a candidate wherever two of its branches are, whatever its own name."""
    missing = {profile.parent for profile in profiles.values() if profile.parent and profile.parent not in profiles}
    profiles.update((hit["_id"], Profile.of(hit)) for hit in table.by_id(sorted(missing)))
    for mention in mentions:
        branches = Counter(option.profile.parent for option in mention.options)
        listed = {option.profile.id for option in mention.options}
        for option in list(mention.options):
            if (parent := option.profile.parent) in profiles and branches[parent] > 1 and parent not in listed:
                listed.add(parent)
                mention.options.append(Option(profiles[parent], option.match))


def _is_japanese(mention: Mention) -> bool:
    return mention.passage.language == "ja"


def _options(mention: Mention, profiles: Sequence[Profile]) -> list[Option]:
    return [Option(profile, match) for profile in profiles if (match := match_of(mention.words, profile))]


def _in_context(lookup: Lookup, mention: Mention) -> Lookup:
    terms = dict.fromkeys(term for term, _, _ in mention.around(_TERMS_EACH_SIDE))
    keys = mention.passage.keys
    if len(keys) > _MOST_KEYS:
        nearest = sorted(keys, key=lambda key: min(mention.distance(each.start, each.end) for each in keys[key]))
        return lookup._replace(context=tuple(terms), unique_keys=tuple(nearest[:_MOST_KEYS]))
    return lookup._replace(context=tuple(terms), unique_keys=tuple(keys))
