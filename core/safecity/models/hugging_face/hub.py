"""Fetching a classifier from the Hugging Face hub, once, into the hub's usual cache."""

import re
from pathlib import Path

from safecity.errors import SafeCityError
from safecity.hosting import is_shared
from safecity.models.hugging_face.folder import (
    CONFIG,
    TOKENIZER_FILES,
    VOCABULARY_FILES,
    WEIGHT_FILES,
    files_in,
    read_settings,
    weight_files,
)

_NAME = re.compile(
    r"(?P<address>https://huggingface\.co/)?(?P<owner>\w[\w.-]*)/(?P<model>\w[\w.-]*)(?(address)/?)", re.A
)


def repository_named(name: str) -> str | None:
    """Give the owner/model that a name or a page's address stands for; None if it is more like a mistyped path.

    >>> [repository_named(name) for name in ("someone/theirs", "https://huggingface.co/a/b", "encodr", "./a", "a/b/c")]
    ['someone/theirs', 'a/b', None, None, None]
    """
    if not (parts := _NAME.fullmatch(name)):
        return None
    repository = f"{parts['owner']}/{parts['model']}"
    half_is_here = Path(parts["owner"]).exists() or any(Path().glob(f"*/{parts['model']}/{CONFIG}"))
    return repository if parts["address"] or not half_is_here or _downloaded(repository) else None


def fetch(repository: str) -> Path:
    """Give a model's folder, downloading it unless that was done before. Raises `SafeCityError` if it cannot."""
    from huggingface_hub import errors, snapshot_download

    if folder := _downloaded(repository):
        return folder
    if is_shared("localhost"):
        raise SafeCityError("In shared mode no model is downloaded.")
    try:
        # The config tells whether it is a classifier at all. The weights come last, so they show that all is here.
        read_settings(Path(snapshot_download(repository, allow_patterns=CONFIG)), repository)
        for patterns in (TOKENIZER_FILES, WEIGHT_FILES):
            # A star also matches a slash, and subfolders hold other formats of the same model.
            snapshot = snapshot_download(repository, allow_patterns=list(patterns), ignore_patterns="*/*")
    except errors.GatedRepoError as error:
        raise SafeCityError(f"{repository} is gated; accept its terms on the hub, and run `hf auth login`.") from error
    except (errors.RepositoryNotFoundError, errors.HFValidationError) as error:
        raise SafeCityError(
            f"There is no folder {repository}, and no such model on the Hugging Face hub; for a private one, run "
            "`hf auth login`."
        ) from error
    except (OSError, errors.HTTPError) as error:
        raise SafeCityError(f"{repository} could not be downloaded; check its name and the connection.") from error
    return Path(snapshot)


def _downloaded(repository: str) -> Path | None:
    from huggingface_hub import errors, try_to_load_from_cache

    try:
        config = try_to_load_from_cache(repository, CONFIG)
    except errors.HFValidationError:
        return None
    folder = Path(config).parent if isinstance(config, str) else None
    return folder if folder and weight_files(folder) and files_in(folder, *VOCABULARY_FILES) else None
