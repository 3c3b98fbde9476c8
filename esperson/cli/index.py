"""`esperson index` and `esperson pages`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from esperson.cli.options import AsJson, Collection, Encoding, Lang, Url, connect, language
from esperson.errors import InputError

pages = typer.Typer(help="Manage single pages.", no_args_is_help=True)


def _field(help: str) -> Any:
    return typer.Option(metavar="FIELD", help=help)


def index(
    sources: Annotated[
        list[Path] | None,
        typer.Argument(metavar="SOURCE...", help="HTML, text, PDF, Word, mail, JSON Lines, WARC, or folders."),
    ] = None,
    collection: Collection = "default",
    lang: Lang = None,
    encoding: Encoding = None,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="Replace a page even by one with another address and unrelated text.")
    ] = False,
    prune: Annotated[
        bool, typer.Option("--prune", help="Delete the pages whose files are gone from these folders.")
    ] = False,
    from_index: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="In place of files: an index or alias of yours. It is only ever read."),
    ] = None,
    text_field: Annotated[list[str] | None, _field("Its plain text. Repeatable. Else text, content and body.")] = None,
    html_field: Annotated[str | None, _field("Its HTML, in place of plain text.")] = None,
    title_field: Annotated[str | None, _field("Its title. Else title.")] = None,
    url_field: Annotated[str | None, _field("Its address. Else url.")] = None,
    date_field: Annotated[str | None, _field("The date that searches filter on. Else date.")] = None,
    timestamp_field: Annotated[str | None, _field("Read a document again only when this has changed.")] = None,
    share: Annotated[
        str | None, typer.Option("--slice", metavar="I/N", help="Do one of N shares of the index, from 0/N.")
    ] = None,
    as_json: AsJson = False,
    url: Url = None,
) -> None:
    """Add or update pages. Unchanged ones are skipped."""
    from esperson.cli.terminal import finish, progress
    from esperson.sources.pages.source_index import SourceIndex

    fields = tuple(text_field or ()), html_field, title_field, url_field, date_field, timestamp_field
    if bool(sources) == bool(from_index):
        raise InputError("Give either files, as in `esperson index pages/`, or --from-index NAME.")
    if sources and (any(fields) or share):
        raise InputError("--slice and the field options are for --from-index. Leave them out for files.")
    with connect(url) as esperson, progress("Indexing", "pages") as advance:
        if from_index:
            source = SourceIndex(from_index, *fields, language(lang))
            report = esperson.index_from(source, collection=collection, slice=_slice(share), progress=advance)
        else:
            report = esperson.index(
                sources or (),
                collection=collection,
                language=language(lang),
                overwrite=overwrite,
                prune=prune,
                encoding=encoding,
                progress=advance,
            )
    finish(report, "pages", as_json)


def _slice(written: str | None) -> tuple[int, int]:
    number, _, count = (written or "0/1").partition("/")
    if not (number.isdecimal() and count.isdecimal()):
        raise InputError(f"--slice {written} cannot be read. Write it as I/N, such as 0/4 for the first of four.")
    return int(number), int(count)


@pages.command()
def delete(
    ids: Annotated[
        list[str], typer.Argument(metavar="ID...", help="A page's id, or a file or folder that was indexed.")
    ],
    collection: Collection = "default",
    as_json: AsJson = False,
    url: Url = None,
) -> None:
    """Delete pages, and all that was derived from them."""
    from esperson.cli.terminal import finish

    with connect(url) as esperson:
        finish(esperson.delete_pages(ids, collection=collection), "pages", as_json)
