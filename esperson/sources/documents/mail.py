"""Messages and mailboxes, through Python's `email`."""

import html
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from email import message_from_bytes
from email.errors import HeaderParseError
from email.header import decode_header
from email.message import Message
from email.utils import collapse_rfc2231_value, getaddresses, parsedate_to_datetime
from mimetypes import guess_extension

from esperson.errors import InputError
from esperson.settings import MIB, Limits
from esperson.sources.documents.document import Document, unwrapped
from esperson.sources.streams import Stream, check_item_size
from esperson.text.decoding import decode, decode_markup
from esperson.values import File

_PEOPLE = ("From", "To", "Cc", "Bcc")
_ENCRYPTED = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")
_BODIES = ("text/plain", "text/html")
_SEPARATOR = re.compile(rb"From \S*\s.*\d:\d\d|From \S*\s*$")
_ESCAPED_FROM = re.compile(rb"^>(?=>*From )", re.MULTILINE)
_FOLD = re.compile(r"\r?\n(?=[ \t])")
# A plain version as short as this often only says that there is an HTML one.
_STUB_CHARACTERS = 200


class _Part(Message):
    def get_content_maintype(self) -> str:
        """The parser leaves a forwarded message as its bytes, to be read as any other attachment."""
        return "application" if self.get_content_type() == "message/rfc822" else super().get_content_maintype()


def mailbox_messages(stream: Stream, limits: Limits) -> Iterator[bytes]:
    """Python's `mailbox` needs a path, which stdin, an upload and a gzip file don't have."""
    # Latin-1 keeps every byte, and only a text reader ends a line at CR too.
    reader, message, dropped = io.TextIOWrapper(io.BufferedReader(stream), "latin-1", newline=""), bytearray(), 0
    for line in iter(lambda: reader.readline(MIB).encode("latin-1"), b""):
        if line.startswith(b"From ") and _SEPARATOR.match(line[:200]):
            if message.strip():
                yield _ESCAPED_FROM.sub(b"", message)
            message, dropped = bytearray(), 0
        elif len(message) <= limits.page_bytes:
            message += line  # no more is needed to refuse it
        else:
            check_item_size(dropped := dropped + len(line), limits)
    if message.strip():
        yield _ESCAPED_FROM.sub(b"", message)


def read_mail(data: bytes, encoding: str | None) -> Document:
    """The text starts with a line for each sender and recipient. `encoding` serves where the message states none."""
    try:
        return _document(message_from_bytes(data.removeprefix(b"\xef\xbb\xbf").lstrip(), _Part), encoding)
    except (RecursionError, ValueError, TypeError):
        raise InputError("The message is damaged. Open it in a mail program, and save it again.") from None


def _document(message: Message, encoding: str | None) -> Document:
    parts = list(_leaves(message))
    if not message.keys():
        raise InputError("This is not a mail message, as it has no headers. Rename it to .txt.")
    bodies = [part for part in parts if _is_body(part)]
    charset = encoding or next(filter(None, (part.get_content_charset() for part in bodies)), None)
    plain, marked_up = (
        "\n".join(_text(part, encoding) for part in bodies if part.get_content_type() == kind) for kind in _BODIES
    )
    if "-----BEGIN PGP MESSAGE-----" in plain[:100] or any(part.get_content_type() in _ENCRYPTED for part in parts):
        raise InputError("The message is encrypted. Save a decrypted copy of it.")
    people = [(name, person) for name in _PEOPLE for person in _people(message, name, charset)]
    heading = "".join(f"{name}: {person}\n" for name, person in people)
    use_html = marked_up and len(plain.strip()) < _STUB_CHARACTERS
    return Document(
        title=_decoded(next(_headers(message, "Subject", charset), "")),
        text="" if use_html else f"{heading}\n{unwrapped(plain)}".strip(),
        html=f"<pre>{html.escape(heading)}</pre>{marked_up}" if use_html else "",
        date=_date(message),
        meta={"type": "mail", "from": next((person for name, person in people if name == "From"), "")},
        attachments=[_attachment(part, charset) for part in parts if not _is_body(part)],
        key=next(_headers(message, "Message-ID", charset), "").strip("<> \t"),
    )


def _leaves(part: Message) -> Iterator[Message]:
    if part.is_multipart() and part.get_content_type() not in _ENCRYPTED:
        for inner in part.get_payload():
            if isinstance(inner, Message):
                yield from _leaves(inner)
    else:
        yield part


def _is_body(part: Message) -> bool:
    attached = part.get_filename() or part.get_content_disposition() == "attachment"
    return part.get_content_type() in _BODIES and not attached


def _content(part: Message) -> bytes:
    if transfer := part.get("Content-Transfer-Encoding"):
        part.replace_header("Content-Transfer-Encoding", str(transfer).strip())  # `email` takes "base64 " for none
    return content if isinstance(content := part.get_payload(decode=True), bytes) else b""


def _text(part: Message, encoding: str | None) -> str:
    read = decode_markup if part.get_content_subtype() == "html" else decode
    return read(_content(part), _charset(part) or encoding)


def _charset(part: Message) -> str | None:
    """Programs that don't know the charset write "us-ascii"."""
    return None if (charset := part.get_content_charset()) == "us-ascii" else charset


def _attachment(part: Message, charset: str | None) -> File:
    raw = Message()
    for name in ("Content-Disposition", "Content-Type"):
        raw[name] = next(_headers(part, name, charset), "")
    name = _decoded(collapse_rfc2231_value(raw.get_filename(""))) or "attachment"
    if "." not in name or part.get_content_type() == "message/rfc822":
        name = name.removesuffix(suffix := guess_extension(part.get_content_type()) or "") + suffix
    is_text = part.get_content_type() in _BODIES and _charset(part)
    try:
        return File(name, _text(part, None).encode("utf-8-sig") if is_text else _content(part))
    except InputError:
        return File(name, _content(part))  # it is reported when it is read


def _headers(message: Message, name: str, charset: str | None) -> Iterator[str]:
    """Old programs wrote headers in the body's encoding, without saying so."""
    for its_name, value in message.raw_items():
        if its_name.lower() == name.lower():
            value = _FOLD.sub("", value)
            plain = value.isascii() and "\x1b" not in value
            yield value if plain else decode(value.encode("ascii", "surrogateescape"), charset)


def _people(message: Message, name: str, charset: str | None) -> Iterator[str]:
    for person, address in getaddresses(list(_headers(message, name, charset))):
        if person or address:
            yield f"{_decoded(person)} <{address}>" if person else address


def _decoded(header: str) -> str:
    with suppress(HeaderParseError, InputError):
        header = "".join(
            word
            if isinstance(word, str)
            else decode(word, charset)
            if charset
            else word.decode("raw-unicode-escape", "replace")
            for word, charset in decode_header(header)
        )
    return " ".join(header.split())


def _date(message: Message) -> str | None:
    with suppress(ValueError, OverflowError):
        return parsedate_to_datetime(str(message.get("Date", ""))).isoformat()
    return None
