"""`esperson search` and `esperson group`."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from esperson.cli.options import (
    AsJson,
    Collection,
    Encoding,
    Lang,
    MethodChoice,
    MethodOption,
    Url,
    connect,
    language,
    method,
)
from esperson.errors import InputError

if TYPE_CHECKING:
    from esperson.grouping.results import Groups

Strictness = Annotated[float, typer.Option(help="From -1, for fewer and larger groups, to 1, for more and purer ones.")]
Csv = Annotated[Path | None, typer.Option("--csv", metavar="FILE", help="Also write a row for each hit to a CSV file.")]
Everything = Annotated[bool, typer.Option("--all", help="Show every hit, not the first few of each group.")]


def search(
    name: Annotated[str | None, typer.Argument(metavar="NAME", help='Such as "John Smith" or 田中太郎.')] = None,
    collection: Collection = "default",
    record: Annotated[
        str | None, typer.Option(metavar="ID", help="In place of NAME: find the pages about this record.")
    ] = None,
    words: Annotated[str, typer.Option("--query", "-q", help="Extra words that a hit must have.")] = "",
    site: Annotated[str | None, typer.Option(metavar="HOST", help="Only this site and its subdomains.")] = None,
    since: Annotated[str | None, typer.Option(metavar="DATE", help="Only pages of this date or later.")] = None,
    until: Annotated[str | None, typer.Option(metavar="DATE", help="Only pages of this date or earlier.")] = None,
    meta: Annotated[list[str] | None, typer.Option(metavar="KEY=VALUE", help="Only pages with this metadata.")] = None,
    size: Annotated[int | None, typer.Option(help="How many hits to group. 150 unless ESPERSON_SIZE is set.")] = None,
    offset: Annotated[int, typer.Option(help="Start after this many hits, to page through them.")] = 0,
    chosen: MethodOption = MethodChoice.DEFAULT,
    strictness: Strictness = 0,
    threshold: Annotated[float | None, typer.Option(help="The lowest confidence that links a record.")] = None,
    everything: Everything = False,
    csv: Csv = None,
    save: Annotated[bool, typer.Option("--save", help="Also save the groups, for the Kibana dashboard.")] = False,
    as_json: AsJson = False,
    url: Url = None,
) -> None:
    """Find the pages that name someone, grouped by individual."""
    from esperson.api.search.choices import grouping, meta_pairs
    from esperson.values import Filters

    subject = name if record is None else record
    if subject is None or not (name is None or record is None):
        raise InputError('Give either a name, as in `esperson search "John Smith"`, or --record ID.')
    if offset and record is not None:
        raise InputError("--offset pages through the hits for a name. For more of a record's, raise --size.")
    filters = Filters(words, site, since, until, meta_pairs(meta or ()))
    with connect(url) as esperson:
        find = partial(esperson.search, offset=offset) if record is None else esperson.search_record
        settings = grouping(method(chosen), strictness, threshold)
        found = find(subject, collection=collection, filters=filters, size=size, method=settings, save=save)
    _deliver(found, csv, as_json, everything)


def group(
    hits: Annotated[Path, typer.Argument(metavar="HITS", help="Pages in order of rank: JSON Lines, a folder, or -.")],
    name: Annotated[str, typer.Option(help="The name that they were found by.")],
    lang: Lang = None,
    encoding: Encoding = None,
    chosen: MethodOption = MethodChoice.DEFAULT,
    strictness: Strictness = 0,
    everything: Everything = False,
    csv: Csv = None,
    as_json: AsJson = False,
    url: Url = None,
) -> None:
    """Group exactly these pages, and keep nothing."""
    from esperson.api.search.choices import grouping
    from esperson.cli.terminal import progress

    settings = grouping(method(chosen), strictness)
    with connect(url) as esperson, progress("Reading", "pages") as advance:
        found = esperson.rerank(
            hits, name, method=settings, language=language(lang), encoding=encoding, progress=advance
        )
    _deliver(found, csv, as_json, everything)


def _deliver(found: "Groups", csv: Path | None, as_json: bool, everything: bool) -> None:
    from esperson.cli.group_view import show_groups, write_groups
    from esperson.cli.terminal import print_json, show_problems

    if csv:
        write_groups(csv, found)
    if as_json:
        print_json(found)
    else:
        show_groups(found, everything=everything)
    show_problems(found.problems)
    if found.problems:
        raise typer.Exit(1)
