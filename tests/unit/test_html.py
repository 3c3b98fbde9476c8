import pytest
from hypothesis import given
from hypothesis import strategies as st

from esperson.errors import InputError, LimitError
from esperson.features.pages.html import Content, read_html

URL = "https://example.org/people/ann.html"


def test_a_whole_page():
    page = """<html><head><title> Ann
    Lee </title><meta name="Description" content="A painter"><style>p {}</style></head>
    <body><h1>Ann Lee</h1><p>Works at <a href="../acme/">Acme</a>.<script>hidden()</script>
    <a href="MAILTO:Ann@example.org,bo%40example.org?subject=Hi">Write</a>
    <a href="http://www.example.org/acme#staff">again</a><a href="#top"></a><a href="http://[">broken</a>"""
    assert read_html(page, URL) == Content(
        "Ann Lee",
        "A painter\nAnn Lee\nWorks at Acme. Write again broken",
        ("example.org/acme",),
        ("ann@example.org", "bo@example.org"),
    )


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("", ""),
        ("<html><body></body></html>", ""),
        ("<b>A</b>nn <i>Lee</i><br>Acme", "Ann Lee\nAcme"),
        ("<a href=a>Ann</a><a href=b>Bo</a>", "Ann Bo"),
        ("Ann Lee<sup>1</sup> came 2<sup>nd</sup>", "Ann Lee 1 came 2nd"),
        ("Mül&shy;ler&nbsp;&amp; S<!-- x -->on<wbr>s", "Müller & Sons"),
        ("<table><tr><th>Ann<td><p>Acme</p><td><td>Cork<tr><td>Bo</table>End", "Ann | Acme | Cork\nBo\nEnd"),
        ("<ul><li>Ann<li>Bo</ul>", "Ann\nBo"),
        ("<pre>Ann\r\nBo</pre>Cy\nDee", "Ann\nBo\nCy Dee"),
        ("<ruby>田<rp>(</rp><rt>た</rt><rp>)</rp>中<rt>なか</ruby>さん", "田中さん"),
        ("<ruby><rb>田<rt>た<rb>中<rt>なか</ruby>さん", "田中さん"),
        ("Ann<template><p>hidden</p></template> Lee", "Ann Lee"),
        ("<svg><title>icon</title></svg>Ann", "Ann"),
        ("<html><body>Ann</body></html><p>Bo", "Ann\nBo"),
        ("<title>Home</head><body><p>Ann", "Ann"),
        ("<p>Ann<!-- menu ><p>Bo", "Ann\nBo"),
        ("<p>Ann<iframe src=x><p>Bo", "Ann\nBo"),
        ('<script src="x"/><p>Ann', "Ann"),
        ("<p>A\0nn \x01Lee\ud800", "Ann Lee?"),
        ('<?xml version="1.0" encoding="shift_jis"?><p>田中', "田中"),
    ],
)
def test_text(html, text):
    assert read_html(html, URL).text == text


@pytest.mark.parametrize("declared", ["", "utf-8", "iso-8859-1", "shift_jis", "no-such"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp932", "euc_jp"])
def test_a_missing_or_wrong_charset(encoding, declared):
    text = "田中太郎は東京大学の教授で、地震を研究しています。"
    meta = declared and f'<meta charset="{declared}">'
    assert read_html(f"{meta}<p>{text}</p>".encode(encoding), URL).text == text


def test_a_page_padded_with_nul_is_not_binary():
    assert read_html("<p>Zoë\0 Lee\x01</p>".encode() + bytes(500), URL).text == "Zoë Lee"


def test_a_pdf_is_refused():
    with pytest.raises(InputError, match="pdf"):
        read_html(b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n", URL)


def test_frames_and_base():
    page = '<base href="/old/"><frameset><frame src="a.html"><noframes><p>See <a href="b.html">Ann</a></noframes>'
    content = read_html(page, URL)
    assert (content.text, content.links) == ("See Ann", ("example.org/old/a.html", "example.org/old/b.html"))


def test_without_an_address_only_absolute_links_count():
    assert read_html('<a href="notes.me">a</a><a href="http://example.net/">b</a>', "").links == ("example.net",)


def test_thousands_of_unclosed_tags_lose_nothing():
    page = "".join(f"<div><font>w{number}" for number in range(5000))
    assert read_html(page, URL).text.split() == [f"w{number}" for number in range(5000)]


def test_endless_nesting_is_refused():
    with pytest.raises(LimitError, match="nests"):
        read_html("<div>" * 200_000 + "Ann", URL)


def test_one_enormous_line():
    assert len(read_html("<p>" + "a" * 11_000_000 + "</p>z", URL).text) == 11_000_002


@given(
    st.lists(st.from_regex(r"</?(p|b|a|td|tr|table|li|div|body|html|head|select|pre|frameset|iframe)>", fullmatch=True))
)
def test_no_tag_soup_loses_a_word(tags):
    page = "".join(f"{tag} w{number} " for number, tag in enumerate(tags))
    assert read_html(page, URL).text.replace("|", "").split() == [f"w{number}" for number in range(len(tags))]
