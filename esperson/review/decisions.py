"""A reviewer's decision. Dumped as JSON, it is a line of `esperson review export`."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any, Literal, Self, get_args

from esperson.errors import InputError

DecisionKind = Literal["confirm", "reject", "merge", "split"]

_LONGEST = {"id": 100, "name": 1000, "record": 512, "by": 200, "note": 10_000, "at": 40}


@dataclass(frozen=True, slots=True)
class Decision:
    """`pages` are, or are not, about `record`; or they are one bearer of `name`, or leave their group.

    `others` are the pages that stayed in the group: after a split, or after some pages of a match were rejected.
    `at` is ISO 8601, in UTC.
    """

    id: str
    kind: DecisionKind
    name: str
    record: str | None
    pages: tuple[str, ...]
    others: tuple[str, ...] = ()
    by: str = ""
    at: str = ""
    note: str = ""

    @classmethod
    def from_json(cls, value: object) -> Self:
        """Checks every field, since the value may come from a user's file."""
        if not isinstance(value, Mapping) or value.get("kind") not in get_args(DecisionKind):
            raise InputError(
                "This is not a decision: its `kind` is none of confirm, reject, merge and split. "
                "Give a file that `esperson review export` wrote."
            )
        kind, pages = value["kind"], _ids(value, "pages")
        if len(pages) < _fewest_pages(kind):
            raise InputError(f"Too few pages to {kind}. Give {'two' if kind == 'merge' else 'one'} or more.")
        record = _text(value, "record", needed=True) if kind in ("confirm", "reject") else None
        id_, name, at = (_text(value, key, needed=True) for key in ("id", "name", "at"))
        others = tuple(page for page in _ids(value, "others") if page not in pages)
        return cls(id_, kind, name, record, pages, others, _text(value, "by"), _in_utc(at), _text(value, "note"))

    def without(self, pages: Collection[str]) -> Self | None:
        """What is left of it once these pages are deleted."""
        kept = tuple(page for page in self.pages if page not in pages)
        others = tuple(page for page in self.others if page not in pages)
        return replace(self, pages=kept, others=others) if len(kept) >= _fewest_pages(self.kind) else None


def timestamp(moment: datetime) -> str:
    """Always of one length, so that times sort as text."""
    return moment.astimezone(UTC).isoformat(timespec="microseconds")


def _fewest_pages(kind: str) -> int:
    return 2 if kind == "merge" else 1


def _text(value: Mapping[str, Any], key: str, *, needed: bool = False) -> str:
    text = value.get(key) or ""
    if not isinstance(text, str) or len(text) > _LONGEST[key] or (needed and not text):
        raise InputError(f"The decision's `{key}` cannot be used. Give text of up to {_LONGEST[key]:,} characters.")
    return text.encode(errors="replace").decode()


def _ids(value: Mapping[str, Any], key: str) -> tuple[str, ...]:
    ids = value.get(key) or ()
    if not isinstance(ids, list | tuple) or not all(isinstance(each, str) and each for each in ids):
        raise InputError(f"The decision's `{key}` cannot be used. Give a list of page ids, each as text.")
    return tuple(dict.fromkeys(each.encode(errors="replace").decode() for each in ids))


def _in_utc(text: str) -> str:
    try:
        moment = datetime.fromisoformat(text)
        return timestamp(moment if moment.tzinfo else moment.replace(tzinfo=UTC))
    except (ValueError, OverflowError):
        raise InputError(f"The time {text!r} cannot be read. Write it as 2026-01-31T09:30:00Z.") from None
