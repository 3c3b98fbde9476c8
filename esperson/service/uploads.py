"""Files that are sent as a form, and what a worker process does with them."""

from dataclasses import dataclass
from io import BytesIO
from itertools import islice
from typing import Any

from fastapi import Request
from python_multipart import parse_form
from python_multipart.exceptions import FormParserError

from esperson.api.client import Esperson
from esperson.errors import InputError
from esperson.service.bodies import Body, check_count, read_declared
from esperson.settings import Limits
from esperson.sources.tables.headers import ROLES
from esperson.values import Column, File, Problem, Record, Report, Table

FORM = "multipart/form-data"

_ROWS_READ, _RECORDS_SHOWN = 1000, 3
_REMEDY = "Send each file as a part with its file name, as `curl -F file=@PATH` does."


@dataclass(frozen=True, slots=True)
class Upload(Body):
    content_type: str

    def files(self, limits: Limits) -> list[File]:
        # The parser would pass over a last file that is cut short.
        if not self.content.rstrip().endswith(b"--"):
            raise InputError(f"The form lacks its closing boundary. {_REMEDY}")
        parts: list[Any] = []
        fields: list[Any] = []
        try:
            parse_form({"Content-Type": self.content_type.encode()}, BytesIO(self.content), fields.append, parts.append)
        except FormParserError as error:
            raise InputError(f"The form cannot be read: {error}. {_REMEDY}") from None
        if fields or not (parts and all(part.file_name for part in parts)):
            raise InputError(f"The form must hold files, and nothing else. {_REMEDY} Options go in the query string.")
        check_count(len(parts), limits)
        return [File(part.file_name.decode(errors="replace"), _content_of(part)) for part in parts]


@dataclass(frozen=True, slots=True)
class Preview:
    """How the first rows would be read. With a `doubt`, no column has a role yet: give `column` for the name.

    `records` are the first few of those that were `read`, and `more` says that rows follow those.
    """

    tables: list[Table]
    records: list[Record]
    read: int
    more: bool
    problems: list[Problem]
    skipped: list[Problem]
    doubt: str | None = None
    roles: tuple[str, ...] = ROLES


async def read_upload(request: Request, limits: Limits) -> Upload:
    return Upload(await read_declared(request, limits, FORM), request.headers["content-type"])


def add_pages(esperson: Esperson, upload: Upload, **options: Any) -> Report:
    return esperson.index(upload.files(esperson.settings.limits), **options)


def add_records(esperson: Esperson, upload: Upload, **options: Any) -> Report:
    return esperson.load_records(upload.files(esperson.settings.limits), **options)


def preview(esperson: Esperson, upload: Upload, **options: Any) -> Preview:
    from esperson.sources.tables.records import RecordReader
    from esperson.sources.tables.roles import ColumnError

    limits = esperson.settings.limits
    reader, files = RecordReader(limits, **options), upload.files(limits)
    try:
        rows = list(islice(reader.files(files), _ROWS_READ + 1))
    except ColumnError as error:
        table = Table(", ".join(file.name for file in files), tuple(Column(each, "context") for each in error.headers))
        return Preview([table], [], 0, False, [], [], str(error))
    records = [row for row in rows[:_ROWS_READ] if isinstance(row, Record)]
    problems = [row for row in rows if isinstance(row, Problem)]
    more = len(rows) > _ROWS_READ
    return Preview(reader.tables, records[:_RECORDS_SHOWN], len(records), more, problems, reader.skipped)


def _content_of(part: Any) -> bytes:
    with part.file_object as file:
        file.seek(0)
        return bytes(file.read())
