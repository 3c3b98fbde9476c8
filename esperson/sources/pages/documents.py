"""The pages of one file: itself, or each of its messages, and their attachments."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePath

from esperson.errors import InputError
from esperson.settings import Limits
from esperson.sources.documents.document import Document
from esperson.sources.formats import Format, format_by_content, format_by_name, format_of, suffix_of
from esperson.sources.ids import address_id, content_id
from esperson.sources.streams import Input, Stream, check_expansion, check_page_size, open_stream, read_whole
from esperson.text.decoding import decode, decode_markup
from esperson.values import File, Page, Problem

# Unlike images and scripts, these hold text that the user expects to find, so leaving them out is a problem.
_UNREAD_DOCUMENTS = frozenset((".doc", ".odt", ".rtf", ".ppt", ".pptx", ".epub", ".msg", ".pst", ".ost", ".emlx"))
_TABLES = frozenset((".csv", ".tsv", ".xls", ".xlsx", ".ods"))
_ARCHIVES = frozenset((".zip", ".7z", ".rar", ".tar", ".tgz"))
_DEEPEST_ATTACHMENT = 16


def reason_to_skip(source: Input, head: bytes, *, named: bool = False) -> str | None:
    """Why a file that was only come across is no page. One that the user `named` is read, or else refused."""
    suffix, by_content = suffix_of(source), format_by_content(head)
    if suffix in _UNREAD_DOCUMENTS and by_content is not Format.PDF:
        raise InputError(f"{suffix} files are not read. Save it as PDF, .docx, .eml or text.")
    if suffix in _TABLES or suffix in _ARCHIVES:
        reason = "A table is not a page. Load it as records." if suffix in _TABLES else "Unpack the archive to read it."
        if named:
            raise InputError(reason)
        return reason
    if named or format_by_name(source):
        return None
    if suffix:
        is_page = by_content not in (Format.TEXT, Format.JSON) and suffix != ".svg"
    else:
        is_page = by_content is not Format.TEXT or b"\0" not in head
    return None if is_page else f"{suffix or 'Binary'} files are not pages."


class FilePages:
    """Reads one file. A part of it has the id and the name "FILE#part"."""

    def __init__(self, file: Stream, limits: Limits, encoding: str | None, skipped: list[Problem]) -> None:
        self._file = file
        self._limits = limits
        self._encoding = encoding
        self._skipped = skipped
        self._unpacked = 0

    def read(self, kind: Format, id_: str, where: str) -> Iterator[Page | Problem]:
        return self._pages(kind, self._file, Page(id_), where, 0)

    def _pages(self, kind: Format, stream: Stream, blank: Page, where: str, depth: int) -> Iterator[Page | Problem]:
        """`blank` has the id, and what an attachment takes from the page that it came with."""
        if kind is Format.MAILBOX:
            yield from self._mailbox(stream, blank, where, depth)
            return
        content = read_whole(stream, self._limits)
        if kind is Format.HTML:
            # Left as bytes, it is decoded by a worker.
            yield replace(blank, html=decode_markup(content, self._encoding) if self._encoding else content)
        elif kind is Format.TEXT:
            yield replace(blank, text=decode(content, self._encoding))
        else:
            yield from self._with_attachments(self._document(kind, content), blank, where, depth)

    def _document(self, kind: Format, content: bytes) -> Document:
        # Each library is imported for the first file that needs it.
        if kind is Format.PDF:
            from esperson.sources.documents.pdf import read_pdf

            return read_pdf(content, self._limits)
        if kind is Format.WORD:
            from esperson.sources.documents.word import read_word

            return read_word(content, self._limits)
        from esperson.sources.documents.mail import read_mail

        return read_mail(content, self._encoding)

    def _mailbox(self, stream: Stream, blank: Page, where: str, depth: int) -> Iterator[Page | Problem]:
        from esperson.sources.documents.mail import mailbox_messages

        for number, content in enumerate(mailbox_messages(stream, self._limits), 1):
            place = f"{where}:message {number}"
            try:
                check_page_size(len(content), self._limits)
                message = self._document(Format.MAIL, content)
                # Not its number, which changes when an earlier message is deleted.
                id_ = address_id(f"{blank.id}#{message.key or content_id(content.strip())}")
                yield from self._with_attachments(message, replace(blank, id=id_), place, depth)
            except InputError as error:
                yield Problem(place, str(error))

    def _with_attachments(self, document: Document, blank: Page, where: str, depth: int) -> Iterator[Page | Problem]:
        check_page_size(len(f"{document.text}{document.html}".encode(errors="replace")), self._limits)
        if document.unread:
            self._skipped.append(Problem(where, document.unread))
        is_mail = document.meta["type"] == "mail"
        page = replace(
            blank,
            title=document.title.strip() or ("" if is_mail else PurePath(where.rpartition("#")[2]).name),
            text=document.text,
            html=document.html,
            date=document.date or blank.date,
            meta={**blank.meta, **{key: value for key, value in document.meta.items() if value}},
        )
        yield page
        names: Counter[str] = Counter()
        for file in document.attachments:
            names[file.name] += 1
            name = file.name if names[file.name] == 1 else f"{names[file.name]}/{file.name}"
            attached = Page(address_id(f"{page.id}#{name}"), date=page.date, meta={"attached_to": page.id})
            try:
                yield from self._attachment(file, attached, f"{where}#{name}", depth + 1)
            except InputError as error:
                yield Problem(f"{where}#{name}", str(error))

    def _attachment(self, file: File, blank: Page, where: str, depth: int) -> Iterator[Page | Problem]:
        if depth > _DEEPEST_ATTACHMENT:
            raise InputError(f"It lies within over {_DEEPEST_ATTACHMENT} others. Save it as a file of its own.")
        self._unpacked += len(file.content)
        check_expansion(self._file.size, self._unpacked, self._limits)
        with open_stream(file, self._limits) as stream:
            kind = format_of(file, stream.head)
            reason = reason_to_skip(file, stream.head)
            if reason or kind in (Format.JSON, Format.WARC):
                self._skipped.append(Problem(where, reason or "An attached list of pages is not read."))
            else:
                yield from self._pages(kind, stream, blank, where, depth)
