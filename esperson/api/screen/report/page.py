"""A report as one web page. It has no script, and loads nothing."""

from collections.abc import Iterator
from typing import BinaryIO

from jinja2 import Environment, PackageLoader, StrictUndefined

from esperson.api.screen.report.contents import Contents
from esperson.grouping.results import Group, Hit
from esperson.text.folding import has_japanese


def write_page(file: BinaryIO, contents: Contents) -> None:
    environment = Environment(
        loader=PackageLoader(__package__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"pieces": _pieces, "number": "{:,}".format, "certainty": _certainty}
    environment.tests |= {"web_address": _is_web_address, "japanese": has_japanese}
    for chunk in environment.get_template("page.html").generate(report=contents):
        file.write(chunk.encode(errors="replace"))


def _pieces(hit: Hit) -> Iterator[tuple[str, bool]]:
    """Its snippet, and for each piece whether it is the name."""
    at = 0
    for start, end in hit.marks:
        if start >= at:
            yield from ((hit.snippet[at:start], False), (hit.snippet[start:end], True))
            at = end
    yield hit.snippet[at:], False


def _certainty(group: Group) -> str:
    """An estimate is never shown as 0% or 100%."""
    if any(hit.decided == "confirmed" for hit in group.hits) and group.candidates[0].status == "match":
        return "confirmed"
    return f"{min(max(group.candidates[0].confidence, 0.01), 0.99):.0%}"


def _is_web_address(url: str) -> bool:
    return url.lower().startswith(("http://", "https://"))
