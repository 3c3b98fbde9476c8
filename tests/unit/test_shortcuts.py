"""Each quick way gives what the plain one does."""

import re
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from esperson.facts.vocabulary import plain, plain_each
from esperson.linking.windows import WantedTerms
from esperson.names import Name
from esperson.names.mentions import MentionFinder
from esperson.names.surroundings import NameAround
from esperson.text.terms import terms_in

pytestmark = pytest.mark.once

WORDS = "Ida Ida Ida IDA ida Voss Voss Voss Voss's VOSS Lind Marie Q. J Jr. Senior III V van Dr Mayor met Ida-Marie"
GAPS = " ", " ", " ", " ", ", ", "\n", "-", ". ", " (", '" '


@pytest.mark.parametrize("name", ["Ida Voss", "Ida Marie Voss Jr.", "Ida Voss Lind", "Voss, Ida", "Voss"])
@given(st.lists(st.tuples(st.sampled_from(WORDS.split()), st.sampled_from(GAPS)), max_size=30))
def test_a_plain_name_reads_as_it_does_with_its_surroundings(name, pieces):
    text = "".join(word + gap for word, gap in pieces)
    quickly = MentionFinder(Name.parse(name))(text, surnames=True)
    with patch.object(NameAround, "_plainly", return_value=None):
        assert MentionFinder(Name.parse(name))(text, surnames=True) == quickly


@given(st.text("aB 1_.'-é"))
def test_plain_words_are_the_same_with_and_without_other_letters(text):
    assert plain(f"{text} é") == f"{plain(text)} e".strip()


@given(st.lists(st.from_regex(re.compile(r"[AB][aB1_é.]{0,4}( [AB][aB.]{0,3})?"), fullmatch=True)))
def test_many_phrases_are_made_plain_as_each_is(phrases):
    assert plain_each(phrases) == list(map(plain, phrases))


@given(
    st.text("adegilnsyDÉ1-(.'", min_size=1, max_size=9)
    | st.sampled_from(["Dying", "(ties)", "skies", "AED", "ex-mayor"])
)
def test_no_word_with_a_wanted_term_is_passed_over(word):
    for term, _, _ in terms_in(word):
        assert WantedTerms({term}).openings_in(f"0 {word}") >= {word}
