"""How rare a name is, by how seldom the language has its words."""

import re
from functools import lru_cache

from esperson.linking.records import KnownRecord
from esperson.names import Name, parse_name
from esperson.names.romanisation import is_pinyin
from esperson.text.terms import bits_of

UNLISTED_BITS = 24
_COMMON_NAME_BITS = 13
_RARE = 1.0

word_bits = lru_cache(maxsize=1 << 14)(bits_of)


def is_rare(written: Name, record: KnownRecord) -> bool:
    return shared_rarity(written, record) >= _RARE


def shared_rarity(written: Name, record: KnownRecord) -> float:
    """A slip or a middle name makes a name rarer only if both sides have it."""
    return min(_personal_rarity(written.text), _personal_rarity(record.name))


@lru_cache(maxsize=1 << 12)
def _personal_rarity(text: str) -> float:
    """From 0 for John Smith to 2 for a name that hardly anyone else bears."""
    name = parse_name(text, "person")
    words = (*name.given, *name.middle, *name.family)
    bits = sum(max(0, word_bits(word) - _COMMON_NAME_BITS) for word in words)
    # A few hundred syllables serve a billion people, however seldom English has them.
    return min(bits / 10, 2) * (0.3 if words and all(map(is_pinyin, words)) else 1)


def rarity_of_words(name: str) -> float:
    """From 0 for everyday words to 3."""
    return min(sum(max(0, _bits_in_a_name(word) - 8) for word in re.findall(r"\w+", name[:200])), 30) / 10


def _bits_in_a_name(word: str) -> float:
    """A run of Japanese that the word list lacks is probably several words."""
    bits = word_bits(word)
    return bits if word.isascii() or bits < UNLISTED_BITS else 12 + 2 * len(word)
