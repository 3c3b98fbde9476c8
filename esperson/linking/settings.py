"""The settings of linking. A method is a set of them."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Self

from esperson.errors import InputError
from esperson.values import Method

_MOST_CANDIDATES = 500


@dataclass(frozen=True, slots=True)
class LinkingSettings:
    """docs/records.md describes each. The last three only apply to the `support` scoring."""

    threshold: float = 0.4
    lead: float = 1.5
    group_threshold: float = 0.3
    scoring: Literal["probability", "support"] = "probability"
    candidates: int = 20
    listed: int = 5
    weights: Path | None = None
    key_cue: bool = True
    page_context: bool = True
    coreference: bool = True
    full_name_cue: bool = False
    window_words: int = 50
    lowest_ief: float = 1.0

    def __post_init__(self) -> None:
        if not self.threshold >= 0 or (self.scoring == "probability" and self.threshold > 1):
            raise InputError(f"The threshold is {self.threshold}. Give one from 0 to 1, or from 0 up for `paper`.")
        if not 1 <= self.candidates <= _MOST_CANDIDATES:
            raise InputError(f"Ask for 1 to {_MOST_CANDIDATES} candidates, not {self.candidates}.")
        if not 0 <= self.group_threshold <= 1:
            raise InputError(f"The threshold is {self.group_threshold}. Give one from 0 to 1.")
        if self.listed < 1:
            raise InputError(f"List one candidate or more, not {self.listed}.")

    @classmethod
    def of(cls, method: Method) -> Self:
        if method == "default":
            return cls()
        if method == "paper":
            return cls(threshold=1.0, lead=0, listed=20, scoring="support", coreference=False, full_name_cue=True)
        raise InputError(f"There is no method {method!r}. Use 'default' or 'paper'.")
