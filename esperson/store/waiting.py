"""Puts the time that the cluster takes over a request to use.

A second thread gains less: it waits for the interpreter's lock before it can even send.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from urllib3 import HTTPConnectionPool, HTTPResponse

_work: ContextVar[Callable[[], object] | None] = ContextVar("work", default=None)


@contextmanager
def meanwhile(work: Callable[[], object]) -> Iterator[None]:
    """Calls `work` once the block's first request is sent. It may send none, so `work` can only get ahead of a job."""
    token = _work.set(work)
    try:
        yield
    finally:
        _work.reset(token)


def work_while_waiting(pool: HTTPConnectionPool) -> None:
    class Connection(pool.ConnectionCls):  # type: ignore[name-defined,misc]
        def getresponse(self) -> HTTPResponse:
            if work := _work.get():
                _work.set(None)
                work()
            response: HTTPResponse = super().getresponse()
            return response

    pool.ConnectionCls = Connection
