"""Gathers a page's text, links and metadata in one pass over its tags."""

import re
from collections.abc import Iterator, Mapping
from enum import IntEnum
from typing import Any, cast

from lxml import etree

from esperson.errors import LimitError
from esperson.features.pages.html_repair import repaired
from esperson.features.pages.html_schema import Microdata
from esperson.text.seams import Piece, are_apart, role_of


class _Gap(IntEnum):
    """What parts two pieces of text. Where several meet, the greatest wins."""

    NONE = 0
    WORD = 1
    LINE = 2
    CELL = 3  # above LINE, so that a paragraph inside each cell does not break the row
    ROW = 4


_BLOCKS = """address article aside blockquote body br caption center details dialog dir div fieldset
    figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li listing main marquee menu nav noscript
    ol optgroup option p plaintext pre section select summary textarea ul xmp"""
_GAPS = {
    **dict.fromkeys(("button", "frame", "img", "input", "label", "svg", "text"), _Gap.WORD),
    **dict.fromkeys(_BLOCKS.split(), _Gap.LINE),
    **dict.fromkeys(("dd", "td", "th"), _Gap.CELL),
    **dict.fromkeys(("dl", "dt", "table", "tr"), _Gap.ROW),
}
# A term shares its line with the definition that follows.
_GAPS_AFTER = {**_GAPS, "dt": _Gap.LINE, "dd": _Gap.ROW}
_SEPARATORS = ("", " ", "\n", " | ", "\n")
_UNSEEN = frozenset(("script", "style", "template", "title"))
_READINGS = frozenset(("rt", "rp", "rtc"))
_PREFORMATTED = frozenset(("pre", "listing", "plaintext", "textarea", "xmp"))
_LINK_ATTRIBUTES = {"a": "href", "area": "href", "frame": "src"}

_META_NAMES = ("name", "property", "http-equiv", "itemprop")
_PUBLISHED_CLASS = re.compile(r"publish|(?:entry|post|article)[-_]+date", re.IGNORECASE)
_NEAR_TAGS = 4
_LINE = re.compile(r"[^\n]+")
# The parser searches all open elements at each tag, so its work is their number times the number of tags.
_MOST_PARSER_STEPS = 1_000_000_000


