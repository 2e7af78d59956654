"""Download the pinned corpus files, check them, and keep only what the product uses."""

import csv
import logging
import tempfile
from collections.abc import Mapping
from pathlib import Path

import pandas as pd
import pooch

from safecity.corpus.files import FILES, LOCATED, SPLITS, Pinned, download_folder
from safecity.corpus.join import match_keys, read_split
from safecity.errors import SafeCityError
from safecity.messages import msg
from safecity.paths import atomic_write, private_folder
from safecity.progress import Progress, silent
from safecity.reports import columns as col


def fetch_corpus(progress: Progress = silent, files: Mapping[str, Pinned] = FILES) -> Path:
    """Download the corpus, and give its folder. Raises `SafeCityError` if a file does not arrive whole.

    Files that an earlier attempt finished are not fetched again.
    """
    folder = private_folder(download_folder().name)
    pooch.get_logger().setLevel(logging.WARNING)
    for done, (name, pinned) in enumerate(files.items(), 1):
        target = folder / name
        if name != LOCATED:
            _download(pinned, target)
        elif not target.exists():
            # The upstream file also holds help listings with phone numbers, so it never outlives this block.
            with tempfile.TemporaryDirectory(dir=folder) as scratch:
                _download(pinned, Path(scratch) / name)
                _keep_paper_stories(Path(scratch) / name, target)
        progress(done / len(files))
    return folder


def _download(pinned: Pinned, target: Path) -> None:
    try:
        pooch.retrieve(pinned.url, f"sha256:{pinned.sha256}", target.name, target.parent)
    except ValueError as error:
        raise SafeCityError(msg("{file} arrived damaged; try again.", file=target.name)) from error
    except OSError as error:
        raise SafeCityError(
            msg("{file} could not be downloaded; check the connection and the free disk space.", file=target.name)
        ) from error


def _keep_paper_stories(upstream: Path, target: Path) -> None:
    stories = pd.concat([read_split(target.parent, split)[col.TEXT] for split in SPLITS])
    with upstream.open(encoding="utf-8-sig", errors="replace", newline="") as file:
        header, *rows = csv.reader(file)
    located = pd.DataFrame([row for row in rows if len(row) == len(header)], columns=header)
    keys = match_keys(located["incident_description"])
    with atomic_write(target) as scratch:
        located[keys.isin(set(match_keys(stories)) - {""})].to_csv(scratch, index=False)
