"""Keeps slow work in other processes, where it cannot hold the interpreter that searches need."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from fastapi import Request, Response
from starlette.requests import ClientDisconnect

from esperson.service.answers import answer
from esperson.service.bodies import Body, read_batch
from esperson.service.jobs import Work, in_worker
from esperson.service.workers import Job, Worker
from esperson.settings import Limits, Settings

_WAITING_BODIES = 4
# A job with a smaller body ends sooner than a new worker would load its models.
_BYTES_WORTH_STOPPING = 20_000

Reader = Callable[[Request, Limits], Awaitable[Body]]


class Lane:
    """Worker processes, started on first use. They do one job each at a time, at a lower priority."""

    def __init__(self, settings: Settings, processes: int) -> None:
        self._settings = settings
        self._workers: list[Worker] = []
        self._turns = asyncio.Semaphore(processes)
        # Further requests wait with their bodies unread, so a queue takes no memory.
        self._places = asyncio.Semaphore(processes + _WAITING_BODIES)

    async def run(
        self, request: Request, work: Work, *, read: Reader = read_batch, stoppable: bool = False, **options: Any
    ) -> Response:
        """A `stoppable` job writes nothing, and is given up when its client leaves."""
        async with self._places:
            body = await read(request, self._settings.limits)
            job = partial(in_worker, self._settings, request.scope["caller"], work, body, **options)
            if not stoppable:
                return answer(await self._in_turn(job))
            doing = self._in_turn(job, kill=len(body.content) >= _BYTES_WORTH_STOPPING)
            return answer(await _while_wanted(request, doing))

    async def _in_turn(self, job: Job, *, kill: bool = False) -> bytes:
        async with self._turns:
            worker = self._idle_worker()
            doing = asyncio.ensure_future(worker.run(job))
            try:
                return await asyncio.shield(doing)
            except asyncio.CancelledError:
                if kill:
                    worker.kill()
                await asyncio.gather(doing, return_exceptions=True)
                raise

    def _idle_worker(self) -> Worker:
        """The oldest, which has most likely loaded its models."""
        self._workers = [worker for worker in self._workers if worker.is_alive]
        if not (idle := next((worker for worker in self._workers if not worker.load), None)):
            self._workers.append(idle := Worker(background=True))
        return idle

    def close(self) -> None:
        for worker in self._workers:
            worker.kill()


async def _while_wanted(request: Request, work: Awaitable[bytes]) -> bytes:
    # After the body, the only thing that a client can still send is its leaving.
    doing, leaving = asyncio.ensure_future(work), asyncio.ensure_future(request.receive())
    await asyncio.wait((doing, leaving), return_when=asyncio.FIRST_COMPLETED)
    leaving.cancel()
    if doing.cancel():
        raise ClientDisconnect
    return doing.result()
