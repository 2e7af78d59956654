"""What training any kind of model needs: three parts of the reports, a folder to write to, and a card."""

import hashlib
import re
from pathlib import Path

import numpy as np
import pandas as pd

from safecity.corpus.files import SPLITS, TERMS
from safecity.errors import SafeCityError
from safecity.models.checkpoint import CARD, SETTINGS, read_checkpoint
from safecity.models.evaluation.metrics import tag_matrix
from safecity.models.folders import Folder, write_file
from safecity.models.readable import unreadable_reason
from safecity.models.registry import model_folders
from safecity.paths import home, private_folder
from safecity.reports import columns as col
from safecity.reports.table import text_keys

UNFINISHED = "unfinished-training"
"""The file in which a run that was interrupted keeps its state."""
FEWEST_REPORTS = 50


def split_reports(reports: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """Split reports into train, dev and test: the source's own, else about 70%, 15% and 15%.

    The text alone decides a report's part, so copies stay together, and no report changes part as a file grows.
    """
    parts = reports[col.SPLIT].to_numpy()
    if (parts == "").all():
        lots = [int(hashlib.sha256(key.encode()).hexdigest(), 16) % 100 for key in text_keys(reports[col.TEXT])]
        parts = np.array(SPLITS)[np.digitize(lots, [70, 85])]
    return {name: reports[parts == name] for name in SPLITS}


def training_parts(reports: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """Split those of a user's reports that are tagged and can be read. Raises `SafeCityError` if they are too few."""
    tagged = reports[col.tag.each(col.tag.names(reports))].notna().any(axis="columns")
    usable = reports[(reports[col.TEXT].map(unreadable_reason) == "") & tagged]
    if len(usable) < FEWEST_REPORTS:
        raise SafeCityError(f"Training needs at least {FEWEST_REPORTS} tagged stories, and there are {len(usable)}.")
    parts = split_reports(usable)
    if not all((tag_matrix(parts[name], col.tag.names(reports)) == 1).any() for name in ("train", "dev")):
        raise SafeCityError("Too few different reports are tagged with a category to both learn from and check on.")
    return parts


def check_model_name(name: str) -> None:
    """Raise `SafeCityError` for a name that a user's model cannot have."""
    if not re.fullmatch(r"\w[\w.-]*", name):
        raise SafeCityError("A model's name may hold only letters, digits, dots, hyphens and underscores.")
    if name in model_folders(shipped_only=True):
        raise SafeCityError(f"'{name}' is a shipped model; choose another name.")


def new_model_folder(name: str, output: Path | None = None, *, replace: bool = False) -> Path:
    """Make the folder `output`, else the user's own for `name`. Nothing in it is overwritten unasked."""
    if output is None:
        check_model_name(name)
    folder = output or home() / "models" / name
    if (folder / SETTINGS).exists():
        if not replace:
            raise SafeCityError(f"There is a model in {folder} already; choose another name, or add --replace.")
        read_checkpoint(folder)  # another program's settings.json is not ours to replace
    elif folder.exists() and any(UNFINISHED not in path.name for path in folder.iterdir()):
        raise SafeCityError(f"{folder} holds other files; give a new or empty folder.")
    if output is None:
        return private_folder("models", name)
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def write_card(folder: Folder, reports: int, began_from: str) -> None:
    """Write a trained model's README."""
    settings = read_checkpoint(folder).settings
    source = "the research corpus" if settings.trained_on == "corpus" else settings.trained_on
    lines = [
        f"# {settings.title}",
        f"Trained with `safecity train` on {reports:,} reports from {source}, beginning from {began_from}. "
        "`safecity evaluate --model FOLDER` gives its scores.",
        "Weights can retain traces of the stories that they learnt from: share them only as you would the stories.",
        f"The research corpus's terms apply to any model that learnt from it, or began from one that did. {TERMS}",
    ]
    write_file(folder / CARD, "\n\n".join(lines) + "\n")
