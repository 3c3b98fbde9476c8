"""A draft index is named after the process that fills it, so that one left by a crash can be told from one in use."""

import os
import re
import secrets
import socket
import time
import zlib

import psutil

_GENERATION = re.compile(r"\.(?P<started>\d+)-(?P<host>[0-9a-f]+)-(?P<process>\d+)-[0-9a-f]+$")
# Another machine's process cannot be checked, so its draft gets longer than any load takes.
_ABANDONED_AFTER_SECONDS = 7 * 24 * 3600


def new_generation() -> str:
    return f"{int(time.time())}-{_this_host()}-{os.getpid()}-{secrets.token_hex(3)}"


def is_abandoned(index: str) -> bool:
    if not (draft := _GENERATION.search(index)):
        return False
    if draft["host"] == _this_host():
        return not psutil.pid_exists(int(draft["process"]))
    return time.time() - int(draft["started"]) > _ABANDONED_AFTER_SECONDS


def _this_host() -> str:
    # Containers may share a host name, but not the start time of their first process.
    started = round(psutil.Process(min(psutil.pids())).create_time(), -1)
    return f"{zlib.crc32(f'{socket.gethostname()} {started}'.encode()):x}"
