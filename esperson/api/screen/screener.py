"""The one path from a record to its pages. `screen`, `search --record`, reviews and evaluation all take it."""

from dataclasses import dataclass, field, replace

from esperson.api.screen.access import Access
from esperson.api.search.by_name import checked_size
from esperson.errors import InputError
from esperson.grouping.results import Groups
from esperson.grouping.settings import GroupingSettings
from esperson.linking.settings import LinkingSettings
from esperson.names import Name, names_of
from esperson.review.decisions import Decision
from esperson.review.subjects import subject_of
from esperson.screening.results import Screening, screening_of
from esperson.screening.search_phrases import search_phrases
from esperson.store.screening_queries import Preferred
from esperson.values import Filters, Record

_HITS_FOR_A_RECORD = 1000
_NO_FILTERS = Filters()


@dataclass(frozen=True, slots=True)
class Options:
    """`size` is the most hits that are read for a record."""

    size: int | None = None
    grouping: GroupingSettings = field(default_factory=GroupingSettings)
    linking: LinkingSettings | None = None


class Screener:
    """It remembers the decisions that it has read, so make a new one for each batch of records."""

    def __init__(self, access: Access, options: Options | None = None) -> None:
        options, limits = options or Options(), access.own.settings.limits
        usual = min(max(_HITS_FOR_A_RECORD, access.own.settings.size), limits.hits)
        self._access, self._size = access, checked_size(usual if options.size is None else options.size, limits)
        self._reranker = access.reranker(options.grouping, options.linking)
        self.ledger = self._reranker.ledger

    def screen(self, record: Record) -> Screening:
        return screening_of(record, self.groups(record), self._access.visible_decisions(self._decisions(record)))

    def groups(self, record: Record, filters: Filters = _NO_FILTERS, *, link_all: bool = False) -> Groups:
        """Of every bearer of the record's names. They link to this record only, unless told to `link_all`."""
        name, finder = name_of(record), self._access.finder
        decisions = self._decisions(record)
        confirmed = _pages([each for each in decisions if each.kind == "confirm" and filters == _NO_FILTERS])
        preferred = Preferred(search_phrases(record), _pages(decisions), confirmed)
        total, hits, unread = finder.for_record(self._reranker, name, filters, self._size, preferred)
        found = self._reranker.rerank(hits, name) if link_all else self._reranker.rerank_for(record, hits, name)
        unseen = total - len(hits)
        return replace(found, name=record.name, total=total, unseen=unseen, problem=_shortfall(total, unseen, unread))

    def _decisions(self, record: Record) -> list[Decision]:
        return [each for each in self.ledger.of_record(record.id) if subject_of(each, {record.id: record})]


def name_of(record: Record) -> Name:
    """One name that stands for all of the record's."""
    if not any(map(str.isalnum, record.name)):
        raise InputError("Its name has no letters or digits. Correct it in the table.")
    return names_of(record)


def _pages(decisions: list[Decision]) -> set[str]:
    return {page for each in decisions for page in each.pages}


def _shortfall(total: int, unseen: int, unread: int) -> str | None:
    causes = []
    if unseen:
        causes.append(
            f"Only the {total - unseen:,} likeliest of {total:,} hits were read. Raise the size to read the rest."
        )
    if unread:
        causes.append(
            f"The text of {unread:,} of the hits could not be read. "
            "Run `esperson index --from-index` again, or ask for the right to read it."
        )
    return " ".join(causes) or None
