"""The corpus's terms, its pinned upstream files, and where a copy lives."""

import os
from pathlib import Path
from typing import NamedTuple

from safecity.errors import SafeCityError
from safecity.messages import msg
from safecity.paths import home

TERMS = msg(
    "These are real survivors' stories, published for research only. Ask Safecity (Red Dot Foundation) for "
    "permission before you use them. SafeCity Explorer is not affiliated with Safecity."
)
SPLITS = ("train", "dev", "test")
LOCATED = "located.csv"

_STORIES = "swkarlekar/safecity/7072b0bcf69c66af4efeba54c2493ec865041ac7/multilabel_classification"
_ANNOTATIONS = "alievent/harassment-analysis/f81da5b98807463fbe5913efecf039c989f9a2a6/data"
_WEB_APP = "SafecityIndia/Safecity-Web-App/c503402f49b91ad9e806c2d8f406b9e5b852968e/others"


class Pinned(NamedTuple):
    """An upstream file, fixed by its checksum."""

    url: str
    sha256: str


def _on_github(folder: str, name: str, sha256: str) -> Pinned:
    return Pinned(f"https://raw.githubusercontent.com/{folder}/{name}", sha256)


FILES = {
    "stories/train.csv.zip": _on_github(
        _STORIES, "train.csv.zip", "db87d611252fd3dbd731f4ace837df23dfee23e988ab97d4261ed7612e2a52f8"
    ),
    "stories/dev.csv.zip": _on_github(
        _STORIES, "dev.csv.zip", "83b56195237d5c89f3dabe9e40eae73b1abaa18e4d31ac2b6708b55967795f14"
    ),
    "stories/test.csv.zip": _on_github(
        _STORIES, "test.csv.zip", "0f7e00a42657d58d34c8a5f69fb5779187d173fe8ab302f8109cc5a3096a04c8"
    ),
    "annotations/train.json": _on_github(
        _ANNOTATIONS, "train.json", "b5b516bf4501cc945397dc156b70c0a5a6adb09e791a613c0c4f87cab7a4957f"
    ),
    "annotations/dev.json": _on_github(
        _ANNOTATIONS, "dev.json", "0ac7f0ad44fd6968a56bd36476118e742a5eeebd6df128272f6b338c4d4762d6"
    ),
    "annotations/test.json": _on_github(
        _ANNOTATIONS, "test.json", "bbe7e84627c8079a441dff9fe02fb36645e93fed2a5b154937f98364fdac35d1"
    ),
    LOCATED: _on_github(
        _WEB_APP,
        "navicat_incident_results_location.csv",
        "a302ea0a2dca28578f6bac25ee4b351dfe71cbc6e0990524ed4ed41b770cb9cb",
    ),
}


def download_folder() -> Path:
    """Give the folder that `safecity fetch` fills."""
    return home() / "corpus"


def corpus_folder() -> Path:
    """Give the folder that the corpus is read from."""
    return Path(os.environ.get("SAFECITY_CORPUS") or download_folder()).expanduser()


def missing_files(folder: Path) -> list[str]:
    """List the corpus's files that a folder lacks."""
    return [name for name in FILES if not (folder / name).is_file()]


def has_corpus() -> bool:
    """Tell whether the whole corpus is on this computer."""
    return not missing_files(corpus_folder())


def require_corpus() -> Path:
    """Give the corpus's folder, or raise `SafeCityError` saying how to get it."""
    folder = corpus_folder()
    if missing := missing_files(folder):
        if os.environ.get("SAFECITY_CORPUS"):
            raise SafeCityError(f"SAFECITY_CORPUS names {folder}, which has no {missing[0]}.")
        hint = "To get it, run `safecity fetch` or set SAFECITY_CORPUS."
        raise SafeCityError(msg("The research corpus is not here yet."), hint=hint)
    return folder
