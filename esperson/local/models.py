"""Finds the spaCy models and the sentence model, and fetches each on first use."""

import shutil
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from esperson.errors import InputError, SetupError
from esperson.features.embedding import ENCODER_FILES
from esperson.local.home import changing
from esperson.settings import Settings
from esperson.values import Language

_PACKAGES: dict[Language, str] = {"en": "en_core_web_sm", "ja": "ja_core_news_md"}
_VERSION = "3.8.0"
_ENCODER = "Xenova/all-MiniLM-L6-v2"
_ENCODER_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"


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


def locate_encoder(settings: Settings) -> str | None:
    """The sentence model's folder: the user's own, else one fetched from Hugging Face. None if it is turned off."""
    if settings.sentence_model == "none":
        return None
    if settings.sentence_model:
        folder = Path(settings.sentence_model).expanduser().absolute()
        if missing := [name for name in ENCODER_FILES if not (folder / name).is_file()]:
            raise InputError(
                f"{folder} has no {missing[0]}. Set ESPERSON_SENTENCE_MODEL to a copy of {_ENCODER}, or unset it."
            )
        return str(folder)
    folder = settings.home.absolute() / "models" / _ENCODER.partition("/")[2]
    if not folder.is_dir():
        with changing(folder):
            if not folder.is_dir():
                _fetch_encoder(folder)
    return str(folder)


def _fetch_encoder(folder: Path) -> None:
    from huggingface_hub import hf_hub_download

    with TemporaryDirectory(dir=folder.parent) as temporary:
        partial = Path(temporary, folder.name)
        try:
            for name in ENCODER_FILES:
                hf_hub_download(_ENCODER, name, revision=_ENCODER_REVISION, local_dir=partial)
        except Exception as error:  # the hub's client lets the errors of its HTTP library through
            raise SetupError(
                f"The sentence model {_ENCODER} cannot be fetched from Hugging Face: {error} Check the connection, "
                "or set ESPERSON_SENTENCE_MODEL to a folder with a copy, or to `none` to group less accurately."
            ) from None
        partial.rename(folder)
