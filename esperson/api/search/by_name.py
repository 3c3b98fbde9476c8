"""Finds the hits for a name, and hands them to the reranker."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any, TypeVar

from esperson.api.search.paging import grouped_hits
from esperson.api.search.reranker import Reranker
from esperson.api.search.retrieval import Finder
from esperson.api.search.visibility import visible_indices
from esperson.api.workspace import Workspace
from esperson.errors import InputError, LimitError, NotFoundError
from esperson.features.pages.packed import Heading
from esperson.grouping.results import Groups
from esperson.grouping.settings import GroupingSettings
from esperson.names.parsing import Name
from esperson.settings import Limits
from esperson.sources.dates import parse_date
from esperson.store.engine import Engine
from esperson.store.indices import Index, IndexKind
from esperson.text.urls import host_of, normalise_url
from esperson.values import Filters, Page

Result = TypeVar("Result")

_KINDS: tuple[IndexKind, ...] = ("pages", "records", "decisions")


def search(
    workspace: Workspace,
    collection: str,
    name: str,
    filters: Filters,
    size: int | None,
    settings: GroupingSettings,
    reader: Engine | None = None,
    offset: int = 0,
) -> Groups:
    """`reader` finds the hits, if someone else's permissions are to apply."""
    limits = workspace.settings.limits
    parsed, size = checked_name(name, limits), checked_size(workspace.settings.size if size is None else size, limits)
    checked = checked_filters(filters, limits)

    def read(finder: Finder, reranker: Reranker) -> Groups:
        return grouped_hits(finder, reranker, parsed, checked, size, offset)

    return searching(workspace, collection, settings, reader or workspace.engine, read)


def rerank_stored(
    workspace: Workspace, collection: str, hits: Iterable[Any], name: Name, settings: GroupingSettings, reader: Engine
) -> Groups:
    """Group hits that are given as ids, as pages, or as the engine's own hits."""
    headings = dict(map(_id_and_heading, hits))
    checked_size(len(headings) or 1, workspace.settings.limits)

    def read(finder: Finder, reranker: Reranker) -> Groups:
        return reranker.rerank(finder.join(reranker, headings), name)

    return searching(workspace, collection, settings, reader, read)


def searching(
    workspace: Workspace,
    collection: str,
    settings: GroupingSettings,
    reader: Engine,
    read: Callable[[Finder, Reranker], Result],
) -> Result:
    """`read` a collection with the reader's rights. It may be called twice, so it must change nothing."""

    def with_found(found: dict[IndexKind, Index]) -> Result:
        found = visible_indices(workspace, reader, _with_pages(found, collection))
        finder = Finder(workspace, reader, found["pages"])
        if "decisions" not in found:
            return read(finder, Reranker(workspace, found["pages"], found.get("records"), settings, reader))
        from esperson.api.review.reranker import ReviewedReranker

        return read(finder, ReviewedReranker(workspace, found, settings, reader=reader))

    return workspace.with_indices(collection, _KINDS, with_found)


def indices_of(workspace: Workspace, collection: str) -> dict[IndexKind, Index]:
    """The collection's pages, and its records and decisions if it has any."""
    return _with_pages(workspace.indices.find_all(collection, _KINDS), collection)


def _with_pages(found: dict[IndexKind, Index], collection: str) -> dict[IndexKind, Index]:
    if "pages" not in found:
        raise NotFoundError(
            f"The collection {collection!r} has no pages. Add some with `esperson index -c {collection}`."
        )
    return found


def checked_name(name: str, limits: Limits) -> Name:
    if len(name) > limits.name_characters:
        raise LimitError(
            f"The name is over {limits.name_characters} characters. "
            "Shorten it, or raise ESPERSON_LIMIT_NAME_CHARACTERS."
        )
    return Name.parse(name)


def checked_size(size: int, limits: Limits) -> int:
    if size < 1:
        raise InputError(f"The size is {size}. Ask for one hit or more.")
    if size > limits.hits:
        raise LimitError(f"At most {limits.hits:,} hits are grouped at once. Use fewer, or raise ESPERSON_LIMIT_HITS.")
    return size


def checked_filters(filters: Filters, limits: Limits) -> Filters:
    if len(filters.words) > limits.name_characters:
        raise LimitError(
            f"The extra words are over {limits.name_characters} characters. "
            "Use fewer, or raise ESPERSON_LIMIT_NAME_CHARACTERS."
        )
    site = None
    if filters.site:
        if not (address := normalise_url(filters.site if "//" in filters.site else f"https://{filters.site}")):
            raise InputError(f"{filters.site!r} is not a site. Give a host name such as example.org.")
        site = host_of(address).partition(":")[0]
    since = parse_date(filters.since) if filters.since else None
    until = parse_date(filters.until, last=True) if filters.until else None
    return replace(filters, site=site, since=since, until=until)


def _id_and_heading(hit: object) -> tuple[str, Heading]:
    if isinstance(hit, str):
        return hit, Heading()
    if isinstance(hit, Page):
        return hit.id, Heading(hit.url, hit.title, hit.snippet)
    if isinstance(hit, Mapping) and (id_ := hit.get("_id", hit.get("id"))) is not None:
        fields = hit.get("_source", hit)
        url, title, snippet = (str(fields.get(key) or "") for key in ("url", "title", "snippet"))
        return str(id_), Heading(url, title, snippet)
    raise InputError("A hit has no id. Give each as a string, or as a dictionary with `_id` or `id`.")
