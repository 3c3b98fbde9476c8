"""The searches that the link of a group is fitted on. Each is for one record, whose pages may or may not be there."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from esperson.api.search.given_hits import given_hits
from esperson.api.search.reranker import Reranker
from esperson.api.workspace import Workspace
from esperson.grouping.settings import GroupingSettings
from esperson.linking.excerpts import Excerpt, Sought
from esperson.linking.results import GroupLink
from esperson.names import Name
from esperson.sources.labelled.screening import read_labelled_clients
from esperson.sources.pages.files import read_pages
from esperson.values import Record, Text
from training.linking import people
from training.linking.namesakes import described, listed, read_bearers
from training.linking.texts import read_rows, read_table, text_about, usual_detail

CLIENTS = "clients"

_ABSENT, _UNLISTED_NAMESAKE = 0.45, 0.3
_MOST_GROUPS = 25


class Search(NamedTuple):
    """`own` are the ids of the record's pages, and `judged` those of all pages that have a label."""

    name: str
    sought: Sought
    groups: list[list[Excerpt]]
    own: frozenset[str]
    judged: frozenset[str]

    @classmethod
    def of(cls, sought: Sought, own: list[list[Excerpt]], others: list[list[Excerpt]]) -> "Search":
        groups = list(filter(None, own + others))
        ids = (frozenset(page.id for group in some for page in group) for some in (own, groups))
        return cls(sought.record.name, sought, groups, *ids)


@dataclass
class _Recorder:
    """Takes a linker's place, to see the groups as it would."""

    groups: list[list[Excerpt]] = field(default_factory=list)

    def has_candidates(self) -> bool:
        return True

    def has_keys(self) -> bool:
        return False

    def key_owners(self, pages: Sequence[Excerpt]) -> list[str | None]:
        return [None] * len(pages)

    def __call__(self, groups: Sequence[Sequence[Excerpt]]) -> list[GroupLink]:
        self.groups = list(map(list, groups))
        return [GroupLink() for _ in groups]


def _clients(workspace: Workspace, data: Path) -> Iterator[Search]:
    """The screening task, with the groups that a search makes."""
    for labelled in read_labelled_clients(data / "screening" / "weps1-pages"):
        recorder = _Recorder()
        with given_hits(workspace, read_pages([labelled.hits], workspace.settings.limits)) as hits:
            reranker = Reranker(workspace, hits.index, None, GroupingSettings())
            reranker.rerank(reranker.join(hits.headings), Name.parse(labelled.name), linker=recorder)
        for client in read_rows(labelled.clients):
            yield Search(labelled.name, Sought(client), recorder.groups, labelled.pages[client.id], labelled.judged)


def _from_pages(folder: Path, each_name: int, *, as_rows: bool) -> Iterator[Search]:
    """Some of a person's pages become a row, a description or confirmed pages. The rest are in one or two groups."""
    chance = random.Random(6)
    for name, bearers in read_bearers(folder):
        searches = []
        for pages in bearers:
            used = chance.randint(1, max(1, min(3, len(pages) - 1)))
            if as_rows:
                sought = Sought(row) if (row := listed("", name, pages[:used])) else None
            else:
                ways = Sought(described("", name, pages[:used], chance)), Sought(Record("", name), pages[:used])
                sought = chance.choice(ways) if len(pages) > 1 else None
            # Someone with one page is absent once that is taken, and such people are the most.
            if not sought or (len(pages) == 1 and chance.random() < 0.7):
                continue
            own = [] if not as_rows and chance.random() < _ABSENT else pages[used:][:20]
            # A page that lists several bearers is no stranger's.
            theirs = {page.id for page in pages}
            others = [[page for page in each[:10] if page.id not in theirs] for each in bearers]
            parts = chance.choice(([own], [own[:1], own[1:]], [own[::2], own[1::2]]))
            searches.append(Search.of(sought, parts, chance.sample(others, min(len(others), _MOST_GROUPS))))
        yield from (each for each in chance.sample(searches, min(len(searches), each_name)) if each.groups)


def invented_searches(names: people.Names, count: int) -> Iterator[Search]:
    """The commoner a name is, the more strangers' groups it has."""
    chance = random.Random(7)

    def group(person: people.Person, *, in_part: bool = False) -> list[Excerpt]:
        first, last = person.name.split()
        written = person.name if not in_part else first if person.language == "ja" else f"{first[0]}. {last}"
        ids = (str(chance.random()) for _ in range(chance.choice((1, 1, 2, 3))))
        texts = (people.text_about(id_, person, written, chance, chance.randint(1, 3)) for id_ in ids)
        return [replace(_excerpt(text), name=written) for text in texts]

    for _ in range(count):
        name, bearers = names.draw(chance)
        person = people.invent(names.language, name, chance)
        parts = 0 if chance.random() < _ABSENT else chance.choice((1, 1, 2))
        own = [group(people.later(person, chance), in_part=chance.random() < 0.04) for _ in range(parts)]
        strangers = max(min(round(bearers**0.33), _MOST_GROUPS), not own)
        others = [group(people.namesake(person, chance)) for _ in range(strangers)]
        others += (group(people.namesake(person, chance), in_part=True) for _ in range(chance.choice((0, 0, 0, 1, 4))))
        yield Search.of(Sought(people.record_of("", person, chance)), own, others)


def _invented(data: Path) -> Iterator[Search]:
    yield from invented_searches(people.Names.of(read_table(data, "players-en")), 400)
    yield from invented_searches(people.Names.japanese(), 100)


def _shops(data: Path) -> Iterator[Search]:
    """The namesakes are the other shops of that name, and some that the table lacks."""
    chance, by_name = random.Random(10), dict[str, list[Record]]()
    for row in (rows := read_table(data, "shops-ja")):
        by_name.setdefault(row.name, []).append(row)
    shared = [row for row in rows if len(by_name[row.name]) > 1]
    for row in chance.sample(rows, 200) + chance.sample(shared, 200):
        unlisted = [replace(chance.choice(rows), name=row.name)] if chance.random() < _UNLISTED_NAMESAKE else []
        groups = {
            shop.id: [_excerpt(text_about(shop, shop.name, usual_detail(shop, chance), chance))]
            for shop in (row, *by_name[row.name][:_MOST_GROUPS], *unlisted)
        }
        own = groups.pop(row.id)
        yield Search.of(Sought(row), [] if groups and chance.random() < _ABSENT else [own], list(groups.values()))


def _excerpt(text: Text) -> Excerpt:
    return Excerpt(text.text, text.mentions or (), date=text.date, id=text.id)


def _pages_of(folder: str, each_name: int, *, as_rows: bool = False) -> Callable[[Workspace, Path], Iterator[Search]]:
    return lambda _, data: _from_pages(data / "groups" / folder, each_name, as_rows=as_rows)


SEARCHES: dict[str, tuple[Callable[[Workspace, Path], Iterator[Search]], float]] = {
    CLIENTS: (_clients, 4),
    "rows from pages": (_pages_of("weps1-pages", 6, as_rows=True), 1),
    "rows from snippets": (_pages_of("weps1-snippets", 8, as_rows=True), 1),
    "snippets": (_pages_of("weps1-snippets", 6), 0.5),
    "news": (_pages_of("news-made", 3), 0.4),
    "Japanese": (_pages_of("kyoto-made", 3), 0.3),
    "authors": (_pages_of("authors", 2), 0.3),
    "invented": (lambda _, data: _invented(data), 1.5),
    "shops": (lambda _, data: _shops(data), 0.4),
}
"""How each set is made, and its share of the fit."""
