"""Opens the port, and runs the service on it."""

import socket

import uvicorn

from esperson.api.client import Esperson
from esperson.errors import InputError, SetupError
from esperson.service.app import create_app
from esperson.service.guard import is_loopback
from esperson.service.memory import spare_the_memory_manager

_BACKLOG = 2048


def listen(host: str, port: int, token: str | None) -> socket.socket:
    if token and not (token.isascii() and token.isprintable() and token == token.strip()):
        raise InputError("The API token cannot be sent in a header. Set ESPERSON_TOKEN to letters and digits.")
    try:
        # IPv4 first, since that is what most clients try for localhost.
        family, *_, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
    except (OSError, UnicodeError):
        raise InputError(f"{host!r} is not an address of this machine. Give --host one such as 127.0.0.1.") from None
    if not (token or is_loopback(str(address[0]))):
        raise InputError(
            f"On {host}, anyone who can reach this machine could read and delete the data. "
            "Set ESPERSON_TOKEN to a long random string, or leave out --host."
        )
    try:
        return socket.create_server(address, family=family, backlog=_BACKLOG)
    except OSError as error:
        cause = (error.strerror or "").partition(" (")[0]
        raise SetupError(f"Cannot listen on {host}:{port}: {cause}. Choose another --port or --host.") from None


def address_of(listener: socket.socket) -> str:
    host, port, *_ = listener.getsockname()
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def run(esperson: Esperson, listener: socket.socket) -> None:
    """Until interrupted. Requests under way are finished first."""
    # An access log would be a list of the people who were searched for.
    config = uvicorn.Config(create_app(esperson), access_log=False, log_level="warning", server_header=False, ws="none")
    spare_the_memory_manager()
    uvicorn.Server(config).run([listener])
