"""A run's results as one file for a colleague: a web page, a workbook or CSV."""

from pathlib import Path
from typing import BinaryIO, Literal, cast

from esperson.api.screen.report.contents import Contents
from esperson.errors import InputError

__all__ = ["MEDIA_TYPES", "Contents", "ReportFormat", "format_of", "write_report"]

ReportFormat = Literal["html", "xlsx", "csv"]

MEDIA_TYPES = {
    "html": "text/html; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "csv": "text/csv; charset=utf-8",
}


def format_of(path: Path) -> ReportFormat:
    ending = path.suffix.lower().removeprefix(".")
    if (ending := "html" if ending == "htm" else ending) not in MEDIA_TYPES:
        raise InputError(f"A report cannot be written as {path.name!r}. End its name in .html, .xlsx or .csv.")
    return cast("ReportFormat", ending)


def write_report(file: BinaryIO, format: ReportFormat, contents: Contents) -> None:
    from esperson.api.screen.report import page, sheets

    {"html": page.write_page, "xlsx": sheets.write_workbook, "csv": sheets.write_table}[format](file, contents)
