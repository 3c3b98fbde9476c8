"""What the group linker is given: the pages of each group, and for screening the one record that is sought."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from esperson.facts import Fact
from esperson.values import Record, Span


@dataclass(frozen=True, slots=True)
class Excerpt:
    """As much of a page as a search has read, title first. The linker cuts its own windows round the `mentions`.

    `name` is the name as the page writes it, in full. `keys` are phones and emails from outside the text, such as
    those of mailto links, as `text.contacts` spells them. `date` is ISO 8601. `facts` are those of the mentions
    that have been read already.
    """

    text: str
    mentions: Sequence[Span] = ()
    name: str | None = None
    url: str = ""
    date: str | None = None
    keys: Sequence[str] = ()
    id: str = ""
    facts: Mapping[tuple[int, int], Sequence[Fact]] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Sought:
    """The one record that the groups may link to. It need not be in the table, whose other bearers compete with it.

    The `confirmed` pages add to its context. The `rejected` ones describe namesakes, which compete with it.
    """

    record: Record
    confirmed: Sequence[Excerpt] = ()
    rejected: Sequence[Excerpt] = ()
