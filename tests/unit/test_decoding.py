import pytest
from hypothesis import given
from hypothesis import strategies as st

from esperson.errors import InputError
from esperson.text.decoding import Decoder, checked_encoding, decode, decode_markup

SPANISH = "id,name\n1,José Núñez\n2,Martín Gómez\n3,Iván Peña\n4,Andrés Velásquez\n5,Héctor Muñoz\n"
JAPANESE = "田中太郎は東京大学の教授です。\r\n専門は地震の研究です。"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_a_list_of_western_names(encoding):
    assert decode(SPANISH.encode(encoding)) == SPANISH


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp932", "euc_jp", "iso2022_jp"])
@pytest.mark.parametrize("script_lines", [0, 50_000])
def test_japanese(encoding, script_lines):
    text = "var a = 1;\n" * script_lines + JAPANESE * 20
    assert decode(text.encode(encoding)) == text


def test_a_declared_charset_may_be_of_any_language():
    page = '<meta charset="windows-1250"><p>Antonín Dvořák</p>'
    assert decode(page.encode("cp1250")) == page


@pytest.mark.parametrize(
    ("data", "kind"), [(b"%PDF-1.4\n1 0 obj\n<<>>\nendobj\n", "pdf"), (b"\x89PNG\r\n\x1a\n" + bytes(40), "png")]
)
def test_binary_content_is_refused_by_its_kind(data, kind):
    with pytest.raises(InputError, match=kind):
        decode(data)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_stream_may_start_as_plain_ascii(encoding):
    assert "".join(Decoder().decode([b"plain\n", SPANISH.encode(encoding)])) == "plain\n" + SPANISH


@given(st.integers(0, 60), st.sampled_from(["utf-8", "utf-16", "cp932"]))
def test_blocks_may_end_within_a_character(shift, encoding):
    data = (JAPANESE * 4).encode(encoding)
    assert "".join(Decoder().decode([data[: 100 + shift], data[100 + shift :]])) == JAPANESE * 4


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((f"id,name\n1,{name}\n", "cp1252") for name in ("Núñez", "Ó Súilleabháin", "D’Arcy", "Ångström", "Peña")),
        *((f"{name}さん", "cp932") for name in ("林", "森田", "髙橋一郎", "ｽｽﾞｷ ｲﾁﾛｳ", "ささきはな", "ラーメン一番")),
        ("id,name\n1,高橋花子\n", "euc_jp"),
        ("name\nИван Петров\n", "cp1251"),
    ],
)
def test_a_short_text_is_read_right_or_the_encoding_is_asked_for(text, encoding):
    data = text.encode(encoding)
    try:
        assert decode(data) == text
    except InputError as error:
        assert "--encoding" in str(error)
    assert decode(data, encoding) == text


@pytest.mark.parametrize(("first", "last"), [("utf-8", "cp1252"), ("cp1252", "utf-8")])
@pytest.mark.parametrize("name", ["José Peña", "Jose Pena"])
def test_mixed_encodings_are_never_garbled_in_silence(name, first, last):
    with pytest.raises(InputError, match="in doubt"):
        decode(("Zoë Muñoz\n" + f"{name}\n" * 5000).encode(first) + "Iván Gómez\n".encode(last))


def test_a_stated_encoding_is_taken_as_browsers_take_it_and_spares_unicode():
    assert decode("髙橋①".encode("cp932"), "Shift_JIS") == "髙橋①"
    assert decode("O’Neil".encode("cp1252"), "latin1") == "O’Neil"
    assert decode("Núñez".encode(), "latin1") == "Núñez"
    with pytest.raises(InputError, match="no encoding 'rot13'"):
        checked_encoding("rot13")


def test_a_web_page_is_not_refused_for_a_stray_byte():
    assert "Ida Brandt" in decode_markup(b"<p>Life\xad The \x8d story of Ida Brandt, a vet \x96 in Cork")
