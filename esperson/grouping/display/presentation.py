"""Clusters of page numbers as the groups that users see: labels, snippets and evidence."""

from collections import Counter
from collections.abc import Iterator, Sequence

from esperson.features.pages.packed import FeatureKind, Heading
from esperson.grouping.display.page_texts import Marks, PageTexts
from esperson.grouping.expansion import Cluster, Trait
from esperson.grouping.hitset import HitSet
from esperson.grouping.results import Evidence, Group, Hit
from esperson.linking.excerpts import Excerpt

_MOST_EVIDENCE = 6
_LABEL_TERMS = 2
_LONGEST_LABEL = 60
_KIND_NAMES = {kind.value: kind.name.lower() for kind in FeatureKind} | {FeatureKind.ADDRESS: "link"}


class Presenter:
    """`ids`, `ranks` and `headings` are by page number."""

    def __init__(
        self, hits: HitSet, words: PageTexts, ids: Sequence[str], ranks: Sequence[int], headings: Sequence[Heading]
    ) -> None:
        self._hits, self._words, self._ids, self._ranks, self._headings = hits, words, ids, ranks, headings
        self._snippets: list[tuple[str, Marks]] = []

    def snippets(self) -> list[tuple[str, Marks]]:
        """By page number. They do not depend on the groups, so they can be cut ahead of them."""
        if not self._snippets:
            self._snippets = [self._snippet(page, heading) for page, heading in enumerate(self._headings)]
        return self._snippets

    def groups(self, clusters: Sequence[Cluster]) -> tuple[Group, ...]:
        """Ordered by their best hit."""
        times = Counter(page for cluster in clusters for page in cluster.pages)
        groups = [self._group(cluster, times) for cluster in clusters]
        return tuple(sorted(groups, key=lambda group: (group.hits[0].rank, -len(group.hits))))

    def excerpt(self, page: int) -> Excerpt:
        """The page as a linker takes it."""
        text, places = self._words.text(page)
        form, heading = text[places[0].start : places[0].end] if places else None, self._headings[page]
        return Excerpt(text, places, form, heading.url, heading.date, self._words.contacts(page), self._ids[page])

    def _group(self, cluster: Cluster, times: Counter[int]) -> Group:
        pages = sorted(cluster.pages, key=self._ranks.__getitem__)
        hits = tuple(self._hit(page, times[page] > 1, cluster.added.get(page)) for page in pages)
        shared = list(self._evidence(cluster.traits, set(pages)))
        pulled: dict[str, list[str]] = {}
        for hit in hits:
            if hit.added_by:
                pulled.setdefault(hit.added_by, []).append(hit.id)
        queries = [Evidence("query", term, tuple(ids)) for term, ids in pulled.items()]
        label, evidence = _label(shared, hits[0]), (*shared, *queries)
        return Group(label, hits, evidence, cluster.record, candidates=cluster.candidates, reason=cluster.reason)

    def _hit(self, page: int, shared: bool, added_by: str | None) -> Hit:
        heading = self._headings[page]
        snippet, marks = self.snippets()[page]
        id_, rank = self._ids[page], self._ranks[page]
        return Hit(id_, heading.url, heading.title, snippet, rank, marks, shared, added_by, date=heading.date)

    def _snippet(self, page: int, heading: Heading) -> tuple[str, Marks]:
        after_title = len(heading.title) + bool(heading.title)
        if heading.snippet:
            return heading.snippet, self._words.marks_in(page, heading.snippet)
        return self._words.snippet(page, after_title)

    def _evidence(self, traits: Sequence[Trait], members: set[int]) -> Iterator[Evidence]:
        said: list[str] = []
        for trait in (self._fullest(each, traits) for each in traits):
            text = self._words.label(trait.row)
            lower = text.lower()
            holders = [page for page in trait.pages if page in members]
            # "Glacier" adds nothing to "glacier survey".
            if len(holders) >= min(2, len(members)) and not any(lower in other or other in lower for other in said):
                yield Evidence(
                    _KIND_NAMES[self._hits.kind.item(trait.row)], text, tuple([self._ids[page] for page in holders])
                )
                said.append(lower)
                if len(said) == _MOST_EVIDENCE:
                    return

    def _fullest(self, trait: Trait, others: Sequence[Trait]) -> Trait:
        """A word gives way to a phrase that holds it on the same pages, as "Renner" does to "Otis Renner"."""
        hits = self._hits
        if hits.length.item(trait.row) != 1:
            return trait
        word = self._words.label(trait.row).lower()
        phrases = (each for each in others if each.pages == trait.pages and hits.length.item(each.row) > 1)
        return next((each for each in phrases if word in self._words.label(each.row).lower()), trait)


def _label(evidence: Sequence[Evidence], best: Hit) -> str:
    readable = [each.text for each in evidence if each.kind not in ("link", "contact")][:_LABEL_TERMS]
    label = " · ".join(readable) or best.title or best.url or best.id
    return label if len(label) <= _LONGEST_LABEL else f"{label[: _LONGEST_LABEL - 1].rstrip()}…"
