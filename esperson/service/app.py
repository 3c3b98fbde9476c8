"""Puts the service together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from importlib.metadata import version
from pathlib import Path

from fastapi import Depends, FastAPI
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from fastapi_offline import FastAPIOffline
from prometheus_client import CollectorRegistry

from esperson.api.client import Esperson
from esperson.api.workers import worker_count
from esperson.service import data_calls, operations, review_calls, screen_calls, search_calls, upload_calls
from esperson.service.answers import Failure, handle_errors
from esperson.service.bodies import JSON
from esperson.service.guard import PROBES, TOKEN_HEADER, Guard
from esperson.service.lanes import Lane
from esperson.service.metrics import Metrics
from esperson.service.origins import named_origins
from esperson.service.parameters import refuse_unread
from esperson.service.reconcile import calls as reconcile_calls
from esperson.service.searching import Searching
from esperson.values import Json

_STATIC = Path(__file__).with_name("static")
_MOST_READERS = 4
# As a `model`, it would be described in each call's own media type, and one of those is HTML.
_FAILURE = {JSON: {"schema": {"$ref": f"#/components/schemas/{Failure.__name__}"}}}
_FAILURES: dict[int | str, Json] = {"default": {"description": "A failure", "content": _FAILURE}}
_ABOUT = f"""Tells namesakes apart in Elasticsearch results, and links them to your own records.

If the service has an API token, send it as a bearer token. To work with your own permissions in the cluster, send your
credentials for it in `Authorization`, and the token in `{TOKEN_HEADER}`."""


def create_app(esperson: Esperson) -> FastAPI:
    """An ASGI application. Whoever made `esperson` closes it."""
    settings = esperson.settings
    # With a lane of its own, a long load never holds up `group` or `link`.
    reading, writing = Lane(settings, min(worker_count(settings) or 1, _MOST_READERS)), Lane(settings, 1)
    searching = Searching(settings, worker_count(settings))

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        with closing(reading), closing(writing), closing(searching):
            yield

    app = FastAPIOffline(
        title="esperson",
        description=_ABOUT,
        version=version("esperson"),
        lifespan=lifespan,
        redoc_url=None,
        static_url="/docs/static",
        swagger_ui_parameters={"validatorUrl": None, "defaultModelsExpandDepth": 0},
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.esperson, app.state.reading, app.state.writing = esperson, reading, writing
    app.state.searching, app.state.registry = searching, CollectorRegistry()

    strict = [Depends(refuse_unread)]
    for router in (
        search_calls.router,
        screen_calls.router,
        review_calls.router,
        data_calls.router,
        upload_calls.router,
    ):
        app.include_router(router, prefix="/v1", responses=_FAILURES, dependencies=strict)
    # The reconciliation protocol's clients add parameters of their own.
    app.include_router(reconcile_calls.router, prefix="/v1", responses=_FAILURES)
    app.include_router(operations.router, dependencies=strict)
    app.mount("/static", StaticFiles(directory=_STATIC), name="static")

    @app.get("/", include_in_schema=False)
    async def web_page() -> FileResponse:
        return FileResponse(_STATIC / "index.html")

    handle_errors(app)
    app.add_middleware(Guard, token=settings.token, origins=named_origins(settings.origins))
    app.add_middleware(Metrics, registry=app.state.registry)
    if settings.token:
        _describe_the_token(app)
    return app


def _describe_the_token(app: FastAPI) -> None:
    """The guard checks it before any route is chosen, so FastAPI does not know of it."""
    document = app.openapi()
    document["components"]["securitySchemes"] = {
        "bearer": {"type": "http", "scheme": "bearer"},
        "header": {"type": "apiKey", "in": "header", "name": TOKEN_HEADER},
    }
    document["security"] = [{"bearer": []}, {"header": []}]
    for probe in PROBES:
        document["paths"][probe]["get"]["security"] = []
