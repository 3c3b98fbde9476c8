"""Fits the weights that link a group of hits to a record, on WePS's pages and on generated namesakes."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from esperson.api.evaluate.links import temporary_table
from esperson.api.workspace import Workspace
from esperson.features.pages.content import PageContent
from esperson.linking import groups
from esperson.linking.settings import LinkingSettings
from esperson.settings import Limits
from esperson.sources.labelled.groups import read_labelled_names
from esperson.sources.pages.files import read_pages
from esperson.values import Page, Record
from training.linking.model import GROUP_EVIDENCE, choices, fit
from training.linking.sets import STAFF_TEXTS, staff_facts

_FOLDS = 5
# A passage from the web is a noisier description than a user's table has, so WePS counts for less.
_SHARES = (3, 10)
_PASSAGE_CHARACTERS = 400
_CONTEXT_CHARACTERS = 4000

Weighed = list[tuple[groups.Case, str | None]]


class Search(NamedTuple):
    name: str
    records: list[Record]
    contexts: list[str]
    gold: list[str | None]


def fit_groups(workspace: Workspace, data: Path) -> dict[str, float]:
    """Also reports accuracy, by cross-validation over names."""
    sets = {"weps": _weigh(workspace, list(_weps(data))), "staff": _weigh(workspace, list(_staff()))}
    folds = [
        _fit([[each for at, each in enumerate(names) if at % _FOLDS != fold] for names in sets.values()])
        for fold in range(_FOLDS)
    ]
    for label, names in sets.items():
        links = [
            (groups.decide(case, LinkingSettings(), folds[at % _FOLDS]), gold)
            for at, name in enumerate(names)
            for case, gold in name
        ]
        made = [link.id == gold for link, gold in links if link]
        strangers = [link is None for link, gold in links if gold is None]
        print(
            f"groups of {label:<12} P {sum(made) / len(made):.3f}  R {sum(made) / (len(links) - len(strangers)):.3f}  "
            f"NIL {sum(strangers) / len(strangers):.3f}  of {len(links)} groups, {len(strangers)} without a record"
        )
    return _fit(list(sets.values()))


def _weigh(workspace: Workspace, searches: Sequence[Search]) -> list[Weighed]:
    with temporary_table(workspace, (record for search in searches for record in search.records)) as (store, _):
        return [
            list(zip(groups.weigh_groups(each.name, each.contexts, store), each.gold, strict=True)) for each in searches
        ]


def _fit(sets: Sequence[Sequence[Weighed]]) -> dict[str, float]:
    def options(case: groups.Case) -> dict[str, dict[str, float]]:
        return {profile.id: evidence for profile, evidence in case.evidence.items()}

    cases = [[(options(case), gold) for name in names for case, gold in name if case.evidence] for names in sets]
    return fit([choices(each, share) for each, share in zip(cases, _SHARES, strict=True)], GROUP_EVIDENCE)


def _weps(data: Path) -> Iterator[Search]:
    """A person's first passages are their description. As in a real search, the rest make two groups, one or none."""
    chance, unrelated = random.Random(6), ""
    for labelled in read_labelled_names(data / "groups" / "weps1-pages"):
        pages = (PageContent.of(page) for page in read_pages([labelled.hits], Limits()) if isinstance(page, Page))
        passages = {page.id: _passage(page, labelled.name) for page in pages}
        # A long description of somebody else shares many words with any long context.
        search = Search(labelled.name, [Record(labelled.name, labelled.name, description=unrelated)], [], [])
        for at, ids in enumerate(labelled.people):
            person = [passages[id_] for id_ in ids if passages.get(id_)]
            id_, parts = None, [person]
            if len(person) > 2 and chance.random() < 0.8:
                id_ = f"{labelled.name} {at}"
                used = chance.randint(1, min(4, len(person) - 2))
                search.records.append(Record(id_, labelled.name, description="\n".join(person[:used])))
                rest = person[used:]
                parts = chance.choice(([rest], [rest], [rest[::2], rest[1::2]], []))
            for part in filter(None, parts):
                search.contexts.append("\n".join(part)[:_CONTEXT_CHARACTERS])
                search.gold.append(id_)
        unrelated = max(search.contexts, key=len, default="").replace(labelled.name, "")
        yield search


def _passage(page: PageContent, name: str) -> str:
    """The title, and of the passages that have the surname, the one most like prose."""
    lines = [line for line in page.text.splitlines() if name.split()[-1].lower() in line.lower()][:10]
    if not lines:
        return ""
    line = max(lines, key=lambda line: min(len(line), _PASSAGE_CHARACTERS))
    start = max(0, line.lower().index(name.split()[-1].lower()) - _PASSAGE_CHARACTERS // 4)
    return f"{page.title}\n{line[start : start + _PASSAGE_CHARACTERS]}"


def _staff() -> Iterator[Search]:
    """Twelve invented namesakes to a name, two of them listed with an occupation, an employer and a city."""
    chance = random.Random(7)
    for number in range(120):
        search = Search(f"Kim Lee{number}", [], [], [])
        for at in range(12):
            facts, id_ = staff_facts(chance), f"{number}-{at}" if at < 2 else None
            if id_:
                search.records.append(Record(id_, search.name, columns=facts))
            else:
                facts = _stranger(facts, search.records, chance)
            for _ in range(chance.choice((0, 1, 1, 2))):
                sentences = chance.choices(STAFF_TEXTS, k=chance.randint(2, 10))
                search.contexts.append(" ".join(sentences).format(name=search.name, **facts))
                search.gold.append(id_)
        yield search


def _stranger(facts: dict[str, str], listed: Sequence[Record], chance: random.Random) -> dict[str, str]:
    """The world has far more jobs than the lists here, but a big city does have several bearers of a name."""
    while any(facts[column] == record.columns[column] for record in listed for column in ("occupation", "employer")):
        facts = staff_facts(chance)
    for column, odds in (("city", 0.2), ("occupation", 0.01)):
        if chance.random() < odds:
            facts[column] = listed[0].columns[column]
    return facts
