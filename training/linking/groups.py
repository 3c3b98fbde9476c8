"""Fits the weights that link a group to a record, and scores them on screening, by cross-validation over names."""

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NamedTuple

from esperson.api.search.given_hits import given_hits
from esperson.api.search.reranker import Reranker
from esperson.api.workspace import Workspace
from esperson.evaluation.screening import Offer, Outcome, Scores
from esperson.features.records.lookups import Lookup
from esperson.grouping.settings import GroupingSettings
from esperson.linking.excerpts import Excerpt, Sought
from esperson.linking.groups import GroupLinker, links_of
from esperson.linking.results import GroupLink
from esperson.linking.scores import Score
from esperson.linking.settings import LinkingSettings
from esperson.names import Name
from esperson.sources.labelled.screening import LabelledClients, read_labelled_clients
from esperson.sources.pages.files import read_pages
from esperson.values import Json, Language, Record
from training.linking import people
from training.linking.cache import cached
from training.linking.meanings import GROUPS
from training.linking.model import choices, fit
from training.linking.namesakes import described, read_bearers
from training.linking.texts import read_rows, read_table

CLIENTS = "clients"
SHARES = {CLIENTS: 4.0, "invented": 1.5, "weps1-snippets": 0.7, "news-made": 0.4, "kyoto-made": 0.3, "authors": 0.3}

_ABSENT = 0.45
_MOST_GROUPS = 25


class Search(NamedTuple):
    """One record's. `own` are the ids of its pages, and `judged` those of all pages that have a label."""

    name: str
    sought: Sought
    groups: list[list[Excerpt]]
    own: frozenset[str]
    judged: frozenset[str]


class Assessed(NamedTuple):
    search: Search
    scores: list[list[Score]]


class EmptyTable:
    def candidates(self, lookups: Sequence[Lookup], size: int) -> list[list[Json]]:
        return [[] for _ in lookups]

    def by_id(self, ids: Sequence[str]) -> list[Json]:
        return []

    def counts(self, wanted: Mapping[str, Sequence[str]]) -> tuple[int, dict[str, dict[str, int]]]:
        return 0, {name: {} for name in wanted}

    def pages_with(self, keys: Sequence[str]) -> dict[str, list[str]]:
        return {}

    def pages(self, ids: Sequence[str]) -> dict[str, Json]:
        return {}


def assess(search: Search) -> Assessed:
    return Assessed(
        search, GroupLinker(search.name, EmptyTable(), LinkingSettings(), search.sought).assess(search.groups)
    )


def assess_searches(workspace: Workspace, data: Path, cache: Path | None) -> dict[str, list[Assessed]]:
    def searches(name: str) -> list[Search]:
        if name == CLIENTS:
            labelled = read_labelled_clients(data / "screening" / "weps1-pages")
            return [search for each in labelled for search in _clients(workspace, each)]
        if name == "invented":
            english = people.Names.of(read_table(data, "players-en"))
            return [*invented_searches(english, 300), *invented_searches(people.Names.japanese(), 100)]
        return list(_described(data / "groups" / name))

    return {name: list(map(assess, cached(cache, f"groups of {name}", partial(searches, name)))) for name in SHARES}


def fitted_without(sets: Mapping[str, Sequence[Assessed]], name: str | None) -> dict[str, float]:
    def cases(searches: Sequence[Assessed]) -> Iterator[tuple[list[Score], str | None]]:
        for search, assessed in searches:
            for group, scores in zip(search.groups, assessed, strict=True):
                judged = [page.id in search.own for page in group if page.id in search.judged]
                if judged and search.name != name:
                    yield scores, search.sought.record.id if 2 * sum(judged) > len(judged) else None

    return fit([choices(cases(searches), GROUPS, SHARES[each]) for each, searches in sets.items()], GROUPS)


def outcome(assessed: Assessed, weights: Mapping[str, float]) -> Outcome:
    search, scores = assessed
    links = links_of(scores, LinkingSettings(), weights, search.sought.record.id)
    offered = [(link.candidates[0], group) for link, group in zip(links, search.groups, strict=True)]
    offers = [
        Offer([page.id for page in group], candidate.status == "match")
        for candidate, group in sorted(offered, key=lambda each: -each[0].confidence)
        if candidate.status != "no"
    ]
    return Outcome.of(offers, search.own, search.judged)


