"""Counts and times requests, for Prometheus."""

import time

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 60)


class Metrics:
    """Labels name the call, never a collection, a person or an id."""

    def __init__(self, app: ASGIApp, registry: CollectorRegistry) -> None:
        self._app = app
        ProcessCollector(registry=registry)
        self._answered = Counter("esperson_requests", "Requests answered.", ("call", "status"), registry=registry)
        self._open = Gauge("esperson_requests_in_progress", "Requests not yet answered.", registry=registry)
        self._seconds = Histogram(
            "esperson_request_seconds", "Time to answer.", ("call",), buckets=_SECONDS, registry=registry
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        started, status = time.perf_counter(), 500

        async def send_noted(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        try:
            with self._open.track_inprogress():
                return await self._app(scope, receive, send_noted)
        finally:
            call = getattr(scope.get("route"), "name", "other")
            self._answered.labels(call, status).inc()
            self._seconds.labels(call).observe(time.perf_counter() - started)
