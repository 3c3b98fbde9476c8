"""How hits are grouped. Each method, and each of the paper's variants, is one value of `GroupingSettings`."""

from dataclasses import dataclass, replace
from typing import Literal, Self

from esperson.errors import InputError
from esperson.linking.settings import LinkingSettings
from esperson.values import Method


@dataclass(frozen=True, slots=True)
class GroupingSettings:
    """docs/settings.md describes each field."""

    similarity: Literal["weighted", "overlap"] = "weighted"
    threshold: float = 0.47
    strictness: float = 0.0
    without: frozenset[str] = frozenset()
    entity_window: int | None = None
    keyword_window: int | None = 100
    keyword_flr: float = 2.0
    expansion: Literal["soft", "hard"] | None = None
    expansion_terms: Literal["telling", "flr"] = "telling"
    expansion_size: int = 1
    whole_pages: bool = False
    link_threshold: float | None = None

    def __post_init__(self) -> None:
        if not -1 <= self.strictness <= 1:
            raise InputError(f"The strictness is {self.strictness}. Give a number from -1 (loose) to 1 (strict).")
        if self.link_threshold is not None and not 0 <= self.link_threshold <= 1:
            raise InputError(f"The threshold is {self.link_threshold}. Give one from 0 to 1.")

    @classmethod
    def of(cls, method: "Method | Self") -> "GroupingSettings":
        if isinstance(method, GroupingSettings):
            return method
        if method not in ("default", "paper"):
            raise InputError(f"There is no method {method!r}. Use 'default' or 'paper'.")
        return PAPER if method == "paper" else cls()

    @property
    def method(self) -> Method:
        return "paper" if self.similarity == "overlap" else "default"

    @property
    def linking(self) -> LinkingSettings:
        """How the groups are linked to records."""
        usual = LinkingSettings.of(self.method)
        return usual if self.link_threshold is None else replace(usual, group_threshold=self.link_threshold)


PAPER = GroupingSettings(
    "overlap", threshold=0.003, expansion="soft", expansion_terms="flr", expansion_size=2, whole_pages=True
)


def paper_variants() -> dict[str, GroupingSettings]:
    """The columns of the paper's table, then its comparison of windows."""
    stage_one = replace(PAPER, expansion=None)
    alone = {
        kept: replace(stage_one, threshold=0, keyword_window=None, without=frozenset({"NE", "CKW", "URL"} - {kept}))
        for kept in ("URL", "CKW", "NE")
    }
    return {
        **alone,
        "MAX": stage_one,
        "QE1": replace(PAPER, expansion="hard"),
        "QE2": PAPER,
        **{f"CKW {words}": replace(alone["CKW"], keyword_window=words) for words in (50, 100, 200)},
        **{f"NE {words}": replace(alone["NE"], entity_window=words) for words in (50, 100, 200)},
    }
