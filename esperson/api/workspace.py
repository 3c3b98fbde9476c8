"""Connection set-up: the one place that knows of the local engine and of fetched models."""

import threading
from dataclasses import replace
from functools import cache, partial

from esperson.features.models import Models
from esperson.settings import Settings
from esperson.store.engine import Engine
from esperson.store.indices import Indices
from esperson.values import Language


class Workspace:
    """What every job needs. The cluster is reached, and the local engine started, on first use."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.models = Models(partial(_locate_model, settings))
        self._engine: Engine | None = None
        self._connecting = threading.Lock()

    @property
    def engine(self) -> Engine:
        with self._connecting:
            if self._engine is None:
                self._engine = Engine(_with_cluster(self.settings))
            return self._engine

    @property
    def indices(self) -> Indices:
        return Indices(self.engine)

    def close(self) -> None:
        with self._connecting:
            if self._engine:
                self._engine.close()
            self._engine = None


def _with_cluster(settings: Settings) -> Settings:
    if not settings.uses_local_engine:
        return settings
    from esperson.local.node import LocalNode

    # Credentials that are meant for another cluster are not sent to this one.
    return replace(settings, url=LocalNode(settings).start(), api_key=None, username=None, password=None)


@cache
def _locate_model(settings: Settings, language: Language) -> str:
    from esperson.local.models import locate_model

    return locate_model(settings, language)
