"""Labelled result sets: a folder for each name, with hits.jsonl and gold.json."""

from dataclasses import dataclass
from pathlib import Path

import orjson

from esperson.errors import InputError
from esperson.text.decoding import decode


@dataclass(frozen=True, slots=True)
class LabelledName:
    name: str
    hits: Path
    people: list[list[str]]


def read_labelled_names(folder: Path) -> list[LabelledName]:
    """The folder may be one name's own."""
    golds = sorted([*folder.glob("gold.json"), *folder.glob("*/gold.json")])
    if not golds:
        raise InputError(
            f"{folder} has no gold.json, nor folders with one. Give a folder laid out as in docs/accuracy.md."
        )
    return [_labelled_name(gold) for gold in golds]


def _labelled_name(gold: Path) -> LabelledName:
    try:
        labels = orjson.loads(decode(gold.read_bytes()))
        name, people = str(labels["name"]), [[str(id_) for id_ in person] for person in labels["people"] if person]
    except (OSError, ValueError, KeyError, TypeError):
        people = []
    if not people:
        raise InputError(f'{gold} cannot be used. Write it as {{"name": "…", "people": [["hit id", …], …]}}.')
    return LabelledName(name, gold.with_name("hits.jsonl"), people)
