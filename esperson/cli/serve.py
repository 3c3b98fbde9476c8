"""`esperson serve`."""

from contextlib import suppress
from typing import Annotated

import typer

from esperson.cli.options import Url, connect


def serve(
    host: Annotated[str, typer.Option(help="Any address but loopback needs ESPERSON_TOKEN.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes a free one.")] = 8000,
    url: Url = None,
) -> None:
    """Serve the web page and the HTTP API."""
    from esperson.cli.terminal import err
    from esperson.service import server

    with connect(url) as esperson, server.listen(host, port, esperson.settings.token) as listener:
        cluster, address = esperson.workspace.engine.address, server.address_of(listener)
        err.print(f"Serving {address}, with the API described at {address}/docs. The cluster is {cluster}.")
        with suppress(KeyboardInterrupt):
            server.run(esperson, listener)
