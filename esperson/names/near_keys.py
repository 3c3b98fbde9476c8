"""Keys on which two spellings meet if they are one slip apart, so that finding one needs no fuzzy query.

A spelling is stored a few times, each with one block of its letters left out. The slip is in one of the blocks.
"""

from functools import cache

_SHORTEST = 3
_LONGEST = 60
# A longer name in Japanese is found by its pairs of characters, of which a slip spoils few.
_LONGEST_IN_JAPANESE = 10
_LETTER_BY_LETTER = 5
_MOST_BLOCKS = 7


def stored_slip_keys(spelling: str) -> list[str]:
    return _keys(spelling, len(spelling)) if _in_japanese(spelling) <= _LONGEST_IN_JAPANESE else []


def sought_slip_keys(spelling: str) -> list[str]:
    """Has one of the stored keys of each spelling with a letter more, fewer or changed, or with two letters swapped."""
    if _in_japanese(spelling) >= _LONGEST_IN_JAPANESE:
        return []
    size = len(spelling)
    keys = [key for length in (size - 1, size, size + 1) for key in _keys(spelling, length)]
    for border, _ in _blocks(size)[1:]:
        swapped = spelling[: border - 1] + spelling[border] + spelling[border - 1] + spelling[border + 1 :]
        keys += _keys(swapped, size)[:1]
    return list(dict.fromkeys(keys))


def _in_japanese(spelling: str) -> int:
    return len(spelling) - len(spelling.encode("ascii", "ignore"))


def _keys(spelling: str, length: int) -> list[str]:
    """As a spelling of that length would have them."""
    shift = len(spelling) - length
    return [f"{spelling[:start]}*{spelling[end + shift :]}" for start, end in _blocks(length)]


@cache
def _blocks(length: int) -> list[tuple[int, int]]:
    if not _SHORTEST <= length <= _LONGEST:
        return []
    count = length if length <= _LETTER_BY_LETTER else min((length + 1) // 2, _MOST_BLOCKS)
    return [(length * at // count, length * (at + 1) // count) for at in range(count)]
