"""Which spaCy model reads which language. Nothing is loaded or fetched until a text needs it."""

from collections.abc import Callable
from dataclasses import dataclass

from esperson.features.analyser import Analyser, analyser
from esperson.values import Language


@dataclass(frozen=True, slots=True)
class Models:
    """`locate` gives a language's model as a package name or folder. It must survive pickling, for workers."""

    locate: Callable[[Language], str]

    def analyser(self, language: Language) -> Analyser:
        return analyser(language, self.locate(language))
