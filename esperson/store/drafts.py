"""Tells a draft index that a crash left behind from one that is in use.

A draft is named after the process that fills it. Another machine cannot check that process, so the process also notes
the time in the draft every minute.
"""

import os
import re
import secrets
import socket
import threading
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from esperson.errors import EspersonError
from esperson.values import Json

_GENERATION = re.compile(r"\.(?P<started>\d+)-(?P<host>[0-9a-f]+)-(?P<process>\d+)-[0-9a-f]+$")
_HEARTBEAT_SECONDS = 60
_SILENT_SECONDS = 15 * 60


def new_generation() -> str:
    return f"{int(time.time())}-{_this_host()}-{os.getpid()}-{secrets.token_hex(3)}"


def is_abandoned(index: str, meta: Json) -> bool:
    if not (draft := _GENERATION.search(index)):
        return False
    if draft["host"] == _this_host():
        return not _is_running(int(draft["process"]), int(draft["started"]))
    last_sign: int = meta.get("in_use_at", int(draft["started"]))
    return time.time() - last_sign > _SILENT_SECONDS


@contextmanager
def heartbeat(note: Callable[..., None]) -> Iterator[None]:
    done = threading.Event()

    def beat() -> None:
        while not done.wait(_HEARTBEAT_SECONDS):
            with suppress(EspersonError):
                note(in_use_at=int(time.time()))

    threading.Thread(target=beat, daemon=True).start()
    try:
        yield
    finally:
        done.set()


def _is_running(pid: int, since: int) -> bool:
    import psutil

    try:
        process = psutil.Process(pid)
        # A process that began well after the draft has only been given the same number.
        return process.status() != psutil.STATUS_ZOMBIE and process.create_time() < since + _SILENT_SECONDS
    except psutil.Error as error:
        return not isinstance(error, psutil.NoSuchProcess)


def _this_host() -> str:
    import psutil

    # Containers may share a host name, but not the start time of their first process.
    started = round(psutil.Process(min(psutil.pids())).create_time(), -1)
    return f"{zlib.crc32(f'{socket.gethostname()} {started}'.encode()):x}"
