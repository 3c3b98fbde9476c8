"""Spreads model work over the cores, in order and with little in flight, so that memory stays flat."""

import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import contextmanager
from itertools import chain, islice
from typing import TypeVar

from esperson.errors import EspersonError
from esperson.settings import Settings

Job = TypeVar("Job")
Result = TypeVar("Result")

ONE_THREAD = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1")
_JOBS_PER_WORKER = 4
_JOBS_AHEAD = 16


def batched(items: Iterable[Job], size: int) -> Iterator[list[Job]]:
    rest = iter(items)
    while batch := list(islice(rest, size)):
        yield batch


def worker_count(settings: Settings) -> int:
    from loky import cpu_count

    return cpu_count() if settings.workers is None else settings.workers


def in_parallel(
    work: Callable[[Job], Result], jobs: Iterable[Job], settings: Settings, *, few: int = 1
) -> Iterator[Result]:
    """`map`, in worker processes. Up to `few` jobs are done here instead, since a worker takes a second to start."""
    rest = iter(jobs)
    first = list(islice(rest, few + 1))
    if len(first) <= few or not (workers := worker_count(settings)):
        yield from map(work, chain(first, rest))
        return

    pending: deque[Future[Result]] = deque()
    with _pool(workers) as pool:
        for job in chain(first, rest):
            pending.append(pool.submit(work, job))
            if len(pending) >= workers * _JOBS_PER_WORKER:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


def with_helpers(
    work: Callable[[Job], Result], jobs: Iterable[Job], settings: Settings, *, few: int = 1
) -> Iterator[Result]:
    """`map`, for work that loads no model. This process is one of the workers, and others join after `few` jobs."""
    rest = iter(jobs)
    yield from map(work, islice(rest, few))
    if not (ahead := list(islice(rest, 1))) or (helpers := worker_count(settings) - 1) < 1:
        yield from map(work, chain(ahead, rest))
        return

    pending: deque[Future[Result]] = deque()
    with _pool(helpers) as pool:
        for job in chain(ahead, rest):
            if sum(not each.done() for each in pending) < 2 * helpers:
                pending.append(pool.submit(work, job))
            else:
                pending.append(Future())
                pending[-1].set_result(work(job))
            while pending and (pending[0].done() or len(pending) > (helpers + 1) * _JOBS_AHEAD):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


@contextmanager
def _pool(workers: int) -> Iterator[Executor]:
    # Unlike multiprocessing, loky needs no `__main__` guard in the caller's script.
    from loky import ProcessPoolExecutor

    pool = ProcessPoolExecutor(workers, initializer=become_worker, initargs=(os.getpid(),), env=ONE_THREAD)
    try:
        yield pool
    except BrokenExecutor:
        raise EspersonError(
            "A worker process died, perhaps for lack of memory. What was written is kept: "
            "run again to finish, with a lower ESPERSON_WORKERS if memory is short."
        ) from None
    finally:
        pool.shutdown(kill_workers=True)


def become_worker(parent: int) -> None:
    """Leave Ctrl-C to the parent, yield the CPU to searches, and never outlive the parent."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(1)

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(1)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
