"""`esperson demo`."""

from dataclasses import replace
from pathlib import Path

from esperson.cli.link import show_links
from esperson.cli.options import Url, connect

_FILES = Path(__file__).parents[1] / "demo"
_NAME = "Dana Whitlock"
_PEOPLE, _SHOPS = "esperson-demo", "esperson-demo-ja"


def demo(url: Url = None) -> None:
    """Group four fictional namesakes, and link Japanese posts to shops."""
    from esperson.cli.group_view import show_groups
    from esperson.cli.terminal import out
    from esperson.sources.texts import read_texts
    from esperson.values import Text

    def step(command: str) -> None:
        out.print(f"$ esperson {command}", style="bold magenta", soft_wrap=True)

    with connect(url) as esperson:
        step(f"index pages.jsonl -c {_PEOPLE}")
        esperson.index(_FILES / "pages.jsonl", collection=_PEOPLE)
        step(f"records load people.csv -c {_PEOPLE}")
        esperson.load_records(_FILES / "people.csv", collection=_PEOPLE)
        step(f'search "{_NAME}" -c {_PEOPLE}')
        show_groups(esperson.search(_NAME, collection=_PEOPLE))

        out.print()
        step(f"records load shops.csv -c {_SHOPS}")
        esperson.load_records(_FILES / "shops.csv", collection=_SHOPS)
        step(f"link posts.jsonl -c {_SHOPS}")
        posts = [
            each for each in read_texts([_FILES / "posts.jsonl"], esperson.settings.limits) if isinstance(each, Text)
        ]
        for post, linked in zip(posts, esperson.link(posts, collection=_SHOPS), strict=True):
            found = tuple(mention for mention in linked.mentions if mention.candidates)
            show_links(replace(linked, id=post.text, mentions=found))
    out.print(f"\nThe files are in {_FILES}.", soft_wrap=True)
    out.print(f"To browse the result, run `esperson serve` and choose the collection {_PEOPLE}.", soft_wrap=True)
