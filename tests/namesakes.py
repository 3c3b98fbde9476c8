"""Fictional namesakes, written and labelled by a model.

In a file of `corpora`, a line is a page, as "title | text", and a blank line comes before the next person.
"""

from pathlib import Path

from esperson import Page

FILES = {"Marian Holt": "marian-holt", "Owen Pryce": "owen-pryce", "田中太郎": "tanaka-taro", "佐藤恵": "sato-megumi"}


def people(name):
    """Each person's pages."""
    blocks = Path(__file__).with_name("corpora").joinpath(f"{FILES[name]}.txt").read_text("utf-8").split("\n\n")
    return [
        [_page(f"{FILES[name]}-{person}{number}", line) for number, line in enumerate(block.splitlines())]
        for person, block in zip("abcdefghijklmnop", blocks, strict=False)
    ]


def pages(*names):
    return [page for name in names for person in people(name) for page in person]


def truth(name):
    return [[page.id for page in person] for person in people(name)]


def grouped_ids(found):
    return sorted(sorted(hit.id for hit in group.hits) for group in found.groups)


def found_ids(found):
    return {hit.id for group in found.groups for hit in group.hits}


def _page(id_, line):
    title, text = line.split(" | ")
    return Page(id_, title=title, text=text)
