"""Word's .docx files, through python-docx."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from typing import Any

from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.exceptions import OpcError
from docx.oxml import parse_xml
from docx.package import Package

from esperson.errors import InputError
from esperson.settings import Limits
from esperson.sources.documents.document import Document
from esperson.sources.formats import OLD_OFFICE
from esperson.sources.streams import check_expansion, check_page_size
from esperson.values import File

_OTHER_TEXTS = ("header", "footer", "footnotes", "endnotes", "comments")
_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Formatting, text that was deleted or moved away, a reading above kanji, and the second copy of each text box.
_UNSEEN = frozenset(("pPr", "rPr", "del", "moveFrom", "rt", "Fallback"))
_DAMAGE = (OpcError, zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, SyntaxError, RuntimeError)


def read_word(data: bytes, limits: Limits) -> Document:
    """The body, then the headers, footers, notes and comments. Tracked changes are taken as accepted."""
    if data.startswith(OLD_OFFICE):
        raise InputError("The document is encrypted, or in Word's old format. Save it as .docx, without a password.")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            check_expansion(len(data), sum(part.file_size for part in archive.infolist()), limits)
            for part in archive.infolist():
                check_page_size(part.file_size // 4 if part.filename.endswith(".xml") else 0, limits)
        return _document(Package.open(io.BytesIO(data)))
    except (*_DAMAGE, AttributeError):
        raise InputError("The document is damaged or cut short. Open it in Word, and save it again.") from None


def _document(package: Any) -> Document:
    body = package.main_document_part
    related = [
        (each.reltype.rpartition("/")[2], each.target_part) for each in body.rels.values() if not each.is_external
    ]
    parts = [body, *(part for kind in _OTHER_TEXTS for its_kind, part in related if its_kind == kind)]
    lines = "".join(piece for part in parts for piece in _pieces(parse_xml(part.blob))).split("\n")
    text = "\n".join(filter(None, map(str.strip, lines)))
    embedded = [part for kind, part in related if kind in ("package", "oleObject", "aFChunk")]
    if not text and not embedded:
        raise InputError("The document has no text. If it holds scans, run OCR on them.")
    # Without this part, python-docx makes up a title and a date.
    has_properties = any(each.reltype == RELATIONSHIP_TYPE.CORE_PROPERTIES for each in package.rels.values())
    about = package.core_properties if has_properties else None
    day = about and (about.created or about.modified)
    return Document(
        title=about.title if about else "",
        text=text,
        date=day.isoformat() if day else None,
        meta={"type": "docx", "author": about.author if about else ""},
        attachments=[File(part.partname.filename, part.blob) for part in embedded],
    )


def _pieces(element: Any) -> Iterator[str]:
    """python-docx's own `text` leaves out insertions, text boxes and form fields."""
    for child in element:
        tag = str(child.tag).rpartition("}")[2]
        if tag == "t":
            yield child.text or ""
        elif tag in _CHARACTERS:
            yield _CHARACTERS[tag]
        elif tag == "tr":
            yield _row(child)
        elif tag not in _UNSEEN:
            edge = "\n" if tag == "p" else ""
            yield from (edge, *_pieces(child), edge)


def _row(row: Any) -> str:
    """A row's cells share a line, as in HTML."""
    cells = ("".join(_pieces(cell)).strip() for cell in row)
    return f"\n{' | '.join(filter(None, cells))}\n"
