"""What format 2 stored opens whole. `test_lock.py` does the same for format 1."""

import io
import json
import shutil
from pathlib import Path

import pandas as pd
import pytest

from kept_work import days_pass
from safecity.errors import SafeCityError
from safecity.exports.spreadsheet import csv_text, selection_table
from safecity.paths import home
from safecity.reports.editing import as_they_stand
from safecity.workspace import keeping
from safecity.workspace.briefs import finished_briefs
from safecity.workspace.project_file import read_project
from safecity.workspace.results import data
from safecity.workspace.selection import DatasetId
from safecity.workspace.session import Session
from safecity.workspace.shelf import Shelf

FORMAT_2 = Path(__file__).parent / "format-2"
EXPECTED = json.loads((FORMAT_2 / "expected.json").read_text("utf-8"))
NAME = EXPECTED["dataset"]


def from_home(secret="passphrase"):
    shutil.copytree(FORMAT_2 / "home", home())
    session = Session(Shelf())
    session.store.lock.unlock(EXPECTED[secret])
    session.refresh()
    session.open(DatasetId("kept", NAME))
    return session


def from_project_file():
    session = Session(Shelf())
    keeping.keep_project(session, read_project((FORMAT_2 / "project.safecity").read_bytes(), EXPECTED["passphrase"]))
    session.refresh()
    return session


@pytest.mark.parametrize("opened", [from_home, from_project_file])
def test_reports_edits_model_brief_and_history_are_all_there(opened):
    session = opened()
    written = csv_text(selection_table(as_they_stand(session.get(data.edited))))
    now, then = (pd.read_csv(each, dtype="str") for each in (io.StringIO(written), FORMAT_2 / "reports.csv"))
    pd.testing.assert_frame_equal(now[then.columns], then)
    entries = session.store.entries(session.dataset)
    for kind, own in EXPECTED["edits"].items():
        assert own.items() <= entries.get(kind, {}).items()
    (brief,) = finished_briefs(entries["issued"]).values()
    assert (brief.html, session.learnt.settings.trained_on) == ((FORMAT_2 / "issued.html").read_bytes().decode(), NAME)

    session.load_file(FORMAT_2 / "second.csv", "second.csv")
    plan = keeping.preview(session, NAME, {})
    assert (plan.changes_nothing, plan.barred["id"].tolist()) == (True, [EXPECTED["erased"]])
    session.close_upload("second.csv")
    session.load_file(FORMAT_2 / "reports.csv", "reports.csv")
    assert keeping.preview(session, NAME, {}).changes_nothing
    session.close_upload("reports.csv")
    holdings = session.holdings(NAME)
    keeping.undo(session, NAME, holdings)
    earlier = session.holdings(NAME)
    assert set(earlier.reports["id"]) == set(holdings.reports["id"]) - set(holdings.updates[0].added)
    assert holdings.updates[0].added
    assert session.store.entries(earlier.as_dataset(NAME)) == entries


def test_its_history_has_thirty_days_from_the_upgrade(monkeypatch):
    session = from_home("recovery_key")
    days_pass(monkeypatch, 30)
    session.refresh()
    before = session.holdings(NAME)
    assert before.undoable
    days_pass(monkeypatch, 1)
    session.refresh()
    after = session.holdings(NAME)
    assert (after.past, after.updates, after.reports.equals(before.reports)) == ((), before.updates, True)
    assert session.store.lock.kept.select("SELECT part FROM parts WHERE part = 'earlier' OR part LIKE 'past%'") == []
    with pytest.raises(SafeCityError, match="final"):
        keeping.undo(session, NAME, after)
