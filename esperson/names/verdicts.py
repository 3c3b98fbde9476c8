"""What a comparison of two names says."""

from enum import Enum, auto
from typing import Literal, NamedTuple

Verdict = Literal["same", "compatible", "conflicting"]


class Relation(Enum):
    """How a written name relates to a listed one, from the closest to the furthest."""

    SAME = auto()
    NICKNAME = auto()
    VARIANT = auto()
    """Another romanisation or order, or with a middle name or second surname that the other lacks."""
    INITIALS = auto()
    ACRONYM = auto()
    ENDING = auto()
    BEGINNING = auto()
    INSIDE = auto()
    SOUND = auto()
    """In kana on one side, and in Latin script on the other."""
    MISSPELT = auto()
    LONGER = auto()
    LOOSE = auto()
    CONFLICT = auto()
    """Alike enough to be mistaken, as a relative's or a sibling company's name is."""
    UNRELATED = auto()


WHOLE = frozenset({Relation.SAME, Relation.NICKNAME, Relation.VARIANT, Relation.INITIALS})
PARTIAL = frozenset({Relation.ENDING, Relation.BEGINNING, Relation.INSIDE})
RESPELT = frozenset({Relation.MISSPELT, Relation.SOUND})
_FIRM = frozenset({Relation.SAME, Relation.NICKNAME, Relation.VARIANT})


class Comparison(NamedTuple):
    """`similarity` runs from 0 to 1. For a partial name it is the share that is written."""

    relation: Relation
    reason: str
    similarity: float = 1.0

    @property
    def verdict(self) -> Verdict:
        return "same" if self.relation is Relation.SAME else "conflicting" if self.conflicts else "compatible"

    @property
    def conflicts(self) -> bool:
        return self.relation is Relation.CONFLICT or self.relation is Relation.UNRELATED

    @property
    def loose(self) -> bool:
        """Whether many other names would fit as well, so that it takes evidence to believe."""
        return self.relation not in _FIRM

    @property
    def distance(self) -> tuple[int, float]:
        """Sorts the closest first."""
        return self.relation.value, -self.similarity


SAME = Comparison(Relation.SAME, "the same name")
UNRELATED = Comparison(Relation.UNRELATED, "another name", 0.0)


def conflict(what: str, written: str, listed: str) -> Comparison:
    """Reads as "another given name: Danielle, not Daniel"."""
    return Comparison(Relation.CONFLICT, f"another {what}: {written.title()}, not {listed.title()}", 0.0)
