"""Keeps slow work in other processes, where it cannot hold the interpreter that searches need."""

import asyncio
import os
from concurrent.futures import BrokenExecutor, Future
from contextlib import suppress
from typing import Any, cast

from fastapi import Request, Response
from loky import ProcessPoolExecutor

from esperson.api.workers import ONE_THREAD, become_worker
from esperson.errors import SetupError
from esperson.service.answers import answer
from esperson.service.bodies import read_batch
from esperson.service.jobs import Job, Work
from esperson.settings import Settings

_WAITING_BODIES = 4


class Lane:
    """Worker processes, started on first use. They keep their models loaded, and run at a lower priority."""

    def __init__(self, settings: Settings, processes: int) -> None:
        self._settings, self._processes = settings, processes
        self._pool: ProcessPoolExecutor | None = None
        # Further requests wait with their bodies unread, so a queue takes no memory.
        self._places = asyncio.Semaphore(processes + _WAITING_BODIES)

    async def run(self, request: Request, work: Work, **options: Any) -> Response:
        async with self._places:
            batch = await read_batch(request, self._settings.limits)
            job = Job(work, options, batch, self._settings, request.scope["caller"])
            try:
                return answer(await asyncio.wrap_future(self._submit(job)))
            except BrokenExecutor:
                raise SetupError(
                    "A worker process died, perhaps for lack of memory. What was written is kept: "
                    "send the request again, in smaller batches if memory is short."
                ) from None

    def _submit(self, job: Job) -> Future[bytes]:
        # A pool that has lost a worker takes no more jobs, and this job is not to blame for that.
        with suppress(BrokenExecutor):
            if self._pool:
                return cast("Future[bytes]", self._pool.submit(job.run))
        self._pool = ProcessPoolExecutor(
            self._processes, initializer=become_worker, initargs=(os.getpid(),), env=ONE_THREAD
        )
        return self._submit(job)

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(kill_workers=True)
