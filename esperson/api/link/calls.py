"""The calls that link texts."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from esperson.api import saving
from esperson.api.base import DEFAULT, Client
from esperson.api.inputs import many
from esperson.linking.results import LinkedText
from esperson.linking.settings import LinkingSettings
from esperson.values import Language, Method, Text


class LinkCalls(Client):
    def link(
        self,
        texts: str | Text | Mapping[str, Any] | Iterable[str | Text | Mapping[str, Any]],
        *,
        collection: str = DEFAULT,
        method: Method | LinkingSettings = "default",
        language: Language | None = None,
        save: bool = False,
    ) -> list[LinkedText]:
        """Link each text's mentions to the collection's records. A string is a text, and its id is its number.

        `save` also writes the links to the index that the dashboard shows.
        """
        return list(self.iter_links(texts, collection=collection, method=method, language=language, save=save))

    def iter_links(
        self,
        texts: str | Text | Mapping[str, Any] | Iterable[str | Text | Mapping[str, Any]],
        *,
        collection: str = DEFAULT,
        method: Method | LinkingSettings = "default",
        language: Language | None = None,
        save: bool = False,
    ) -> Iterator[LinkedText]:
        """`link`, for more texts than fit in memory."""
        from esperson.api.link.texts import link_texts
        from esperson.sources.texts import text_from_json

        unsaved: deque[Text] = deque(maxlen=None if save else 0)

        def checked() -> Iterator[Text]:
            for number, item in enumerate(many(texts), 1):
                data = {"text": item} if isinstance(item, str) else item
                text = data if isinstance(data, Text) else text_from_json(data, self.settings.limits)
                # Every call counts from 1, so a text without an id is saved under a digest of its content.
                unsaved.append(text)
                yield text if isinstance(data, Text) or "id" in data else replace(text, id=str(number))

        settings = method if isinstance(method, LinkingSettings) else LinkingSettings.of(method)
        linked = link_texts(self.workspace, collection, checked(), settings, language=language)
        if not save:
            return linked
        return saving.saving_links(self.workspace, collection, ((unsaved.popleft(), each) for each in linked))
