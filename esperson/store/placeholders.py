"""Empty indices that tell Kibana the fields of each kind of data, before there is any."""

from contextlib import suppress
from typing import get_args

from esperson.errors import ConflictError
from esperson.store.engine import Engine
from esperson.store.indices import IndexKind, checked_name
from esperson.store.templates import create_index, template


def add_placeholders(engine: Engine) -> None:
    """Without one, a panel whose data view matches no index shows an error. No collection's name starts with '_'."""
    prefix = checked_name(engine.settings.prefix, "prefix")
    for kind in get_args(IndexKind):
        with suppress(ConflictError):
            create_index(engine, f"{prefix}-{kind}-_fields", template(kind)["template"])
