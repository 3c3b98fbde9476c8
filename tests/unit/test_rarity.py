"""The word frequencies are read from wordfreq's files, so they must be what its own functions give."""

import math

import pytest
import wordfreq

from esperson.text.rarity import frequency_bands, word_rarity

pytestmark = pytest.mark.once


@pytest.mark.parametrize(("language", "word"), [("en", "glacier"), ("ja", "病院")])
def test_frequencies_are_those_of_wordfreq(language, word):
    assert frequency_bands(language, "small") == wordfreq.get_frequency_list(language, "small")
    assert word_rarity(word, language) == -math.log2(wordfreq.get_frequency_dict(language, "small")[word])
