"""What sort of thing a noun or a name stands for: a person, an organisation, a place or a work."""

from functools import cache

from esperson.facts.values import PERSON, UNKNOWN, Match
from esperson.facts.vocabulary import plain, table


@cache
def _entities() -> dict[str, str]:
    return {noun: entity for entity, nouns in table("entities.tsv") for noun in nouns.split()}


def entity_named(phrase: str) -> str:
    """By the head of a noun phrase, which is its end in both languages. "" if that is not listed."""
    last = plain(phrase).rpartition(" ")[2]
    endings = [last] if last.isascii() else [phrase[-length:] for length in range(6, 0, -1)]
    return next((_entities()[ending] for ending in endings if ending in _entities()), "")


def same_entity(one: str, other: str) -> Match:
    """A country's name stands for its team too, and a firm's for its product, so only people are set apart."""
    if one == other:
        return Match("agrees", 0.1)
    return Match("conflicts", 1.0, True) if PERSON in (one, other) else UNKNOWN
