"""Tells a file's format from its name or, where that says nothing, from its start."""

import re
from enum import Enum, auto
from pathlib import Path


class Format(Enum):
    HTML = auto()
    TEXT = auto()
    JSON = auto()
    WARC = auto()


_SUFFIXES = {
    **dict.fromkeys((".html", ".htm", ".xhtml", ".shtml"), Format.HTML),
    **dict.fromkeys((".txt", ".text", ".md", ".markdown", ".rst"), Format.TEXT),
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), Format.JSON),
    **dict.fromkeys((".warc", ".wet"), Format.WARC),
}
_HTML_START = re.compile(
    r"\s*<(?:!--|!doctype\s+html|\?xml\s|(?:html|head|body|meta|title|script|link|base|style|frameset|main|article"
    r"|section|header|nav|div|span|table|center|font|h[1-6]|[uo]l|br|img|[pab])[\s/>])",
    re.IGNORECASE,
)
_JSON_START = re.compile(r'\s*(?:\[\s*)?\{\s*"')


def suffix_of(path: Path) -> str:
    """The suffix in lower case, seen through ".gz"."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


def format_by_name(path: Path) -> Format | None:
    return _SUFFIXES.get(suffix_of(path))


def format_by_content(head: str | bytes) -> Format:
    if isinstance(head, bytes):
        # The marks that matter are ASCII, whatever the encoding of the rest.
        head = head.replace(b"\0", b"").decode("ascii", "ignore")
    if head.startswith("WARC/"):
        return Format.WARC
    if _JSON_START.match(head):
        return Format.JSON
    return Format.HTML if _HTML_START.match(head) else Format.TEXT
