"""The do-it-yourself stack for pages, as a competent user would write it."""

from collections.abc import Iterable, Iterator

import numpy as np
from elasticsearch import Elasticsearch, helpers
from lxml import etree
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform
from sklearn.feature_extraction.text import TfidfVectorizer

from esperson.values import Json

_ENTITY_FIELDS = {"PERSON": "persons", "ORG": "organisations", "GPE": "locations", "LOC": "locations"}
_UNUSED_COMPONENTS = ["tok2vec", "tagger", "parser", "senter", "attribute_ruler", "lemmatizer"]
_MAPPINGS = {
    "properties": {
        **{name: {"type": "text"} for name in ("title", "text")},
        **{name: {"type": "keyword", "ignore_above": 2000} for name in ("url", *_ENTITY_FIELDS.values())},
    }
}
# spaCy's default of 256 whole pages at a time takes many gigabytes, and leaves one process idle at the end.
_BATCH_PAGES = 4
_LONGEST_TEXT = 10_000_000
_CLUSTERED_CHARACTERS = 20_000
_GREATEST_DISTANCE = 0.9


def read_page(page: Json) -> Json:
    markup = page["html"].encode(errors="replace") if "html" in page else page["path"].read_bytes()
    tree = etree.fromstring(markup, etree.HTMLParser(encoding="utf-8" if "html" in page else None))
    if tree is None:
        tree = etree.Element("html")
    etree.strip_elements(tree, "script", "style", etree.Comment, with_tail=False)
    text = " ".join(" ".join(tree.itertext()).split())
    return {"_id": page["id"], "url": page["url"], "title": tree.findtext(".//title"), "text": text}


def with_entities(documents: Iterable[Json], model: str, processes: int) -> Iterator[Json]:
    """The recogniser alone, which has its own token vectors, on NumPy's matrix routines with a thread a process."""
    import spacy
    from thinc.api import NumpyOps, set_current_ops
    from threadpoolctl import threadpool_limits

    set_current_ops(NumpyOps(use_blis=False))
    nlp = spacy.load(model, exclude=_UNUSED_COMPONENTS)
    nlp.max_length = _LONGEST_TEXT
    texts = ((document["text"], document) for document in documents)
    with threadpool_limits(1):
        for parsed, document in nlp.pipe(texts, as_tuples=True, n_process=processes, batch_size=_BATCH_PAGES):
            for entity in parsed.ents:
                if field := _ENTITY_FIELDS.get(entity.label_):
                    document.setdefault(field, []).append(entity.text)
            yield document


def write_pages(client: Elasticsearch, index: str, documents: Iterable[Json]) -> None:
    client.indices.create(index=index, mappings=_MAPPINGS, settings={"number_of_replicas": 0})
    helpers.bulk(client, ({"_index": index, **document} for document in documents))
    client.indices.refresh(index=index)


def grouped_search(client: Elasticsearch, index: str, name: str, size: int) -> list[list[Json]]:
    query = {"match_phrase": {"text": {"query": name, "slop": 2}}}
    hits = client.search(index=index, query=query, size=size)["hits"]["hits"]
    if len(hits) < 2:
        return [hits] if hits else []
    texts = [hit["_source"]["text"][:_CLUSTERED_CHARACTERS] for hit in hits]
    vectors = TfidfVectorizer(stop_words="english", sublinear_tf=True, dtype=np.float32).fit_transform(texts)
    distances = squareform(1 - (vectors @ vectors.T).toarray(), checks=False).clip(0)
    groups: dict[int, list[Json]] = {}
    for hit, label in zip(hits, fcluster(linkage(distances, "average"), _GREATEST_DISTANCE, "distance"), strict=True):
        groups.setdefault(label, []).append(hit)
    return list(groups.values())
