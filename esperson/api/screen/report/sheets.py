"""A report as rows: a workbook with a sheet for each kind of row, or one CSV table of them all."""

from collections.abc import Iterator, Mapping
from typing import BinaryIO

from xlsxwriter import Workbook

from esperson.api.export import write_rows
from esperson.api.rows import fields_that, profile_text, screening_row
from esperson.api.screen.report.contents import Contents
from esperson.errors import LimitError
from esperson.screening.results import Screening

Row = Mapping[str, object]

_LONGEST_CELL = 32_767
_WIDTHS = {
    "Summary": {
        "record_id": 14, "name": 26, "status": 16, "hits": 8, "matching_pages": 16, "possible_pages": 16, "problem": 60,
    },
    "Pages": {
        "record_id": 14, "name": 26, "status": 11, "confidence": 12, "group": 18, "page": 24, "title": 40, "url": 40,
        "date": 12, "quote": 70, "agrees": 40, "conflicts": 40, "profile": 50, "decided": 11,
    },
    "Decisions": {
        "record_id": 14, "name": 26, "decided": 11, "page": 24, "by": 16, "at": 22, "note": 60, "decision_id": 15,
    },
}  # fmt: skip


def write_workbook(file: BinaryIO, contents: Contents) -> None:
    # Users' text stays text, whatever it looks like.
    options = {"strings_to_formulas": False, "strings_to_urls": False, "constant_memory": True}
    with Workbook(file, options) as book:
        book.set_properties({"title": f"Screening of {contents.collection}"})
        heading = book.add_format({"bold": True, "bottom": 1})
        for title, widths in _WIDTHS.items():
            sheet, last = book.add_worksheet(title), 0
            for column, width in enumerate(widths.values()):
                sheet.set_column(column, column, width)
            sheet.write_row(0, 0, list(widths), heading)
            for last, row in enumerate(_rows(title, contents), 1):
                for column, cell in enumerate(map(row.get, widths)):
                    if isinstance(cell, str) and cell:
                        sheet.write_string(last, column, cell[:_LONGEST_CELL])
                    elif isinstance(cell, int | float):
                        sheet.write_number(last, column, cell)
            if last >= sheet.xls_rowmax:
                raise LimitError(f"The report has {last:,} rows, more than a worksheet holds. Write it as .csv.")
            sheet.freeze_panes(1, 0)
            sheet.autofilter(0, 0, last, len(widths) - 1)


def write_table(file: BinaryIO, contents: Contents) -> None:
    """The first column says which kind of row each is."""
    header = list(dict.fromkeys(column for widths in _WIDTHS.values() for column in widths))
    kinds = {"Summary": "summary", "Pages": "page", "Decisions": "decision"}
    rows = ([kind, *map(row.get, header)] for title, kind in kinds.items() for row in _rows(title, contents))
    write_rows(file, ["row", *header], rows)


def _rows(sheet: str, contents: Contents) -> Iterator[Row]:
    rows_of = {"Summary": _summary, "Pages": _pages, "Decisions": _decisions}[sheet]
    for result in contents.ordered():
        yield from ({"record_id": result.id, "name": result.name, **row} for row in rows_of(result))


def _summary(result: Screening) -> Iterator[Row]:
    yield screening_row(result)


def _pages(result: Screening) -> Iterator[Row]:
    for group in result.groups:
        candidate = group.candidates[0]
        about: dict[str, object] = {"status": candidate.status, "confidence": candidate.confidence, "group": group.id}
        about |= {verdict: fields_that(verdict, group) for verdict in ("agrees", "conflicts")}
        about["profile"] = profile_text(group)
        for hit in group.hits:
            source = {"page": hit.id, "title": hit.title, "url": hit.url, "date": hit.date and hit.date[:10]}
            yield {**about, **source, "quote": hit.snippet, "decided": hit.decided}
    yield from ({"status": "left", "page": page} for page in result.left)


def _decisions(result: Screening) -> Iterator[Row]:
    for each in result.decisions:
        about = {"decided": f"{each.kind}ed", "by": each.by, "at": f"{each.at[:19]}Z", "note": each.note}
        yield from ({**about, "page": page, "decision_id": each.id} for page in each.pages)
