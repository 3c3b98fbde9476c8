"""The fit of linking's weights: a conditional logit, with "no record" as one of the choices."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import orjson
from numpy.typing import NDArray
from scipy import sparse
from scipy.optimize import minimize

from esperson.linking.decision import is_open
from esperson.linking.scores import Score
from training.linking.meanings import GROUPS, MENTIONS, Meanings

_SHRINKAGE = 3e-4


class Choices(NamedTuple):
    """A row of signals for each candidate. `owner` numbers the choice that a row belongs to.

    `share` is the set's weight in the fit. A set with `own_odds` has as many strangers as we chose to put in, so it
    gets a constant of its own, and teaches only what the evidence is worth.
    """

    names: list[str]
    rows: sparse.csr_array
    owner: NDArray[np.int64]
    right: NDArray[np.float64]
    share: float
    own_odds: bool


def choices(
    cases: Iterable[tuple[Sequence[Score], str | None]], meanings: Meanings, share: float, *, own_odds: bool = False
) -> Choices:
    """Each case is the candidates, and the right id. The weights have no say where a key decides."""
    undecided = ((scores, gold) for scores, gold in cases if not any(score.cue for score in scores))
    rows = [
        (score.signals, at, score.option.record.id == gold)
        for at, (scores, gold) in enumerate(undecided)
        for score in filter(is_open, scores)
    ]
    signals, owner, right = zip(*rows, strict=True)
    table = sparse.csr_array(np.array([[row.get(name, 0) for name in meanings] for row in signals], float))
    owners = np.unique(owner, return_inverse=True)[1]
    return Choices(list(meanings), table, owners, np.array(right, float), share, own_odds)


def fit(sets: Sequence[Choices], meanings: Meanings) -> dict[str, float]:
    """A signal of the sets that is not among the `meanings` gets no weight."""
    names = sets[0].names

    def loss(parameters: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        weights = parameters[: len(names)]
        total, slope = _SHRINKAGE * weights @ weights / 2, _SHRINKAGE * weights
        constants = []
        for each, constant in zip(sets, parameters[len(names) :], strict=True):
            sums = each.rows @ weights + constant
            odds = np.exp(np.minimum(sums, 30))
            wholes = 1 + np.bincount(each.owner, odds)
            scale = each.share / len(wholes)
            errors = scale * (odds / wholes[each.owner] - each.right)
            total += scale * (np.log(wholes).sum() - sums @ each.right)
            slope = slope + errors @ each.rows
            constants.append(errors.sum())
        return float(total), np.concatenate([slope, constants])

    bounds = [meanings[name][0] if name in meanings else (0, 0) for name in names]
    bounds += [(None, None) if each.own_odds else (0, 0) for each in sets]
    best = minimize(loss, np.zeros(len(bounds)), jac=True, method="L-BFGS-B", bounds=bounds, options={"ftol": 1e-7})
    return {name: round(float(weight), 2) + 0.0 for name, weight in zip(names, best.x, strict=False)}


def write_weights(file: Path, mentions: Mapping[str, float], groups: Mapping[str, float]) -> None:
    sections = []
    for model, weights, meanings in (("mentions", mentions, MENTIONS), ("groups", groups, GROUPS)):
        entries = (
            f'    "{name}": {{"weight": {weight}, "meaning": {orjson.dumps(meanings[name][1]).decode()}}}'
            for name, weight in weights.items()
        )
        sections.append(f'  "{model}": {{\n' + ",\n".join(entries) + "\n  }")
    file.write_text("{\n" + ",\n".join(sections) + "\n}\n", encoding="utf-8")
