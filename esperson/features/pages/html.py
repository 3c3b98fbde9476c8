"""What a reader sees on an HTML page: its title, text and links."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, cast
from urllib.parse import unquote

from lxml import etree

from esperson.errors import LimitError
from esperson.features.pages.html_repair import INVISIBLE, repaired
from esperson.text.urls import absolute_url, normalise_url


@dataclass(frozen=True, slots=True)
class Content:
    """`text` has a line for each block. `links` are normalised, distinct and in the page's order."""

    title: str
    text: str
    links: tuple[str, ...]
    emails: tuple[str, ...]


class _Gap(IntEnum):
    """What parts two pieces of text. Where several meet, the greatest wins."""

    NONE = 0
    WORD = 1
    LINE = 2
    CELL = 3  # above LINE, so that a paragraph inside each cell does not break the row
    ROW = 4


_BLOCKS = """address article aside blockquote body br caption center dd details dialog dir div dl dt fieldset
    figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li listing main marquee menu nav noscript
    ol optgroup option p plaintext pre section select summary textarea ul xmp"""
_GAPS = {
    **dict.fromkeys(("button", "frame", "img", "input", "label", "svg", "text"), _Gap.WORD),
    **dict.fromkeys(_BLOCKS.split(), _Gap.LINE),
    **dict.fromkeys(("td", "th"), _Gap.CELL),
    **dict.fromkeys(("table", "tr"), _Gap.ROW),
}
_SEPARATORS = ("", " ", "\n", " | ", "\n")
_UNSEEN = frozenset(("script", "style", "template", "title"))
_READINGS = frozenset(("rt", "rp", "rtc"))
_PREFORMATTED = frozenset(("pre", "listing", "plaintext", "textarea", "xmp"))
_LINK_ATTRIBUTES = {"a": "href", "area": "href", "frame": "src"}

_EMAIL = re.compile(r"[^\s@<>]+@[\w-]+(?:\.[\w-]+)+")
# The parser searches all open elements at each tag, so its work is their number times the number of tags.
_MOST_PARSER_STEPS = 1_000_000_000


def read_html(html: str | bytes, url: str) -> Content:
    """Read a page that was found at `url`, which may be empty."""
    markup = repaired(html)
    page = _Reader(deepest=_MOST_PARSER_STEPS // (markup.count("<") + 1))
    # lxml's stubs ask for every callback, while lxml calls only those that exist.
    parser = etree.HTMLParser(target=cast("Any", page), encoding="utf-8", huge_tree=True)
    parser.feed(markup.encode(errors="replace"))
    parser.close()

    url = url or "about:blank"  # without a base, the relative link "notes.me" would pass for a host
    base = absolute_url(page.base, url) or url
    links = (normalise_url(target, base) for target in page.targets if not target.startswith("#"))
    lines = map(_tidy, [page.description, *"".join(page.pieces).split("\n")])
    return Content(
        title=_tidy("".join(page.title)),
        text="\n".join(filter(None, lines)),
        links=tuple(dict.fromkeys(filter(None, links))),
        emails=tuple(dict.fromkeys(email for target in page.targets for email in _emails(target))),
    )


def _tidy(line: str) -> str:
    return " ".join(INVISIBLE.sub("", line).split())


def _emails(target: str) -> list[str]:
    if target[:7].lower() != "mailto:":
        return []
    addresses = re.split(r"[,;\s<>]", unquote(target[7:].partition("?")[0]).lower().lstrip("/"))
    return list(filter(_EMAIL.fullmatch, addresses))


class _Reader:
    """Takes the parser's events. A tree would drop what is nested deeply, or comes after `</html>`."""

    def __init__(self, deepest: int) -> None:
        self.title: list[str] = []
        self.description = ""
        self.base = ""
        self.pieces: list[str] = []
        self.targets: dict[str, None] = {}
        self._deepest = deepest
        self._open: list[str] = []
        self._gap = _Gap.ROW
        self._unseen = 0
        self._preformatted = 0
        self._in_title = False
        self._in_reading = False
        self._after_link = False

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if len(self._open) >= self._deepest:
            raise LimitError(f"The page nests over {self._deepest:,} tags. Close them, or index its text instead.")
        if tag in _GAPS:
            self._part(_GAPS[tag])
            self._preformatted += tag in _PREFORMATTED
        elif tag in _UNSEEN:
            self._unseen += 1
            self._in_title = tag == "title" and not self.title and self._open[-1:] != ["svg"]
        elif tag in _READINGS or tag == "rb":
            self._in_reading = tag != "rb"
        elif (tag == "a" and self._after_link) or (tag == "sup" and self.pieces and self.pieces[-1][-1].isalpha()):
            self._part(_Gap.WORD)  # neighbours in a menu, or a name and its footnote mark
        if attributes and not self._unseen:
            self._note(tag, attributes)
        self._open.append(tag)

    def end(self, tag: str) -> None:
        del self._open[-1:]
        if tag in _GAPS:
            self._part(_GAPS[tag])
            self._preformatted -= tag in _PREFORMATTED
        elif tag in _UNSEEN:
            self._unseen -= 1
            self._in_title = False
        elif tag in _READINGS:
            self._in_reading = False
        elif tag == "a":
            self._after_link = True

    def data(self, text: str) -> None:
        if self._in_title:
            self.title.append(text)
        elif self._unseen or self._in_reading or not text:
            return
        elif text.isspace():
            self._part(_Gap.LINE if self._preformatted and "\n" in text else _Gap.WORD)
        else:
            self.pieces += _SEPARATORS[self._gap], text if self._preformatted else text.replace("\n", " ")
            self._gap = _Gap.NONE
            self._after_link = False

    def close(self) -> None:
        """The parser requires this method."""

    def _part(self, gap: _Gap) -> None:
        if gap > self._gap and not self._unseen:
            self._gap = gap

    def _note(self, tag: str, attributes: Mapping[str, str]) -> None:
        if tag in _LINK_ATTRIBUTES:
            if target := attributes.get(_LINK_ATTRIBUTES[tag], "").strip():
                self.targets[target] = None
        elif tag == "base":
            self.base = self.base or attributes.get("href", "")
        elif tag == "meta" and attributes.get("name", "").lower() == "description":
            self.description = self.description or attributes.get("content", "")
