"""The calls that orchestrators and monitors make."""

import logging
from dataclasses import dataclass

from fastapi import APIRouter, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from starlette.responses import PlainTextResponse

from esperson.errors import EngineError, EspersonError
from esperson.service.answers import Failure, answer

router = APIRouter(tags=["Operations"])

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Status:
    status: str


@router.get("/healthz", response_model=Status)
async def health() -> Response:
    """The process is up. This needs no token."""
    return answer(Status("ok"))


@router.get("/readyz", response_model=Status, responses={503: {"model": Failure}})
def readiness(request: Request) -> Response:
    """The cluster answers, and accepts the service's credentials. This needs no token."""
    try:
        request.app.state.esperson.workspace.engine.health()
    except EspersonError as error:
        # Anyone may ask, and the cause names the cluster's address.
        _log.warning("Not ready: %s", error)
        raise EngineError("The service cannot use the cluster. Its log says why.") from None
    return answer(Status("ready"))


@router.get("/metrics", response_class=PlainTextResponse)
async def metrics(request: Request) -> Response:
    """Counts and times of requests, for Prometheus."""
    return Response(generate_latest(request.app.state.registry), media_type=CONTENT_TYPE_LATEST)
