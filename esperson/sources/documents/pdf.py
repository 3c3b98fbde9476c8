"""PDF files, through PDFium."""

import re
import threading
import zlib
from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import date

import pypdfium2
from pypdfium2 import raw

from esperson.errors import InputError
from esperson.settings import MIB, Limits
from esperson.sources.documents.document import Document, unwrapped
from esperson.sources.streams import SURROGATE, check_expansion, check_page_size
from esperson.values import File

_PDFIUM = threading.Lock()  # it is not safe for threads, even on different files
_DAY = re.compile(r"(?:D:)?(\d{4})-?(\d\d)-?(\d\d)")
_PROGRAMS_TITLE = re.compile(r"untitled|Microsoft \w+ - |PowerPoint Presentation|\(anonymous\)", re.IGNORECASE)
# PDFium marks a hyphen at the end of a line, and leaves the line break out.
_LINE_END_HYPHEN = re.compile("[\x02\ufffe](.?)")
_STREAM = re.compile(rb"(?<!end)stream\r?\n")
_IMAGE = re.compile(rb"/Subtype\s*/Image")
_DICTIONARY_BYTES = 2000
_PAGES_NAMED = 20
_STAMP_CHARACTERS = 30  # a scan may carry a page number or an exhibit's


def read_pdf(data: bytes, limits: Limits) -> Document:
    """Each page's text ends with a form feed, by which a hit is given its page number."""
    _check_expansion(data, limits)
    try:
        with _PDFIUM, closing(pypdfium2.PdfDocument(data)) as pdf:
            pages = list(_pages(pdf, limits))
            about = {key: _metadata(pdf, key) for key in ("Title", "Author", "CreationDate", "ModDate")}
            attachments = list(_attachments(pdf))
    except pypdfium2.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise InputError("The PDF is encrypted. Save a copy without its password.") from None
        raise InputError("The PDF is damaged or cut short. Get a whole copy of it.") from None
    if not any(text for text, _ in pages) and not attachments:
        raise InputError("The PDF has no text, so it is probably a scan. Run OCR on it, as with OCRmyPDF.")
    scans = [str(number) for number, (_, is_scan) in enumerate(pages, 1) if is_scan]
    listed = ", ".join(scans[:_PAGES_NAMED]) + (" and more" if len(scans) > _PAGES_NAMED else "")
    return Document(
        title="" if _PROGRAMS_TITLE.match(about["Title"]) else about["Title"],
        text="".join(f"{text}\f" for text, _ in pages),
        date=_day(about["CreationDate"]) or _day(about["ModDate"]),
        meta={"type": "pdf", "author": about["Author"]},
        attachments=attachments,
        unread=f"Page {listed}: there is a picture and hardly any text. If that is a scan, run OCR on it."
        if scans
        else "",
    )


def _pages(pdf: pypdfium2.PdfDocument, limits: Limits) -> Iterator[tuple[str, bool]]:
    """Each page's text, and whether it looks like a scan."""
    size = 0
    for number in range(len(pdf)):
        if pdf.get_formtype() != raw.FORMTYPE_NONE:
            with closing(pdf[number]) as page:
                raw.FPDFPage_Flatten(page, raw.FLAT_NORMALDISPLAY)  # which turns what was filled in into text
        with closing(pdf[number]) as page, closing(page.get_textpage()) as characters:
            check_page_size(size := size + characters.count_chars(), limits)
            text = _LINE_END_HYPHEN.sub(_joined, characters.get_text_range(errors="replace"))
            is_scan = len(text.strip()) <= _STAMP_CHARACTERS and any(page.get_objects(filter=[raw.FPDF_PAGEOBJ_IMAGE]))
        yield unwrapped(text), is_scan


def _joined(hyphen: re.Match[str]) -> str:
    """The hyphen of "Smith-Jones" belongs to the name, and that of "Wester-gaard" to the typesetter."""
    return hyphen[1] if hyphen[1].islower() else f"-{hyphen[1]}"


def _metadata(pdf: pypdfium2.PdfDocument, key: str) -> str:
    try:
        return SURROGATE.sub("\ufffd", pdf.get_metadata_value(key)).strip("\0 ")
    except UnicodeError:
        return ""


def _attachments(pdf: pypdfium2.PdfDocument) -> Iterator[File]:
    for number in range(pdf.count_attachments()):
        # An attachment may be only the name of a file elsewhere.
        with suppress(pypdfium2.PdfiumError, UnicodeError):
            attachment = pdf.get_attachment(number)
            yield File(attachment.get_name(), bytes(attachment.get_data()))


def _day(written: str) -> str | None:
    with suppress(ValueError):
        if day := _DAY.match(written):
            return date(int(day[1]), int(day[2]), int(day[3])).isoformat()
    return None


def _check_expansion(data: bytes, limits: Limits) -> None:
    """PDFium unpacks a page's content whole, however large. It leaves pictures packed."""
    size = 0
    for stream in _STREAM.finditer(data):
        dictionary = data[max(stream.start() - _DICTIONARY_BYTES, 0) : stream.start()].rpartition(b" obj")[2]
        if not _IMAGE.search(dictionary):
            for length in _unpacked_lengths(memoryview(data)[stream.end() :]):
                check_expansion(len(data), size := size + length, limits)


def _unpacked_lengths(packed: memoryview) -> Iterator[int]:
    step = MIB // 256  # zlib expands a thousandfold at most
    unpacker = zlib.decompressobj()
    with suppress(zlib.error):
        for start in range(0, len(packed), step):
            yield len(unpacker.decompress(packed[start : start + step]))
            if unpacker.eof:
                return
