"""A proxy on loopback in front of the tests' engine, which can refuse, lose or alter what passes."""

import json
from contextlib import contextmanager
from dataclasses import dataclass, replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import urllib3

from esperson import Esperson
from esperson.store.addresses import addresses, authorization_of


@dataclass
class Call:
    """One request. `forward()` sends it on, and gives the engine's status and body."""

    method: str
    target: str
    body: bytes
    authorization: str | None
    forward: object

    @property
    def path(self):
        return self.target.partition("?")[0]

    def is_scroll_step(self):
        return (self.method, self.path) == ("POST", "/_search/scroll")


def error(status, kind, reason):
    return status, json.dumps({"error": {"type": kind, "reason": reason}, "status": status}).encode()


@contextmanager
def proxy(engine, answer):
    """Gives its URL. `answer(call)` returns a status and a body, or None to let the call pass."""
    upstream, login = addresses(engine.settings)[0], authorization_of(engine.settings)

    class Handler(BaseHTTPRequestHandler):
        protocol_version, disable_nagle_algorithm = "HTTP/1.1", True

        def relay(self):
            body = self.rfile.read(int(self.headers.get("content-length", 0)))
            headers = {
                name: self.headers[name] for name in ("content-type", "content-encoding") if name in self.headers
            }
            headers |= login

            def forward():
                response = pool.request(self.command, upstream + self.path, body=body or None, headers=headers)
                return response.status, response.data

            call = Call(self.command, self.path, body, self.headers.get("authorization"), forward)
            status, content = answer(call) or forward()
            self.send_response(status)
            self.send_header("content-length", str(len(content)))
            self.end_headers()
            self.wfile.write(content)

        do_GET = do_POST = do_PUT = do_DELETE = relay  # noqa: N815

        def log_message(self, *_):
            pass

    pool = urllib3.PoolManager(maxsize=10, retries=False, ca_certs=engine.settings.ca_file)
    with pool, ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


@contextmanager
def behind_proxy(engine, answer, **settings):
    """An `Esperson` whose requests all go through such a proxy."""
    with (
        proxy(engine, answer) as url,
        Esperson(replace(engine.settings, **{"url": url, "replicas": None, "workers": 0, **settings})) as esperson,
    ):
        yield esperson
