"""Spreads searches over the cores."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import Any

from anyio import to_thread
from fastapi import Request, Response

from esperson.errors import SetupError
from esperson.service.answers import answer
from esperson.service.jobs import Work, in_worker, prepare_to_search
from esperson.service.parameters import esperson_for
from esperson.service.workers import Worker
from esperson.settings import Settings

# A search spends part of its time waiting for the cluster, so a process takes several at once.
_THREADS = 16


class Searching:
    """A lone search runs in the service's process. Those that overlap go to worker processes, started on need."""

    def __init__(self, settings: Settings, processes: int) -> None:
        self._settings, self._processes = settings, processes if processes > 1 else 0
        self._workers: list[Worker] = []
        self._starting: dict[Worker, asyncio.Task[None]] = {}
        self._under_way = 0

    async def run(self, request: Request, work: Work, **options: Any) -> Response:
        """`work` is a module's function that takes an `Esperson` and the options, and writes nothing."""
        self._under_way += 1
        try:
            if self._under_way > 1 and (worker := self._least_busy()):
                job = partial(in_worker, self._settings, request.scope["caller"], work, **options)
                return answer(await worker.run(job))
            return await to_thread.run_sync(lambda: answer(work(esperson_for(request), **options)))
        finally:
            self._under_way -= 1

    def _least_busy(self) -> Worker | None:
        self._workers = [worker for worker in self._workers if worker.is_alive]
        ready = [worker for worker in self._workers if worker not in self._starting]
        if len(self._workers) < min(self._processes, self._under_way):
            self._workers.append(worker := Worker(_THREADS))
            self._starting[worker] = asyncio.create_task(self._prepare(worker))
        return min(ready, key=lambda worker: worker.load, default=None)

    async def _prepare(self, worker: Worker) -> None:
        with suppress(SetupError):
            await worker.run(prepare_to_search)
        del self._starting[worker]

    def close(self) -> None:
        for worker in self._workers:
            worker.kill()
