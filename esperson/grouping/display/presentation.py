"""Clusters of page numbers as the groups that users see: labels, snippets and evidence."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from esperson.features.pages.packed import FeatureKind
from esperson.grouping.display.group_ids import group_id
from esperson.grouping.display.labels import label_of
from esperson.grouping.display.profiles import group_facts, profile_of
from esperson.grouping.display.snippets import page_number_of, snippet_of
from esperson.grouping.expansion import Cluster, Trait
from esperson.grouping.hitset import HitSet
from esperson.grouping.results import Evidence, Group, Hit, ProfileEntry

_MOST_EVIDENCE = 6
_KIND_NAMES = {kind.value: kind.name.lower() for kind in FeatureKind} | {FeatureKind.PROPER_WORD: "word"}


class Presenter:
    """`ids`, `ranks` and `original` are by page number. `original` is the page that each is a copy of, or itself."""

    def __init__(self, hits: HitSet, ids: Sequence[str], ranks: Sequence[int], original: Sequence[int]) -> None:
        self._hits, self._ids, self._ranks, self._original = hits, ids, ranks, original

    def groups(self, clusters: Sequence[Cluster]) -> tuple[Group, ...]:
        """Ordered by their best hit."""
        times = Counter(page for cluster in clusters for page in cluster.pages)
        groups = [self._group(cluster, times) for cluster in clusters]
        return tuple(sorted(groups, key=lambda group: (group.hits[0].rank, -len(group.hits))))

    def _group(self, cluster: Cluster, times: Counter[int]) -> Group:
        pages = sorted(cluster.pages, key=self._ranks.__getitem__)
        # The best ranked copy stands for its article.
        copies: dict[int, list[int]] = {}
        for page in pages:
            copies.setdefault(self._original[page], []).append(page)
        hits = tuple(self._hit(page, cluster, times[page] > 1, copies[self._original[page]][0]) for page in pages)
        shared = list(self._evidence(cluster.traits, {page: self._ids[own[0]] for page, own in copies.items()}))
        pulled: dict[str, list[str]] = {}
        for hit in hits:
            if hit.added_by:
                pulled.setdefault(hit.added_by, []).append(hit.id)
        queries = [Evidence("query", term, tuple(ids)) for term, ids in pulled.items()]
        profile = self._profile([own[0] for own in copies.values()])
        own = [page for page in pages if page not in cluster.added or times[page] == 1] or pages
        return Group(
            label_of(profile, shared, hits[0]),
            hits,
            (*shared, *queries),
            cluster.record,
            group_id((self._hits.pages[page].parts[0].indexed_at, self._ids[page]) for page in own),
            profile,
            cluster.candidates,
            cluster.reason,
        )

    def _hit(self, page: int, cluster: Cluster, shared: bool, best_copy: int) -> Hit:
        named = self._hits.pages[page]
        heading, (snippet, marks) = named.parts[0].heading, snippet_of(named)
        return Hit(
            self._ids[page],
            heading.url,
            heading.title,
            snippet,
            self._ranks[page],
            marks,
            shared,
            cluster.added.get(page),
            confidence=cluster.confidence.get(self._original[page], 1.0),
            form=named.form.name.text if named.form else None,
            date=heading.date,
            copy_of=self._ids[best_copy] if best_copy != page else None,
            page_number=page_number_of(named),
        )

    def _profile(self, pages: Sequence[int]) -> tuple[ProfileEntry, ...]:
        hits = self._hits
        facts = group_facts(
            [hits.stating[page] for page in pages], (fact for page in pages for fact in hits.facts[page])
        )
        return tuple(
            replace(each, hits=tuple(self._ids[int(page)] for page in each.hits)) for each in profile_of(facts)
        )

    def _evidence(self, traits: Sequence[Trait], shown_as: dict[int, str]) -> Iterator[Evidence]:
        said: list[str] = []
        texts = [self._hits.label(each.row) for each in traits]
        for place in range(len(traits)):
            trait, text = _fullest(place, traits, texts)
            lower, ids = text.lower(), tuple(shown_as[page] for page in trait.pages if page in shown_as)
            # "Glacier" adds nothing to "glacier survey".
            if len(ids) >= min(2, len(shown_as)) and not any(lower in other or other in lower for other in said):
                yield Evidence(_KIND_NAMES[self._hits.kind.item(trait.row)], text, ids)
                said.append(lower)
                if len(said) == _MOST_EVIDENCE:
                    return


def _fullest(place: int, traits: Sequence[Trait], texts: Sequence[str]) -> tuple[Trait, str]:
    """A word gives way to a phrase that holds it on the same pages, as "Renner" does to "Otis Renner"."""
    word, pages = texts[place].lower(), traits[place].pages
    phrases = (each for each in zip(traits, texts, strict=True) if each[0].pages == pages and len(each[1]) > len(word))
    own = traits[place], texts[place]
    return own if " " in word else next((each for each in phrases if word in each[1].lower()), own)
