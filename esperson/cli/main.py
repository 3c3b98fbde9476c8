"""The `esperson` command."""

import atexit
import gc
import os
import signal
import sys
from typing import Annotated

import typer

from esperson.cli import (
    collections,
    demo,
    engine,
    eval_groups,
    eval_links,
    eval_screening,
    index,
    kibana,
    link,
    records,
    review,
    screen,
    search,
    serve,
)
from esperson.cli.repeats import SingleValues
from esperson.errors import EspersonError, InputError

app = typer.Typer(
    name="esperson",
    cls=SingleValues,
    help="Tell namesakes apart in Elasticsearch results, and link them to your own records.",
    no_args_is_help=True,
    # Plain help starts several times sooner, and a pretty traceback would print local variables, secrets among them.
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    add_completion=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
evaluation = typer.Typer(help="Measure accuracy on labelled data.", no_args_is_help=True)
evaluation.command()(eval_groups.groups)
evaluation.command()(eval_links.links)
evaluation.command()(eval_screening.screening)

for command in (demo.demo, index.index, search.search, search.group, screen.screen, link.link, serve.serve):
    app.command()(command)
app.add_typer(review.app, name="review")
app.add_typer(index.pages, name="pages")
app.add_typer(records.app, name="records")
app.add_typer(collections.app, name="collections")
app.add_typer(kibana.app, name="kibana")
app.add_typer(evaluation, name="eval")
app.add_typer(engine.app, name="engine")


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"esperson {version('esperson')}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[
        bool, typer.Option("--version", help="Show the version.", callback=_show_version, is_eager=True)
    ] = False,
) -> None:
    # Matrices here are small, and BLAS threads would only spin on cores that the engine needs.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Being told to stop then cleans up as Ctrl-C does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)


def run() -> None:
    """The exit status is 2 for bad input, and 1 for any other failure."""
    # Imports make many objects and no garbage, and at exit nothing needs collecting. This saves a quarter of a search.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    try:
        app()
    except EspersonError as error:
        from esperson.cli.terminal import err, plain

        err.print(f"Error: {plain(error)}", style="red")
        sys.exit(2 if isinstance(error, InputError) else 1)
