"""`esperson demo`."""

from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from esperson.cli.link_view import show_links
from esperson.cli.options import Url, connect

if TYPE_CHECKING:
    from esperson.api.client import Esperson

_FILES = Path(__file__).parents[1] / "demo"
_NAME = "Dana Whitlock"
_PEOPLE, _SHOPS = "esperson-demo", "esperson-demo-ja"
_IN_DOUBT, _HER_PAGE, _NOTE, _REVIEWER = "0417", "page-02", "Our client is the drummer", "demo"


def demo(url: Url = None) -> None:
    """Group four fictional namesakes, screen a table, decide a doubt, and link Japanese posts to shops."""
    from esperson.cli.group_view import show_groups
    from esperson.cli.terminal import out
    from esperson.sources.texts import read_texts
    from esperson.values import Text

    with connect(url) as esperson:
        _step(f"index pages.jsonl -c {_PEOPLE}")
        esperson.index(_FILES / "pages.jsonl", collection=_PEOPLE)
        _step(f"records load people.csv clients.csv -c {_PEOPLE}")
        esperson.load_records([_FILES / "people.csv", _FILES / "clients.csv"], collection=_PEOPLE)
        _step(f'search "{_NAME}" -c {_PEOPLE}')
        show_groups(esperson.search(_NAME, collection=_PEOPLE))

        out.print()
        _screen_and_decide(esperson)

        _step(f"records load shops.csv -c {_SHOPS}")
        esperson.load_records(_FILES / "shops.csv", collection=_SHOPS)
        _step(f"link posts.jsonl -c {_SHOPS}")
        posts = [
            each for each in read_texts([_FILES / "posts.jsonl"], esperson.settings.limits) if isinstance(each, Text)
        ]
        for post, linked in zip(posts, esperson.link(posts, collection=_SHOPS), strict=True):
            found = tuple(mention for mention in linked.mentions if mention.candidates)
            show_links(replace(linked, id=post.text, mentions=found))
    out.print(f"\nThe files are in {_FILES}.", soft_wrap=True)
    out.print(f"To browse the result, run `esperson serve` and choose the collection {_PEOPLE}.", soft_wrap=True)


def _screen_and_decide(esperson: "Esperson") -> None:
    from esperson.cli.screen_view import show_decision, show_screening, show_status, show_totals

    earlier = esperson.decisions(collection=_PEOPLE, record=_IN_DOUBT)
    esperson.undo([each.id for each in earlier if each.by == _REVIEWER], collection=_PEOPLE)
    _step(f"screen -c {_PEOPLE}")
    results = list(esperson.screen(collection=_PEOPLE))
    for result in results:
        (show_screening if result.id == _IN_DOUBT else show_status)(result)
    show_totals(len(results), Counter(each.status for each in results), only_changes=False)
    # Whoever has tried reviewing on the demo keeps their answer.
    if all(each.by == _REVIEWER for each in earlier):
        _step(f'review confirm {_IN_DOUBT} {_HER_PAGE} -c {_PEOPLE} --note "{_NOTE}"')
        show_decision(esperson.confirm(_IN_DOUBT, [_HER_PAGE], collection=_PEOPLE, note=_NOTE, by=_REVIEWER))
        _step(f"screen --record {_IN_DOUBT} -c {_PEOPLE}")
        show_screening(next(esperson.screen([_IN_DOUBT], collection=_PEOPLE)))


def _step(command: str) -> None:
    from esperson.cli.terminal import out

    out.print(f"$ esperson {command}", style="bold magenta", soft_wrap=True)
