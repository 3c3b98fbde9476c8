"""Lets a few threads compute at a time. Many that all want the interpreter's lock get a quarter less done."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Semaphore

TURN = Semaphore(3)


@contextmanager
def out_of_turn() -> Iterator[None]:
    """For a wait within a turn, so that a slow engine holds up nobody else."""
    TURN.release()
    try:
        yield
    finally:
        TURN.acquire()
