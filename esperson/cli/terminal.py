"""Results go to stdout, progress and errors to stderr. Users' text is never markup or a control sequence."""

import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import orjson
import typer
from rich.console import Console

from esperson.cli.load_view import skipped_lines, table_lines
from esperson.values import Problem, Progress, Report

out = Console(markup=False, highlight=False, emoji=False)
err = Console(markup=False, highlight=False, emoji=False, stderr=True, soft_wrap=True)

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_CONTROL_IN_JSON = re.compile(b"\x7f|\xc2[\x80-\x9f]")


def plain(text: object) -> str:
    """Text on one line, with nothing in it that a terminal would obey."""
    return _CONTROL.sub(" ", str(text))


def print_json(value: Any) -> None:
    """One line of JSON."""
    line = orjson.dumps(value, option=orjson.OPT_APPEND_NEWLINE)
    sys.stdout.buffer.write(_CONTROL_IN_JSON.sub(lambda found: b"\\u00%02x" % found[0][-1], line))
    sys.stdout.buffer.flush()


@contextmanager
def progress(doing: str, unit: str) -> Iterator[Progress]:
    from rich.progress import Progress as ProgressDisplay
    from rich.progress import SpinnerColumn, TextColumn, TimeElapsedColumn

    columns = SpinnerColumn(), TextColumn(f"{doing}: {{task.completed:,}} {unit}"), TimeElapsedColumn()
    with ProgressDisplay(
        *columns, console=err, transient=True, redirect_stdout=False, disable=not err.is_terminal
    ) as display:
        task = display.add_task(doing, total=None)
        yield lambda count: display.advance(task, count)


def show_problems(problems: Iterable[Problem]) -> None:
    for problem in problems:
        err.print(f"{plain(problem.where)}: {plain(problem.cause)}", style="yellow")


def show_skipped(skipped: Sequence[Problem]) -> None:
    for line in skipped_lines(skipped):
        err.print(plain(line), style="dim")


def finish(report: Report, unit: str, as_json: bool) -> None:
    """Show a load's outcome. The exit status is 1 if any item was left out."""
    show_problems(report.problems)
    if as_json:
        print_json(report)
    else:
        show_skipped(report.skipped)
        for line in (line for table in report.tables for line in table_lines(table)):
            out.print(plain(line), soft_wrap=True)
        counts = {"unchanged": report.unchanged, "deleted": report.deleted}
        counts |= {"skipped": len(report.skipped), "failed": len(report.problems)}
        rest = "".join(f", {count:,} {what}" for what, count in counts.items() if count)
        split = f" ({report.added:,} added, {report.updated:,} updated)" if report.updated else ""
        out.print(f"{unit.capitalize()}: {report.written:,} written{split}{rest}.")
        if report.gone and not report.deleted:
            more = f" and {len(report.gone) - 1:,} more" if report.gone[1:] else ""
            out.print(f"Gone from disk: {plain(report.gone[0])}{more}. --prune deletes such pages.", soft_wrap=True)
    if report.problems:
        raise typer.Exit(1)
