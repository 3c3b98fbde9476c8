"""Finds the candidates of many mentions together, in up to three rounds of searches.

The first asks once for each distinct name, and cheaply. Each later one is only for the mentions that are not yet
settled. It adds context, which picks from a crowd of namesakes, and it looks further from the name as written.
"""

from collections import Counter
from collections.abc import Mapping, Sequence

from esperson.features.records.lookups import Lookup, close_lookup, near_lookup, wide_lookup
from esperson.linking.name_match import RESPELT, MatchKind, match_of
from esperson.linking.passages import Mention, Option
from esperson.linking.records import KnownRecord, Table
from esperson.names.sounds import is_kana

_SETTLING = frozenset({MatchKind.SAME, MatchKind.NICKNAME, MatchKind.ENDING, MatchKind.BEGINNING})
_CLOSE = {MatchKind.MISSPELT: 0.7, MatchKind.SOUND: 0.9}
_SHORT_NAME = 10
_TERMS_EACH_SIDE = 40
_KEYS_EACH_SIDE = 100


def find_candidates(mentions: Sequence[Mention], table: Table, size: int) -> list[KnownRecord]:
    """Fill in the mentions' options, and return every record that is one."""
    profiles: dict[str, KnownRecord] = {}

    def search(lookups: Mapping[Mention, Lookup]) -> set[Mention]:
        """Returns the mentions that may have more candidates than were sent."""
        distinct = list(dict.fromkeys(lookups.values()))
        hits = dict(zip(distinct, table.candidates(distinct, size), strict=True))
        for hit in (hit for found in hits.values() for hit in found if hit["_id"] not in profiles):
            profiles[hit["_id"]] = KnownRecord.of(hit)
        for mention, lookup in lookups.items():
            mention.options = _options(mention, [profiles[hit["_id"]] for hit in hits[lookup]])
        return {mention for mention, lookup in lookups.items() if len(hits[lookup]) == size}

    close = {each: close_lookup(each.words, may_be_acronym=_may_be_acronym(each)) for each in mentions if each.words}
    crowded = search(close)
    doubtful = {each for each in close if not _is_found(each) or _may_be_respelt(each)}
    near = {
        each: _in_context(near_lookup(lookup, each.words) if each in doubtful else lookup, each)
        for each, lookup in close.items()
        if each in doubtful or each in crowded
    }
    search(near)
    lost = [each for each in near if not _is_found(each) or _may_be_inflected(each)]
    search({each: wide_lookup(near[each], each.words, japanese=each.passage.language == "ja") for each in lost})
    _add_parents(mentions, profiles, table)
    return list({option.profile: None for mention in mentions for option in mention.options})


def _is_found(mention: Mention) -> bool:
    return any(
        kind in _SETTLING or (kind in RESPELT and similarity >= _CLOSE[kind])
        for kind, similarity in (option.match for option in mention.options)
    )


def _may_be_acronym(mention: Mention) -> bool:
    """To Python, "U.S." is in title case."""
    return mention.text.isupper() or not mention.text.istitle()


def _may_be_inflected(mention: Mention) -> bool:
    """An abbreviation, or ordinary words: "Calif." and "childless" may have records under another ending."""
    return mention.text.endswith(".") or (mention.text.islower() and mention.passage.has_capitals)


def _may_be_respelt(mention: Mention) -> bool:
    """A slip in a short name often makes another, and a name in kana may sound like another in Latin script."""
    key = "".join(mention.words)
    if key.isascii() and (len(key) <= _SHORT_NAME or _may_be_inflected(mention)):
        return True
    if mention.passage.language != "ja":
        return False
    return all(map(is_kana, mention.words)) or not any(each.match.kind is MatchKind.SAME for each in mention.options)


def _add_parents(mentions: Sequence[Mention], profiles: dict[str, KnownRecord], table: Table) -> None:
    """A chain is a candidate wherever two of its branches are, whatever its own name."""
    missing = {profile.parent for profile in profiles.values() if profile.parent and profile.parent not in profiles}
    profiles.update((hit["_id"], KnownRecord.of(hit)) for hit in table.by_id(sorted(missing)))
    for mention in mentions:
        branches = Counter(option.profile.parent for option in mention.options)
        listed = {option.profile.id for option in mention.options}
        for option in list(mention.options):
            if (parent := option.profile.parent) in profiles and branches[parent] > 1 and parent not in listed:
                listed.add(parent)
                mention.options.append(Option(profiles[parent], option.match))


def _options(mention: Mention, profiles: Sequence[KnownRecord]) -> list[Option]:
    matches = ((each, match_of(mention.words, each, clipped=mention.text.endswith("."))) for each in profiles)
    return [Option(profile, match) for profile, match in matches if match]


def _in_context(lookup: Lookup, mention: Mention) -> Lookup:
    terms = dict.fromkeys(term for term, _, _ in mention.around(_TERMS_EACH_SIDE))
    return lookup._replace(context=tuple(terms), unique_keys=tuple(mention.keys_around(_KEYS_EACH_SIDE)))
