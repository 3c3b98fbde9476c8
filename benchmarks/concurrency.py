"""Sixteen clients search one `esperson serve` for a minute, on recombined pages."""

import time
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle

import httpx
import numpy as np
import psutil

from benchmarks.corpus import MADE_UP_NAMES
from benchmarks.harness import Bench, data_folder, run_command, say, seconds_of
from benchmarks.searching import index_recombined, search_over_http
from esperson.values import Json

_CLIENTS, _SECONDS, _MEMORY_SAMPLES = 16, 60, 6
_HITS_OF_NAMES = (150, 150, 150)
_NAMES = MADE_UP_NAMES[: len(_HITS_OF_NAMES)]


def measure_concurrency(bench: Bench) -> Json:
    index_recombined(bench, data_folder(), _HITS_OF_NAMES)
    with bench.serving() as service, ThreadPoolExecutor(_CLIENTS) as pool:
        for name in _NAMES * 10:
            search_over_http(service, name)
        say(f"Searching with {_CLIENTS} clients for {_SECONDS} seconds")
        server, memory, started = psutil.Process(service.process.pid), [], time.monotonic()
        clients = [pool.submit(_client, service.url, started + _SECONDS) for _ in range(_CLIENTS)]
        for _ in range(_MEMORY_SAMPLES):
            time.sleep(_SECONDS / _MEMORY_SAMPLES)
            memory.append(round(sum(each.memory_info().rss for each in (server, *server.children())) / 1e6))
        outcomes = [outcome for client in clients for outcome in client.result()]
        seconds = time.monotonic() - started
    times = [outcome for outcome in outcomes if outcome is not None]
    p50, p99 = (np.percentile(times, (50, 99)) * 1000).tolist()
    return {
        "requests": len(outcomes),
        "errors": len(outcomes) - len(times),
        "per_second": len(times) / seconds,
        "p50_ms": p50,
        "p99_ms": p99,
        "memory_mb": memory,
    }


def _client(url: str, deadline: float) -> list[float | None]:
    """The seconds that each search took, or None if it failed."""
    outcomes: list[float | None] = []
    names = cycle(_NAMES)
    with httpx.Client(base_url=url, timeout=30, trust_env=False) as service:
        while time.monotonic() < deadline:
            try:
                outcomes.append(seconds_of(search_over_http, service, next(names)))
            except (httpx.HTTPError, RuntimeError) as error:
                say(repr(error))
                outcomes.append(None)
    return outcomes


if __name__ == "__main__":
    run_command(__doc__, measure_concurrency)
