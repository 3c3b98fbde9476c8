"""Streams pages from files, folders, uploads and stdin."""

import os
import posixpath
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from esperson.errors import InputError
from esperson.settings import Limits
from esperson.sources.folders import files_under, is_folder, is_hidden, listed_file
from esperson.sources.formats import Format, format_by_name, format_of, suffix_of
from esperson.sources.ids import address_id, content_id
from esperson.sources.json_rows import json_rows
from esperson.sources.pages.documents import FilePages, reason_to_skip
from esperson.sources.pages.engine_hits import hits_in
from esperson.sources.pages.fields import identified, page_from_json, page_from_row, resembles_page
from esperson.sources.streams import STDIN, Input, Stream, existing, label, naming, open_stream, text_blocks
from esperson.text.decoding import Decoder, checked_encoding
from esperson.values import File, Page, Problem, Text

__all__ = ["PageReader", "page_from_json", "read_pages"]

Item = Page | Text | Problem


def read_pages(
    sources: Iterable[Input], limits: Limits, *, encoding: str | None = None, skipped: list[Problem] | None = None
) -> Iterator[Page | Problem]:
    """Every page of the sources, once. A source that does not exist raises before anything is read.

    The files that are passed over, because they are no pages, are added to `skipped`.
    """
    items = PageReader(limits, encoding, skipped).items(existing(sources))
    return (item for item in items if not isinstance(item, Text))


def file_id(file: Input) -> str:
    """A file's absolute path, however the user spelled it."""
    return address_id(file.resolve().as_posix() if isinstance(file, Path) and file != STDIN else label(file))


class PageReader:
    """One pass over the sources, which remembers the files that it has met."""

    def __init__(self, limits: Limits, encoding: str | None, skipped: list[Problem] | None) -> None:
        self.limits = limits
        self.encoding = checked_encoding(encoding)
        self._skipped = [] if skipped is None else skipped
        self._used: set[Input] = set()
        self._uploads: dict[str, File] = {}

    def items(self, sources: list[Input]) -> Iterator[Item]:
        self._uploads = {posixpath.normpath(each.name): each for each in sources if isinstance(each, File)}
        # Several uploads are taken for a folder, with its pictures and scripts.
        files = [(each, isinstance(each, Path) or len(self._uploads) == 1) for each in sources if not is_folder(each)]
        problems: list[Problem] = []
        for folder in (each for each in sources if isinstance(each, Path) and is_folder(each)):
            files += [(file, False) for file in files_under(folder, problems, self._skipped)]
        yield from problems
        # Lists of pages go first, so that the files which they point to are not read again.
        files.sort(key=lambda file: file[0] != STDIN and format_by_name(file[0]) is not Format.JSON)
        nothing_found = True
        for file, named in files:
            for item in self._file(file, named):
                nothing_found = False
                yield item
        if nothing_found and any(map(is_folder, sources)):
            cause = "There are no HTML, text, PDF, Word, mail, JSON Lines or WARC files here."
            yield Problem(", ".join(map(label, sources)), cause)

    def format(self, file: Input, stream: Stream) -> Format:
        kind = format_of(file, stream.head)
        return Format.JSON if file == STDIN and kind in (Format.TEXT, Format.HTML) else kind

    def whole_file(self, file: Input, kind: Format, stream: Stream) -> Iterable[Item]:
        return FilePages(stream, self.limits, self.encoding, self._skipped).read(kind, file_id(file), label(file))

    def row(self, listing: Input, data: object) -> list[Item]:
        page, relative = page_from_row(data, self.limits)
        if not relative:
            return [page]
        with naming(Path(relative)):
            self._used.add(file := listed_file(listing, relative, self._uploads))
            with open_stream(file, self.limits) as stream:
                reason_to_skip(file, stream.head, named=True)
                kind = format_of(file, stream.head)
                if kind in (Format.WARC, Format.MAILBOX):
                    raise InputError("It holds many pages, and a row stands for one. Index the file itself.")
                pages = FilePages(stream, self.limits, self.encoding, self._skipped)
                id_ = page.id or (address_id(page.url) if page.url else file_id(file))
                content, *attachments = pages.read(Format.TEXT if kind is Format.JSON else kind, id_, label(file))
        return [identified(_filled(page, content)) if isinstance(content, Page) else content, *attachments]

    def _file(self, file: Input, named: bool) -> Iterator[Item]:
        if (resolved := Path(os.path.realpath(file)) if isinstance(file, Path) else file) in self._used:
            return
        self._used.add(resolved)
        try:
            with open_stream(file, self.limits) as stream:
                hidden = not named and is_hidden(posixpath.basename(file.name))
                if reason := "It is hidden." if hidden else reason_to_skip(file, stream.head, named=named):
                    self._skipped.append(Problem(label(file), reason))
                else:
                    path = _origin(resolved) if file != STDIN else ""
                    item = None
                    for item in self._content(file, stream, named):
                        yield item if isinstance(item, Problem) else replace(item, file=path)
                    if item is None:
                        self._skipped.append(Problem(label(file), "It holds no pages."))
        except InputError as error:
            yield Problem(label(file), str(error))

    def _content(self, file: Input, stream: Stream, named: bool) -> Iterable[Item]:
        kind = self.format(file, stream)
        if kind is Format.WARC:
            from esperson.sources.pages.warc import warc_pages

            return warc_pages(stream, label(file), self.limits, self.encoding)
        if kind is Format.JSON:
            return self._rows(file, stream, may_be_other_data=not named and suffix_of(file) == ".json")
        return self.whole_file(file, kind, stream)

    def _rows(self, file: Input, stream: Stream, may_be_other_data: bool) -> Iterator[Item]:
        def build(data: object) -> list[Item]:
            if (hits := hits_in(data)) is not None:
                return [self._hit(file, hit) for hit in hits]
            if may_be_other_data and not resembles_page(data):
                return []
            return self.row(file, data)

        for items in json_rows(text_blocks(stream, Decoder(self.encoding)), label(file), self.limits, build):
            yield from [items] if isinstance(items, Problem) else items

    def _hit(self, file: Input, hit: dict[str, object]) -> Item:
        try:
            return page_from_json(hit, self.limits)
        except InputError as error:
            return Problem(f"{label(file)}:hit {hit['_id']}", str(error))


def _filled(row: Page, content: Page) -> Page:
    """What the row says wins over what its file does."""
    return replace(
        row,
        title=row.title or content.title,
        text=row.text or content.text,
        html=row.html or content.html,
        date=row.date or content.date,
        meta={**content.meta, **row.meta},
    )


def _origin(file: Path | File) -> str:
    """An upload has no path, and another may have its name."""
    return label(file) if isinstance(file, Path) else f"upload {content_id(file.content)}"
