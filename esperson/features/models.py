"""Which model reads which language. Nothing is loaded or fetched until a text needs it."""

from collections.abc import Callable
from dataclasses import dataclass

from esperson.features.analyser import Analyser, analyser
from esperson.features.embedding import Encoder, encoder
from esperson.values import Language


@dataclass(frozen=True, slots=True)
class Models:
    """Both functions must survive pickling, for workers.

    `locate` gives a language's spaCy model as a package name or folder. `locate_encoder` gives the sentence model's
    folder, or None if it is turned off.
    """

    locate: Callable[[Language], str]
    locate_encoder: Callable[[], str | None]

    def analyser(self, language: Language) -> Analyser:
        return analyser(language, self.locate(language))

    def encoder(self, language: Language) -> Encoder | None:
        return encoder(folder) if language == "en" and (folder := self.locate_encoder()) else None
