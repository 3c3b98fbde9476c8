"""Work on behalf of someone who brought their own credentials for the cluster."""

from esperson.api.workspace import Workspace
from esperson.errors import InputError
from esperson.store.engine import Engine
from esperson.store.indices import Indices


class CallerWorkspace(Workspace):
    """Borrows another workspace's connections, and sends `authorization` in place of its credentials."""

    def __init__(self, own: Workspace, authorization: str) -> None:
        if not (authorization.strip() and authorization.isascii() and authorization.isprintable()):
            raise InputError("The credentials cannot be an Authorization header. Write `ApiKey ...` or `Basic ...`.")
        super().__init__(own.settings)
        self._own, self.authorization = own, authorization

    @property
    def engine(self) -> Engine:
        return self._own.engine.as_caller(self.authorization)

    @property
    def all_indices(self) -> Indices:
        return self._own.indices
