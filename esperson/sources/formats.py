"""Tells a file's format from its name or, where that says nothing, from its start."""

import re
from enum import Enum, auto
from pathlib import PurePath

from esperson.sources.streams import Input


class Format(Enum):
    HTML = auto()
    TEXT = auto()
    JSON = auto()
    WARC = auto()
    PDF = auto()
    WORD = auto()
    MAIL = auto()
    MAILBOX = auto()


ZIP, OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_SUFFIXES = {
    **dict.fromkeys((".html", ".htm", ".xhtml", ".shtml"), Format.HTML),
    **dict.fromkeys((".txt", ".text", ".md", ".markdown", ".mdx", ".rst"), Format.TEXT),
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), Format.JSON),
    **dict.fromkeys((".warc", ".wet"), Format.WARC),
    **dict.fromkeys((".mbox", ".mbx"), Format.MAILBOX),
    **dict.fromkeys((".eml", ".mht", ".mhtml"), Format.MAIL),
    **dict.fromkeys((".docx", ".docm"), Format.WORD),
    ".pdf": Format.PDF,
}
_HTML_START = re.compile(
    r"\s*<(?:!--|!doctype\s+html|\?xml\s|(?:html|head|body|meta|title|script|link|base|style|frameset|main|article"
    r"|section|header|nav|div|span|table|center|font|h[1-6]|[uo]l|br|img|[pab])[\s/>])",
    re.IGNORECASE,
)
_WHOLE_HTML = re.compile(r"\s*<(?:!doctype\s+html|html[\s>])", re.IGNORECASE)
_JSON_START = re.compile(r'\s*(?:\[\s*)?\{\s*"')
_MAILBOX_START = re.compile(r"From \S+ .*\d{4}.*\n[\w-]+:")
# A note may well start with "From:" and "To:". Only a mail program writes these.
_MAIL_START = re.compile(r"(?:[\w-]+:.*\n(?:[ \t].*\n)*)*?(?:message-id|mime-version|received):", re.IGNORECASE)


def suffix_of(source: Input) -> str:
    """The suffix in lower case, seen through ".gz"."""
    return PurePath(source.name.lower().removesuffix(".gz")).suffix


def format_by_name(source: Input) -> Format | None:
    return _SUFFIXES.get(suffix_of(source))


def format_by_content(head: bytes) -> Format:
    if head.startswith(b"%PDF-"):
        return Format.PDF
    if head.startswith(ZIP) and b"word/" in head:
        return Format.WORD
    start = _ascii(head)
    if start.startswith("WARC/"):
        return Format.WARC
    patterns = {_JSON_START: Format.JSON, _HTML_START: Format.HTML, _MAILBOX_START: Format.MAILBOX}
    found = (kind for pattern, kind in {**patterns, _MAIL_START: Format.MAIL}.items() if pattern.match(start))
    return next(found, Format.TEXT)


def format_of(source: Input, head: bytes) -> Format:
    """The name decides, except that a download may be a PDF under any name, and a saved page may be named .txt."""
    by_content = format_by_content(head)
    if by_content is Format.PDF or (suffix_of(source) == ".txt" and is_whole_html(head)):
        return by_content
    return format_by_name(source) or by_content


def is_whole_html(head: bytes) -> bool:
    """Markdown and notes may start with a tag too, but not with this one."""
    return _WHOLE_HTML.match(_ascii(head)) is not None


def _ascii(head: bytes) -> str:
    """The marks that matter are ASCII, whatever the encoding of the rest."""
    return head.replace(b"\0", b"").decode("ascii", "ignore")
