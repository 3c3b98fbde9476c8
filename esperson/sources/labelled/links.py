"""Labelled mentions: a folder with records.jsonl and documents.jsonl."""

from dataclasses import dataclass
from pathlib import Path

from esperson.errors import InputError
from esperson.settings import Limits
from esperson.sources.fields import json_object, scalar_text
from esperson.sources.json_rows import json_rows
from esperson.sources.streams import label, naming, open_stream, text_blocks
from esperson.sources.texts import text_from_json
from esperson.values import Problem, Text


@dataclass(frozen=True, slots=True)
class LabelledTexts:
    """`gold` has a record's id, or None, for each mention of each text in turn."""

    records: Path
    texts: list[Text]
    gold: list[str | None]


def read_labelled_texts(folder: Path, limits: Limits) -> LabelledTexts:
    tables, documents = sorted(folder.glob("records.*")), folder / "documents.jsonl"
    if not tables or not documents.is_file():
        raise InputError(f"{folder} needs records.jsonl (or .csv) and documents.jsonl. See docs/records.md.")
    labelled = LabelledTexts(tables[0], [], [])
    with naming(documents), open_stream(documents, limits) as stream:
        for row in json_rows(text_blocks(stream), label(documents), limits, lambda data: _labelled(data, limits)):
            if isinstance(row, Problem):
                raise InputError(f"{row.where}: {row.cause}")
            labelled.texts.append(row[0])
            labelled.gold.extend(row[1])
    if not labelled.gold:
        raise InputError(f"{documents} has no labelled mentions. See docs/records.md.")
    return labelled


def _labelled(data: object, limits: Limits) -> tuple[Text, list[str | None]]:
    text = text_from_json(data, limits)
    mentions = json_object(data, "text", limits).get("mentions")
    if not isinstance(mentions, list) or not all("gold" in mention for mention in mentions):
        raise InputError('Give "mentions", each with a record\'s id or null as "gold".')
    return text, [None if mention["gold"] is None else scalar_text(mention["gold"]) for mention in mentions]
