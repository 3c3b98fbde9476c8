"""What grouping answers. Dumped as JSON, these are the output of `esperson search --json`."""

from dataclasses import dataclass

from esperson.linking.results import Candidate, LinkedRecord, Reason
from esperson.values import Problem


@dataclass(frozen=True, slots=True)
class Hit:
    """`rank` counts from 1. `marks` are the name's places in the snippet, in code points.

    `shared` is true for a page in several groups. `added_by` is the term of Q that pulled it into this one.
    `confidence` is that it belongs to its group. `form` is the name as the page writes it. `copy_of` is the hit that
    stands for it, where both are one article. `page_number` is the name's place in a PDF.
    `decided` is "confirmed", "rejected", "merged" or "split", where a reviewer has spoken.
    """

    id: str
    url: str
    title: str
    snippet: str
    rank: int
    marks: tuple[tuple[int, int], ...] = ()
    shared: bool = False
    added_by: str | None = None
    confidence: float = 1.0
    form: str | None = None
    date: str | None = None
    copy_of: str | None = None
    page_number: int | None = None
    decided: str | None = None


@dataclass(frozen=True, slots=True)
class Evidence:
    """Something that the group's `hits` have in common.

    `kind` is person, organisation, location, title, keyword, word, contact, link or site.
    It is "query" for a term of Q, and then `hits` are the pages that it pulled in.
    """

    kind: str
    text: str
    hits: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class ProfileEntry:
    """Something that these `hits` say of the person. `quote` is how the first of them says it.

    It is `inferred` if none states it outright, as when a filmography suggests an actor.
    """

    kind: str
    text: str
    hits: tuple[str, ...]
    quote: str = ""
    inferred: bool = False


@dataclass(frozen=True, slots=True)
class Group:
    """The hits about one individual, in order of rank. Without a `record`, `reason` says why, if there is a table."""

    label: str
    hits: tuple[Hit, ...]
    evidence: tuple[Evidence, ...]
    record: LinkedRecord | None = None
    id: str = ""
    profile: tuple[ProfileEntry, ...] = ()
    candidates: tuple[Candidate, ...] = ()
    reason: Reason | None = None


@dataclass(frozen=True, slots=True)
class Groups:
    """`total` hits matched, and `grouped` of them are in `groups`, which are ordered by their best hit.

    `problems` names the pages that were handed in for grouping and could not be read.
    `unseen` hits come after these. To get them, search again with `next` as the offset.
    In a search for a record, `possible` further pages may be about it, and `problem` says if the search fell short.
    """

    name: str
    total: int
    grouped: int
    groups: tuple[Group, ...]
    problems: tuple[Problem, ...] = ()
    unseen: int = 0
    next: int | None = None
    possible: int = 0
    problem: str | None = None
