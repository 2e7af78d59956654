"""Keeping and updating files as the app does, and looking at what that leaves in the data folder."""

import io
import shutil
import sqlite3
import zlib
from contextlib import closing
from datetime import timedelta
from pathlib import Path
from types import SimpleNamespace

import pandas as pd

from safecity.exports.reports import private_export
from safecity.exports.spreadsheet import to_csv
from safecity.paths import home
from safecity.workspace import keeping
from safecity.workspace.project_file import read_project, write_project
from safecity.workspace.results import data
from safecity.workspace.session import Session
from safecity.workspace.shelf import Shelf
from safecity.workspace.updates import holdings

UPDATING = Path(__file__).parent / "workspace" / "updating"
RELEASED = Path(__file__).parent / "workspace" / "format-1"
PASSPHRASE = "it's a café: four words"


def loaded(session, file):
    """Load one of the `UPDATING` files by name, or some bytes."""
    named = isinstance(file, str)
    session.load_file(UPDATING / f"{file}.csv" if named else file, f"{file if named else 'export'}.csv")
    return session


def kept(file, name="Ours", session=None):
    session = loaded(session or Session(Shelf()), file)
    keeping.keep(session, name)
    return session


def previewed(session, file, answers=None, **options):
    if loaded(session, file).upload.source.meant_for != "Ours":
        session.aim_upload("Ours")
    return keeping.preview(session, "Ours", answers or {}, **options)


def updated(session, file, answers=None, *, final=False, **options):
    keeping.update(session, "Ours", plan := previewed(session, file, answers, **options), final=final)
    return plan


def undo(session):
    keeping.undo(session, "Ours", session.holdings("Ours"))


def days_pass(monkeypatch, days):
    """Move the clock by which the time for undoing is reckoned."""
    later = holdings.today() + timedelta(days)
    monkeypatch.setattr(holdings, "date", SimpleNamespace(today=lambda: later))


def own_export(session):
    """What Export gives for every report."""
    view = session.get(data.view_from_tags)
    return to_csv(private_export(view, view.table), private=True)


def standing(session):
    return session.get(data.edited).set_index("id")


def copy_of_format_1():
    shutil.copytree(RELEASED / "home", home())


def without_ciphertext(content):
    """Leave out the blocks that do not compress. Among enough random bytes, any short word turns up by chance."""
    blocks = (content[start : start + 4096] for start in range(0, len(content), 4096))
    return b"".join(block for block in blocks if len(block) < 4096 or len(zlib.compress(block, 1)) < len(block))


def readable():
    """All that can be got out of the data folder with no passphrase: names, bytes, and any Parquet inside."""
    found = []
    for path in home().rglob("*"):
        content = path.read_bytes() if path.is_file() else b""
        if b"SQLite format 3" not in content:
            content = without_ciphertext(content)
        found += [path.name, *(each.decode("utf-8", "replace") for each in (content, content.replace(b"\0", b"")))]
        if content.startswith(b"SQLite format 3"):
            with closing(sqlite3.connect(path)) as database:
                for (table,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
                    cells = [cell for row in database.execute(f"SELECT * FROM {table}") for cell in row]
                    blobs = [cell for cell in cells if isinstance(cell, bytes) and cell.startswith(b"PAR1")]
                    found += [pd.read_parquet(io.BytesIO(blob)).to_csv() for blob in blobs]
    return "\n".join(found)


def in_project(session, name="Ours"):
    """All that a new project file holds, as text."""
    project = read_project(write_project(session.store, name, PASSPHRASE), PASSPHRASE)
    return spelt_out(project.holdings, project.edits)


def spelt_out(held, edits):
    """All of a dataset and its past, as text."""
    values = [edits, *(value for each in (held, *held.past) for name, value in vars(each).items() if name != "past")]
    return "\n".join(each.to_csv() if hasattr(each, "to_csv") else repr(each) for each in values)
