"""An application's own search body, answered with groups."""

from collections.abc import Sequence
from dataclasses import asdict

from esperson.api.search.by_name import checked_name, checked_size, searching
from esperson.api.search.reranker import Reranker
from esperson.api.search.retrieval import Finder
from esperson.api.workspace import Workspace
from esperson.errors import InputError
from esperson.grouping.results import Group
from esperson.grouping.settings import GroupingSettings
from esperson.sources.pages.source_index import SourceIndex
from esperson.store.documents import target
from esperson.store.engine import Engine
from esperson.store.indices import Index
from esperson.store.page_queries import among
from esperson.store.search_bodies import check_search_body
from esperson.values import Json


def search_body(
    workspace: Workspace, collection: str, name: str, body: Json, settings: GroupingSettings, reader: Engine
) -> Json:
    limits = workspace.settings.limits
    check_search_body(body, limits)
    body = dict(body)
    wanted = _checked_groups(body.pop("groups", {}))
    parsed, size = checked_name(name, limits), checked_size(workspace.settings.size, limits)

    def read(finder: Finder, reranker: Reranker) -> tuple[Json, tuple[Group, ...], Index]:
        answer, hits = finder.by_body(reranker, parsed, body, size)
        return answer, reranker.rerank(hits, parsed).groups, reranker.pages

    answer, groups, pages = searching(workspace, collection, settings, reader, read)
    group_of = {hit.id: group.id for group in reversed(groups) for hit in group.hits}
    for hit in answer["hits"]["hits"]:
        hit["_group"] = group_of.get(hit.get("_id"))
    shown = groups[wanted.get("from", 0) :][: wanted.get("size")]
    fields = wanted.get("_source", False)
    return {
        **answer,
        "groups": shown if fields is False else _with_sources(shown, fields, reader, pages),
        "groups_total": len(groups),
    }


def _checked_groups(wanted: object) -> Json:
    if isinstance(wanted, dict):
        counts = [wanted.get(key, 0) for key in ("from", "size")]
        if all(type(count) is int and count >= 0 for count in counts):
            return wanted
    raise InputError('`groups` cannot be read. Write it like {"from": 0, "size": 3, "_source": ["title"]}.')


def _with_sources(groups: Sequence[Group], fields: object, reader: Engine, pages: Index) -> tuple[Json, ...]:
    ids = [hit.id for group in groups for hit in group.hits]
    index = source.index if (source := SourceIndex.noted_in(pages.meta)) else pages.alias
    documents = reader.search(target(index), {"query": among(ids), "size": len(ids), "_source": fields})["hits"]["hits"]
    sources = {document["_id"]: document.get("_source") for document in documents}
    return tuple(
        asdict(group) | {"hits": [asdict(hit) | {"_source": sources.get(hit.id)} for hit in group.hits]}
        for group in groups
    )
