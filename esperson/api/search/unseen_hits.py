"""Groups pages that are in no collection. The default method needs no engine for that."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

from esperson.api.search.by_name import checked_size
from esperson.api.workers import batched, in_parallel
from esperson.api.workspace import Workspace
from esperson.errors import InputError
from esperson.features.models import Models
from esperson.features.pages.content import PageContent
from esperson.features.pages.packed import Heading, featureless
from esperson.features.pages.parts import PageReader
from esperson.grouping.grouper import group_pages
from esperson.grouping.named_pages import NamedParts, NameReader
from esperson.grouping.results import Groups
from esperson.grouping.settings import GroupingSettings
from esperson.names import Name
from esperson.values import Language, Page, Problem, Progress

_JOB_PAGES = 10
_JOBS_WITHOUT_WORKERS = 6


def needs_an_index(settings: GroupingSettings) -> bool:
    """Stage two queries the engine, and FLR takes the whole page."""
    return bool(settings.expansion or settings.whole_pages or settings.similarity == "overlap")


def group_unseen(
    workspace: Workspace,
    hits: Iterable[Page | Problem],
    name: Name,
    settings: GroupingSettings,
    language: Language | None = None,
    progress: Progress | None = None,
) -> Groups:
    """A page whose content cannot be read is among the `problems`, and still a hit."""
    if needs_an_index(settings):
        from esperson.api.search.given_hits import given_hits

        with given_hits(workspace, hits, language, progress) as given:
            return given.group(name, settings)
    limits = workspace.settings.limits
    items = list(islice(hits, limits.hits + 1))
    checked_size(len(items) or 1, limits)
    problems = [each for each in items if isinstance(each, Problem)]
    distinct: dict[str, Page] = {}
    for page in (each for each in items if isinstance(each, Page)):
        if distinct.setdefault(page.id, page) != page:
            problems.append(Problem(page.id, "An earlier page has this id, and was kept. Give each its own."))
    read, jobs = partial(_read_job, workspace.models, name, language), batched(distinct.values(), _JOB_PAGES)
    pages: list[NamedParts] = []
    for outcomes in in_parallel(read, jobs, workspace.settings, few=_JOBS_WITHOUT_WORKERS):
        pages += (page for page, _ in outcomes)
        problems += (problem for _, problem in outcomes if problem)
        if progress:
            progress(len(outcomes))
    return replace(group_pages(dict(zip(distinct, pages, strict=True)), name, settings), problems=tuple(problems))


def _read_job(
    models: Models, name: Name, language: Language | None, pages: Sequence[Page]
) -> list[tuple[NamedParts, Problem | None]]:
    names, outcomes = NameReader(name), list[tuple[NamedParts, Problem | None]]()
    for page in pages:
        try:
            content = PageContent.of(page)
        except InputError as error:
            blank = featureless(Heading(page.url, page.title, page.snippet))
            outcomes.append((names.read(blank), Problem(page.id, str(error))))
        else:
            outcomes.append((_named_parts(PageReader(content, models, language), names), None))
    return outcomes


def _named_parts(reader: PageReader, names: NameReader) -> NamedParts:
    """What a search would read of the page, had it been indexed. The rest is not analysed."""

    def starts(number: int) -> list[int]:
        found = names.find(reader.texts[number].text)
        return [each.start for each in found] if names.has_name(found) else []

    page = names.read(reader.read(0, starts(0))[0])
    if names.has_name(page.mentions):
        return page
    later = (reader.read(number, own)[0] for number in range(1, len(reader.texts)) if (own := starts(number)))
    return names.with_the_name(page, later)
