"""The result sets that the default method is fitted on: the labelled ones, and others drawn from them.

A corpus must not be recognisable by how many people its names have, or by what is known of its pages. So each also
appears as a few hits, as one person with a few namesakes, and as a crowd, pooled with other names, and with and without
URLs, vectors and a collection.
"""

import random
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import product

import numpy as np

from esperson.features.pages.packed import FeatureKind, Features, identity_of, key_of, unpack
from esperson.grouping.background import SAMPLE_PAGES, Background, CollectionSample, Strangers
from esperson.grouping.constraints import Constraints, PageConstraints
from esperson.grouping.copies import originals
from esperson.grouping.default.comparison import ComparedPages
from esperson.grouping.default.model import Model
from esperson.grouping.default.page_traits import add_conflicts
from esperson.grouping.entries import Matrix
from esperson.grouping.hitset import HitSet
from esperson.grouping.named_pages import NamedParts, NameReader
from esperson.names import Name
from esperson.text.folding import terms
from training.grouping.pages import LabelledHits

CORPUS_OF = {
    "weps1-pages": "web",
    "weps1-snippets": "web",
    "news-made": "news",
    "authors": "authors",
    "kyoto-made": "kyoto",
    "kyoto": "kyoto",
}
AS_GIVEN, IN_A_COLLECTION, FEW, POOLED = "as given", "in a collection", "few", "pooled"
LEAST_SPREAD = 4

_FEW_SAMPLES = 3
_POOLED_HITS = 600
_FEWEST_TO_SAMPLE = 16
_NEVER_COMMON = FeatureKind.CONTACT, FeatureKind.SITE_LINK, FeatureKind.ADDRESS, FeatureKind.FOLDER


@dataclass
class ResultSet:
    source: str
    variant: str
    name: str
    pages: dict[str, NamedParts]
    people: list[list[str]]
    strangers: Strangers = field(default_factory=Strangers)
    background: Background | None = None

    @cached_property
    def ids(self) -> list[str]:
        return sorted(self.pages)

    @cached_property
    def hits(self) -> HitSet:
        return HitSet([self.pages[id_] for id_ in self.ids], Name.parse(self.name))

    @cached_property
    def truth(self) -> Matrix:
        """People by pages."""
        own = np.array([[id_ in person for id_ in self.ids] for person in map(set, self.people)], np.float32)
        return own[own.any(1)]

    @cached_property
    def known(self) -> tuple[PageConstraints, np.ndarray]:
        """What the pipeline knows before it compares pages, and which of them count."""
        known = Constraints().among(self.ids)
        add_conflicts(self.hits, known)
        return known, originals(self.hits, known) == np.arange(self.hits.size)

    def compared(self, model: Model) -> ComparedPages:
        return ComparedPages(self.hits, self.known[1], self.strangers, replace(model, background=self.background))


def result_sets(source: str, names: Sequence[LabelledHits]) -> Iterator[ResultSet]:
    chance = random.Random(source)
    given = [ResultSet(source, AS_GIVEN, each.name, _named_pages(each), each.people) for each in names]
    everything = [(f"{each.name}/{id_}", page.parts[0]) for each in given for id_, page in each.pages.items()]
    sample = CollectionSample(dict(chance.sample(everything, min(SAMPLE_PAGES, len(everything)))))
    for each in given:
        strangers = sample.strangers({f"{each.name}/{id_}" for id_ in each.pages}, [each.name])
        yield each
        yield replace(each, variant=IN_A_COLLECTION, strangers=strangers)
        if sum(map(len, each.people)) < _FEWEST_TO_SAMPLE:
            continue
        for variant, ids in _draws(each.people, chance):
            pages = {id_: each.pages[id_] for id_ in ids if id_ in each.pages}
            if len(pages) > 1:
                yield replace(
                    each, variant=variant, pages=pages, strangers=chance.choice([strangers, Strangers(), Strangers()])
                )
        if source == "weps1-pages":
            yield replace(
                each, variant="without URLs", pages={id_: _without_urls(own) for id_, own in each.pages.items()}
            )
        if CORPUS_OF[source] != "kyoto" and chance.random() < 0.5:
            pages = {id_: _without_vectors(own) for id_, own in each.pages.items()}
            yield replace(each, variant="without vectors", pages=pages)


