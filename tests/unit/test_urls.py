import pytest
from hypothesis import given
from hypothesis import strategies as st

from esperson.text.urls import host_of, normalise_url


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("https://WWW.Example.org:443/a/B/?x=1#top", "example.org/a/B?x=1"),
        ("http://example.org:8080/index.html", "example.org:8080"),
        ("http://example.org/a/Default.aspx?utm_source=x&id=2&fbclid=y", "example.org/a?id=2"),
        ("http://example.org/myindex.html", "example.org/myindex.html"),
        ("http://ann:secret@example.org./a/./b/../c;jsessionid=1F", "example.org/a/c"),
        ("http://example.org/%7Eann/a b", "example.org/~ann/a%20b"),
        ("http://example.org/a%2fb?q=x%26y", "example.org/a%2Fb?q=x%26y"),
        ("http://例え.jp/田中", "xn--r8jz45g.jp/%E7%94%B0%E4%B8%AD"),
        (" http:\\\\example.org\\a\n/b ", "example.org/a/b"),
        ("www.example.org/ann", "example.org/ann"),
    ],
)
def test_one_spelling(url, expected):
    assert normalise_url(url) == expected


@pytest.mark.parametrize(
    "url", ["", "mailto:a@example.org", "javascript:go()", "ftp://example.org", "http://", "http://[x", "a.html", "/a"]
)
def test_what_is_no_web_address(url):
    assert normalise_url(url) is None


@pytest.mark.parametrize(
    ("link", "expected"),
    [("c.html", "example.org/a/c.html"), ("../c", "example.org/c"), ("//example.net/c", "example.net/c")],
)
def test_relative_links(link, expected):
    assert normalise_url(link, "https://example.org/a/b.html") == expected


def test_host():
    hosts = map(host_of, ["example.org", "example.org:81/a:b", "example.org?x=a/b", "[2001:db8::1]:81/a"])
    assert list(hosts) == ["example.org"] * 3 + ["[2001:db8::1]"]


@given(st.text(), st.text(), st.sampled_from(["", "http://", "http://example.org/"]))
def test_any_link_gives_a_storable_address_or_none(link, base, start):
    address = normalise_url(start + link, start + base)
    assert address is None or (address.encode() and host_of(address) and " " not in address)


@given(st.text("ab/?&=.é ~#"))
def test_normalising_twice_changes_nothing(rest):
    once = normalise_url(f"http://example.org/{rest}")
    assert normalise_url(f"http://{once}") == once


def test_an_endless_base_is_not_joined_to_every_link():
    assert normalise_url("/a", "http://example.org/" + "a/" * 2000) is None
