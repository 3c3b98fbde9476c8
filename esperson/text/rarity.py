"""How rare words are in the language at large. It needs no collection, so it works from the first page on."""

import gzip
import math
from functools import cache
from typing import Literal

import msgpack

from esperson.text.word_lists import file_of_package
from esperson.values import Language

_UNKNOWN_WORD_BITS = 24.0
_NUMBER_BITS_PER_DIGIT = 4.5


def word_rarity(word: str, language: Language) -> float:
    """The surprise of meeting a lower-case word, in bits: about 4 for "the", and 19 for "glacier"."""
    if word.isdigit():
        return min(_NUMBER_BITS_PER_DIGIT * len(word), _UNKNOWN_WORD_BITS)
    return _bits(language).get(word, _UNKNOWN_WORD_BITS)


@cache
def frequency_bands(language: Language, size: Literal["small", "large"]) -> list[list[str]]:
    """As `wordfreq.get_frequency_list` gives them: a word in band 700 is one in ten to the power of 7.00.

    Importing the package would add its tokenizers and language tables to the start of every search.
    """
    packed = file_of_package("wordfreq", f"data/{size}_{language}.msgpack.gz").read_bytes()
    header_and_bands: list[list[str]] = msgpack.unpackb(gzip.decompress(packed))
    return header_and_bands[1:]


@cache
def _bits(language: Language) -> dict[str, float]:
    bits: dict[str, float] = {}
    for centibels, band in enumerate(frequency_bands(language, "small")):
        bits.update(dict.fromkeys(band, -math.log2(10 ** (-centibels / 100))))
    return bits
