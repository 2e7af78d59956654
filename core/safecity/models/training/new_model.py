"""What training any kind of model needs: three parts of the reports, and a folder to write to."""

import hashlib
import re
from pathlib import Path

import numpy as np
import pandas as pd

from safecity.corpus.files import SPLITS
from safecity.errors import SafeCityError
from safecity.models.checkpoint import SETTINGS, UNFINISHED, read_checkpoint
from safecity.models.evaluation.metrics import tag_matrix
from safecity.models.readable import unreadable_reason
from safecity.models.registry import model_folders
from safecity.paths import home, private_folder
from safecity.reports import columns as col
from safecity.reports.table import text_keys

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
