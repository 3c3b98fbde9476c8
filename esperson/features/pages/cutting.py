"""Cuts a page's text into parts, sentences and passages."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from esperson.features.analyser import Stretch
from esperson.features.pages.content import PageContent

LONGEST_LINE = 1000

_FIRST_PART_CHARACTERS = 4000
_PART_CHARACTERS = 3000
_PASSAGE_CHARACTERS = 520
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f]")
_LINE = re.compile("[^\n\r\v\f\u2028\u2029]+|\f")
_TITLES = "".join(
    rf"(?<!\b{title}\.)" for title in ("Mr", "Mrs", "Ms", "Dr", "Prof", "Rev", "St", "Jr", "Sr", "Sen", "Rep")
)
# A site's name at the end of a title is not in the title's sentence either.
_SENTENCE_END = re.compile(rf"""[\n。|｜]| [-–] |[.!?](?<=[a-z0-9)"”].){_TITLES} """)


class PartText(NamedTuple):
    """`page_starts` are the offsets at which a PDF's pages start, each with its number."""

    text: str
    page_starts: list[tuple[int, int]]


def part_texts(page: PageContent) -> Iterator[PartText]:
    """The title, the snippet and the text, without repeated lines. Every part but the last ends with a line break."""
    lines: list[str] = []
    page_starts: list[tuple[int, int]] = []
    size, most = 0, _FIRST_PART_CHARACTERS
    for line, number in _distinct_lines(page):
        if size + len(line) > most:
            yield PartText("\n".join([*lines, ""]), page_starts)
            lines, page_starts, size, most = [], [], 0, _PART_CHARACTERS
        if number and not (page_starts and page_starts[-1][1] == number):
            page_starts.append((size, number))
        lines.append(line)
        size += len(line) + 1
    yield PartText("\n".join(lines), page_starts)


def sentence_starts(text: str) -> list[int]:
    return [0, *(found.end() for found in _SENTENCE_END.finditer(text) if found.end() < len(text))]


def passages(text: str, sentences: list[int]) -> Iterator[Stretch]:
    """Stretches of about as many words as the sentence model reads, cut between sentences where that is possible."""
    start = 0
    while start < len(text):
        least, end = start + _PASSAGE_CHARACTERS // 2, start + _PASSAGE_CHARACTERS
        if end < len(text) - _PASSAGE_CHARACTERS // 4:
            end = max(
                (each for each in sentences if least < each <= end), default=text.rfind(" ", least, end) + 1 or end
            )
        else:
            end = len(text)
        yield start, end
        start = end


def _distinct_lines(page: PageContent) -> Iterator[tuple[str, int]]:
    """Each with the number of its page in a PDF, whose pages end with form feeds, or else 0."""
    seen: set[str] = set()
    for text, number in ((page.title, 0), (page.snippet, 0), (page.text, int("\f" in page.text))):
        for found in _LINE.finditer(_CONTROL.sub(" ", text)):
            number += bool(number) and found[0] == "\f"
            if (line := " ".join(found[0].split())) not in seen:
                seen.add(line)
                yield from ((piece, number) for piece in _pieces(line))


def _pieces(line: str) -> Iterator[str]:
    start = 0
    while start < len(line):
        end = start + LONGEST_LINE
        if end < len(line):
            breaks = (line.rfind(mark, start + LONGEST_LINE // 2, end) for mark in ("。", ". ", ", ", " "))
            end = next((found + 1 for found in breaks if found >= 0), end)
        yield line[start:end].strip()
        start = end
