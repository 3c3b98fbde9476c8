"""Whose key stands with a mention. A key that one record has decides, and one that several share is only evidence."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from esperson.facts import FieldComparison
from esperson.linking.passages import Mention, Option
from esperson.linking.records import Counts, KnownRecord
from esperson.linking.windows import Windows
from esperson.names.verdicts import RESPELT, WHOLE
from esperson.text.keys import CODE, URL

_BESIDE_WORDS = 25
_PHONE = "tel:"
_NAMED = WHOLE | RESPELT


def key_owners(mentions: Sequence[Mention], counts: Counts) -> dict[Mention, Option]:
    """For the mentions of one text: the candidate whose unique key stands with each."""
    owners = {mention: owner for mention in mentions if (owner := _owner(mention, counts))}
    # In "Boston Pizza of Boston, 555-0100", the key speaks for the whole name, and not for the city as well.
    named = {owner.record.id for owner in owners.values() if owner.match.relation in _NAMED}
    return {
        mention: owner
        for mention, owner in owners.items()
        if owner.match.relation in _NAMED or owner.record.id not in named
    }


def _owner(mention: Mention, counts: Counts) -> Option | None:
    """Of several, it is the one whose key comes next. Only a key right beside it can outweigh another name."""
    found = [
        (place.start < mention.start, distance, at)
        for at, option in enumerate(mention.options)
        for key in option.record.keys
        if counts.keys.get(key) == 1 and mention.has_key(key)
        for place in mention.passage.keys[key]
        if (distance := mention.distance(place.start, place.end)) <= _BESIDE_WORDS or not option.match.conflicts
    ]
    return mention.options[min(found)[2]] if found else None


def contacts_at(mention: Mention, record: KnownRecord) -> Iterator[FieldComparison]:
    text, places = mention.passage.text, mention.passage.keys
    written = {key: text[places[key][0].start : places[key][0].end] for key in record.keys if mention.has_key(key)}
    phones = (key for key in mention.keys_after(_BESIDE_WORDS) if key.value.startswith(_PHONE))
    other = None if written else next((text[key.start : key.end] for key in phones if mention.has_key(key.value)), None)
    return compare_contacts(record, written, other)


def compare_contacts(
    record: KnownRecord, written: Mapping[str, str], other_phone: str | None
) -> Iterator[FieldComparison]:
    """One answer for each column of keys. `written` has the keys that stand with the name, as they are written."""
    for column, listed in record.contacts.items():
        if found := next((fact for fact in listed if fact.value in written), None):
            yield FieldComparison(column, "contact", found.text, written[found.value], "agrees", 1.0, stated=True)
        elif other_phone and listed[0].value.startswith(_PHONE):
            yield FieldComparison(column, "contact", listed[0].text, other_phone, "conflicts", 1.0, stated=True)
        else:
            yield FieldComparison(column, "contact", listed[0].text)


class PageKeys:
    """The candidates' keys on the pages of a search. `unique` picks out the keys that only one record has."""

    def __init__(
        self, pages: Iterable[Windows], records: Sequence[KnownRecord], unique: Callable[[set[str]], set[str]]
    ) -> None:
        self._owners = {key: record for record in records for key in record.keys}
        sorts = {sort for sort in (URL, CODE) if any(key.startswith(sort) for key in self._owners)}
        self._found = {
            page: {key: text for key, text in page.keys(sorts).items() if key in self._owners}
            for page in (pages if self._owners else ())
        }
        self._unique = unique(set().union(*self._found.values()))

    def of(self, pages: Iterable[Windows]) -> dict[str, str]:
        """Each with its written form."""
        return {key: text for page in pages for key, text in self._found.get(page, {}).items()}

    def owners(self, pages: Iterable[Windows]) -> list[KnownRecord]:
        """A page with the keys of two namesakes is a directory of them, and speaks for neither."""
        by_page = ({self._owners[key] for key in self._found.get(page, ()) if key in self._unique} for page in pages)
        return list({found.pop(): None for found in by_page if len(found) == 1})
