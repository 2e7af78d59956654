import sqlite3
import subprocess
import sys
from contextlib import closing

import numpy as np
import pandas as pd
import pytest
from sqlcipher3 import dbapi2

from safecity.errors import SafeCityError
from safecity.reports.dataset import Dataset, Edits
from safecity.workspace.store import StoredResults, Workspace
from safecity.workspace.updates import history
from toys import table

REPORTS = table(
    ["he stared at me", "मुझे घूरा; DROP TABLE edits"],
    date=pd.to_datetime(["2024-03-04", None]),
    time=[0, None],
    tag_ogling=[True, None],
    line=[2, 3],
    **{"extra:Ward": ["007", ""]},
)
EDITS = Edits(
    corrections={"r0": {"groping": True}},
    placed={"Elm Park": [19.5, 72.5]},
    overruled={"copies": True},
    theme_names={"bus|man": "Buses"},
)


@pytest.fixture
def store():
    return Workspace()


@pytest.fixture
def kept(store):
    return store.keep("Ours", REPORTS, EDITS)


def test_a_kept_dataset_opens_whole_and_only_its_owner_can_read_it(store, kept):
    again = Workspace().open("Ours")
    pd.testing.assert_frame_equal(again.reports, REPORTS)
    assert store.edits(again) == EDITS
    assert store.datasets() == {"Ours": 2}
    assert sys.platform == "win32" or store.path.stat().st_mode & 0o777 == 0o600
    with pytest.raises(SafeCityError, match="already kept"):
        store.keep("Ours", REPORTS[:1], Edits())


def test_reading_creates_nothing_and_an_upload_cannot_be_written(store, private_home):
    assert store.datasets() == {}
    with pytest.raises(ValueError, match="Only the corpus and kept"):
        StoredResults(store, Dataset("Ours", "upload", REPORTS)).save("scores", {"x": np.ones(1)})
    assert not private_home.exists()


def test_an_edit_of_an_unknown_kind_is_left_as_it_is_and_hides_no_other(store, kept):
    store.edit(kept, "from_a_later_version", {"r0": [1, 2]})
    store.change("Ours", lambda *kept: history.erased(*kept, ["r1"]))
    assert store.edits(kept) == EDITS
    assert store.entries(kept)["from_a_later_version"] == {"r0": [1, 2]}


def test_a_result_that_outlived_its_reports_is_not_stored(store, kept):
    store.change("Ours", lambda *kept: history.erased(*kept, ["r1"]))
    StoredResults(store, kept).save("words", {"x": np.ones(1)})
    assert StoredResults(store, kept).load("words") is None


def test_deleting_removes_the_text_from_the_disk_and_spares_the_rest(store, kept, private_home):
    secret = "qzjvkw" + np.random.default_rng(0).bytes(12).hex()
    doomed = store.keep("Doomed", table([secret]), Edits(theme_names={"key": secret}))
    StoredResults(store, doomed).save("words", {"words": np.array([secret.encode()])})
    assert store.path.read_bytes().count(secret.encode()) >= 3
    store.delete("Doomed")
    assert not any(secret.encode() in path.read_bytes() for path in private_home.iterdir())
    assert store.edits(kept) == EDITS
    with pytest.raises(SafeCityError, match="has been deleted"):
        store.edit(doomed, "overruled", {"copies": True})


KILLED_WHILE_SAVING = """
import os
from safecity.workspace import store
from safecity.workspace.updates.holdings import Change, Holdings
workspace = store.Workspace()
kept = workspace.open("Ours")
workspace.edit(kept, "corrections", {"r1": {"ogling": False}})
store.rows.replace_edits = lambda *_: os._exit(9)
texts = [os.urandom(50).hex() for _ in range(60_000)]
large = kept.reports.sample(60_000, replace=True).assign(id=texts, text=texts)
workspace.change("Ours", lambda *_: Change(Holdings.of(large.reset_index(drop=True)), {}))
"""


def test_a_process_killed_during_a_save_loses_nothing_confirmed(store, kept):
    assert subprocess.run([sys.executable, "-c", KILLED_WHILE_SAVING]).returncode == 9
    assert store.path.stat().st_size > 1_000_000, "the half-done save should have reached the file"
    pd.testing.assert_frame_equal(store.open("Ours").reports, REPORTS)
    assert store.edits(kept).corrections == {"r0": {"groping": True}, "r1": {"ogling": False}}


def test_a_full_disk_is_a_sentence_and_loses_nothing(store, kept, monkeypatch):
    def nearly_full(*arguments, connect=dbapi2.connect, **options):
        database = connect(*arguments, **options)
        database.execute("PRAGMA max_page_count = 1")
        return database

    monkeypatch.setattr(dbapi2, "connect", nearly_full)
    with pytest.raises(SafeCityError, match="disk has room"):
        store.keep("More", table([f"story {number}" for number in range(9000)]), Edits())
    assert store.datasets() == {"Ours": 2}


def test_a_data_folder_that_cannot_be_written_is_a_sentence(store, private_home):
    private_home.write_text("a file where the folder should be")
    with pytest.raises(SafeCityError, match="can be written to"):
        store.keep("Ours", REPORTS, Edits())


def test_a_damaged_or_newer_file_is_left_as_it_is(store, kept):
    with closing(sqlite3.connect(store.path)) as database:
        database.execute("PRAGMA user_version = 99")
    with pytest.raises(SafeCityError, match="newer"):
        store.datasets()
    store.path.write_bytes(b"not a database" * 100)
    with pytest.raises(SafeCityError, match="damaged"):
        store.keep("More", REPORTS, Edits())
    assert store.path.read_bytes() == b"not a database" * 100
