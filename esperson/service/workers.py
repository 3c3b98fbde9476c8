"""A process that does jobs for the service, and keeps its models and connections between them."""

import asyncio
import os
import signal
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from itertools import count
from multiprocessing.connection import Connection

from anyio import to_thread
from loky.backend import get_context

from esperson.api.workers import ONE_THREAD, become_worker
from esperson.errors import EspersonError, SetupError
from esperson.service.memory import spare_the_memory_manager

Job = Callable[[], bytes]


class Worker:
    """Does up to `threads` jobs at once. A `background` worker yields the processor to searches."""

    def __init__(self, threads: int = 1, *, background: bool = False) -> None:
        context = get_context("loky")
        self._pipe, theirs = context.Pipe()
        arguments = (theirs, threads, os.getpid() if background else None)
        self._process = context.Process(target=_serve, args=arguments, env=ONE_THREAD)
        self._process.start()
        theirs.close()
        self.is_alive, self.load = True, 0
        self._numbers, self._sending = count(), threading.Lock()
        self._pending: dict[int, Future[bytes]] = {}
        threading.Thread(target=self._receive, daemon=True).start()

    async def run(self, job: Job) -> bytes:
        outcome: Future[bytes] = Future()
        # A future that is running cannot be cancelled under the thread that settles it.
        outcome.set_running_or_notify_cancel()
        self.load += 1
        try:
            await to_thread.run_sync(self._send, job, outcome)
            return await asyncio.wrap_future(outcome)
        finally:
            self.load -= 1

    def kill(self) -> None:
        if self.is_alive:
            self.is_alive = False
            with suppress(ProcessLookupError):
                os.kill(self._process.pid, signal.SIGKILL)

    def _send(self, job: Job, outcome: Future[bytes]) -> None:
        with self._sending:
            if not self.is_alive:
                raise _died()
            self._pending[number := next(self._numbers)] = outcome
            # If the worker has just died, `_receive` says so.
            with suppress(OSError):
                self._pipe.send((number, job))

    def _receive(self) -> None:
        try:
            with suppress(EOFError, OSError):
                while True:
                    self._settle(*self._pipe.recv())
        finally:
            self._clear_up()

    def _settle(self, number: int, result: bytes | Exception) -> None:
        if isinstance(result, Exception):
            self._pending.pop(number).set_exception(result)
        else:
            self._pending.pop(number).set_result(result)

    def _clear_up(self) -> None:
        with self._sending:
            self.is_alive = False
            self._pipe.close()
        for outcome in self._pending.values():
            outcome.set_exception(_died())
        self._process.join()


def _died() -> SetupError:
    return SetupError(
        "A worker process died, perhaps for lack of memory. What was written is kept: "
        "send the request again, in smaller batches if memory is short."
    )


def _serve(pipe: Connection, threads: int, yields_to: int | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if yields_to is None:
        spare_the_memory_manager()
    else:
        become_worker(yields_to)
    pool, answering = ThreadPoolExecutor(threads), threading.Lock()

    def do(number: int, job: Job) -> None:
        result = _outcome_of(job)
        with answering:
            pipe.send((number, result))

    with suppress(EOFError, OSError):
        while True:
            pool.submit(do, *pipe.recv())
    # The service is gone, so nobody waits for the jobs under way.
    os._exit(0)


def _outcome_of(job: Job) -> bytes | Exception:
    try:
        return job()
    except EspersonError as error:
        return error
    except Exception:
        # The exception itself may not survive pickling, and its traceback would not.
        return RuntimeError(traceback.format_exc())