def pooled_sets(sets: Sequence[ResultSet], fold: Mapping[str, int]) -> Iterator[ResultSet]:
    """For each set and fold, several names' hits as if they were one name's. Each goes by its first name."""
    for source, held in product(CORPUS_OF, sorted(set(fold.values()))):
        pages: dict[str, NamedParts] = {}
        people, names = [], []
        for each in sets:
            if (each.source, each.variant, fold[each.name]) == (source, AS_GIVEN, held) and len(pages) < _POOLED_HITS:
                # Without their forms, the names are not in conflict.
                pages |= {f"{each.name}/{id_}": page._replace(form=None) for id_, page in each.pages.items()}
                people += [[f"{each.name}/{id_}" for id_ in person] for person in each.people]
                names.append(each.name)
        if len(pages) >= _POOLED_HITS:
            yield ResultSet(source, POOLED, names[0], pages, people)


def web_features(sets: Sequence[ResultSet]) -> dict[str, set[str]]:
    """For each name of the web sets, its features as the background spells them. People's names are left out."""
    found: dict[str, set[str]] = {}
    people: set[int] = set()
    for each in (each for each in sets if CORPUS_OF[each.source] == "web" and each.variant == AS_GIVEN):
        hits = each.hits
        people.update(key for row, key in enumerate(hits.key.tolist()) if _is_full_name(hits, row))
        rows = np.flatnonzero(hits.usable & ~np.isin(hits.kind, _NEVER_COMMON))
        rows = rows[np.unique(hits.key[rows], return_index=True)[1]]
        found[each.name] = {_identity(hits.kind[row], hits.label(row)) for row in rows.tolist()}
    return {name: {feature for feature in own if key_of(feature) not in people} for name, own in found.items()}


def common_features(by_name: dict[str, set[str]]) -> dict[str, int]:
    spread = Counter(feature for own in by_name.values() for feature in own)
    return {feature: count for feature, count in spread.items() if count >= LEAST_SPREAD}


def give_backgrounds(sets: Sequence[ResultSet], by_name: dict[str, set[str]]) -> None:
    """Each name meets a background that was counted without it, as a user's name will."""
    spread = common_features(by_name)

    def without(own: set[str]) -> Background:
        others = {key_of(feature): count - (feature in own) for feature, count in spread.items()}
        return Background({key: count for key, count in others.items() if count >= LEAST_SPREAD})

    backgrounds, whole = {name: without(own) for name, own in by_name.items()}, without(set())
    for each in sets:
        each.background = backgrounds.get(each.name, whole)


def _named_pages(labelled: LabelledHits) -> dict[str, NamedParts]:
    reader, pages = NameReader(Name.parse(labelled.name)), {}
    for id_, (first, *later) in labelled.pages.items():
        page = reader.read(unpack(first))
        pages[id_] = page if reader.has_name(page.mentions) else reader.with_the_name(page, map(unpack, later))
    return pages


def _draws(people: list[list[str]], chance: random.Random) -> Iterator[tuple[str, list[str]]]:
    def some(own: Sequence, count: int) -> list:
        return chance.sample(own, min(len(own), count))

    several, alone = [own for own in people if len(own) > 1], [own[0] for own in people if len(own) == 1]
    for _ in range(_FEW_SAMPLES):
        most = chance.choice((2, 3, 5, 12))
        ids = [id_ for own in some(several, chance.randint(1, 4)) for id_ in some(own, chance.randint(2, most))]
        yield FEW, ids + some(alone, chance.randint(0, 3))
    largest, *others = sorted(people, key=len, reverse=True)
    if len(largest) >= 10:
        namesakes = [id_ for own in some(others, chance.randint(0, 8)) for id_ in some(own, chance.randint(1, 3))]
        yield "one famous", some(largest, 80) + namesakes
    if len(people) >= 8:
        yield "crowd", [id_ for own in people for id_ in some(own, chance.choice((1, 1, 2, 4)))]


def _without_urls(page: NamedParts) -> NamedParts:
    first, *later = page.parts
    features = Features(*(column[first.features.kind <= FeatureKind.CONTACT] for column in first.features))
    return page._replace(parts=[first._replace(features=features), *later])


def _without_vectors(page: NamedParts) -> NamedParts:
    return page._replace(parts=[part._replace(passages=(), vectors=part.vectors[:0]) for part in page.parts])


def _is_full_name(hits: HitSet, row: int) -> bool:
    return hits.kind.item(row) == FeatureKind.PERSON and " " in hits.label(row)


def _identity(kind: int, label: str) -> str:
    if kind == FeatureKind.SITE:
        return f"site {label}"
    return label if kind == FeatureKind.LINK else identity_of(terms(label))
