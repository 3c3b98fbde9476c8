"""`esperson collections`."""

from typing import Annotated

import typer

from esperson.cli.options import AsJson, Collection, Url, connect

app = typer.Typer(help="List, rebuild or delete collections.")

Named = Annotated[str, typer.Argument(metavar="COLLECTION")]


@app.callback(invoke_without_command=True)
def _list_unless_told(context: typer.Context, as_json: AsJson = False, url: Url = None) -> None:
    if context.invoked_subcommand is None:
        list_(as_json, url)
    context.default_map = {context.invoked_subcommand or "": {"as_json": as_json, "url": url}}


@app.command("list")
def list_(as_json: AsJson = False, url: Url = None) -> None:
    """Show each collection's size."""
    from rich.table import Column, Table

    from esperson.cli.terminal import err, out, plain, print_json

    with connect(url) as esperson:
        found, drafts = esperson.collections(), esperson.workspace.indices.drafts()
    for draft in drafts:
        err.print(
            plain(f"A job has a draft of the {draft['kind']} of {draft['collection']}. It goes when the job does.")
        )
    if as_json:
        print_json(found)
    elif not found:
        out.print("There are no collections yet. `esperson index` and `esperson records load` make them.")
    else:
        table = Table("Collection", Column("Pages", justify="right"), Column("Records", justify="right"), box=None)
        table.add_column("Built from" if any(each.source for each in found) else "")
        for each in found:
            table.add_row(each.name, f"{each.pages:,}", f"{each.records:,}", plain(each.source or ""))
        out.print(table)


@app.command()
def rebuild(
    named: Annotated[str | None, typer.Argument(metavar="COLLECTION")] = None,
    collection: Collection = "default",
    as_json: AsJson = False,
    url: Url = None,
) -> None:
    """Make all features again from what is stored, then swap them in."""
    from esperson.cli.terminal import finish, progress

    with connect(url) as esperson, progress("Rebuilding", "pages and records") as advance:
        report = esperson.rebuild_collection(named or collection, progress=advance)
    finish(report, "pages and records", as_json)


@app.command()
def delete(
    collection: Named,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask, even at a terminal.")] = False,
    url: Url = None,
) -> None:
    """Delete a collection's pages and records, and all that was derived from them."""
    import sys

    if sys.stdin.isatty() and not yes:
        typer.confirm(f"Delete the collection {collection!r} for good?", abort=True, err=True)
    with connect(url) as esperson:
        esperson.delete_collection(collection)
    print(f"Deleted the collection {collection}.")