def parsed(html: str | bytes) -> "ParsedPage":
    markup = repaired(html).encode(errors="replace")
    page = ParsedPage(deepest=_MOST_PARSER_STEPS // (markup.count(b"<") + 1))
    # lxml's stubs ask for every callback, while lxml calls only those that exist.
    parser = etree.HTMLParser(target=cast("Any", page), encoding="utf-8", huge_tree=True)
    parser.feed(markup)
    parser.close()
    return page


class ParsedPage:
    """Takes the parser's events. A tree would drop what is nested deeply, or comes after `</html>`."""

    def __init__(self, deepest: int) -> None:
        self.title: list[str] = []
        self.base = self.canonical = ""
        self.meta: dict[str, str] = {}
        self.times: set[str] = set()
        self.scripts: list[str] = []
        self.pieces: list[str] = []
        self.targets: dict[str, None] = {}
        self.microdata = Microdata(self.pieces)
        self._deepest = deepest
        self._open: list[tuple[str, Mapping[str, str]]] = []
        self._gap = _Gap.ROW
        self._unseen = 0
        self._preformatted = 0
        self._in_reading = False
        self._unread: list[str] = []
        # The inline elements that ended after the last piece of text, and that started since.
        self._ended: list[tuple[str, Mapping[str, str]]] = []
        self._started: list[tuple[str, Mapping[str, str]]] = []
        self.data = self._unread.append

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if len(self._open) >= self._deepest:
            raise LimitError(f"The page nests over {self._deepest:,} tags. Close them, or index its text instead.")
        if self._unread:
            self._take_text()
        if tag in _GAPS:
            self._part(_GAPS[tag])
            self._preformatted += tag in _PREFORMATTED
        elif tag in _UNSEEN:
            self._unseen += 1
        elif tag in _READINGS or tag == "rb":
            self._in_reading = tag != "rb"
        elif not self._gap:
            self._started.append((tag, attributes))
        if attributes and not self._unseen:
            self._note(tag, attributes)
        self._open.append((tag, attributes))

    def end(self, tag: str) -> None:
        if self._unread:
            self._take_text()
        element = self._open.pop() if self._open else (tag, {})
        if self.microdata.open:
            self.microdata.end(len(self._open))
        if tag in _GAPS:
            self._part(_GAPS_AFTER[tag])
            self._preformatted -= tag in _PREFORMATTED
        elif tag in _UNSEEN:
            self._unseen -= 1
        elif tag in _READINGS:
            self._in_reading = False
        elif self._started:
            self._started.pop()  # it held no text
        elif not self._gap:
            self._ended.append(element)

    def close(self) -> None:
        self._take_text()
        self.microdata.end(0)

    def lines(self) -> Iterator[str]:
        """The text, which is let go of as it is given."""
        text = "".join(self.pieces)
        self.pieces.clear()
        return (line[0] for line in _LINE.finditer(text))

    def _take_text(self) -> None:
        """The parser cuts text at each character reference, so it is gathered until the next tag."""
        text = "".join(self._unread)
        self._unread.clear()
        if self._unseen:
            self._take_unseen(text)
        elif self._in_reading or not text:
            return
        elif text.isspace():
            self._part(_Gap.LINE if self._preformatted and "\n" in text else _Gap.WORD)
        else:
            if not self._gap and are_apart(_piece(self.pieces[-1], self._ended), _piece(text, self._started)):
                self._gap = _Gap.WORD
            self.pieces += _SEPARATORS[self._gap], text if self._preformatted else text.replace("\n", " ")
            self._gap, self._ended, self._started = _Gap.NONE, [], []

    def _take_unseen(self, text: str) -> None:
        tag, attributes = self._open[-1]
        if tag == "title" and not self.title and (len(self._open) < 2 or self._open[-2][0] != "svg"):
            self.title.append(text)
        elif tag == "script" and "ld+json" in attributes.get("type", "").lower():
            self.scripts.append(text)

    def _part(self, gap: _Gap) -> None:
        if gap > self._gap and not self._unseen:
            self._gap = gap

    def _note(self, tag: str, attributes: Mapping[str, str]) -> None:
        if "itemprop" in attributes or "itemscope" in attributes:
            self.microdata.start(attributes, len(self._open))
        if tag in _LINK_ATTRIBUTES:
            if target := attributes.get(_LINK_ATTRIBUTES[tag], "").strip():
                self.targets[target] = None
        elif tag == "base":
            self.base = self.base or attributes.get("href", "")
        elif tag == "link" and attributes.get("rel", "").lower() == "canonical":
            self.canonical = self.canonical or attributes.get("href", "")
        elif tag == "meta" and (content := attributes.get("content")):
            names = _META_NAMES[:-1] if self.microdata.open else _META_NAMES
            self.meta.setdefault(next(filter(None, map(attributes.get, names)), "").lower(), content)
        elif tag == "time" and (time := attributes.get("datetime")):
            self._note_time(time, attributes)

    def _note_time(self, time: str, attributes: Mapping[str, str]) -> None:
        """A <time> may as well be a birthday or an event. It counts if it is marked, or heads an article."""
        marked = "pubdate" in attributes or _PUBLISHED_CLASS.search(attributes.get("class", ""))
        heads = any(tag in ("article", "header") for tag, _ in self._open[-_NEAR_TAGS:])
        if marked or (heads and "itemprop" not in attributes):
            self.times.add(time)


def _piece(text: str, elements: list[tuple[str, Mapping[str, str]]]) -> Piece:
    """With the element that says most about it: a link, else one with a role, else any."""
    pieces = [Piece(text, tag, role_of(attributes)) for tag, attributes in elements]
    return max(pieces, key=lambda piece: (piece.tag in ("a", "sup"), bool(piece.role)), default=Piece(text))
