"""Keeps what takes the engine or a model to make, so that a change of signals can be tried in seconds."""

import pickle
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

Made = TypeVar("Made")


def cached(folder: Path | None, name: str, make: Callable[[], Made]) -> Made:
    """Delete the file after a change to names, records or the sets."""
    if folder is None:
        return make()
    file = folder / f"{name}.pickle"
    if not file.exists():
        folder.mkdir(parents=True, exist_ok=True)
        file.write_bytes(pickle.dumps(make()))
    made: Made = pickle.loads(file.read_bytes())
    return made
