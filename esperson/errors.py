"""Every error that esperson raises on purpose. A message says what went wrong, then the remedy."""


class EspersonError(Exception):
    """`code` and `status` are what the HTTP service reports."""

    code = "error"
    status = 500


class InputError(EspersonError):
    """A file, value or setting cannot be used as given."""

    code = "bad_input"
    status = 400


class LimitError(InputError):
    """Input is past one of `Settings.limits`."""

    code = "too_large"
    status = 413


class NotFoundError(EspersonError):
    """There is no such collection, index, page or record."""

    code = "not_found"
    status = 404


class ConflictError(EspersonError):
    """What is stored rules the request out: a foreign index, another format or model, or a job under way."""

    code = "conflict"
    status = 409


class SetupError(EspersonError):
    """The local engine or a model could not be installed or started."""

    code = "setup_failed"
    status = 503


class EngineError(EspersonError):
    """The cluster is out of reach, refused to work, or gave a partial answer."""

    code = "engine_failed"
    status = 503


class BusyError(EngineError):
    """The cluster is overloaded, and the same request may work later."""

    code = "engine_busy"
    status = 429


class AuthenticationError(EngineError):
    """The cluster does not accept the credentials."""

    code = "unauthenticated"
    status = 401


class ForbiddenError(EngineError):
    """The credentials lack a privilege."""

    code = "forbidden"
    status = 403
