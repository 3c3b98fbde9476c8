"""Real news against a table of invented private people, none of whom it can be about. Every link is a false one.

python -m benchmarks.link_strangers
"""

import random
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from benchmarks.harness import data_folder
from esperson.api.evaluate.links import temporary_table
from esperson.api.link.texts import link_in
from esperson.api.workspace import Workspace
from esperson.linking.settings import LinkingSettings
from esperson.settings import Limits, Settings
from esperson.sources.labelled.links import read_labelled_texts
from esperson.sources.pages.files import read_pages
from esperson.values import Json, Page, Record, Span, Text
from training.linking import people
from training.linking.texts import read_table

_PEOPLE = 12_000
_ARTICLES = 150


def check_strangers(settings: Settings, data: Path) -> Json:
    """Links in 1,000 mentions. The texts are links/news, and some of news-made, whose mentions are found."""
    workspace, figures = Workspace(settings), {}
    texts = [*read_labelled_texts(data / "links" / "news", settings.limits).texts, *_articles(data)]
    rows = list(_rows(data))
    without_years = [replace(row, columns={k: v for k, v in row.columns.items() if k != "birth_year"}) for row in rows]
    for label, table in (("with_birth_years", rows), ("without_birth_years", without_years)):
        with temporary_table(workspace, table) as (store, _):
            linked = list(link_in(workspace, store, texts, LinkingSettings()))
        mentions = [mention for text in linked for mention in text.mentions]
        links = [f"{each.text} → {each.candidates[0].name}" for each in mentions if each.record]
        figures[label] = {"mentions": len(mentions), "links_in_1000": 1000 * len(links) / len(mentions), "links": links}
        # Finding the mentions takes most of the time.
        spans = (tuple(Span(mention.start, mention.end) for mention in text.mentions) for text in linked)
        texts = [replace(text, mentions=own) for text, own in zip(texts, spans, strict=True)]
    return figures


def _articles(data: Path) -> list[Text]:
    files = sorted((data / "groups" / "news-made").glob("*/hits.jsonl"))
    pages = {page.id: page for page in read_pages(files, Limits()) if isinstance(page, Page)}
    return [Text(id_, pages[id_].text) for id_ in random.Random(0).sample(sorted(pages), _ARTICLES)]


def _rows(data: Path) -> Iterator[Record]:
    """Real given and family names, joined at random and as often as they occur."""
    chance, names = random.Random(11), people.Names.of(read_table(data, "players-en"))
    for number in range(_PEOPLE):
        person = people.invent("en", names.draw(chance)[0], chance)
        columns = {"occupation": person.job[0], "employer": person.employer, "city": person.city[0]}
        yield Record(str(number), person.name, columns=columns | {"birth_year": str(person.born[0])})


if __name__ == "__main__":
    for name, figure in check_strangers(Settings.from_environment(), data_folder()).items():
        print(name, figure)
