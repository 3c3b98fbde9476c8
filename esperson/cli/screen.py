"""`esperson screen`."""

from collections import Counter
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from esperson.cli.options import AsJson, Collection, MethodChoice, MethodOption, Url, connect, method

_FEW_RECORDS = 100


def screen(
    collection: Collection = "default",
    record: Annotated[list[str] | None, typer.Option(metavar="ID", help="Only this record. Repeatable.")] = None,
    new: Annotated[bool, typer.Option("--new", help="Only what changed since the last finished run.")] = False,
    report: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write a report: .html, .xlsx or .csv.")
    ] = None,
    size: Annotated[int | None, typer.Option(help="The most hits to read for a record. 1,000 by default.")] = None,
    chosen: MethodOption = MethodChoice.DEFAULT,
    everything: Annotated[
        bool, typer.Option("--all", help="Show every page, and a long table's records without hits.")
    ] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Do not remember this run for a later --new.")] = False,
    as_json: AsJson = False,
    url: Url = None,
) -> None:
    """Find the pages about each of your records, and say which need a look."""
    from esperson.cli.screen_view import progress_bar, show_screening, show_totals
    from esperson.cli.terminal import err, plain, print_json

    counts, failed = Counter[str](), 0
    with connect(url) as esperson, progress_bar(as_json=as_json) as bar:
        task = bar.add_task("Screening", total=None)
        run = esperson.screen(
            record or None,
            collection=collection,
            new=new,
            size=size,
            method=method(chosen),
            report=report,
            remember=not dry_run,
            progress=partial(bar.advance, task),
        )
        bar.update(task, total=run.records)
        with closing(run):
            for result in run:
                counts[result.status] += 1
                failed += result.failed
                if as_json:
                    print_json(result)
                elif result.status != "no hits" or result.left or everything or run.records <= _FEW_RECORDS:
                    show_screening(result, everything=everything)
    if not as_json:
        show_totals(run.records, counts, only_changes=new)
    if report:
        err.print(f"The report is in {plain(report)}.")
    if failed:
        err.print(f"{failed:,} of the records could not be screened. They have the status `possible`.", style="yellow")
        raise typer.Exit(1)
