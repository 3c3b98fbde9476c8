"""What linking answers. Dumped as JSON, these are the output of `esperson link --json`."""

from dataclasses import dataclass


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


@dataclass(frozen=True, slots=True)
class LinkedMention:
    """`record` is an id, or None. `confidence` is that of the best candidate, which comes first."""

    start: int
    end: int
    text: str
    record: str | None
    confidence: float
    candidates: tuple[Candidate, ...] = ()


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
