"""The labelled sets' pages, read as the indexer reads them. That takes minutes, so it can be kept between runs."""

import pickle
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from esperson import Page
from esperson.api.workers import in_parallel
from esperson.api.workspace import Workspace
from esperson.errors import InputError
from esperson.features.models import Models
from esperson.features.pages.content import PageContent
from esperson.features.pages.documents import read_whole_page
from esperson.features.pages.packed import pack
from esperson.features.pages.parts import PageReader
from esperson.sources.labelled.groups import read_labelled_names
from esperson.sources.pages.files import read_pages


class LabelledHits(NamedTuple):
    """`pages` holds each hit's packed parts, by id."""

    name: str
    people: list[list[str]]
    pages: dict[str, list[bytes]]


def read_set(workspace: Workspace, folder: Path, cache: Path | None) -> list[LabelledHits]:
    kept = cache / f"{folder.name}.pickle" if cache else None
    if kept and kept.is_file():
        return pickle.loads(kept.read_bytes())
    names = read_labelled_names(folder)
    hits = (list(read_pages([each.hits], workspace.settings.limits)) for each in names)
    pages = in_parallel(partial(_packed_pages, workspace.models), hits, workspace.settings)
    found = [LabelledHits(each.name, each.people, own) for each, own in zip(names, pages, strict=True)]
    if kept:
        kept.parent.mkdir(parents=True, exist_ok=True)
        kept.write_bytes(pickle.dumps(found))
    return found


def _packed_pages(models: Models, pages: list[object]) -> dict[str, list[bytes]]:
    return {page.id: list(_packed_parts(models, page)) for page in pages if isinstance(page, Page)}


def _packed_parts(models: Models, page: Page) -> Iterator[bytes]:
    try:
        content = PageContent.of(page)
    except InputError:
        content = PageContent(page.id, page.url, page.title, page.snippet)
    return map(pack, read_whole_page(PageReader(content, models))[0])
