"""The calls that link texts."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from os import PathLike
from typing import Any

from esperson.api import saving
from esperson.api.base import DEFAULT, Client
from esperson.api.inputs import Source, many
from esperson.errors import InputError
from esperson.linking.results import LinkedText
from esperson.linking.settings import LinkingSettings
from esperson.values import File, Language, Method, Problem, Text


class LinkCalls(Client):
    def link(
        self,
        texts: Source[Text],
        *,
        collection: str = DEFAULT,
        method: Method | LinkingSettings = "default",
        language: Language | None = None,
        save: bool = False,
        encoding: str | None = None,
        problems: list[Problem] | None = None,
    ) -> list[LinkedText]:
        """Link each text's mentions to the collection's records. A string is a text, and its id is its number.

        A `Path` or `File` stands for all that `index` reads from it. What cannot be read of these raises, unless a list
        is given as `problems`, to which it is then added.
        `save` also writes the links to the index that the dashboard shows.
        """
        return list(
            self.iter_links(
                texts,
                collection=collection,
                method=method,
                language=language,
                save=save,
                encoding=encoding,
                problems=problems,
            )
        )

    def iter_links(
        self,
        texts: Source[Text],
        *,
        collection: str = DEFAULT,
        method: Method | LinkingSettings = "default",
        language: Language | None = None,
        save: bool = False,
        encoding: str | None = None,
        problems: list[Problem] | None = None,
    ) -> Iterator[LinkedText]:
        """`link`, for more texts than fit in memory."""
        from esperson.api.link.texts import link_texts
        from esperson.sources.texts import text_from_json

        unsaved: deque[Text] = deque(maxlen=None if save else 0)

        def checked() -> Iterator[Text]:
            for number, item in enumerate(self._with_files_read(texts, encoding, problems), 1):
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

    def _with_files_read(
        self, texts: Source[Text], encoding: str | None, problems: list[Problem] | None
    ) -> Iterator[Any]:
        from esperson.sources.texts import read_texts

        for are_files, run in groupby(many(texts), lambda item: isinstance(item, PathLike | File)):
            for item in read_texts(run, self.settings.limits, encoding=encoding) if are_files else run:
                if not isinstance(item, Problem):
                    yield item
                elif problems is None:
                    raise InputError(f"{item.where}: {item.cause}")
                else:
                    problems.append(item)
