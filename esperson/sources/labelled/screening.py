"""Labelled screening tasks: a folder for each name, with hits.jsonl, clients.jsonl and gold.json."""

from dataclasses import dataclass
from pathlib import Path

import orjson

from esperson.errors import InputError


@dataclass(frozen=True, slots=True)
class LabelledClients:
    """`pages` are each client's own, and there are none for a client who is absent. Only `judged` hits are scored."""

    name: str
    hits: Path
    clients: Path
    judged: frozenset[str]
    pages: dict[str, frozenset[str]]


def read_labelled_clients(folder: Path) -> list[LabelledClients]:
    """The folder may be one name's own."""
    golds = sorted([*folder.glob("gold.json"), *folder.glob("*/gold.json")])
    if not golds:
        raise InputError(
            f"{folder} has no gold.json, nor folders with one. Give a folder laid out as in docs/accuracy.md."
        )
    return list(map(_labelled_clients, golds))


def _labelled_clients(gold: Path) -> LabelledClients:
    try:
        labels = orjson.loads(gold.read_bytes().removeprefix(b"\xef\xbb\xbf"))
        pages = {str(client): frozenset(map(str, own)) for client, own in labels["clients"].items()}
        name, judged = str(labels["name"]), frozenset(map(str, labels["judged"]))
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        raise InputError(
            f"{gold} cannot be used. "
            'Write it as {"name": "…", "judged": ["hit id", …], "clients": {"client id": ["hit id", …]}}.'
        ) from None
    return LabelledClients(name, gold.with_name("hits.jsonl"), gold.with_name("clients.jsonl"), judged, pages)
