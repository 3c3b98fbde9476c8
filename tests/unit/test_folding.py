import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from esperson.text.folding import fold, language_of, terms, tokens

writing = st.text("aAzZ éÉßøİıŁǅœﬁ½²'-.,\u0301\u3099ｶﾞＡカかガー田髙﨑\n") | st.text()


@given(writing)
def test_folding_twice_changes_nothing(text):
    assert fold(fold(text)) == fold(text)


@given(writing)
def test_the_engine_splits_terms_into_the_same_tokens(text):
    assert terms(text).split() == tokens(text)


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
