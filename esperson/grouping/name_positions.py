"""Finds the name among token codes."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from esperson.features.pages.packed import key_of, token_codes
from esperson.names import Name, outlines
from esperson.names.outlines import Tokens

Indices = NDArray[np.intp]

_MOST_MIDDLE_TOKENS = 2


@dataclass(frozen=True, slots=True)
class Mentions:
    """Token ranges of the whole name in order, how many tokens stand inside each, and each use of the family name."""

    start: Indices
    end: Indices
    middle_start: Indices
    middle_length: Indices
    family: Indices


def find_name(codes: NDArray[np.uint16], name: Name, borders: Indices) -> Mentions:
    """No mention runs across one of the `borders`, where parts begin."""
    found, families = [], []
    for spelling in outlines.Name.parse(name.text).forms():
        family = _starts(codes, spelling.family)
        families.append(family)
        if not spelling.given:
            whole = family[_has(codes, family, spelling.whole)]
            found.append(np.stack([whole, whole + len(spelling.whole), whole, 0 * whole]))
            continue
        end, unclaimed = family + len(spelling.family), np.ones(len(family), bool)
        for gap in range(max(_MOST_MIDDLE_TOKENS, len(spelling.middle)) + 1):
            start = family - gap - len(spelling.given)
            own = unclaimed & _has(codes, start, spelling.given)
            found.append(np.stack([start, end, family - gap, np.full_like(start, gap)])[:, own])
            unclaimed &= ~own
        after = end + len(spelling.given)
        found.append(np.stack([family, after, after, 0 * after])[:, unclaimed & _has(codes, end, spelling.given)])
    table = np.concatenate(found, axis=1)
    table = table[:, borders.searchsorted(table[0], "right") == borders.searchsorted(table[1])]
    start, end, middle_start, middle_length = table[:, np.unique(table[0], return_index=True)[1]]
    return Mentions(start, end, middle_start, middle_length, np.unique(np.concatenate(families)))


def packed_spellings(name: Name) -> list[bytes]:
    """The name's plain spellings, as they would stand in a packed part's tokens."""
    return [
        token_codes([key_of(token) for token in phrase.split()]).tobytes()
        for phrase in outlines.Name.parse(name.text).phrases()
    ]


def _starts(codes: NDArray[np.uint16], tokens: Tokens) -> Indices:
    first = np.flatnonzero(codes == token_codes([key_of(tokens[0])])[0])
    return first[_has(codes, first, tokens)]


def _has(codes: NDArray[np.uint16], starts: Indices, tokens: Tokens) -> NDArray[np.bool_]:
    holds = (starts >= 0) & (starts + len(tokens) <= len(codes))
    for offset, code in enumerate(token_codes([key_of(token) for token in tokens])):
        holds &= codes.take(starts + offset, mode="clip") == code
    return holds
