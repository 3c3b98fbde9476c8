"""Ids that a group keeps as pages arrive, although nothing is stored."""

from collections.abc import Iterable
from hashlib import blake2b


def group_id(pages: Iterable[tuple[int, str]]) -> str:
    """Made from its oldest page, given when each was first indexed and its id.

    Leave out the pages that are only shared from another group, so that no two groups of a search get one id.
    """
    return blake2b(min(pages)[1].encode(errors="replace"), digest_size=8).hexdigest()
