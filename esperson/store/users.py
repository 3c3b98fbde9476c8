"""Who the cluster takes someone to be."""

from typing import NamedTuple

from esperson.errors import AuthenticationError, BusyError, EspersonError
from esperson.store.engine import Engine
from esperson.values import Json


class User(NamedTuple):
    """`key` also tells apart one user's API keys, which may each see other documents."""

    name: str
    key: str


def signed_in(engine: Engine) -> User | None:
    """None if the cluster has no security. Elasticsearch and OpenSearch each lack the other's call."""
    for path, field in (("/_security/_authenticate", "username"), ("/_plugins/_security/authinfo", "user_name")):
        if field in (answer := _asked(engine, path)):
            return User(answer[field], " ".join(filter(None, (answer[field], answer.get("api_key", {}).get("id")))))
    return None


def _asked(engine: Engine, path: str) -> Json:
    try:
        return dict(engine.request("GET", path))
    except (AuthenticationError, BusyError):
        raise
    except EspersonError:
        return {}
