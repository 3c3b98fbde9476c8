"""Counts and times requests, for Prometheus."""

import time
from collections.abc import Iterator
from contextlib import suppress

import psutil
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 60)


class Metrics:
    """Labels name the call, never a collection, a person or an id."""

    def __init__(self, app: ASGIApp, registry: CollectorRegistry) -> None:
        self._app = app
        ProcessCollector(registry=registry)
        registry.register(_AllProcesses())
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


class _AllProcesses(Collector):
    """What the service and its workers use together. `process_*` tells only of the first."""

    def collect(self) -> Iterator[Metric]:
        service = psutil.Process()
        seconds, resident = 0.0, 0
        for process in (service, *service.children(recursive=True)):
            with suppress(psutil.Error):
                # The time of a worker that has ended is counted by its parent.
                times = process.cpu_times()
                seconds += times.user + times.system + times.children_user + times.children_system
                resident += process.memory_info().rss
        yield CounterMetricFamily("esperson_cpu_seconds", "Processor time of the service and its workers.", seconds)
        yield GaugeMetricFamily("esperson_resident_memory_bytes", "Memory of the service and its workers.", resident)
