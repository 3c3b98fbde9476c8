"""Queries on a pages index. They do no I/O, and users' text only ever goes in as folded tokens or whole values."""

from collections.abc import Iterable, Sequence
from itertools import accumulate

from esperson.features.pages.packed import PART_FIELDS, part_term
from esperson.names import Name
from esperson.names.forms import usual_surnames
from esperson.names.search_forms import SearchForms, search_forms
from esperson.text.folding import terms
from esperson.text.metadata import meta_labels
from esperson.values import Filters, Json

_TITLE_BOOST = 0.5
_NICKNAME_SCORE = 1e-5
_MOST_NAME_CLAUSES = 200
# Even `_id` would make the engine decompress the whole page, so ids come back as sort values.
_NOTHING_STORED: Json = {"_source": False, "stored_fields": "_none_"}
_ID_AND_AGE = "id", {"indexed_at": {"missing": 0}}
_MOST_PART_CLAUSES, _MOST_PART_WORDS = 50, 8
# A short word of a name, such as "of" or "van", is often not capitalised, and then it is not indexed for its part.
_SHORT_WORD = 3


def phrase(folded: str, field: str = "terms", **options: object) -> Json:
    return {"match_phrase": {field: {"query": folded, **options}}}


def name_query(name: Name, filters: Filters) -> Json:
    """Finds the name and its aliases, in all their forms. Pages with only a nickname, then only initials, rank last."""
    forms = _forms(name)
    words = [phrase(folded) for word in filters.words.split() if (folded := terms(word))]
    return {
        "bool": {
            "must": [{"dis_max": {"queries": [_in_any_form(each) for each in forms], "tie_breaker": 0.3}}, *words],
            "should": [phrase(each, "title_terms", boost=_TITLE_BOOST) for each in forms[0].phrases],
            "filter": filter_clauses(filters),
        }
    }


def signs_of(name: Name) -> list[Json]:
    """Every hit for the name matches one of these. They cost the engine less than its query does."""
    forms = _forms(name)
    keys = [key for each in forms for key in (*each.keys, *each.nicknames, *each.initials)]
    return [*(phrase(text) for each in forms for text in each.phrases), *([_with_key(keys)] if keys else [])]


def only_inside_other_names(name: Name) -> Json:
    """The pages that a plain phrase query finds though they lack the name, as with Mei-Li Xu for Li Xu."""
    keys = [key for forms in _forms(name) for key in (*forms.only_inside, *forms.ruled_out)]
    return {"bool": {"filter": _with_key(keys), "must_not": name_query(name, Filters())}}


def _forms(name: Name) -> list[SearchForms]:
    """Of as many names as one query has room for."""
    forms = [search_forms(each) for each in (name, *name.aliases)]
    clauses = accumulate(len(each.phrases) * 2 + len(each.keys) + 3 for each in forms)
    if (count := sum(total <= _MOST_NAME_CLAUSES for total in clauses)) < len(forms):
        # The names that are left are found by one phrase each, and by their keys in one clause.
        rest = forms[max(count, 1) :]
        phrases = tuple(each.phrases[0] for each in rest if each.phrases)[:_MOST_NAME_CLAUSES]
        keys = tuple(key for each in rest for key in (*each.keys, *each.nicknames))
        return [*forms[: max(count, 1)], SearchForms(phrases, (), nicknames=keys)]
    return forms


def _in_any_form(forms: SearchForms) -> Json:
    queries = [phrase(each) for each in forms.phrases]
    for at, key in enumerate(forms.only_inside):
        queries[at] = {"bool": {"must": queries[at], "must_not": {"term": {"name_keys": key}}}}
    queries += [{"term": {"name_keys": key}} for key in forms.keys]
    loose = ((forms.nicknames, _NICKNAME_SCORE), (forms.initials, 0))
    queries += [_with_key(keys, boost=score) for keys, score in loose if keys]
    found = {"dis_max": {"queries": queries or [{"match_none": {}}]}}
    return {"bool": {"must": found, "must_not": _with_key(forms.ruled_out)}} if forms.ruled_out else found


def _with_key(keys: Sequence[str], **options: float) -> Json:
    return {"terms": {"name_keys": keys, **options}}


def filter_clauses(filters: Filters) -> list[Json]:
    clauses: list[Json] = [{"term": {"labels": label}} for label in meta_labels(filters.meta)]
    if filters.site:
        clauses.append({"term": {"domains": filters.site}})
    if dates := {bound: date for bound, date in (("gte", filters.since), ("lte", filters.until)) if date}:
        clauses.append({"range": {"date": dates}})
    return clauses


def ranked_first_parts(query: Json, size: int, order: str) -> Json:
    """Ties go by id, so that the hits do not depend on the order of indexing."""
    return {
        **_NOTHING_STORED,
        "query": query,
        "size": size,
        "sort": [{"_score": order}, *_ID_AND_AGE],
        "track_total_hits": True,
        "docvalue_fields": ["first_part"],
    }


def sample(size: int) -> Json:
    """A digest is as good as a random number, and gives the same sample wherever the same pages are indexed."""
    return {**_NOTHING_STORED, "size": size, "sort": ["digest", *_ID_AND_AGE], "docvalue_fields": ["first_part"]}


def among(ids: Sequence[str]) -> Json:
    return {"bool": {"filter": {"ids": {"values": list(ids)}}}}


def later_parts(ids: Sequence[str]) -> Json:
    return _parts(among(ids), len(ids), range(PART_FIELDS))


def parts_with(ids: Sequence[str], name: Name, field: int, *, loosely: bool) -> Json:
    """The later parts in one field, of those pages that have the name's words there, or `loosely` its family name."""
    names = name, *name.aliases
    phrases = [each.split() for own in names for each in search_forms(own).phrases]
    needed = {tuple(word for word in each if len(word) > _SHORT_WORD) or tuple(each) for each in phrases}
    if loosely:
        surnames = [terms(word).split() for own in names for word in (*usual_surnames(own), *own.family)]
        needed = {tuple(each) for each in surnames if each} | {each[-1:] for each in needed if not name.japanese}
    choices = [
        {"bool": {"filter": [{"term": {"part_terms": part_term(word, field)}} for word in words[:_MOST_PART_WORDS]]}}
        for words in sorted(needed)[:_MOST_PART_CLAUSES]
    ]
    return _parts({"bool": {"filter": among(ids), "should": choices, "minimum_should_match": 1}}, len(ids), [field])


def _parts(query: Json, size: int, fields: Iterable[int]) -> Json:
    wanted = [f"later_parts.{field}" for field in fields]
    return {**_NOTHING_STORED, "query": query, "size": size, "sort": ["id"], "docvalue_fields": wanted}


def expansion(ids: Sequence[str], folded_terms: Sequence[str]) -> Json:
    """NAME+Q: the result set stands for NAME, and each term of Q is named so that a match says which it had."""
    any_term = [phrase(term, _name=str(number)) for number, term in enumerate(folded_terms)]
    return {
        **_NOTHING_STORED,
        "query": {"bool": {"filter": [among(ids), {"bool": {"should": any_term}}]}},
        "size": len(ids),
        "sort": ["id"],
        "track_total_hits": False,
    }
