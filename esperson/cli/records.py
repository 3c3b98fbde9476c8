"""`esperson records`: load, show and delete the rows of your own table."""

from pathlib import Path
from typing import Annotated

import typer

from esperson.cli import options, terminal

app = typer.Typer(help="Load, show and delete your own records.", no_args_is_help=True)


@app.command()
def load(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="CSV, TSV, Excel or JSON Lines; - is stdin.")],
    collection: options.Collection = "default",
    lang: options.Lang = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Swap the whole table for these rows, in one step or not at all.")
    ] = False,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace a record even by a row that has only its id in common with it.")
    ] = False,
    column: Annotated[
        list[str] | None,
        typer.Option(
            "--column", metavar="ROLE=HEADER", help="Give a column its role, as in name=Customer or name=2. Repeatable."
        ),
    ] = None,
    key: Annotated[
        list[str] | None,
        typer.Option("--key", metavar="HEADER", help="A further column whose values identify a record. Repeatable."),
    ] = None,
    header: Annotated[
        bool | None,
        typer.Option("--header/--no-header", help="Whether the first row is a header, if that is misjudged."),
    ] = None,
    sheet: Annotated[
        list[str] | None, typer.Option("--sheet", metavar="NAME", help="Read only this worksheet. Repeatable.")
    ] = None,
    encoding: options.Encoding = None,
    as_json: options.AsJson = False,
    url: options.Url = None,
) -> None:
    """Add records, or update those with the same id."""
    from esperson.api.ingest.choices import column_roles

    columns = column_roles(column or ())
    with options.connect(url) as esperson, terminal.progress("Loading", "records") as progress:
        report = esperson.load_records(
            files,
            collection=collection,
            language=options.language(lang),
            replace=replace,
            overwrite=overwrite,
            columns=columns,
            keys=key or (),
            header=header,
            sheets=sheet or (),
            encoding=encoding,
            progress=progress,
        )
    terminal.finish(report, "records", as_json)


@app.command()
def show(
    id_: Annotated[str, typer.Argument(metavar="ID")],
    collection: options.Collection = "default",
    as_json: options.AsJson = False,
    url: options.Url = None,
) -> None:
    """Print a record as it was understood."""
    from esperson.api.ingest.records import get_record

    with options.connect(url) as esperson:
        record = get_record(esperson.workspace, collection, id_)
    if as_json:
        terminal.print_json(record)
        return
    lists = {"aliases": record.aliases, "readings": record.readings, **record.keys}
    fields = [("id", record.id), ("name", record.name), *((label, "; ".join(each)) for label, each in lists.items())]
    fields += [("parent", record.parent or ""), *record.columns.items(), ("description", record.description)]
    for label, value in fields:
        if value:
            terminal.out.print(f"{terminal.plain(label)}: {terminal.plain(value)}")


@app.command()
def delete(
    ids: Annotated[list[str], typer.Argument(metavar="ID...")],
    collection: options.Collection = "default",
    as_json: options.AsJson = False,
    url: options.Url = None,
) -> None:
    """Delete records, and everything derived from them."""
    with options.connect(url) as esperson:
        report = esperson.delete_records(ids, collection=collection)
    terminal.finish(report, "records", as_json)
