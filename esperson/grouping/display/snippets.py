"""The words that are shown of a hit."""

from bisect import bisect_right

from esperson.grouping.named_pages import NamedParts

_BEFORE = 70
_AFTER = 150
_LONGEST_WORD = 20
_MOST_MARKS = 3
_ELLIPSIS = "…"

Marks = tuple[tuple[int, int], ...]


def snippet_of(page: NamedParts) -> tuple[str, Marks]:
    """The snippet that came with the page, or else the text round the first mention past the title, with the marks."""
    text, heading = page.text, page.parts[0].heading
    if heading.snippet:
        start = text.find(heading.snippet)
        return heading.snippet, _marks(page, start, start + len(heading.snippet), -start) if start >= 0 else ()
    body = len(heading.title) + bool(heading.title)
    if mention := next((each for each in page.mentions if each.start >= body), None):
        start, end = max(mention.start - _BEFORE, body), mention.end + _AFTER
        # A line is the best place to begin, and else a word.
        line = text.rfind("\n", max(start - 1, 0), mention.start) + 1
        if line or start > body:
            start = line or text.find(" ", start - 1, start + _LONGEST_WORD) + 1 or start
    else:
        start = body if len(text) > body + 1 else 0
        end = start + _BEFORE + _AFTER
    if end < len(text):
        end = text.rfind(" ", end - _LONGEST_WORD, end) + 1 or end
    before = _ELLIPSIS if start and text[start - 1] != "\n" else ""
    after = _ELLIPSIS if end < len(text) and text[end - 1] != "\n" else ""
    snippet = before + text[start:end].replace("\n", " ").rstrip() + after
    return snippet, _marks(page, start, end, len(before) - start)


def page_number_of(page: NamedParts) -> int | None:
    """Where a PDF first has the name."""
    starts, offset = [], 0
    for part in page.parts:
        starts += [(offset + start, number) for start, number in part.page_starts]
        offset += len(part.text)
    mention = next((each for each in page.mentions if each.start >= starts[0][0]), None) if starts else None
    return starts[bisect_right(starts, mention.start, key=lambda each: each[0]) - 1][1] if mention else None


def _marks(page: NamedParts, start: int, end: int, shift: int) -> Marks:
    inside = [each for each in page.mentions if start <= each.start and each.end <= end]
    return tuple((each.start + shift, each.end + shift) for each in inside[:_MOST_MARKS])
