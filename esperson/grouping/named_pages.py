"""What a search reads of a page, and where the name stands in it."""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from esperson.features.pages.packed import Part
from esperson.names import Name
from esperson.names.mentions import MentionFinder, usual_form
from esperson.names.surroundings import Written

_PARTS_WITH_THE_NAME = 2
_MOST_PARTS = 100


class NamedParts(NamedTuple):
    """Some parts of a page, from its first. Offsets are in `text`, which is theirs joined.

    `mentions` are of the whole name if there are any, and `anchors` are those and the family name alone.
    `form` is the mention that stands for the page.
    """

    parts: list[Part]
    text: str
    mentions: list[Written]
    anchors: list[Written]
    form: Written | None


class NameReader:
    def __init__(self, name: Name) -> None:
        self._find = MentionFinder(name)
        self._is_one_word = len(name.words) == 1 and not name.given

    def read(self, first: Part) -> NamedParts:
        return self._named([(first, self.find(first.text))])

    def find(self, text: str) -> list[Written]:
        return self._find(text, surnames=True)

    def has_name(self, found: Iterable[Written]) -> bool:
        return any(map(self._is_whole, found))

    def with_the_name(self, page: NamedParts, later: Iterable[Part]) -> NamedParts:
        """The page, with the first few of these later parts that hold the name."""
        found = ((part, self.find(part.text)) for part in later)
        named = islice((each for each in found if self.has_name(each[1])), _PARTS_WITH_THE_NAME)
        return self._named([(page.parts[0], page.anchors), *named])

    def whole(self, page: NamedParts, later: Iterable[Part]) -> NamedParts:
        """The page with its later parts. Of a very long one, those that hold the name are taken first."""
        found = sorted(((part, self.find(part.text)) for part in later), key=lambda each: not self.has_name(each[1]))
        kept = sorted(found[:_MOST_PARTS], key=lambda each: each[0].number)
        return self._named([(page.parts[0], page.anchors), *kept])

    def _named(self, found: list[tuple[Part, list[Written]]]) -> NamedParts:
        text, anchors = found[0][0].text, list(found[0][1])
        for part, own in found[1:]:
            anchors += [each._replace(start=each.start + len(text), end=each.end + len(text)) for each in own]
            text += part.text
        mentions = list(filter(self._is_whole, anchors)) or anchors
        return NamedParts([part for part, _ in found], text, mentions, anchors, usual_form(mentions))

    def _is_whole(self, written: Written) -> bool:
        return self._is_one_word or not (written.loose and len(written.name.words) == 1)
