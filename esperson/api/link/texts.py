"""Links texts to a collection's records."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from functools import partial
from threading import Thread

from esperson.api.ingest.records import no_records
from esperson.api.link.table import record_store
from esperson.api.workspace import Workspace
from esperson.errors import InputError, LimitError
from esperson.features.analyser import Analysis
from esperson.linking.linker import Linker
from esperson.linking.passages import Passage
from esperson.linking.results import LinkedText
from esperson.linking.settings import LinkingSettings
from esperson.settings import Limits
from esperson.store.records import RecordStore
from esperson.text.folding import has_japanese, language_of
from esperson.values import Language, Text

_BATCHES_AT_ONCE = 3
_BATCH_TEXTS = 125
_BATCH_CHARACTERS = 50_000


def link_texts(
    workspace: Workspace,
    collection: str,
    texts: Iterable[Text],
    settings: LinkingSettings,
    *,
    language: Language | None = None,
) -> Iterator[LinkedText]:
    """One answer for each text, in order. A collection without records is an error at once."""
    found = workspace.indices.find_all(collection, ("records", "pages"))
    if "records" not in found or not workspace.engine.count(found["records"].alias, {"match_all": {}}):
        raise no_records(collection)
    store = record_store(workspace, found["records"], found.get("pages"))
    return link_in(workspace, store, texts, settings, language)


def link_in(
    workspace: Workspace,
    store: RecordStore,
    texts: Iterable[Text],
    settings: LinkingSettings,
    language: Language | None = None,
) -> Iterator[LinkedText]:
    linker = Linker(store, settings)

    def analyse(text: str, language: Language) -> Analysis:
        return workspace.models.analyser(language).analyse(text) if any(map(str.isalpha, text)) else Analysis()

    def link_batch(batch: list[Text]) -> list[LinkedText]:
        passages = [Passage(text.text, _language(text.text, language), analyse, text.date) for text in batch]
        linked = linker.link(passages, [text.mentions for text in batch])
        return [LinkedText(text.id, mentions) for text, mentions in zip(batch, linked, strict=True)]

    # One batch is scored while the engine searches for another.
    pending: deque[Future[list[LinkedText]]] = deque()
    for batch in _batches(texts, workspace.settings.limits):
        pending.append(_in_background(partial(link_batch, batch)))
        if len(pending) == _BATCHES_AT_ONCE:
            yield from pending.popleft().result()
    for future in pending:
        yield from future.result()


def _in_background(work: Callable[[], list[LinkedText]]) -> Future[list[LinkedText]]:
    """An executor's threads are joined at exit, so Ctrl-C would have to wait for the batch to end."""
    future: Future[list[LinkedText]] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    Thread(target=run, name="link", daemon=True).start()
    return future


def _language(text: str, assumed: Language | None) -> Language:
    return "ja" if assumed == "ja" and has_japanese(text) else language_of(text)


def _batches(texts: Iterable[Text], limits: Limits) -> Iterator[list[Text]]:
    batch: list[Text] = []
    size = 0
    for text in texts:
        _check(text, limits)
        batch.append(text)
        size += len(text.text)
        if len(batch) >= _BATCH_TEXTS or size >= _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _check(text: Text, limits: Limits) -> None:
    if len(text.text) > limits.text_characters:
        raise LimitError(
            f"Text {text.id!r} is over {limits.text_characters:,} characters. "
            "Split it, or raise ESPERSON_LIMIT_TEXT_CHARACTERS."
        )
    try:
        text.text.encode()
    except UnicodeError:
        raise InputError(f"Text {text.id!r} is not valid Unicode. Check how it was decoded.") from None
    for span in text.mentions or ():
        if not 0 <= span.start < span.end <= len(text.text):
            raise InputError(
                f"The mention from {span.start} to {span.end} is empty, or outside text {text.id!r}. "
                "Count Unicode code points from 0, and leave the end out."
            )
