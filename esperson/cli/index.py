"""`esperson index` and `esperson pages`."""

from pathlib import Path
from typing import Annotated

import typer

from esperson.cli.options import AsJson, Collection, Lang, Url, connect, language

pages = typer.Typer(help="Manage single pages.", no_args_is_help=True)


def index(
    sources: Annotated[
        list[Path], typer.Argument(metavar="SOURCE...", help="HTML or text files, folders, JSON Lines or WARC.")
    ],
    collection: Collection = "default",
    lang: Lang = None,
    as_json: AsJson = False,
    url: Url = None,
) -> None:
    """Add or update pages. Unchanged ones are skipped."""
    from esperson.cli.terminal import finish, progress

    with connect(url) as esperson, progress("Indexing", "pages") as advance:
        report = esperson.index(sources, collection=collection, language=language(lang), progress=advance)
    finish(report, "pages", as_json)


@pages.command()
def delete(
    ids: Annotated[list[str], typer.Argument(metavar="ID...")],
    collection: Collection = "default",
    as_json: AsJson = False,
    url: Url = None,
) -> None:
    """Delete pages, and all that was derived from them."""
    from esperson.cli.terminal import finish

    with connect(url) as esperson:
        finish(esperson.delete_pages(ids, collection=collection), "pages", as_json)
