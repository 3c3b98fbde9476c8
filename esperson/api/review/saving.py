"""Saves decisions that contradict no other, also when several reviewers work at once."""

import random
import time
from collections.abc import Mapping, Sequence
from dataclasses import asdict

from esperson.api.review.ledger import Ledger
from esperson.errors import BusyError
from esperson.review.contradictions import Contradiction, contradiction
from esperson.review.decisions import Decision
from esperson.review.subjects import subject_of
from esperson.store.decisions import DecisionStore
from esperson.store.engine import Engine
from esperson.store.indices import Index, IndexKind

_LONGEST_PAUSES = (0.05, 0.1, 0.2, 0.4, 0.8, 1.6, 3.2, 3.2)


def save_decisions(
    own: Engine, writer: Engine, indices: Mapping[IndexKind, Index], decisions: Sequence[Decision]
) -> dict[str, Contradiction]:
    """Returns those that were refused, by id.

    The cluster has no transactions. So each writer looks again after writing, and of two who contradict each other at
    least one then sees the other. Whoever does withdraws, and tries again after a random pause.
    """
    alias = indices["decisions"].alias
    store, refused = DecisionStore(writer, alias), dict[str, Contradiction]()
    for pause in _LONGEST_PAUSES:
        refused |= _contradicted(Ledger(own, indices), decisions)
        if not (decisions := [each for each in decisions if each.id not in refused]):
            return refused
        store.add(list(map(asdict, decisions)))
        DecisionStore(own, alias).refresh()
        if not (raced := _contradicted(Ledger(own, indices), decisions)):
            return refused
        store.delete(raced)
        DecisionStore(own, alias).refresh()
        decisions = [each for each in decisions if each.id in raced]
        time.sleep(random.uniform(0, pause))
    raise BusyError("Others kept deciding about the same pages, so this decision was not saved. Send it again.")


def _contradicted(ledger: Ledger, decisions: Sequence[Decision]) -> dict[str, Contradiction]:
    """Each is checked against what is stored, and against those before it that passed."""
    ledger.load(
        (page for each in decisions for page in (*each.pages, *each.others)),
        (each.record for each in decisions if each.record is not None),
    )
    ledger.add(decisions)
    unchecked, refused = {each.id for each in decisions}, {}
    for each in decisions:
        names, records = subject_of(each, ledger.records), [each.record] if each.record is not None else []
        related = ledger.about(names, (*each.pages, *each.others), records, whole=True)
        if found := contradiction(each, [one for one in related if one.id not in unchecked]):
            refused[each.id] = found
        else:
            unchecked.remove(each.id)
    return refused
