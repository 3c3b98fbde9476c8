import io
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from esperson.errors import InputError
from esperson.settings import Limits
from esperson.sources.markup import blank_markup
from esperson.sources.texts import read_texts, text_from_json
from esperson.text.folding import token_matches, tokens
from esperson.values import Span, Text


@pytest.fixture
def piped(monkeypatch):
    def piped(content):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(content.encode())))
        return list(read_texts([Path("-")], Limits()))

    return piped


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_plain_text_keeps_every_character(tmp_path, encoding):
    content = " José Müller\r\n\r\nworks in Zürich.\r"
    (tmp_path / "a.txt").write_bytes(content.encode(encoding))
    assert list(read_texts([tmp_path / "a.txt"], Limits())) == [Text(str(tmp_path / "a.txt"), content)]


@pytest.mark.parametrize("content", ["[Cork] Ann Lee", "{Ann} Lee", "<ann@example.org> wrote", ""])
def test_brackets_alone_do_not_make_a_format(piped, content):
    assert piped(content) == [Text("stdin", content)]


def test_json_lines_on_stdin(piped):
    given, problem, none, found = piped(
        '{"id": 1, "text": "Ann Lee", "mentions": [{"start": 0, "end": 3, "gold": "a"}]}\n{"id": 2}\n'
        '{"id": 3, "text": "Bo", "mentions": []}\n{"id": 4, "html": "<b>Cy</b>"}'
    )
    assert given == Text("1", "Ann Lee", (Span(0, 3),))
    assert problem.where == "stdin:2"
    assert (none, found) == (Text("3", "Bo", ()), Text("4", "   Cy    ", None))


def test_offsets_point_into_the_users_html(piped):
    html = '<p title="a>b">Jos&eacute; <b>M&#252;ller</b><!-- Bo --><script>Cy</script> &amp; <ruby>田<rt>た</ruby>中'
    (text,) = piped(html)
    assert tokens(text.text) == ["jose", "muller", "田", "中"]
    assert [html[slice(*word.span())] for word in token_matches(text.text)] == [
        "Jos&eacute;",
        "M&#252;ller",
        "田",
        "中",
    ]


@given(st.lists(st.sampled_from([*"<>/='\" \r\n&;#!-ab", "<p", "<!--", "<script", "&amp;", "&nGt;", "&#1;", "&shy;"])))
def test_blanking_moves_nothing(pieces):
    html = "".join(pieces)
    blanked = blank_markup(html)
    assert len(blanked) == len(html)
    assert all(new == old for new, old in zip(blanked, html, strict=True) if old in "\r\n")


@pytest.mark.parametrize(
    "mention",
    [
        {"start": 0},
        {"start": 2, "end": 2},
        {"start": -1, "end": 2},
        {"start": 0, "end": 5},
        {"start": 0.5, "end": 2},
        3,
    ],
)
def test_bad_spans(mention):
    with pytest.raises(InputError, match="mention"):
        text_from_json({"text": "𠮷田さん", "mentions": [mention]}, Limits())


def test_a_lone_surrogate_keeps_its_place():
    assert text_from_json({"text": "\ud83d Ann"}, Limits()).text == "\ufffd Ann"


def test_a_styled_word_stays_one_and_neighbours_stay_apart():
    html = '<b>I</b>da <span class="by">Brandt</span><span class="on">March</span>'
    assert tokens(blank_markup(html)) == ["ida", "brandt", "march"]
