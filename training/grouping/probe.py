"""Notices when the shipped weights are stale: when what goes into the model is no longer what it was fitted on.

The fit records the mean of every input on the fictional namesakes of the tests, and a test measures them again.
"""

import json
from pathlib import Path

import numpy as np

from esperson.features.models import Models
from esperson.features.pages.content import PageContent
from esperson.features.pages.parts import PageReader
from esperson.grouping.background import Strangers
from esperson.grouping.default.comparison import ComparedPages
from esperson.grouping.default.confidence import member_signals
from esperson.grouping.default.merging import pages_by_label
from esperson.grouping.default.model import shipped_model
from esperson.grouping.default.pairs import candidate_pairs
from esperson.grouping.hitset import HitSet
from esperson.grouping.named_pages import NameReader
from esperson.names import Name
from tests import namesakes

RECORDED = Path(__file__).with_name("probe.json")

_NAMES = "Marian Holt", "田中太郎"


def measure(models: Models) -> dict[str, float]:
    found = {}
    for text in _NAMES:
        name, given = Name.parse(text), namesakes.pages(text)
        reader = NameReader(name)
        hits = HitSet([reader.read(PageReader(PageContent.of(each), models).read(0)[0]) for each in given], name)
        pages = ComparedPages(hits, np.ones(hits.size, bool), Strangers(), shipped_model())
        described, in_twos = pages.described(), np.arange(hits.size) // 2
        inputs = {
            "features": len(pages.weights) / hits.size,
            **described.of_entries,
            **described.of_features,
            **candidate_pairs(pages, in_twos).signals,
            **{f"member's {key}": own for key, own in member_signals(pages, pages_by_label(in_twos)[:-1]).items()},
        }
        found |= {f"{text}: {key}": round(float(np.mean(own)), 3) for key, own in inputs.items()}
    return found


def save(models: Models) -> None:
    RECORDED.write_text(json.dumps(measure(models), indent=2, ensure_ascii=False) + "\n", "utf-8")
