"""What users hand in, and the report that they get back from a load."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

Language = Literal["en", "ja"]
Method = Literal["default", "paper"]
Json = dict[str, Any]

Progress = Callable[[int], None]
"""Called with the number of items finished since the last call."""


@dataclass(frozen=True, slots=True)
class Page:
    """A document to search. Any one of `html`, `text`, `snippet` and `title` is enough.

    `html` may be bytes in any encoding. `date` is ISO 8601. So is `captured`, the time at which a crawler fetched the
    page, which stands in if neither `date` nor the markup gives one. `file` is the absolute path that it was read from.
    """

    id: str
    url: str = ""
    title: str = ""
    snippet: str = ""
    text: str = ""
    html: str | bytes = ""
    date: str | None = None
    meta: Mapping[str, Any] = field(default_factory=dict)
    captured: str | None = None
    file: str = field(default="", compare=False)


@dataclass(frozen=True, slots=True)
class File:
    """A file that is held in memory, such as an upload. It stands wherever a path does, and `name` is its id."""

    name: str
    content: bytes = field(repr=False)


@dataclass(frozen=True, slots=True)
class Record:
    """A row of the user's own table: a person, shop, company or place.

    `keys` holds values that identify one record, by kind: "phone", "email", "url", or a column's name.
    `columns` holds every other column, and counts as context.
    """

    id: str
    name: str
    aliases: tuple[str, ...] = ()
    readings: tuple[str, ...] = ()
    description: str = ""
    parent: str | None = None
    keys: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    columns: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Span:
    """A stretch of text, in Unicode code points."""

    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Text:
    """A text to link. With `mentions` left as None, esperson finds them. `file` is as a page's.

    An age in the text counts from its `date`, which is ISO 8601.
    """

    id: str
    text: str
    mentions: tuple[Span, ...] | None = None
    file: str = field(default="", compare=False)
    date: str | None = None


@dataclass(frozen=True, slots=True)
class Filters:
    """A hit must have all of `words` and `meta`. `site` covers subdomains. The dates are ISO 8601, and inclusive."""

    words: str = ""
    site: str | None = None
    since: str | None = None
    until: str | None = None
    meta: Mapping[str, object] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Problem:
    """One item that could not be used. `where` is a file and line, or an id."""

    where: str
    cause: str


@dataclass(frozen=True, slots=True)
class Column:
    """`role` is one that `columns` can give, such as "name" or "id", or else "key" or "context"."""

    header: str
    role: str


@dataclass(frozen=True, slots=True)
class Table:
    """How a file or worksheet was understood. `encoding` is None where the source is not a text file."""

    where: str
    columns: tuple[Column, ...]
    encoding: str | None = None


@dataclass(slots=True)
class Report:
    """The outcome of a load. `skipped` names what was passed over on purpose, such as the images in a folder.

    `added`, `updated` and `unchanged` count each usable item once, and `written` those that were sent to the cluster.
    `gone` names the pages whose files have left the folders that were read.
    """

    written: int = 0
    unchanged: int = 0
    deleted: int = 0
    problems: list[Problem] = field(default_factory=list)
    skipped: list[Problem] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)
    added: int = 0
    updated: int = 0
    gone: list[str] = field(default_factory=list)
