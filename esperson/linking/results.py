"""What linking answers. Dumped as JSON, these are the output of `esperson link --json`."""

from dataclasses import dataclass
from typing import Literal

Verdict = Literal["agrees", "conflicts", "unknown"]
Status = Literal["match", "possible", "no"]
Reason = Literal["tie", "conflict", "too little evidence", "no candidate"]


@dataclass(frozen=True, slots=True)
class FieldCheck:
    """One field of a record, with its value there and in the text. A side that says nothing is None.

    `why` is the text's own words, or for the name how the two relate.
    """

    field: str
    record: str | None
    text: str | None
    verdict: Verdict
    why: str = ""


@dataclass(frozen=True, slots=True)
class Candidate:
    """A record that a mention might mean, and the evidence for it.

    `strsim` compares the names. `support` and `cosine` compare the contexts, which share `terms`.
    `cue` is "key" or "full name" where that alone singles the record out.
    """

    id: str
    name: str
    confidence: float
    strsim: float
    support: float
    cosine: float
    terms: tuple[str, ...] = ()
    cue: str | None = None
    status: Status = "no"
    facts: tuple[FieldCheck, ...] = ()


@dataclass(frozen=True, slots=True)
class LinkedMention:
    """`record` is an id, or else None for the `reason`. `confidence` is that of the first and best candidate."""

    start: int
    end: int
    text: str
    record: str | None
    confidence: float
    candidates: tuple[Candidate, ...] = ()
    reason: Reason | None = None


@dataclass(frozen=True, slots=True)
class LinkedText:
    id: str
    mentions: tuple[LinkedMention, ...]


@dataclass(frozen=True, slots=True)
class LinkedRecord:
    """The record that a group of hits is about."""

    id: str
    name: str
    confidence: float


@dataclass(frozen=True, slots=True)
class GroupLink:
    """The answer for a group of hits: a `record`, or else a `reason`. The best of the `candidates` is first."""

    record: LinkedRecord | None = None
    candidates: tuple[Candidate, ...] = ()
    reason: Reason | None = None
