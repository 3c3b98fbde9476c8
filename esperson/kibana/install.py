"""Imports the saved objects through Kibana's API."""

import ssl
from urllib.parse import urlsplit

import orjson
import urllib3

from esperson.errors import AuthenticationError, EngineError, EspersonError, ForbiddenError, InputError, SetupError
from esperson.kibana.objects import dashboard_id, export
from esperson.settings import Settings
from esperson.store.addresses import authorization_of, checked_ca_file
from esperson.values import Json


def install(kibana_url: str, settings: Settings) -> str:
    """Returns the dashboard's address. `kibana_url` may end in a base path, or in /s/SPACE."""
    base = _checked_url(kibana_url)
    outcome = _import(base, settings)
    if not outcome["success"]:
        failed = ", ".join(f"{each['id']} ({each['error']['type']})" for each in outcome.get("errors", ()))
        raise SetupError(f"Kibana did not import {failed}. Check its version against docs/kibana.md.")
    # Kibana gives an object a new id if another space has its own.
    moved = {each["id"]: each.get("destinationId") for each in outcome.get("successResults", ())}
    dashboard = dashboard_id(settings.prefix)
    return f"{base}/app/dashboards#/view/{moved.get(dashboard) or dashboard}"


def _import(base: str, settings: Settings) -> Json:
    trusted = ssl.create_default_context()
    if settings.ca_file:
        trusted.load_verify_locations(checked_ca_file(settings.ca_file))
    try:
        # A redirect is not followed, since the credentials would go with it.
        with urllib3.PoolManager(ssl_context=trusted, timeout=settings.timeout, retries=False) as pool:
            response = pool.request(
                "POST",
                f"{base}/api/saved_objects/_import?overwrite=true",
                fields={"file": ("esperson.ndjson", export(settings.prefix), "application/ndjson")},
                headers={"kbn-xsrf": "true", "osd-xsrf": "true", **authorization_of(settings)},
            )
    except urllib3.exceptions.SSLError:
        raise EngineError(f"The TLS connection to {base} could not be verified. Check ESPERSON_CA_FILE.") from None
    except urllib3.exceptions.HTTPError:
        raise EngineError(f"Cannot reach {base}. Check that Kibana is running, and --kibana-url.") from None
    try:
        outcome = orjson.loads(response.data)
    except orjson.JSONDecodeError:
        outcome = None
    if not (response.status == 200 and isinstance(outcome, dict) and "success" in outcome):
        raise _refusal(base, response.status, outcome.get("message") if isinstance(outcome, dict) else None)
    return outcome


def _refusal(base: str, status: int, message: object) -> EspersonError:
    if status == 401:
        return AuthenticationError(
            "Kibana did not accept the credentials. Check ESPERSON_API_KEY, or ESPERSON_USERNAME and ESPERSON_PASSWORD."
        )
    if status == 403:
        return ForbiddenError("Kibana refused the import. Use an account that may manage its saved objects.")
    return EngineError(
        f"{base} answered the import with status {status}{f' ({message})' if message else ''}. "
        "Check that Kibana is ready, and that --kibana-url has its scheme and base path."
    )


def _checked_url(url: str) -> str:
    try:
        parts = urlsplit(url)
    except ValueError:
        parts = urlsplit("")
    if parts.scheme not in ("http", "https") or not parts.hostname or "@" in parts.netloc:
        raise InputError(
            "Kibana's URL cannot be read. Write it like http://localhost:5601, "
            "and give credentials in ESPERSON_API_KEY, or ESPERSON_USERNAME and ESPERSON_PASSWORD."
        )
    # An address copied from the browser goes on into one of Kibana's apps.
    return f"{parts.scheme}://{parts.netloc}{parts.path.partition('/app/')[0].rstrip('/')}"
