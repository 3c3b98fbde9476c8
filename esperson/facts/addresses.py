"""Street addresses, so that 芝三丁目4番1号 is 芝3-4-1, and "12 North Elm Street" is "12 N. Elm St".

A value is the street or district, "#", and its numbers.
"""

import re
from collections.abc import Iterator

from esperson.facts.japanese_addresses import addresses_in_prose, split_address
from esperson.facts.values import UNKNOWN, Match
from esperson.facts.vocabulary import plain
from esperson.names import lexicon
from esperson.text.folding import has_japanese

_STREETS = {"street": "st", "avenue": "ave", "road": "rd", "boulevard": "blvd", "drive": "dr", "lane": "ln"}
_STREETS |= {"court": "ct", "place": "pl", "square": "sq", "highway": "hwy", "parkway": "pkwy", "terrace": "ter"}
_SHORT = _STREETS | {"north": "n", "south": "s", "east": "e", "west": "w"}
_ORDINALS = {row[2]: row[-1] for row in map(str.split, (line for (line,) in lexicon.rows("numbers"))) if len(row) > 2}
_KINDS = "|".join([*_STREETS, *_STREETS.values(), "way", "close", "crescent", "row", "broadway", "plaza"])
STREET = rf"\d{{1,5}}[A-Za-z]? (?:[A-Z0-9][\w'’]*\.? ){{1,4}}(?=[A-Z])(?i:{_KINDS})\b\.?"
_STREET = re.compile(rf"\b{STREET}")


def addresses_in(text: str) -> Iterator[tuple[str, str]]:
    """Each as written, with its value."""
    found = [*_STREET.findall(text), *(addresses_in_prose(text) if has_japanese(text) else ())]
    return ((written, value) for written in found if (value := address_value(written)))


def address_value(text: str) -> str:
    """Empty without a number."""
    if has_japanese(text):
        units, numbers = split_address(text)
        return f"{plain(units[-1])}#{'-'.join(map(str, numbers))}" if units and numbers else ""
    if street := _STREET.search(text) or _STREET.search(text.title()):
        number, *words = plain(street[0]).split()
        return f"{' '.join(_SHORT.get(word) or _ORDINALS.get(word, word) for word in words)}#{number}"
    return ""


def same_address(one: str, other: str) -> Match:
    (street, numbers), (other_street, other_numbers) = one.split("#"), other.split("#")
    if not (street.endswith(other_street) or other_street.endswith(street)):
        return Match("conflicts", 0.4) if street.isascii() == other_street.isascii() else UNKNOWN
    pairs = list(zip(numbers.split("-"), other_numbers.split("-"), strict=False))
    if any(mine != theirs for mine, theirs in pairs):
        return Match("conflicts", 0.7)
    return Match("agrees", 0.95 if len(pairs) > 1 or numbers == other_numbers else 0.75)
