"""A fact, the passage that it is read from, and the outcome of comparing a record's field with a text."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

Verdict = Literal["agrees", "conflicts", "unknown"]

PERSON, ORGANISATION, PLACE, WORK = "person", "organisation", "place", "work"


class Fact(NamedTuple):
    """Something said of one person, shop or company. `text` is as written, and equal `value`s mean the same.

    `kind` is entity, occupation (a shop's trade too), employer, place, birthplace, nationality, address, born, died,
    age, school, gender or contact. A column of a row that is none of these is "other".
    A page's fact has a `quote` and a `page`, and a row's has a `column`. One that is not `sure` was inferred, as gender
    is from a pronoun, and never rules a record out.
    """

    kind: str
    text: str
    value: str
    quote: str = ""
    page: str = ""
    column: str = ""
    sure: bool = True


class Passage(NamedTuple):
    """A mention in its text. `others` are the other mentions there: namesakes keep their own keys and words.

    `stated` are its `facts_at`, if they have been read already.
    """

    text: str
    start: int
    end: int
    date: str | None = None
    url: str = ""
    page: str = ""
    others: tuple[tuple[int, int], ...] = ()
    stated: Sequence[Fact] | None = None


class Match(NamedTuple):
    """How two values relate. `strength` runs from 0 to 1: how specific an agreement is, or how firm a conflict."""

    verdict: Verdict
    strength: float = 0.0
    rules_out: bool = False


UNKNOWN = Match("unknown")


class FieldComparison(NamedTuple):
    """One field of a record against what the passages say.

    It is `stated` where a typed fact decided. Otherwise the field's words stand near the name, and `strength` falls
    with their distance. `pages` are those behind the verdict.
    """

    field: str
    kind: str
    record: str
    text: str | None = None
    verdict: Verdict = "unknown"
    strength: float = 0.0
    rules_out: bool = False
    stated: bool = False
    pages: tuple[str, ...] = ()
    quote: str = ""
