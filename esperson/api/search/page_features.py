"""What was extracted from one page."""

from dataclasses import dataclass, fields

from esperson.api.search.retrieval import Finder
from esperson.api.workspace import Workspace
from esperson.errors import NotFoundError
from esperson.store.engine import Engine
from esperson.store.indices import Index


@dataclass(frozen=True, slots=True)
class PageFeatures:
    """Entities and keywords are listed commonest first. `url` is as given, and `links` are normalised."""

    id: str
    url: str
    title: str
    language: str
    persons: list[str]
    organisations: list[str]
    locations: list[str]
    keywords: list[str]
    links: list[str]


def page_features(workspace: Workspace, reader: Engine, pages: Index, id_: str) -> PageFeatures:
    wanted = ",".join(each.name for each in fields(PageFeatures))
    visible = id_ and Finder(workspace, reader, pages).readable([id_])
    if not (visible and (found := workspace.engine.get(pages.alias, [id_], _source=wanted))):
        raise NotFoundError(
            f"The collection {pages.collection!r} has no features for {id_!r} as it is now. "
            "Check the id, or index the page."
        )
    return PageFeatures(**found[id_])
