"""Which datasets this browser can open, which one is open, and the user's edits to it."""

import os
from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import chain, count
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from safecity import hosting
from safecity.corpus.files import corpus_folder, has_corpus
from safecity.corpus.join import load_corpus
from safecity.corpus.sample import load_sample
from safecity.errors import SafeCityError
from safecity.reports.dataset import Dataset, Edits
from safecity.workspace.merge import merge_reports
from safecity.workspace.store import Workspace, is_stored
from ui.jobs import Memo

Choice = tuple[str, str]
"""A dataset's origin and name."""
SAMPLE, CORPUS = ("sample", "Invented sample"), ("corpus", "Safecity research corpus")
DRAFTS = "My drafts"


@dataclass(frozen=True, eq=False)
class Opened:
    """A dataset with everything computed from it, so that closing it frees all of that."""

    dataset: Dataset
    withdrawn: Collection[np.uint64] = ()
    """What an upload lists as rejected; see `Account`."""
    memo: Memo = field(default_factory=Memo)


def is_shared() -> bool:
    return hosting.is_shared(st.get_option("server.address"))


def workspace() -> Workspace | None:
    return None if is_shared() else Workspace()


def storage(dataset: Dataset) -> Workspace | None:
    """Where this dataset's edits and results are written, if anywhere."""
    return workspace() if is_stored(dataset) else None


def choices() -> list[Choice]:
    """The default first: a kept dataset, else the corpus, else the sample."""
    try:
        kept = list(store.datasets()) if (store := workspace()) else []
        st.session_state.pop("workspace_problem", None)
    except SafeCityError as error:
        kept, st.session_state["workspace_problem"] = [], str(error)
    uploads = [("upload", name) for name in _uploads()]
    return [*uploads, *(("kept", name) for name in kept), *([CORPUS] if has_corpus() else []), SAMPLE]


def choice() -> Choice:
    chosen: Choice = st.session_state["dataset"]
    return chosen


def key(name: str) -> str:
    """A session key that belongs to the open dataset."""
    return f"{choice()}:{name}"


def switch_to(chosen: Choice) -> None:
    st.session_state["dataset"] = chosen


def opened() -> Opened:
    origin, name = choice()
    if origin == "upload":
        return _uploads()[name]
    if origin == "kept":
        return _open_kept(name, str(Workspace().path))
    return _open_corpus(corpus_folder()) if origin == "corpus" else _open_sample()


def open_upload(name: str, reports: pd.DataFrame, withdrawn: Collection[np.uint64] = ()) -> None:
    """Uploads live in this browser's session alone. Edits follow report ids, so they survive a second reading."""
    _uploads()[name] = Opened(Dataset(name, "upload", reports), withdrawn)
    switch_to(("upload", name))


def unused_name(name: str) -> str:
    """A second file of the same name must not replace the first, or inherit its corrections."""
    return next(each for each in chain([name], (f"{name} ({n})" for n in count(2))) if each not in _uploads())


def close_upload(name: str) -> None:
    _uploads().pop(name, None)
    st.session_state.get("edits", {}).pop(("upload", name), None)
    st.session_state.pop("source", None)


def reopen_kept() -> None:
    """Call after a kept dataset's reports change or go."""
    _open_kept.clear()


def add_report(report: pd.DataFrame) -> str:
    """Add a report to the open dataset, or to this session's drafts if that is the sample or the corpus."""
    origin, name = choice()
    if origin == "kept":
        Workspace().add(name, report, Edits())
        reopen_kept()
        return name
    name = name if origin == "upload" else DRAFTS
    if earlier := _uploads().get(name):
        open_upload(name, merge_reports(earlier.dataset.reports, report).reports, earlier.withdrawn)
    else:
        open_upload(name, report)
    return name


def edits() -> Edits:
    dataset = opened().dataset
    if (store := storage(dataset)) and "workspace_problem" not in st.session_state:
        return store.edits(dataset)
    unsaved: Edits = st.session_state.get("edits", {}).get(choice(), Edits())
    return unsaved


def edit(kind: str, changes: dict[str, Any]) -> None:
    """Set entries of one field of `Edits`; None removes one."""
    dataset = opened().dataset
    if store := storage(dataset):
        store.edit(dataset, kind, changes)
    else:
        st.session_state.setdefault("edits", {})[choice()] = edits().changed(kind, changes)


def file_to_open() -> Path | None:
    """The file given to `safecity dashboard`, once for each browser."""
    name = os.environ.get(hosting.FILE_VARIABLE)
    if not name or is_shared() or "opened_file" in st.session_state:
        return None
    st.session_state["opened_file"] = True
    return Path(name)


def _uploads() -> dict[str, Opened]:
    uploads: dict[str, Opened] = st.session_state.setdefault("uploads", {})
    return uploads


@st.cache_resource(show_spinner=False)
def _open_sample() -> Opened:
    return Opened(load_sample())


@st.cache_resource(show_spinner="Opening the corpus")
def _open_corpus(folder: Path) -> Opened:
    return Opened(load_corpus(folder))


@st.cache_resource(show_spinner="Opening the dataset", max_entries=3)
def _open_kept(name: str, workspace_path: str) -> Opened:
    return Opened(Workspace().open(name))
