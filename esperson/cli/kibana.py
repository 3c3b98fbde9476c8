"""`esperson kibana`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from esperson.cli.options import Url, connect
from esperson.errors import InputError

app = typer.Typer(help="Data views, saved searches and a dashboard for Kibana.", no_args_is_help=True)


@app.command()
def export(
    file: Annotated[Path | None, typer.Argument(metavar="FILE", help="Where to write them. Else stdout.")] = None,
) -> None:
    """Write the saved objects as NDJSON, to import by hand."""
    from esperson.kibana import objects
    from esperson.settings import Settings

    content = objects.export(Settings.from_environment().prefix)
    if file is None:
        sys.stdout.buffer.write(content)
        return
    try:
        file.write_bytes(content)
    except OSError as error:
        raise InputError(f"Cannot write {file}: {error.strerror}. Choose another file.") from None


@app.command()
def install(
    kibana_url: Annotated[
        str, typer.Option(metavar="URL", help="Kibana or OpenSearch Dashboards. End it in /s/SPACE for a space.")
    ] = "http://localhost:5601",
    url: Url = None,
) -> None:
    """Import the saved objects, with the cluster's credentials. Earlier copies are overwritten."""
    from esperson.cli.terminal import out, plain
    from esperson.kibana.install import install as install_objects
    from esperson.store.placeholders import add_placeholders

    with connect(url) as esperson:
        dashboard = install_objects(kibana_url, esperson.settings)
        add_placeholders(esperson.workspace.engine)
    out.print(f"The dashboard is at {plain(dashboard)}", soft_wrap=True)
