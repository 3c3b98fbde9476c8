"""Changes under `ESPERSON_HOME` are made by one command at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from esperson.errors import SetupError


@contextmanager
def changing(path: Path) -> Iterator[None]:
    """Hold the lock on `path`. The system frees it if the holder dies."""
    from filelock import FileLock

    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.with_name(f"{path.name}.lock")):
            yield
    except OSError as error:
        raise SetupError(
            f"Cannot use {error.filename or path}: {error.strerror or error}. "
            "Set ESPERSON_HOME to a folder of your own, on a disk with free space."
        ) from error
