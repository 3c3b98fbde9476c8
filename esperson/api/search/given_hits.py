"""Groups exactly the pages that it is given, through a temporary index."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import islice

from esperson.api.ingest.pages import index_pages
from esperson.api.search.by_name import checked_size
from esperson.api.search.reranker import Reranker
from esperson.api.workspace import Workspace
from esperson.features.pages.packed import Heading
from esperson.grouping.results import Groups
from esperson.grouping.settings import GroupingSettings
from esperson.names.parsing import Name
from esperson.store.indices import Index
from esperson.values import Language, Page, Problem, Progress


@dataclass(frozen=True, slots=True)
class GivenHits:
    """Pages in a temporary index. One whose content could not be read is among `problems`, and still a hit."""

    workspace: Workspace
    index: Index
    headings: dict[str, Heading]
    problems: list[Problem]

    def group(self, name: Name, settings: GroupingSettings) -> Groups:
        reranker = Reranker(self.workspace, self.index, None, settings)
        return replace(reranker.rerank(reranker.join(self.headings), name), problems=tuple(self.problems))


@contextmanager
def given_hits(
    workspace: Workspace,
    hits: Iterable[Page | Problem],
    language: Language | None = None,
    progress: Progress | None = None,
) -> Iterator[GivenHits]:
    limits = workspace.settings.limits
    pages = list(islice(hits, limits.hits + 1))
    checked_size(len(pages) or 1, limits)
    headings: dict[str, Heading] = {}
    for page in pages:
        if isinstance(page, Page):
            headings.setdefault(page.id, Heading(page.url, page.title, page.snippet))
    with workspace.indices.draft("pages", "hits") as index:
        report = index_pages(workspace, index, pages, language=language, progress=progress)
        yield GivenHits(workspace, index, headings, report.problems)
