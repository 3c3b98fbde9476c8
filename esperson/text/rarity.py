"""How rare words are in the language at large. It needs no collection, so it works from the first page on."""

import math
from functools import cache

from esperson.values import Language

_UNKNOWN_WORD_BITS = 24.0
_NUMBER_BITS_PER_DIGIT = 4.5


def word_rarity(word: str, language: Language) -> float:
    """The surprise of meeting a lower-case word, in bits: about 4 for "the", and 19 for "glacier"."""
    if word.isdigit():
        return min(_NUMBER_BITS_PER_DIGIT * len(word), _UNKNOWN_WORD_BITS)
    frequency = _frequencies(language).get(word)
    return -math.log2(frequency) if frequency else _UNKNOWN_WORD_BITS


@cache
def _frequencies(language: Language) -> dict[str, float]:
    from wordfreq import get_frequency_dict

    return get_frequency_dict(language, "small")
