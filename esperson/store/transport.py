"""HTTP to the cluster's nodes, on urllib3. The `elasticsearch` package takes longer to import than a search to run."""

import gzip
import time
from collections.abc import Callable, Mapping
from itertools import count

import urllib3
from urllib3 import exceptions

from esperson.errors import EngineError
from esperson.settings import Settings
from esperson.store.addresses import addresses, checked_ca_file

Locate = Callable[[], str | None]
"""Gives the local engine's present URL, or None while it is stopped."""

_CONNECTIONS_PER_NODE = 40
_RETRIES = 3
_GATEWAY_FAULTS = (502, 504)
_AVOID_SECONDS = 30


class Transport:
    """Takes the nodes in turn. After a broken connection or a gateway's fault, a request is sent again.

    The first try may have reached the cluster, so whoever sends what is not idempotent must check its outcome.
    """

    def __init__(self, settings: Settings, locate: Locate | None = None) -> None:
        self._settings, self._locate, self._urls = settings, locate, addresses(settings)
        self.address = ", ".join(self._urls)
        self._turn = count()
        self._failed_at: dict[str, float] = {}
        self._pool = urllib3.PoolManager(
            len(self._urls),
            maxsize=_CONNECTIONS_PER_NODE,
            retries=False,
            timeout=settings.timeout or None,
            ca_certs=self._authorities(),
        )

    def close(self) -> None:
        self._pool.clear()

    def send(
        self, method: str, target: str, body: bytes | None, headers: Mapping[str, str], resend: bool = True
    ) -> tuple[int, bytes]:
        """The answer's status and body. A redirect is not followed, since the credentials would go with it."""
        if not self._settings.url:  # Elastic Cloud, which is far away and charges for traffic
            body, headers = compressed(body, {**headers, "accept-encoding": "gzip"})
        retries = max(_RETRIES, len(self._urls)) if resend else 0
        while True:
            url, retries = self._next_url(), retries - 1
            try:
                response = self._pool.urlopen(method, url + target, redirect=False, body=body, headers=headers)
            except exceptions.HTTPError as error:
                self._failed_at[url] = time.monotonic()
                if retries < 0 or self._would_only_wait_again(error):
                    raise self._unreachable(error) from None
            else:
                if retries < 0 or response.status not in _GATEWAY_FAULTS:
                    return response.status, response.data

    def _would_only_wait_again(self, error: exceptions.HTTPError) -> bool:
        is_silent = type(error) is exceptions.ConnectTimeoutError
        return isinstance(error, exceptions.ReadTimeoutError) or (is_silent and len(self._urls) == 1)

    def _next_url(self) -> str:
        if self._locate:
            # Asked every time: the engine may be back on another port, and another program on its old one.
            if url := self._locate():
                return url
            raise _local_engine_stopped()
        recently = time.monotonic() - _AVOID_SECONDS
        if well := [url for url in self._urls if self._failed_at.get(url, recently) <= recently]:
            return well[next(self._turn) % len(well)]
        return min(self._urls, key=self._failed_at.__getitem__)

    def _authorities(self) -> str | None:
        if not any(url.startswith("https") for url in self._urls):
            return None
        import certifi

        return checked_ca_file(self._settings.ca_file) if self._settings.ca_file else certifi.where()

    def _unreachable(self, error: exceptions.HTTPError) -> EngineError:
        if isinstance(error, exceptions.SSLError):
            return EngineError(
                f"The TLS connection to {self.address} could not be verified. Check the host name, and that the "
                "cluster speaks https. If it has its own certificate authority, set ESPERSON_CA_FILE."
            )
        if isinstance(error, exceptions.ReadTimeoutError):
            return EngineError(
                f"{'The local engine' if self._locate else self.address} did not answer "
                f"within {self._settings.timeout:g} s. Try again, or raise ESPERSON_TIMEOUT."
            )
        if self._locate:
            return _local_engine_stopped()
        return EngineError(
            f"Cannot reach {self.address}. Check that the cluster is running, and the scheme and port in ESPERSON_URL."
        )


def compressed(body: bytes | None, headers: Mapping[str, str]) -> tuple[bytes | None, Mapping[str, str]]:
    if not body or "content-encoding" in headers:
        return body, headers
    return gzip.compress(body, 3), {**headers, "content-encoding": "gzip"}


def _local_engine_stopped() -> EngineError:
    return EngineError("The local engine is not running. Start it with `esperson engine start`.")
