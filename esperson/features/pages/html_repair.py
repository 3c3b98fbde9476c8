"""Mends the faults in HTML that would make the parser lose text."""

import re

from esperson.text.decoding import decode_markup

INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u2060\ufeff\ufffe\uffff]+")

# The parser takes all that is inside these for text, markup included, and an unclosed one swallows the page.
_FALLBACK_TAG = re.compile(r"<(/?)(?:no(?:frames|embed)|i(frame))(?=[\s/>])", re.IGNORECASE)
_TITLE = re.compile(r"<title(?:\s[^<>]*)?>[^<]*", re.IGNORECASE)
_TITLE_END = re.compile(r"</title", re.IGNORECASE)


def repaired(html: str | bytes) -> str:
    html = INVISIBLE.sub("", decode_markup(html) if isinstance(html, bytes) else html)
    html = _FALLBACK_TAG.sub(lambda tag: f"<{tag[1]}{tag[2] or 'div'}", html)
    if not _TITLE_END.search(html):
        html = _TITLE.sub(r"\g<0></title>", html)
    # A comment that is never closed ends at the next ">", as it did in the browsers that the page was written for.
    closed, end, rest = html.rpartition("-->")
    return closed + end + rest.replace("<!--", "<!")
