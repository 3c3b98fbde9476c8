"""What every kind of document is read into."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from esperson.text.folding import has_japanese
from esperson.values import File

_FULL_SHARE = 0.75
_SHORTEST_FULL = 45
_ENDS_SENTENCE = re.compile(r"[:。！？]$|(?:[a-z]{3}|\d|[)\"”])[.!?][\"”]?$")
_STARTS_ITEM = re.compile(r"[•▪◦・*>–-]|\d{1,3}[.)] |[\w-]{2,20}: ")
_SMALL_WORD = re.compile(r"(?<!\S)[a-z]+,?(?!\S)")
_HIRAGANA = re.compile("[ぁ-ゖ]")


@dataclass(frozen=True, slots=True)
class Document:
    """`unread` says which of its parts gave no text. `key` tells a message from the others in its mailbox."""

    title: str = ""
    text: str = ""
    html: str = ""
    date: str | None = None
    meta: dict[str, str] = field(default_factory=dict)
    attachments: list[File] = field(default_factory=list)
    unread: str = ""
    key: str = ""


def unwrapped(text: str) -> str:
    """Rejoins prose that was broken at the margin, perhaps within a name. The rows of a list stay apart."""
    lines = [line.strip() for line in text.splitlines()]
    # One long address must not make every other line look short.
    widths = sorted(_width(line) for line in lines if " " in line or has_japanese(line))
    full = max(_SHORTEST_FULL, _FULL_SHARE * widths[len(widths) * 9 // 10]) if widths else _SHORTEST_FULL
    return "".join(_with_breaks(lines, full)).strip()


def _with_breaks(lines: list[str], full: float) -> Iterator[str]:
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        yield line
        if not following or _width(line) < full or not _runs_on(line, following):
            yield "\n"
        elif not has_japanese(line[-1] + following[0]):
            yield " "


def _runs_on(line: str, following: str) -> bool:
    if _ENDS_SENTENCE.search(line[-8:]) or _STARTS_ITEM.match(following):
        return False
    if has_japanese(line):
        return len(_HIRAGANA.findall(line)) * 6 >= len(line)
    return len(_SMALL_WORD.findall(line)) * 5 >= 2 * len(line.split())


def _width(line: str) -> int:
    """A Japanese character takes three bytes, and is as wide as two letters."""
    return (len(line) + len(line.encode(errors="replace"))) // 2
