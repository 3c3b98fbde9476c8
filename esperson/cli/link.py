"""`esperson link`: link the mentions in texts to your records."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from esperson.cli import options, terminal
from esperson.cli.link_view import CSV_HEADER, csv_rows, show_links
from esperson.linking.results import LinkedText
from esperson.linking.settings import LinkingSettings
from esperson.values import Method, Problem, Text

Threshold = Annotated[
    float | None, typer.Option("--threshold", help="The lowest confidence that links. Raise it for fewer wrong links.")
]


def link(
    sources: Annotated[list[Path], typer.Argument(metavar="SOURCE...", help="Whatever `index` reads; - is stdin.")],
    collection: options.Collection = "default",
    method: options.MethodOption = options.MethodChoice.DEFAULT,
    lang: options.Lang = None,
    encoding: options.Encoding = None,
    threshold: Threshold = None,
    csv: Annotated[Path | None, typer.Option("--csv", help="Also write the links and their evidence here.")] = None,
    save: Annotated[bool, typer.Option("--save", help="Also save the links, for the Kibana dashboard.")] = False,
    as_json: options.AsJson = False,
    url: options.Url = None,
) -> None:
    """Link each mention in the texts to one of your records, or to none."""
    from esperson.api.export import write_csv
    from esperson.sources.texts import read_texts

    settings = linking_settings(options.method(method), threshold)
    problems: list[Problem] = []
    skipped: list[Problem] = []
    with options.connect(url) as esperson:
        texts = _usable(read_texts(sources, esperson.settings.limits, encoding=encoding, skipped=skipped), problems)
        language = options.language(lang)
        linked = esperson.iter_links(texts, collection=collection, method=settings, language=language, save=save)
        shown = _shown(linked, as_json)
        if csv:
            write_csv(csv, CSV_HEADER, chain.from_iterable(map(csv_rows, shown)))
        else:
            deque(shown, maxlen=0)
    terminal.show_skipped(skipped)
    if problems:
        raise typer.Exit(1)


def linking_settings(method: Method, threshold: float | None) -> LinkingSettings:
    settings = LinkingSettings.of(method)
    return settings if threshold is None else replace(settings, threshold=threshold)


def _usable(items: Iterable[Text | Problem], problems: list[Problem]) -> Iterator[Text]:
    for item in items:
        if isinstance(item, Problem):
            problems.append(item)
            terminal.err.print(f"{terminal.plain(item.where)}: {terminal.plain(item.cause)}", style="yellow")
        else:
            yield item


def _shown(linked: Iterable[LinkedText], as_json: bool) -> Iterator[LinkedText]:
    for text in linked:
        (terminal.print_json if as_json else show_links)(text)
        yield text
