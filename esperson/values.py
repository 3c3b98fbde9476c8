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

    `html` may be bytes in any encoding. `date` is ISO 8601.
    """

    id: str
    url: str = ""
    title: str = ""
    snippet: str = ""
    text: str = ""
    html: str | bytes = ""
    date: str | None = None
    meta: Mapping[str, Any] = field(default_factory=dict)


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
    """A text to link. With `mentions` left as None, esperson finds them."""

    id: str
    text: str
    mentions: tuple[Span, ...] | None = None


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


@dataclass(slots=True)
class Report:
    """The outcome of a load."""

    written: int = 0
    unchanged: int = 0
    deleted: int = 0
    problems: list[Problem] = field(default_factory=list)
