"""What the labelled sets do not test: phones, addresses, and katakana for names in Latin script.

python -m benchmarks.link_checks
"""

import csv
import random
from pathlib import Path

from esperson.api.evaluate.links import temporary_table
from esperson.api.link.texts import link_in
from esperson.api.workspace import Workspace
from esperson.linking.settings import LinkingSettings
from esperson.settings import Settings
from esperson.values import Json, Method
from training.linking.texts import namesake_shop_texts, read_table, text_about

KATAKANA_FILE = Path(__file__).with_name("link_katakana.csv")
"""Model-labelled spellings of 100 names of shops-ja, drawn at random from those that are all in Latin script."""

_METHODS: tuple[Method, ...] = ("default", "paper")


def check_shops(settings: Settings, data: Path) -> Json:
    workspace, rows = Workspace(settings), read_table(data, "shops-ja")
    by_id = {row.id: row for row in rows}
    with KATAKANA_FILE.open(encoding="utf-8", newline="") as file:
        chance = random.Random(0)
        spelt = [text_about(by_id[row["id"]], row["katakana"], "", chance) for row in csv.DictReader(file)]
    namesakes = namesake_shop_texts(rows, 500)
    figures: Json = {}
    with temporary_table(workspace, rows) as (store, _):
        for method in _METHODS:
            linked = list(link_in(workspace, store, namesakes, LinkingSettings.of(method)))
            figures[f"namesakes_linked_by_{method}"] = sum(text.mentions[0].record == text.id for text in linked) / 500
        linked = list(link_in(workspace, store, spelt, LinkingSettings(listed=20)))
    proposed = [text.id in (each.id for each in text.mentions[0].candidates) for text in linked]
    figures["katakana_candidate_recall"] = sum(proposed) / len(spelt)
    figures["katakana_linked"] = sum(text.mentions[0].record == text.id for text in linked) / len(spelt)
    return figures


if __name__ == "__main__":
    for name, figure in check_shops(Settings.from_environment(), Path("data")).items():
        print(f"{name:<30}{figure:.3f}")
