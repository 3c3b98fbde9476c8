"""Options that several commands share."""

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any

import typer

if TYPE_CHECKING:
    from esperson.api.client import Esperson
    from esperson.values import Language, Method


class LanguageChoice(StrEnum):
    EN = "en"
    JA = "ja"


class MethodChoice(StrEnum):
    DEFAULT = "default"
    PAPER = "paper"


Collection = Annotated[str, typer.Option("--collection", "-c", help="The collection to use.")]
Url = Annotated[
    str | None, typer.Option("--url", help="The cluster. Otherwise ESPERSON_URL, or else the local engine.")
]
Lang = Annotated[
    LanguageChoice | None, typer.Option("--lang", help="The language to assume where the script does not show it.")
]
MethodOption = Annotated[MethodChoice, typer.Option("--method", help="`paper` follows the published method.")]
Encoding = Annotated[
    str | None, typer.Option("--encoding", metavar="NAME", help="Of files that are not Unicode, such as shift_jis.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def language(choice: LanguageChoice | None) -> "Language | None":
    return choice.value if choice else None


def method(choice: MethodChoice) -> "Method":
    return choice.value


def connect(url: str | None, **overrides: Any) -> "Esperson":
    from esperson.api.client import Esperson
    from esperson.settings import Settings

    return Esperson(Settings.from_environment(url=url, **overrides))
