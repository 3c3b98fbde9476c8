import json

import pytest

from esperson.grouping.default.model import shipped_model
from training.grouping import merges, probe, weights

pytestmark = pytest.mark.once

REFIT = "The shipped weights are stale. Run: python -m training.grouping --write"


def test_the_shipped_weights_were_fitted_on_todays_features(workspace):
    recorded = json.loads(probe.RECORDED.read_text("utf-8"))
    # Quantised vectors differ a little between processors.
    assert probe.measure(workspace.models) == pytest.approx(recorded, rel=0.01, abs=0.02), REFIT


def test_the_shipped_model_has_the_terms_that_the_fit_would_give_it():
    def terms(layout):
        return {condition: list(own) for condition, own in layout.items()}

    model = shipped_model()
    shipped, fitted = (
        (model.curves, model.merging, model.confidence),
        (weights.KNOTS, merges.MERGING, merges.CONFIDENCE),
    )
    assert list(map(terms, shipped)) == list(map(terms, fitted)), REFIT
