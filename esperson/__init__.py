"""Tells namesakes apart in Elasticsearch results, and links them to your own records."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from esperson.api.client import Esperson
    from esperson.api.rows import to_rows
    from esperson.errors import EspersonError
    from esperson.grouping.results import Evidence, Group, Groups, Hit
    from esperson.grouping.settings import GroupingSettings
    from esperson.linking.results import LinkedMention, LinkedRecord, LinkedText
    from esperson.linking.settings import LinkingSettings
    from esperson.review.decisions import Decision
    from esperson.screening.results import Screening
    from esperson.settings import Limits, Settings
    from esperson.sources.pages.source_index import SourceIndex
    from esperson.values import File, Filters, Page, Problem, Record, Report, Span, Text

__all__ = [
    "Decision",
    "Esperson",
    "EspersonError",
    "Evidence",
    "File",
    "Filters",
    "Group",
    "GroupingSettings",
    "Groups",
    "Hit",
    "Limits",
    "LinkedMention",
    "LinkedRecord",
    "LinkedText",
    "LinkingSettings",
    "Page",
    "Problem",
    "Record",
    "Report",
    "Screening",
    "Settings",
    "SourceIndex",
    "Span",
    "Text",
    "to_rows",
]  # fmt: skip

# Lightest first. Names are imported when asked for, so that the command line starts quickly.
_HOMES = (
    "errors", "values", "settings", "linking.results", "linking.settings", "grouping.results",
    "grouping.settings", "review.decisions", "screening.results", "sources.pages.source_index", "api.rows",
    "api.client",
)  # fmt: skip


def __getattr__(name: str) -> object:
    for home in _HOMES if name in __all__ else ():
        if found := getattr(import_module(f"esperson.{home}"), name, None):
            return found
    raise AttributeError(f"module 'esperson' has no attribute {name!r}")
