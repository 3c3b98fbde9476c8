"""Fits the weights that link a group to a record, and scores them on screening, by cross-validation over names."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from esperson.api.workspace import Workspace
from esperson.evaluation.screening import Offer, Outcome, Scores
from esperson.features.records.lookups import Lookup
from esperson.linking.groups import GroupLinker, links_of
from esperson.linking.scores import Score
from esperson.linking.settings import LinkingSettings
from esperson.values import Json
from training.linking.cache import cached
from training.linking.meanings import GROUPS
from training.linking.model import choices, fit
from training.linking.searches import CLIENTS, SEARCHES, Search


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
        return list(SEARCHES[name][0](workspace, data))

    return {name: list(map(assess, cached(cache, f"groups of {name}", partial(searches, name)))) for name in SEARCHES}


def fitted_without(sets: Mapping[str, Sequence[Assessed]], name: str | None) -> dict[str, float]:
    def cases(searches: Sequence[Assessed]) -> Iterator[tuple[list[Score], str | None]]:
        for search, assessed in searches:
            for group, scores in zip(search.groups, assessed, strict=True):
                judged = [page.id in search.own for page in group if page.id in search.judged]
                if judged and search.name != name:
                    yield scores, search.sought.record.id if 2 * sum(judged) > len(judged) else None

    return fit([choices(cases(searches), GROUPS, SEARCHES[each][1]) for each, searches in sets.items()], GROUPS)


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
        if name in ("invented", "shops"):
            report(f"{name}, in the fit", Scores.of([outcome(each, weights) for each in searches]))
        elif name != CLIENTS:
            rest = fitted_without({each: own for each, own in sets.items() if each != name}, None)
            report(f"{name}, left out", Scores.of([outcome(each, rest) for each in searches]))
    return weights, folds


def report(label: str, scores: Scores) -> None:
    print(
        f"{label:<30} page F1 {scores.page_f1:.3f}  false alarms {scores.false_alarms:.3f}  reach {scores.reach:.3f}  "
        f"offered {scores.offered:.2f}  of {scores.present} present and {scores.absent} absent"
    )
