"""The pages of the labelled result sets, as excerpts, and tables that describe some of their people."""

import random
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from esperson.errors import InputError
from esperson.facts import facts_at
from esperson.features.pages.documents import PageContent
from esperson.linking.excerpts import Excerpt
from esperson.settings import Limits
from esperson.sources.labelled.groups import read_labelled_names
from esperson.sources.pages.files import read_pages
from esperson.values import Page, Record, Span

_MOST_CHARACTERS = 20_000
_COLUMNS = ("occupation", "employer", "place", "born", "school")


class Bearers(NamedTuple):
    """The people of one name, each as their pages."""

    name: str
    people: list[list[Excerpt]]


def read_bearers(folder: Path) -> Iterator[Bearers]:
    """Pages that do not have the name as it was asked for are left out."""
    for labelled in read_labelled_names(folder):
        pages = (page for page in read_pages([labelled.hits], Limits()) if isinstance(page, Page))
        excerpts = {page.id: excerpt_of(page, labelled.name) for page in pages}
        people = [
            [excerpts[id_] for id_ in ids if id_ in excerpts and excerpts[id_].mentions] for ids in labelled.people
        ]
        yield Bearers(labelled.name, list(filter(None, people)))


def excerpt_of(page: Page, name: str) -> Excerpt:
    try:
        content = PageContent.of(page)
    except InputError:
        return Excerpt("", id=page.id)
    text = "\n".join(filter(None, (content.title, content.text or page.snippet)))[:_MOST_CHARACTERS]
    mentions = [Span(*found.span()) for found in re.finditer(re.escape(name), text, re.IGNORECASE)]
    return Excerpt(text, mentions, url=page.url, id=page.id)


def described(id_: str, name: str, pages: list[Excerpt], chance: random.Random) -> Record:
    """What a user would paste in: a passage or a few, of any length from a line to a page.

    It opens with dates in brackets, as an encyclopedia's description of a person does.
    """
    length = chance.choice((150, 300, 600, 2000)) // len(pages)
    passages = (page.text[max(0, page.mentions[0].start - length // 5) :][:length] for page in pages)
    return Record(id_, name, description=f"{name} (born long ago): " + "\n".join(passages))


def listed(id_: str, name: str, pages: list[Excerpt]) -> Record | None:
    """A row of what these pages state, as the facts reader has it. None if that is less than a table would have."""
    mentions = ((page.text, span.start, span.end) for page in pages for span in page.mentions[:3])
    stated = [fact for mention in mentions for fact in facts_at(*mention) if fact.sure and fact.kind in _COLUMNS]
    columns = {fact.kind: fact.text for fact in reversed(stated)}
    return Record(id_, name, columns=columns) if len(columns) > 1 else None