def fit_groups(sets: Mapping[str, Sequence[Assessed]]) -> tuple[dict[str, float], dict[str, dict[str, float]]]:
    """The weights, and those without each of the clients' names. Also reports accuracy."""
    weights = fitted_without(sets, None)
    folds = {name: fitted_without(sets, name) for name in sorted({each.search.name for each in sets[CLIENTS]})}
    report("clients, each name left out", Scores.of([outcome(each, folds[each.search.name]) for each in sets[CLIENTS]]))
    for name, searches in sets.items():
        if name != CLIENTS:
            others = fitted_without({each: own for each, own in sets.items() if each != name}, None)
            report(f"{name}, left out", Scores.of([outcome(each, others) for each in searches]))
    return weights, folds


def report(label: str, scores: Scores) -> None:
    print(
        f"{label:<30} page F1 {scores.page_f1:.3f}  false alarms {scores.false_alarms:.3f}  reach {scores.reach:.3f}  "
        f"offered {scores.offered:.2f}  of {scores.present} present and {scores.absent} absent"
    )


@dataclass
class _Recorder:
    """Takes a linker's place, to see the groups as it would."""

    groups: list[list[Excerpt]] = field(default_factory=list)

    def has_candidates(self) -> bool:
        return True

    def __call__(self, groups: Sequence[Sequence[Excerpt]], *_: object) -> list[GroupLink]:
        self.groups = self.groups or list(map(list, groups))
        return [GroupLink() for _ in groups]


def _clients(workspace: Workspace, labelled: LabelledClients) -> Iterator[Search]:
    recorder = _Recorder()
    with given_hits(workspace, read_pages([labelled.hits], workspace.settings.limits)) as hits:
        reranker = Reranker(workspace, hits.index, None, GroupingSettings())
        reranker.rerank(reranker.join(hits.headings), Name.parse(labelled.name), linker=recorder)
    for client in read_rows(labelled.clients):
        yield Search(labelled.name, Sought(client), recorder.groups, labelled.pages[client.id], labelled.judged)


def _described(folder: Path) -> Iterator[Search]:
    """A person is known by a description or by confirmed pages. As in a search, the rest are in several groups."""
    chance = random.Random(6)
    for name, bearers in read_bearers(folder):
        known = [pages for pages in bearers if len(pages) > 1]
        for pages in chance.sample(known, min(len(known), 8 if "snippets" in folder.name else 2)):
            used = chance.randint(1, min(3, len(pages) - 1))
            own = [] if chance.random() < _ABSENT else pages[used:][:20]
            others = [each[:10] for each in bearers if each is not pages]
            others = chance.sample(others, min(len(others), _MOST_GROUPS))
            groups = list(filter(None, [*chance.choice(([own], [own[:1], own[1:]], [own[::2], own[1::2]])), *others]))
            sought = chance.choice(
                (Sought(described("", name, pages[:used], chance)), Sought(Record("", name), pages[:used]))
            )
            judged = frozenset(page.id for group in groups for page in group)
            yield Search(name, sought, groups, frozenset(page.id for page in own), judged)


def invented_searches(names: people.Names, count: int) -> Iterator[Search]:
    """The commoner a name is, the more strangers' groups it has."""
    chance = random.Random(7)
    language: Language = names.language
    for _ in range(count):
        name, bearers = names.draw(chance)
        person = people.invent(language, name, chance)
        subjects = [] if chance.random() < _ABSENT else [people.later(person, chance)] * chance.choice((1, 1, 2))
        listed = len(subjects)
        subjects += [people.namesake(person, chance) for _ in range(min(round((1 + bearers) ** 0.33), _MOST_GROUPS))]
        groups = []
        for at, subject in enumerate(subjects):
            texts = (
                people.text_about(f"{at} {page}", subject, name, chance, chance.randint(1, 3))
                for page in range(chance.choice((1, 1, 2, 3)))
            )
            groups.append([Excerpt(text.text, text.mentions or (), date=text.date, id=text.id) for text in texts])
        own, judged = (frozenset(page.id for group in some for page in group) for some in (groups[:listed], groups))
        yield Search(name, Sought(people.record_of("", person, chance)), groups, own, judged)
