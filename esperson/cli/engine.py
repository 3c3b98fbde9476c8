"""`esperson engine`: the local engine, or the state of your own cluster."""

from typing import TYPE_CHECKING

import typer

from esperson.cli.options import AsJson, Url

if TYPE_CHECKING:
    from esperson.local.node import LocalNode
    from esperson.settings import Settings
    from esperson.values import Json

app = typer.Typer(help="Control the local engine, which is used when no cluster is set.", no_args_is_help=True)


@app.command()
def status(url: Url = None, as_json: AsJson = False) -> None:
    """Show the engine in use and its health. Starts nothing."""
    from esperson.cli.terminal import out, plain, print_json
    from esperson.settings import Settings

    settings = Settings.from_environment(url=url)
    facts = _local_facts() if settings.uses_local_engine else {"engine": "cluster", **_health(settings)}
    if as_json:
        print_json(facts)
        return
    for name, value in facts.items():
        if value is not None and name != "running":
            out.print(f"{name.capitalize():<9}{plain(value)}", soft_wrap=True)


@app.command()
def start() -> None:
    """Start the local engine, installing it on first use, and print its URL."""
    print(_node().start())


@app.command()
def stop() -> None:
    """Stop the local engine. Its data is kept."""
    print("The local engine has stopped." if _node().stop() else "The local engine was not running.")


def _node() -> "LocalNode":
    from esperson.local.node import LocalNode
    from esperson.settings import Settings

    return LocalNode(Settings.from_environment())


def _local_facts() -> "Json":
    from esperson.local.opensearch import VERSION

    node = _node().status()
    if node.url:
        state = _health(_node().client_settings(node.url))
    else:
        phase = "starting" if node.pid else "stopped" if node.installed else "not installed"
        state = {"state": phase, "running": False, "url": None}
    where = {"pid": node.pid, "data": str(node.data), "log": str(node.log)}
    return {"engine": "local", "server": f"OpenSearch {VERSION}", **state, **where}


def _health(settings: "Settings") -> "Json":
    from contextlib import closing

    from esperson.store.engine import Engine

    with closing(Engine(settings)) as engine:
        health = engine.health()
    return {
        "state": "running",
        "running": True,
        "url": engine.address,
        "cluster": health["cluster_name"],
        "health": health["status"],
        "nodes": health["number_of_nodes"],
    }
