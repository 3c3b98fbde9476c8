"""A load's options as people type them, on the command line or in a URL."""

from collections.abc import Iterable

from esperson.errors import InputError


def column_roles(given: Iterable[str]) -> dict[str, list[str]]:
    roles: dict[str, list[str]] = {}
    for choice in given:
        role, _, header = map(str.strip, choice.partition("="))
        if not (role and header):
            raise InputError(f"The column {choice!r} cannot be read. Write it as ROLE=HEADER, such as name=Customer.")
        roles.setdefault(role.lower(), []).append(header)
    return roles
