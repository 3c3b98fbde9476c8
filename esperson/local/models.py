"""Finds a language's spaCy model, and fetches it on first use."""

import shutil
from importlib.util import find_spec
from pathlib import Path

from esperson.errors import InputError
from esperson.local.home import changing
from esperson.settings import Settings
from esperson.values import Language

_PACKAGES: dict[Language, str] = {"en": "en_core_web_sm", "ja": "ja_core_news_md"}
_VERSION = "3.8.0"


def locate_model(settings: Settings, language: Language) -> str:
    """A package name or folder for `spacy.load`: the user's own, else an installed one, else a fetched one."""
    if own := settings.model_en if language == "en" else settings.model_ja:
        return _checked(own, language)
    package = _PACKAGES[language]
    if find_spec(package):
        return package
    folder = settings.home.absolute() / "models" / f"{package}-{_VERSION}"
    if not folder.is_dir():
        with changing(folder):
            if not folder.is_dir():
                _fetch(package, folder)
    return str(folder)


def _checked(model: str, language: Language) -> str:
    if model.isidentifier() and find_spec(model):
        return model
    folder = Path(model).expanduser().absolute()
    if (folder / "config.cfg").is_file():
        return str(folder)
    raise InputError(
        f"The model {model!r} is neither an installed spaCy package nor a folder with a config.cfg. "
        f"Correct ESPERSON_MODEL_{language.upper()}, or unset it to use {_PACKAGES[language]}."
    )


def _fetch(package: str, folder: Path) -> None:
    from esperson.local.conda import unpack

    # The folder appears in one step, so a model that is there is whole.
    partial = folder.with_name(f"{folder.name}.partial")
    shutil.rmtree(partial, ignore_errors=True)
    partial.mkdir()
    try:
        unpack(f"spacy-model-{package} =={_VERSION}", partial, f"the model {package}")
        (partial / "site-packages" / package / folder.name).rename(folder)
    finally:
        shutil.rmtree(partial)
