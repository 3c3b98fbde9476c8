"""Where the cluster is and who we are there, from the settings. No message repeats a value, which may be a secret."""

from base64 import b64decode, b64encode
from pathlib import Path
from urllib.parse import unquote, urlsplit

from esperson.errors import InputError
from esperson.settings import Settings


def addresses(settings: Settings) -> list[str]:
    """The cluster's URLs without any credentials in them, safe to show."""
    try:
        urls = _urls(settings) if settings.url else [_cloud_url(settings.cloud_id or "")]
        shown = [f"{url.partition('://')[0]}://{_after_login(url).partition('?')[0].rstrip('/')}" for url in urls]
        parts = list(map(urlsplit, shown))
        if parts and all(each.scheme in ("http", "https") and each.hostname and each.port != 0 for each in parts):
            return shown
    except ValueError:
        pass
    if not settings.url:
        raise InputError("The cloud id cannot be read. Copy ESPERSON_CLOUD_ID again from the deployment's page.")
    raise InputError(
        "The cluster's URL cannot be read. Write it like https://localhost:9200, "
        "and give credentials in ESPERSON_API_KEY, or ESPERSON_USERNAME and ESPERSON_PASSWORD."
    )


def authorization_of(settings: Settings) -> dict[str, str]:
    """The header that carries the settings' credentials, if they have any."""
    if settings.api_key:
        key = settings.api_key.strip()
        if not (key.isascii() and key.isprintable()):
            raise InputError("The API key has characters that no key has. Copy ESPERSON_API_KEY again.")
        return {"authorization": f"ApiKey {_base64(key) if ':' in key else key}"}
    if settings.username:
        return _basic(settings.username, settings.password or "")
    for url in _urls(settings):
        if login := url.partition("://")[2].rpartition("@")[0]:
            username, _, password = login.partition(":")
            return _basic(unquote(username), unquote(password))
    return {}


def checked_ca_file(file: Path) -> str:
    import ssl

    try:
        ssl.create_default_context(cafile=file)
    except OSError:
        raise InputError(f"Cannot read a PEM certificate from {file}. Correct ESPERSON_CA_FILE.") from None
    return str(file)


def _urls(settings: Settings) -> list[str]:
    return [url.strip() for url in (settings.url or "").split(",") if url.strip()]


def _after_login(url: str) -> str:
    return url.partition("://")[2].rpartition("@")[2]


def _cloud_url(cloud_id: str) -> str:
    """A cloud id is `LABEL:` and then `DOMAIN[:PORT]$CLUSTER$KIBANA` in Base64."""
    domain, cluster, *_ = b64decode(cloud_id.strip().rpartition(":")[2] + "==").decode("ascii").split("$")
    return f"https://{cluster}.{domain}"


def _basic(username: str, password: str) -> dict[str, str]:
    return {"authorization": f"Basic {_base64(f'{username}:{password}')}"}


def _base64(text: str) -> str:
    return b64encode(text.encode(errors="surrogateescape")).decode()
