"""`esperson review`: record what a person has decided, so that every search obeys it."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from esperson.cli.options import AsJson, Collection, Url, connect
from esperson.errors import NotFoundError

if TYPE_CHECKING:
    from esperson.review.decisions import Decision

app = typer.Typer(help="Confirm, reject, merge and split pages. Every search obeys.", no_args_is_help=True)

Pages = Annotated[list[str], typer.Argument(metavar="PAGE...", help="Page ids, as `screen` and `--json` show them.")]
Note = Annotated[str, typer.Option(metavar="TEXT", help="Why.")]
By = Annotated[str | None, typer.Option(metavar="WHO", help="Who decided. Otherwise your user name.")]


def _deciding(kind: str, subject_name: str) -> Callable[..., None]:
    def command(
        subject: Annotated[str, typer.Argument(metavar=subject_name)],
        pages: Pages,
        collection: Collection = "default",
        note: Note = "",
        by: By = None,
        as_json: AsJson = False,
        url: Url = None,
    ) -> None:
        with connect(url) as esperson:
            _show([getattr(esperson, kind)(subject, pages, collection=collection, note=note, by=by)], as_json)

    return command


app.command("confirm", help="These pages are about the record.")(_deciding("confirm", "RECORD"))
app.command("reject", help="These pages are not about the record.")(_deciding("reject", "RECORD"))
app.command("merge", help="These pages are about one bearer of the name.")(_deciding("merge", "NAME"))
app.command("split", help="These pages are about someone other than their group.")(_deciding("split", "NAME"))


@app.command("list")
def list_(
    collection: Collection = "default",
    record: Annotated[str | None, typer.Option(metavar="ID", help="Only those about this record.")] = None,
    name: Annotated[str | None, typer.Option(help="Only those about this name, in any spelling.")] = None,
    page: Annotated[str | None, typer.Option(metavar="ID", help="Only those about this page.")] = None,
    as_json: AsJson = False,
    url: Url = None,
) -> None:
    """Show decisions, oldest first."""
    from esperson.cli.terminal import err

    with connect(url) as esperson:
        found = esperson.decisions(collection=collection, record=record, name=name, page=page)
    _show(found, as_json)
    if not (found or as_json):
        err.print("There are no such decisions.")


@app.command()
def undo(
    ids: Annotated[
        list[str] | None, typer.Argument(metavar="[DECISION]...", help="Without any, your own latest one.")
    ] = None,
    collection: Collection = "default",
    as_json: AsJson = False,
    url: Url = None,
) -> None:
    """Delete decisions, by the ids that `review list` shows."""
    from esperson.api.review.calls import system_user
    from esperson.cli.terminal import err

    with connect(url) as esperson:
        chosen = ids or [each.id for each in esperson.decisions(collection=collection) if each.by == system_user()][-1:]
        if not chosen:
            raise NotFoundError(f"No decision is by {system_user()}. Give an id that `esperson review list` shows.")
        undone = esperson.undo(chosen, collection=collection)
    err.print("Undone:")
    _show(undone, as_json)


@app.command()
def export(
    file: Annotated[Path | None, typer.Argument(metavar="[FILE]", help="Otherwise the standard output.")] = None,
    collection: Collection = "default",
    url: Url = None,
) -> None:
    """Write all decisions as JSON Lines. Keep the file: nothing else can make them again."""
    from esperson.api.review.files import write_decisions
    from esperson.cli.terminal import err, plain

    with connect(url) as esperson:
        found = esperson.decisions(collection=collection)
    if file is None or str(file) == "-":
        _show(found, as_json=True)
    else:
        write_decisions(file, found)
        err.print(f"Decisions: {len(found):,} written to {plain(file)}.")


@app.command("import")
def import_(
    file: Annotated[Path, typer.Argument(metavar="[FILE]", help="What `review export` wrote; - is stdin.")] = Path("-"),
    collection: Collection = "default",
    as_json: AsJson = False,
    url: Url = None,
) -> None:
    """Add exported decisions. Those that are there already are left as they are."""
    from esperson.cli.terminal import finish

    with connect(url) as esperson:
        report = esperson.import_decisions(file, collection=collection)
    finish(report, "decisions", as_json)


def _show(decisions: "Sequence[Decision]", as_json: bool) -> None:
    from esperson.cli.screen_view import show_decision
    from esperson.cli.terminal import print_json

    for each in decisions:
        (print_json if as_json else show_decision)(each)
