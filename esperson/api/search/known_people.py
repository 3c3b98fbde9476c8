"""What marks the pages of the people whom a search has found, so that a further query can leave them out."""

from collections import Counter

import regex

from esperson.grouping.results import Group, Groups
from esperson.store.further_queries import Known
from esperson.text.folding import has_japanese, tokens
from esperson.text.rarity import word_rarity

_WORD = regex.compile(r"\p{Han}{2,4}|[\p{Katakana}ー]{3,8}|[\p{Latin}\p{Cyrillic}\p{Greek}]{3,30}")
_IN_THE_TEXT = frozenset({"person", "organisation", "location", "title", "keyword", "word"})
_FEWEST_HITS = 3
# With these bounds the query stays well under the engine's limit on clauses.
_MOST_PEOPLE = 5
_MOST_WORDS = 20
_EVERYDAY_BITS = 10
_RAREST_BITS = 18


def known_people(found: Groups) -> Known:
    largest = sorted(found.groups, key=lambda group: -len(group.hits))[:_MOST_PEOPLE]
    people = [group for group in largest if len(group.hits) >= _FEWEST_HITS]
    name = set(tokens(found.name))
    usual: Counter[str] = Counter()
    for group in people:
        usual |= Counter(dict(_usual_words(group, name).most_common(_MOST_WORDS)))
    return Known([[each.text for each in group.evidence if each.kind in _IN_THE_TEXT] for group in people], usual)


def _usual_words(group: Group, name: set[str]) -> Counter[str]:
    """Weighed by how many of the hits have them by the name, and how rare they are in the language."""
    spread = Counter(
        word for hit in group.hits for word in dict.fromkeys(_WORD.findall(f"{hit.title} {hit.snippet}".lower()))
    )
    weights: Counter[str] = Counter()
    for word, count in spread.items():
        bits = min(word_rarity(word, "ja" if has_japanese(word) else "en"), _RAREST_BITS) - _EVERYDAY_BITS
        if count > 1 and bits > 0 and not name.issuperset(tokens(word)):
            weights[word] = round(100 * bits * count / len(group.hits))
    return weights
