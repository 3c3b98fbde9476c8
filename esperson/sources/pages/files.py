"""Streams pages from files, folders and stdin."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from esperson.errors import InputError
from esperson.settings import Limits
from esperson.sources.formats import Format, format_by_content, format_by_name, suffix_of
from esperson.sources.json_rows import json_rows
from esperson.sources.pages.fields import page_from_file, page_from_json, page_from_row, resembles_page
from esperson.sources.pages.warc import warc_pages
from esperson.sources.streams import STDIN, Stream, existing, label, open_stream, text_blocks
from esperson.values import Page, Problem

__all__ = ["page_from_json", "read_pages"]

# Unlike images and scripts, these hold text that the user expects to find, so leaving them out is reported.
_DOCUMENTS = frozenset((".pdf", ".doc", ".docx", ".odt", ".rtf", ".ppt", ".pptx", ".epub", ".mht", ".mhtml"))
_TABLES = frozenset((".csv", ".tsv", ".xls", ".xlsx"))


def read_pages(sources: Iterable[Path], limits: Limits) -> Iterator[Page | Problem]:
    """Every page of the sources, once. A source that does not exist raises before anything is read."""
    return _Reading(limits).pages(existing(sources))


class _Reading:
    """One pass over the sources, which remembers the files that it has met."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._used: set[Path] = set()

    def pages(self, sources: list[Path]) -> Iterator[Page | Problem]:
        files: list[tuple[Path, bool]] = [(source, True) for source in sources if not source.is_dir()]
        for folder in filter(Path.is_dir, sources):
            unreadable: list[OSError] = []
            found = [(file, False) for file in _files_under(folder, unreadable)]
            for error in unreadable:
                yield Problem(label(Path(error.filename)), f"The folder cannot be read ({error.strerror}).")
            files += found
        # Lists of pages go first, so that the files which they point to are not read again.
        files.sort(key=lambda file: file[0] != STDIN and format_by_name(file[0]) is not Format.JSON)
        nothing_found = True
        for file, named in files:
            for item in self._file(file, named):
                nothing_found = False
                yield item
        if nothing_found and any(map(Path.is_dir, sources)):
            yield Problem(", ".join(map(label, sources)), "There are no HTML, text, JSON Lines or WARC pages here.")

    def _file(self, file: Path, named: bool) -> Iterator[Page | Problem]:
        if (resolved := Path(os.path.realpath(file))) in self._used:
            return
        self._used.add(resolved)
        try:
            with open_stream(file, self._limits) as stream:
                yield from self._items(file, stream, named)
        except InputError as error:
            yield Problem(label(file), str(error))

    def _items(self, file: Path, stream: Stream, named: bool) -> Iterable[Page | Problem]:
        if suffix_of(file) in _DOCUMENTS or (named and suffix_of(file) in _TABLES):
            raise InputError(f"{suffix_of(file)} files are not read as pages. Convert it to HTML, text or JSON Lines.")
        known = format_by_name(file)
        kind = known or format_by_content(stream.head)
        if not (named or known or kind is Format.HTML or not file.suffix):
            return []
        if kind is Format.WARC:
            return warc_pages(stream, label(file), self._limits)
        if kind is Format.JSON or file == STDIN:
            return self._rows(file, stream, may_be_other_data=not named and suffix_of(file) == ".json")
        return [page_from_file(file, stream, self._limits)]

    def _rows(self, file: Path, stream: Stream, may_be_other_data: bool) -> Iterator[Page | Problem]:
        def build(data: object) -> Page | None:
            if may_be_other_data and not resembles_page(data):
                return None
            return page_from_row(data, file.parent, self._used, self._limits)

        return filter(None, json_rows(text_blocks(stream), label(file), self._limits, build))


def _files_under(folder: Path, unreadable: list[OSError]) -> Iterator[Path]:
    """Visible files in a fixed order. Links to folders are followed, but never in a circle."""
    visited = set()
    for parent, folders, names in os.walk(folder, onerror=unreadable.append, followlinks=True):
        if (real := os.path.realpath(parent)) in visited:
            folders.clear()
            continue
        visited.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith((".", "__MACOSX")))
        files = (Path(parent, name) for name in sorted(names) if not name.startswith("."))
        # A broken link is kept, to be reported. A pipe or a device is not, as reading it could block.
        yield from (file for file in files if os.path.isfile(file) or not os.path.exists(file))  # noqa: PTH110, PTH113
