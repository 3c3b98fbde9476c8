"""The public class. Each job is imported when first used, so a search never pays for the indexer."""

from esperson.api.ingest.calls import IngestCalls
from esperson.api.link.calls import LinkCalls
from esperson.api.review.calls import ReviewCalls
from esperson.api.screen.calls import ScreenCalls
from esperson.api.search.calls import SearchCalls


class Esperson(IngestCalls, ScreenCalls, SearchCalls, ReviewCalls, LinkCalls):
    """Tells namesakes apart. Threads may share one. Without `settings`, the ESPERSON_* variables are read."""
