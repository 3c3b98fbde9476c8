import pytest
from hypothesis import given
from hypothesis import strategies as st

from esperson.errors import InputError, LimitError
from esperson.features.pages.content import PageContent
from esperson.features.pages.html import Content, read_html
from esperson.values import Page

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


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ('<span class="by">Ida Brandt</span><span class="when">May 2, 2020</span>', "Ida Brandt May 2, 2020"),
        ("<span>Ida Brandt</span><span>2 May</span>", "Ida Brandt 2 May"),
        ("<span>Ida Brandt</span><span>ida@example.org</span>", "Ida Brandt ida@example.org"),
        ('<span class="who">Ida Brandt</span><span class="verb">wrote</span>', "Ida Brandt wrote"),
        ("<span>IDA BRANDT</span><span>CEO</span>", "IDA BRANDT CEO"),
        ('Ida Brandt<small>Editor</small><a href="/x">Follow</a>', "Ida Brandt Editor Follow"),
        ("<span><b>Ida Brandt</b></span><i></i><time>Monday</time>", "Ida Brandt Monday"),
        ("<strong>Ida Brandt</strong>Editor", "Ida Brandt Editor"),
        ('<a href="#">Rent</a><a href="#">Buy</a>', "Rent Buy"),
        ("<span>森一郎</span><span>東京都</span>", "森一郎 東京都"),
        ('<span class="drop">I</span><span class="rest">da</span> Brandt', "Ida Brandt"),
        ('<span>B</span><span class="caps">RANDT</span>', "BRANDT"),
        ('<span class="c1">Bra</span><span class="c2">ndt</span>', "Brandt"),
        ("<span>Mc</span><span>Kay</span> O'<b>Neil</b> <b>You</b>Tube", "McKay O'Neil YouTube"),
        ('<span class="hit">Bran</span>dt<span>\'s</span>', "Brandt's"),
        ("<span>M&uuml;l</span><span>ler</span>", "Müller"),
        ('<a href="x">Bra</a><a href="x">ndt</a>', "Brandt"),
        ("<span>森一郎</span><span>は</span><span>東</span><span>京</span>", "森一郎は東京"),
        ("<dl><dt>Born<dd>1970<dt>Job</dt><dd><p>Vet</p></dd></dl>End", "Born | 1970\nJob | Vet\nEnd"),
    ],
)
def test_neighbours_are_parted_and_styled_words_are_not(html, text):
    assert read_html(html, URL).text == text


def test_json_ld_gives_a_line_for_each_person_and_organisation():
    page = """<p>Team</p><script type="application/ld+json">//<![CDATA[
    {"@graph": [
      {"@type": "Organization", "@id": "#firm", "name": "Brandt &amp; Co", "url": "https://example.org/"},
      {"@type": "Person", "name": "Ida Brandt", "jobTitle": ["Vet", "Partner"], "worksFor": {"@id": "#firm"},
       "birthDate": "1970-03-04", "email": "mailto:ida@example.org", "gender": "https://schema.org/Female",
       "address": {"addressLocality": "Cork", "addressCountry": {"@type": "Country", "name": "Ireland"}}},
      {"@type": "Article", "name": "News", "author": {"@type": "Person", "name": "Only A Name"}},
      {"@type": ["Thing", "Bakery"], "name": "Crumbs", "telephone": "021 555 0100"}]}
    //]]></script><script type="application/ld+json">{"broken": </script>"""
    assert read_html(page, URL).text.split("\n") == [
        "Team",
        "Ida Brandt | Type: Person | Occupation: Vet | Occupation: Partner | Employer: Brandt & Co | Born: 1970-03-04"
        " | Gender: Female | Address: Cork, Ireland | Email: ida@example.org",
        "Crumbs | Type: Bakery | Phone: 021 555 0100",
    ]


def test_microdata_keeps_each_property_with_its_own_item():
    page = """<div itemscope itemtype="https://schema.org/Person"><a itemprop="name" href="/ida">Ida <b>Brandt</b></a>
    <p itemprop="worksFor" itemscope itemtype="https://schema.org/Corporation"><span itemprop="name">Acme</span></p>
    <meta itemprop="birthDate" content="1970"><p itemprop="jobTitle">Vet</p></div><p itemprop="jobTitle">Stray"""
    lines = read_html(page, URL).text.split("\n")
    assert lines[-2:] == ["Stray", "Ida Brandt | Type: Person | Occupation: Vet | Employer: Acme | Born: 1970"]


@pytest.mark.parametrize(
    ("html", "date"),
    [
        ('<meta property="article:published_time" content="2021-03-04T10:00:00Z">', "2021-03-04T10:00:00+00:00"),
        (
            '<meta name="DC.date" content="2021/3/4"><meta property="og:updated_time" content="2023-01-01">',
            "2021-03-04",
        ),
        (
            '<script type="application/ld+json">{"@type":"NewsArticle","datePublished":"2021-03-04"}</script>',
            "2021-03-04",
        ),
        (
            '<p itemscope itemtype="//schema.org/BlogPosting"><time itemprop=datePublished datetime=2021-03-04>',
            "2021-03-04",
        ),
        ('<article><p><time datetime="2021-03-04">Thursday</time>', "2021-03-04"),
        ('<meta name="date" content="01/02/2021"><meta name="dcterms.modified" content="2021-03-04">', "2021-03-04"),
        ('<p>Born <time datetime="1970-03-04">then</time>', None),
        ('<article><time datetime="2020-01-02"></time></article><article><time datetime="2021-03-04">', None),
        ('<script type="application/ld+json">{"@type":"Book","datePublished":"1851-10-18"}</script>', None),
        ('<meta name="date" content="0001-01-01T00:00:00">', None),
    ],
)
def test_the_date_of_publication(html, date):
    assert read_html(html, URL).date == date


def test_a_given_date_wins_over_the_markup_and_that_over_the_capture():
    html = '<meta name="date" content="2021-03-04">'
    pages = Page("1", html=html, date="2020-01-01"), Page("1", html=html, captured="2024-01-01")
    dates = [PageContent.of(page).date for page in (*pages, Page("1", html="<p>", captured="2024-01-01"))]
    assert dates == ["2020-01-01", "2021-03-04", "2024-01-01"]


@pytest.mark.parametrize(
    ("given", "html", "url", "links"),
    [
        ("", '<link rel="canonical" href="https://example.org/a">', "https://example.org/a", []),
        ("", '<meta property="og:url" content="https://example.org/?p=7">', "https://example.org/?p=7", []),
        ("", '<link rel="canonical" href="https://example.org/">', "", ["example.org"]),
        ("", '<link rel="canonical" href="notes.me">', "", []),
        (f"{URL}?id=2", '<link rel="canonical" href="ann.html">', f"{URL}?id=2", ["example.org/people/ann.html"]),
    ],
)
def test_a_canonical_address_never_makes_two_pages_one(given, html, url, links):
    content = PageContent.of(Page("7", given, html=html))
    assert (content.id, content.url, content.links) == ("7", url, links)


def test_a_given_title_and_snippet_lose_their_escapes():
    content = PageContent.of(Page("1", title="Lee &amp; Sons &amp;#8211; R&D", snippet="<b>Ann</b>&#39;s ?a&copy=2"))
    assert (content.title, content.snippet) == ("Lee & Sons – R&D", "Ann's ?a&copy=2")


def test_half_a_character_in_json_ld_is_replaced():
    page = r'<script type="application/ld+json">{"@type":"Person","name":"Ida \ud83d","jobTitle":"Vet"}</script>'
    assert read_html(page, URL).text.startswith("Ida ? |")
