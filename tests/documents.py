"""Small PDF, Word and mail files, made from scratch."""

import io
import zlib
from datetime import UTC, datetime
from email.message import EmailMessage

import docx

PICTURE = b"q 9 0 0 9 0 0 cm BI /W 1 /H 1 /CS /G /BPC 8 ID \x80 EI Q"
_LOCK = f"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{'ab' * 32}> /U <{'cd' * 32}> >> /ID [<01> <01>]"


def pdf(*pages, title="", locked=False, attached=None, filled=""):
    """A page is its lines of text, or else its raw content."""
    objects = [None, None, b"<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>"]

    def add(content):
        objects.append(content.encode() if isinstance(content, str) else content)
        return f"{len(objects)} 0 R"

    def stream(content, entries=""):
        packed = zlib.compress(content)
        return add(
            b"<< %b /Filter /FlateDecode /Length %d >>\nstream\n%b\nendstream" % (entries.encode(), len(packed), packed)
        )

    def content(page):
        if isinstance(page, bytes):
            return page
        lines = "".join(f"<{line.encode('cp1252').hex()}> Tj T* " for line in page.splitlines())
        return f"BT /F 10 Tf 12 TL 40 750 Td {lines} ET".encode()

    layout = "/Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] /Resources << /Font << /F 3 0 R >> >>"
    form = ""
    if filled:
        look = stream(f"BT /F 10 Tf 2 5 Td ({filled}) Tj ET".encode(), "/Subtype /Form /BBox [0 0 200 20]")
        field = add(
            f"<< /Subtype /Widget /FT /Tx /T (a) /V ({filled}) /F 4 /Rect [40 40 240 60] /AP << /N {look} >> >>"
        )
        layout, form = f"{layout} /Annots [{field}]", f"/AcroForm << /Fields [{field}] >>"
    kids = [add(f"<< {layout} /Contents {stream(content(page))} >>") for page in pages]
    files = " ".join(
        f"({name}) << /Type /Filespec /F ({name}) /EF << /F {stream(data)} >> >>"
        for name, data in (attached or {}).items()
    )
    objects[0] = f"<< /Type /Catalog /Pages 2 0 R {form} /Names << /EmbeddedFiles << /Names [{files}] >> >> >>".encode()
    objects[1] = f"<< /Type /Pages /Kids [{' '.join(kids)}] /Count {len(kids)} >>".encode()
    info = add(f"<< /Title ({title}) /CreationDate (D:20210304103000+09'00') >>")
    data, table = b"%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, each in enumerate(objects, 1):
        table += f"{len(data):010} 00000 n \n"
        data += b"%d 0 obj\n%b\nendobj\n" % (number, each)
    trailer = f"trailer\n<< /Size {len(objects) + 1} /Root 1 0 R /Info {info} {_LOCK * locked} >>"
    return data + f"{table}{trailer}\nstartxref\n{len(data)}\n%%EOF".encode()


def word(*paragraphs, title="", edit=lambda document: None):
    document = docx.Document()
    document.core_properties.title, document.core_properties.author = title, ""
    document.core_properties.created = datetime(2020, 1, 2, tzinfo=UTC)
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    edit(document)
    document.save(file := io.BytesIO())
    return file.getvalue()


def mail(body, *, subject="Hello", id="1@example.org", attached=None, **content):
    message = EmailMessage()
    message["From"], message["To"] = "Zoë Brandt <zoe@example.org>", '"Lee, Ann" <ann@example.org>, bo@example.org'
    message["Subject"], message["Date"], message["Message-ID"] = subject, "Thu, 4 Mar 2021 10:30:00 +0900", f"<{id}>"
    message.set_content(body, **content)
    for name, data in (attached or {}).items():
        if isinstance(data, bytes):
            message.add_attachment(data, "application", "octet-stream", filename=name)
        else:
            message.add_attachment(data)
    return message


def mailbox(*messages):
    escaped = (bytes(message).replace(b"\nFrom ", b"\n>From ") for message in messages)
    return b"".join(b"From zoe@example.org Thu Mar  4 10:30:00 2021\n%b\n" % each for each in escaped)
