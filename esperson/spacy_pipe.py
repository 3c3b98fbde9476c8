"""`nlp.add_pipe("esperson_linker")`: sets `kb_id_` on a document's entities to the ids of a collection's records."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import tee
from typing import TYPE_CHECKING

from spacy.language import Language
from spacy.tokens import Doc

from esperson.values import Span, Text

if TYPE_CHECKING:
    from esperson.api.client import Esperson

NIL = "NIL"
"""What spaCy's own linker gives an entity that has no record."""


@Language.factory(
    "esperson_linker",
    default_config={"collection": "default", "threshold": None},
    requires=["doc.ents"],
    assigns=["token.ent_kb_id"],
)
class Linker:
    """spaCy imports this whenever it makes a pipeline, so the rest of esperson is imported on first use."""

    def __init__(self, nlp: Language, name: str, collection: str, threshold: float | None) -> None:
        self.name, self.collection, self.threshold = name, collection, threshold

    @cached_property
    def esperson(self) -> "Esperson":
        """From the ESPERSON_* variables, so that no secret is saved with a pipeline. Assign another to replace it."""
        from esperson.api.client import Esperson

        return Esperson()

    def __call__(self, doc: Doc) -> Doc:
        (linked,) = self.pipe([doc])
        return linked

    def pipe(self, docs: Iterable[Doc], batch_size: int | None = None) -> Iterator[Doc]:
        """Linking makes its own batches."""
        from esperson.linking.settings import LinkingSettings

        settings = LinkingSettings() if self.threshold is None else LinkingSettings(threshold=self.threshold)
        asked, waiting = tee(docs)
        texts = (
            Text(str(number), doc.text, tuple(Span(entity.start_char, entity.end_char) for entity in doc.ents))
            for number, doc in enumerate(asked)
        )
        answers = self.esperson.iter_links(texts, collection=self.collection, method=settings)
        for doc, linked in zip(waiting, answers, strict=True):
            for entity, mention in zip(doc.ents, linked.mentions, strict=True):
                for token in entity:
                    token.ent_kb_id_ = mention.record or NIL
            yield doc
