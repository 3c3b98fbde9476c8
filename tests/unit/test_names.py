import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from esperson.errors import InputError
from esperson.names.outlines import Name, outlines_in
from esperson.text.folding import fold, language_of, terms, token_end, token_matches, tokens

writing = st.text("aAzZ éÉßøİıŁǅœﬁ½²'-.,\u0301\u3099ｶﾞＡカかガー田髙﨑\n") | st.text()


@given(writing)
def test_folding_twice_changes_nothing(text):
    assert fold(fold(text)) == fold(text)


@given(writing)
def test_the_engine_splits_terms_into_the_same_tokens(text):
    assert terms(text).split() == tokens(text)


@given(writing)
def test_a_tokens_end_can_be_found_from_its_start(text):
    assert all(token_end(text, found.start()) == found.end() for found in token_matches(text))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("JOSÉ Núñez", "jose nunez"),
        (unicodedata.normalize("NFD", "José Núñez"), "jose nunez"),
        ("Łukasz Strauß", "Lukasz Strauss"),
        ("Ｊｏｈｎ", "john"),
        ("ｶﾞｸ", "がく"),
        (unicodedata.normalize("NFD", "ガク"), "がく"),
        ("髙橋　渡邊", "高橋渡辺"),
        ("葛\U000e0100城", "葛城"),
    ],
)
def test_spellings_of_one_word_give_the_same_tokens(one, other):
    assert tokens(one) == tokens(other)


def test_voiced_kana_stay_distinct():
    assert tokens("ガク") != tokens("カク")


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Ann Lee", "en"),
        ("", "en"),
        ("田中はGoogleで働く", "ja"),
        ("Taro Tanaka (田中) works in Kyoto as a chef", "en"),
    ],
)
def test_language(text, language):
    assert language_of(text) == language


@pytest.mark.parametrize(
    ("written", "given", "middle", "family"),
    [
        ("John Smith", "john", "", "smith"),
        ("  Smith,John Q. ", "john", "q", "smith"),
        ("Dr. John Smith, Jr.", "john", "", "smith"),
        ("Smith, John, Jr.", "john", "", "smith"),
        ("Smith Jr., John", "john", "", "smith"),
        ("Mary-Jane O'Brien", "mary jane", "", "o brien"),
        ("Ludwig van Beethoven", "ludwig", "van", "beethoven"),
        ('"John Smith"', "john", "", "smith"),
        ("Cher", "", "", "cher"),
        ("田中太郎", "", "太 郎", "田 中"),
        ("佐々木 健", "", "健", "佐 々 木"),
    ],
)
def test_parts_of_a_name(written, given, middle, family):
    name = Name.parse(written)
    assert [" ".join(each) for each in (name.given, name.middle, name.family)] == [given, middle, family]


@given(writing | st.text(st.sampled_from(["jr", "Dr", ",", " ", "x", "'", "\ud800"]).map(lambda piece: piece[0])))
def test_any_text_is_a_name_or_is_refused(text):
    try:
        name = Name.parse(text)
    except InputError:
        assert not tokens(text)
    else:
        assert all(each.family for each in name.spellings())
        assert all(name.phrases())


@pytest.mark.parametrize(
    "text",
    ["Smith, John", "SMITH John", "by John Q. Smith.", "John Quincy Smith's", 'John "Jack" Smith', "john q. smith"],
)
def test_an_outline_finds_the_name_turned_round_or_lengthened(text):
    assert Name.parse("John Smith").outlines() & outlines_in(text)


@pytest.mark.parametrize("text", ["John met Smith", "Mary Smith, John Adams", "John Adams and Mary Smith"])
def test_an_outline_does_not_join_two_people(text):
    assert not Name.parse("John Smith").outlines() & outlines_in(text)


def test_a_middle_initial_must_agree():
    wanted = Name.parse("John Q. Smith").outlines()
    assert wanted & outlines_in("John Quincy Smith")
    assert wanted & outlines_in("Smith, John Q.")
    assert wanted & outlines_in("Smith, John")
    assert not wanted & outlines_in("John R. Smith and Smith, John R.")
