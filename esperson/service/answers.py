"""Every answer is JSON, and every failure has the same shape."""

from dataclasses import dataclass
from http import HTTPStatus

import orjson
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from esperson.errors import AuthenticationError, EngineError, EspersonError, InputError


class TokenError(EspersonError):
    """The request lacks the API token."""

    code = "bad_token"
    status = 401


class OtherSiteError(EspersonError):
    """The request comes from a page of another site."""

    code = "other_site"
    status = 403


class MediaTypeError(InputError):
    """The body is not declared as JSON."""

    code = "bad_media_type"
    status = 415


@dataclass(frozen=True, slots=True)
class Error:
    """`code` is for programs. `message` says what went wrong, then the remedy."""

    code: str
    message: str


@dataclass(frozen=True, slots=True)
class Failure:
    error: Error


def answer(value: object, status: int = 200) -> Response:
    """Bytes are JSON already. Results are not validated again, which would take longer than most searches."""
    return Response(value if isinstance(value, bytes) else orjson.dumps(value), status, media_type="application/json")


def refusal(error: EspersonError) -> Response:
    response = _failure(error.status, error.code, str(error))
    if error.status == HTTPStatus.UNAUTHORIZED:
        response.headers["www-authenticate"] = "Bearer"
    return response


def handle_errors(app: FastAPI) -> None:
    @app.exception_handler(EspersonError)
    async def expected(_: Request, error: EspersonError) -> Response:
        return refusal(error)

    @app.exception_handler(AuthenticationError)
    async def not_signed_in(request: Request, error: AuthenticationError) -> Response:
        if request.scope.get("caller") is None:
            # The service's own credentials are wrong, which no caller can put right.
            return refusal(EngineError(str(error)))
        return refusal(AuthenticationError("The cluster did not accept your Authorization header. Check it."))

    @app.exception_handler(RequestValidationError)
    async def bad_parameter(_: Request, error: RequestValidationError) -> Response:
        causes = " ".join(f"Parameter {each['loc'][1]!r}: {each['msg']}." for each in error.errors())
        return refusal(InputError(f"{causes} /docs describes each parameter."))

    @app.exception_handler(ClientDisconnect)
    async def cut_short(_: Request, __: ClientDisconnect) -> Response:
        return refusal(InputError("The body was cut short. Send it again."))

    @app.exception_handler(HTTPException)
    async def no_such_call(_: Request, error: HTTPException) -> Response:
        status = HTTPStatus(error.status_code)
        response = _failure(status, status.name.lower(), f"{status.phrase}. /docs lists the calls.")
        response.headers.update(error.headers or {})
        return response

    @app.exception_handler(Exception)
    async def unexpected(_: Request, __: Exception) -> Response:
        return refusal(EspersonError("The service failed unexpectedly. Its log has the details."))


def _failure(status: int, code: str, message: str) -> Response:
    return answer(Failure(Error(code, message)), status)
