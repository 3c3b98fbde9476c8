"""Results as flat rows, for a DataFrame or a spreadsheet."""

from collections.abc import Iterable, Iterator

from esperson.errors import InputError
from esperson.grouping.results import Group, Groups
from esperson.linking.results import LinkedText
from esperson.screening.results import Screening
from esperson.values import Json

Result = Groups | LinkedText | Screening

HIT_COLUMNS = (
    "name", "group", "label", "record_id", "record_name", "confidence",
    "rank", "id", "url", "title", "snippet", "added_by", "evidence",
    "group_id", "profile", "reason", "hit_confidence", "form", "date", "page_number", "copy_of", "decided",
)  # fmt: skip
_OF_THE_HIT = ("rank", "id", "url", "title", "snippet", "added_by", "form", "date", "page_number", "copy_of", "decided")


def to_rows(results: Result | Iterable[Result]) -> list[Json]:
    """A row for each hit of a search, each mention of a linked text, or each screened record."""
    rows: list[Json] = []
    for result in results if isinstance(results, Iterable) else [results]:
        match result:
            case Groups():
                rows += _hit_rows(result)
            case LinkedText():
                rows += _mention_rows(result)
            case Screening():
                rows.append(screening_row(result))
            case _:
                raise InputError("That is no result. Give what `search`, `rerank`, `link` or `screen` returned.")
    return rows


def screening_row(result: Screening) -> Json:
    return {
        "record_id": result.id,
        "name": result.name,
        "status": result.status,
        "hits": result.total,
        "matching_pages": len(result.pages("match")),
        "possible_pages": len(result.pages("possible")),
        "problem": result.problem,
    }


def fields_that(verdict: str, group: Group) -> str:
    """Of the best candidate, such as "employer: Acme; born: 1970 (pages: 1931)"."""
    return "; ".join(
        f"{each.field}: {each.record}" + (f" (pages: {each.text})" if verdict == "conflicts" else "")
        for each in group.candidates[0].facts
        if each.verdict == verdict
    )


def profile_text(group: Group) -> str:
    return "; ".join(f"{each.kind}: {each.text}" for each in group.profile)


def _hit_rows(found: Groups) -> Iterator[Json]:
    for number, group in enumerate(found.groups, 1):
        about: Json = dict.fromkeys(HIT_COLUMNS) | {"name": found.name, "group": number, "label": group.label}
        about |= {"group_id": group.id, "profile": profile_text(group), "reason": group.reason}
        if record := group.record:
            about |= {"record_id": record.id, "record_name": record.name, "confidence": record.confidence}
        for hit in group.hits:
            yield {
                **about,
                **{column: getattr(hit, column) for column in _OF_THE_HIT},
                "evidence": "; ".join(f"{each.kind}: {each.text}" for each in group.evidence if hit.id in each.hits),
                "hit_confidence": hit.confidence,
            }


def _mention_rows(text: LinkedText) -> Iterator[Json]:
    for mention in text.mentions:
        yield {
            "text_id": text.id,
            "start": mention.start,
            "end": mention.end,
            "mention": mention.text,
            "record_id": mention.record,
            "record_name": mention.candidates[0].name if mention.record is not None else None,
            "confidence": mention.confidence,
            "reason": mention.reason,
        }
