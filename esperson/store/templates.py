"""Makes an index from its template, on whichever kind of cluster."""

import re
from pathlib import Path

import orjson

from esperson.errors import InputError
from esperson.store.engine import Engine
from esperson.values import Json

_ZONES = re.compile(r"multiple of total awareness attributes \[(\d+)\]")


def template(kind: str) -> Json:
    package = Path(__file__).parents[1]
    # A wheel holds the folder inside the package, and a checkout beside it.
    folder = (
        package / "index_templates" if (package / "index_templates").is_dir() else package.parent / "index_templates"
    )
    loaded: Json = orjson.loads((folder / f"{kind}.json").read_bytes())
    return loaded


def create_index(engine: Engine, name: str, body: Json) -> None:
    """Shards and replicas are left to the cluster, unless the user chose them or it refuses its own default."""
    chosen = {"number_of_shards": engine.settings.shards, "number_of_replicas": engine.settings.replicas}
    settings = body.get("settings", {}) | {setting: value for setting, value in chosen.items() if value is not None}
    mappings = dict(body["mappings"])
    while True:
        try:
            engine.request("PUT", f"/{name}", {**body, "settings": settings, "mappings": mappings})
            return
        except InputError as error:
            refusal = str(error)
        zones = _ZONES.search(refusal)
        if zones and "number_of_replicas" not in settings:
            settings["number_of_replicas"] = int(zones[1]) - 1
        elif zones:
            raise InputError(f"{refusal} Set ESPERSON_REPLICAS to {int(zones[1]) - 1}, or unset it.")
        elif "allowed in source" in refusal and "_source" in mappings:
            del mappings["_source"]  # Serverless keeps all of a document, which costs only space
        elif "serverless mode" in refusal:
            raise InputError(f"{refusal}. Unset ESPERSON_SHARDS and ESPERSON_REPLICAS.")
        else:
            raise InputError(refusal)
