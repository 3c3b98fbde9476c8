"""The labelled result sets that the default method is fitted on, and the background that is counted from them.

Besides WePS-1's pages and snippets there are three sets derived from them, so that the fit also meets pages with
no URL or title, lower-case text without the name, and a few hits about a few people.
"""

import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np

from esperson import GroupingSettings, Page
from esperson.api.ingest.pages import index_pages
from esperson.api.search.reranker import Reranker
from esperson.api.workspace import Workspace
from esperson.errors import InputError
from esperson.features.pages.content import PageContent
from esperson.features.pages.packed import FeatureKind, Heading, Part, heading_of, key_of
from esperson.grouping.display.page_texts import PageTexts
from esperson.grouping.expansion import Holders
from esperson.grouping.hitset import HitSet
from esperson.names.parsing import Name
from esperson.sources.labelled.groups import LabelledName, read_labelled_names
from esperson.sources.pages.files import read_pages
from esperson.store.indices import Index
from esperson.text.folding import terms

LEAST_SPREAD = 4
_WINDOW_WORDS = 50
_SAMPLES = {"pages": 1, "snippets": 1, "plain": 2}
_NEVER_COMMON = (FeatureKind.CONTACT, FeatureKind.SITE_LINK, FeatureKind.ADDRESS, FeatureKind.FOLDER)


@dataclass
class ResultSet:
    corpus: str
    name: str
    ids: list[str]
    pages: list[list[Part]]
    people: list[list[str]]
    holders: Holders

    def hits(self) -> HitSet:
        return HitSet(self.pages, Name.parse(self.name))


def result_sets(workspace: Workspace, index: Index, data: Path) -> Iterator[ResultSet]:
    """Index every set, and read its features back as a search would."""
    sources = [
        (corpus, labelled, pages)
        for folder in ("pages", "snippets")
        for labelled in read_labelled_names(data / "groups" / f"weps1-{folder}")
        for corpus, pages in _corpora(workspace, folder, labelled)
    ]
    named = (replace(page, id=f"{corpus}/{each.name}/{page.id}") for corpus, each, pages in sources for page in pages)
    index_pages(workspace, index, named)

    reranker, chance = Reranker(workspace, index, None, GroupingSettings()), random.Random(0)

    def read(corpus: str, name: str, ids: list[str], people: list[list[str]]) -> ResultSet:
        leads = reranker.join(dict.fromkeys(ids, Heading()))
        later = reranker.later_parts({i: p for i, p in leads.items() if heading_of(p).parts > 1}, Name.parse(name))
        pages = [[leads[id_], *later.get(id_, ())] for id_ in ids]
        return ResultSet(corpus, name, ids, pages, people, partial(reranker.store.holders, ids))

    for corpus, labelled, pages in sources:
        prefix = f"{corpus}/{labelled.name}/"
        people = [[prefix + id_ for id_ in person] for person in labelled.people]
        yield read(corpus, labelled.name, sorted(prefix + page.id for page in pages), people)
        several = sorted((person for person in people if len(person) > 1), key=len, reverse=True)
        for _ in range(_SAMPLES.get(corpus, 0) * (len(several) > 1)):
            most = chance.choice((4, 6, 15))
            few = [
                chance.sample(each, min(len(each), chance.randint(2, most))) for each in several[: chance.randint(2, 6)]
            ]
            yield read("few", labelled.name, sorted({id_ for person in few for id_ in person}), few)


def features_by_name(sets: list[ResultSet]) -> dict[str, set[str]]:
    """For each name, its features as the background spells them. People's names are left out."""
    found: dict[str, set[str]] = {}
    people: set[int] = set()
    for each in (each for each in sets if each.corpus in ("pages", "snippets")):
        hits = each.hits()
        words = PageTexts(hits)
        people.update(hits.key[(hits.kind == FeatureKind.PERSON) & (hits.length > 1)].tolist())
        rows = np.flatnonzero(hits.usable & ~np.isin(hits.kind, _NEVER_COMMON))
        rows = rows[np.unique(hits.key[rows], return_index=True)[1]]
        found[each.name] = {_identity(hits.kind[row], words.label(row)) for row in rows.tolist()}
    return {name: {feature for feature in own if key_of(feature) not in people} for name, own in found.items()}


def common_features(by_name: dict[str, set[str]]) -> dict[str, int]:
    spread = Counter(feature for own in by_name.values() for feature in own)
    return {feature: count for feature, count in spread.items() if count >= LEAST_SPREAD}


def _identity(kind: int, label: str) -> str:
    return f"site {label}" if kind == FeatureKind.SITE else label if kind > FeatureKind.CONTACT else terms(label)


def _corpora(workspace: Workspace, folder: str, labelled: LabelledName) -> Iterator[tuple[str, list[Page]]]:
    pages = [page for page in read_pages([labelled.hits], workspace.settings.limits) if isinstance(page, Page)]
    yield folder, pages
    judged = {id_ for person in labelled.people for id_ in person}
    if folder == "pages" and len(judged) >= 10:
        plain = [Page(page.id, text=_text_of(page)) for page in pages if page.id in judged]
        yield "plain", plain
        yield "lower", [Page(page.id, text=_without_name(page.text, labelled.name)) for page in plain]


def _text_of(page: Page) -> str:
    try:
        return PageContent.of(page).text or page.snippet
    except InputError:
        return page.snippet


def _without_name(text: str, name: str) -> str:
    words, own = text.lower().split(), name.lower().split()
    places = [place for place, word in enumerate(words) if own[-1] in word]
    middle = next((place for place in places if place > _WINDOW_WORDS // 2), places[0] if places else 0)
    window = words[max(middle - _WINDOW_WORDS, 0) : middle + _WINDOW_WORDS]
    return " ".join(word for word in window if not any(part in word for part in own))
