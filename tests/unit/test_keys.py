import pytest
from hypothesis import given
from hypothesis import strategies as st

from esperson.text.contacts import find_keys, keys_in
from esperson.text.keys import keys_of, possible_keys
from esperson.values import Record


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize(
    "spellings",
    [
        [
            "03-1234-5678",
            "0312345678",
            "(03) 1234 5678",
            "０３（１２３４）５６７８",
            "+81 3-1234-5678",
            "+81 (0)3 1234 5678",
        ],
        ["011-222-3344", "011ー222ー3344", "+81112223344"],
        ["(212) 555-0123", "212.555.0123", "1-212-555-0123", "+1 212 555 0123", "2125550123"],
        ["020 7946 0018", "+44 20 7946 0018", "0044 20 7946 0018"],
    ],
)
def test_spellings_of_a_phone_meet(spellings, language):
    found = [keys_in(f"Tel: {spelling}, from 9 to 5", language) for spelling in spellings]
    assert len(found[0]) == 1
    assert all(each == found[0] for each in found)


def test_neighbouring_numbers_stay_apart():
    assert keys_in("060-0123 03-1234-5678 03-1234-5679 10:00", "ja") == {"tel:312345678", "tel:312345679"}


@pytest.mark.parametrize("text", ["1990-1995", "2001-09-11", "000-000-0000", "3.14159", "1,234,567,890", "a@b"])
def test_other_numbers_are_no_keys(text):
    assert not keys_in(text, "en")


def test_an_email_ends_where_japanese_begins():
    assert keys_in("メールはAnn.Lee＠Example.co.jpまで", "ja") == {"ann.lee@example.co.jp"}


@given(st.text("0123456789０３+-() .@ax電"))
def test_offsets_lie_in_the_text(text):
    assert all(0 <= key.start < key.end <= len(text) for key in find_keys(text, "ja"))


@pytest.mark.parametrize(
    ("kind", "value", "text"),
    [
        ("url", "https://www.example.org/ann/", "See example.org/ann."),
        ("staff number", "AB-1234", "Badge AB 1234 was found"),
        ("phone", "6123 4567", "Ring 6123-4567 today"),
    ],
)
def test_a_records_key_is_found_in_text(kind, value, text):
    (key,) = keys_of(Record("1", "Ann", keys={kind: (value,)}), "en")
    assert key in {each.value for each in possible_keys(text, "en")}


def test_placeholders_are_no_keys():
    assert keys_of(Record("1", "Ann", keys={"phone": ("TEL.", "0000000000", "-"), "code": ("12",)}), "ja") == []
