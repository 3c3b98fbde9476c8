"""Connection set-up: the one place that knows of the local engine and of fetched models."""

import threading
from collections.abc import Callable, Sequence
from functools import cache, partial

from esperson.features.models import Models
from esperson.settings import Settings
from esperson.store.engine import Engine
from esperson.store.indices import IndexKind, Indices
from esperson.store.remembered import Found, RememberedIndices, Result
from esperson.values import Language


class Workspace:
    """What every job needs. The cluster is reached, and the local engine started, on first use."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.models = Models(partial(_locate_model, settings), partial(_locate_encoder, settings))
        self._engine: Engine | None = None
        self._connecting = threading.Lock()
        self._remembered = RememberedIndices()

    @property
    def engine(self) -> Engine:
        with self._connecting:
            if self._engine is None:
                self._engine = _connect(self.settings)
            return self._engine

    @property
    def indices(self) -> Indices:
        return Indices(self.engine)

    @property
    def all_indices(self) -> Indices:
        """Also those that a caller may not see. A deletion that cannot reach one must fail, not leave it be."""
        return self.indices

    def with_indices(self, collection: str, kinds: Sequence[IndexKind], read: Callable[[Found], Result]) -> Result:
        """`read` those of the kinds that the collection has. It may be called twice, so it must change nothing."""
        return self._remembered.run(self.indices, collection, kinds, read)

    def close(self) -> None:
        with self._connecting:
            if self._engine:
                self._engine.close()
            self._engine = None


def _connect(settings: Settings) -> Engine:
    if not settings.uses_local_engine:
        return Engine(settings)
    from esperson.local.node import LocalNode

    node = LocalNode(settings)
    return Engine(node.client_settings(node.start()), node.noted_url)


@cache
def _locate_model(settings: Settings, language: Language) -> str:
    from esperson.local.models import locate_model

    return locate_model(settings, language)


@cache
def _locate_encoder(settings: Settings) -> str | None:
    from esperson.local.models import locate_encoder

    return locate_encoder(settings)
