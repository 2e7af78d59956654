"""The lock, the move from format 1, and what a kill at any point leaves behind."""

import json
import os
import shutil
from dataclasses import asdict
from itertools import count
from pathlib import Path

import pandas as pd
import pytest
from sqlcipher3 import dbapi2

import safecity
from kept_work import PASSPHRASE, RELEASED, copy_of_format_1, kept, previewed, readable
from keyword_reports import keyword_reports
from safecity.errors import SafeCityError
from safecity.models.checkpoint import read_checkpoint
from safecity.models.registry import load_checkpoint, load_model
from safecity.reports.dataset import Dataset, Edits
from safecity.workspace import keeping
from safecity.workspace.own_models import find_model
from safecity.workspace.results import data
from safecity.workspace.selection import SAMPLE, DatasetId, Selection
from safecity.workspace.session import Session
from safecity.workspace.shelf import Shelf
from safecity.workspace.storage.keys import WrongPassphrase
from safecity.workspace.storage.lock import Protection
from safecity.workspace.store import Workspace
from safecity.workspace.training import TrainingRun

pytestmark = pytest.mark.usefixtures("cheap_keys")
EXPECTED = json.loads((RELEASED / "expected.json").read_text("utf-8"))
QUICK = RELEASED / "home" / "models" / "quick"
OF_FORMAT_1 = ("With ids", "Station", "Deckhands", "Ferry Lane", "Our streets", "quick", "sample.csv", "PAR1")


def locked_session():
    session = Session(Shelf())
    session.store.lock.create(PASSPHRASE)
    return kept("month-1", "Night Walkers", session)


def unlocked(passphrase=PASSPHRASE):
    store = Workspace()
    store.lock.unlock(passphrase)
    return store


def test_a_browser_that_has_not_unlocked_gets_nothing_from_the_shared_shelf(private_home):
    hers = locked_session()
    hers.select(Selection("Port Sample"))
    dataset = hers.store.keep("Keywords", keyword_reports(), Edits())
    seen_meanwhile = []
    hers.shelf.training_runs[private_home] = training_run = TrainingRun(hers.store, dataset, "logistic", "ward-model")
    while not training_run.job.done(0.05):
        seen_meanwhile.append(sorted(path.name for path in private_home.iterdir() if path.is_dir()))
    training_run.job.result()
    hers.refresh()
    assert (hers.training_run, "ward-model" in hers.checkpoints, any(seen_meanwhile)) == (training_run, True, False)

    other = Session(hers.shelf)
    other.open(hers.current)
    assert (other.datasets, other.current, other.training_run) == ([SAMPLE], SAMPLE, None)
    assert "ward-model" not in other.checkpoints
    for attempt in (
        lambda: other.holdings("Night Walkers"),
        lambda: keeping.delete(other, "Keywords", with_models=True),
    ):
        with pytest.raises(SafeCityError, match="locked"):
            attempt()
    on_disk = readable()
    assert not [
        each for each in ("Night Walkers", "Deckhands", "Port Sample", "ward-model", "grabbed") if each in on_disk
    ]

    other.store.lock.unlock(PASSPHRASE)
    other.refresh()
    assert (other.current.name, other.selection.city) == ("Night Walkers", "Port Sample")
    stared, waited = load_checkpoint(other.checkpoints["ward-model"]).probabilities(["A man stared.", "He waited."])[
        :, 1
    ]
    assert stared > 0.5 > waited
    hers.store.lock.shut()
    hers.refresh()
    assert hers.datasets == [SAMPLE]


def test_a_wrong_passphrase_is_not_damage_and_damage_is_not_a_wrong_passphrase(private_home, capfd):
    locked_session()
    for wrong in ("", "four other words", "ABCD-" * 8):
        with pytest.raises(WrongPassphrase, match="passphrase is wrong"):
            unlocked(wrong)
    assert capfd.readouterr().err == ""
    file = private_home / "locked.sqlite"
    whole = file.read_bytes()
    for damaged in (whole[:100] + bytes(100) + whole[200:], whole[:-3000] + bytes(3000)):
        file.write_bytes(damaged)
        with pytest.raises(SafeCityError, match="damaged"):
            unlocked().holdings("Night Walkers")


def test_the_recovery_key_sets_a_new_passphrase_and_is_shown_until_it_is_put_away(private_home):
    lock = locked_session().store.lock
    key = lock.recovery_key
    with pytest.raises(SafeCityError, match="set already"):
        Workspace().lock.create("a second first passphrase")
    with pytest.raises(SafeCityError, match="at least 8"):
        lock.change_passphrase(PASSPHRASE, "short")
    (private_home / "passphrase.key").unlink()
    with pytest.raises(SafeCityError, match="key, is missing"):
        unlocked()
    Workspace().lock.change_passphrase(key.lower().replace("-", " "), "a new passphrase")
    for old in (PASSPHRASE, key):
        with pytest.raises(WrongPassphrase):
            unlocked(old)
    assert lock.is_shut, "a browser that was unlocked is so no longer"
    key = (lock := unlocked("a new passphrase").lock).recovery_key
    assert unlocked(key).datasets() == {"Night Walkers": 39}
    lock.put_recovery_key_away()
    assert unlocked(key).lock.recovery_key == ""
    lock.change_passphrase(key, "a third passphrase")
    assert lock.recovery_key not in ("", key)


def test_an_empty_locked_file_is_told_as_such_and_no_key_starts_it_afresh(private_home):
    Workspace().lock.create(PASSPHRASE)
    (private_home / "locked.sqlite").write_bytes(b"")
    with pytest.raises(WrongPassphrase):
        unlocked("ABCD" * 8)
    with pytest.raises(SafeCityError, match="sqlite, is empty"):
        unlocked()
    assert (private_home / "locked.sqlite").read_bytes() == b""


def test_work_on_the_corpus_needs_no_passphrase():
    corpus = Dataset("Corpus", "corpus", keyword_reports())
    Workspace().edit(corpus, "theme_names", {"bus": "Buses"})
    locked_session()
    Workspace().edit(corpus, "theme_names", {"park": "Parks"})
    assert Workspace().edits(corpus).theme_names == {"bus": "Buses", "park": "Parks"}


def assert_format_1_is_whole(store):
    assert store.datasets() == {name: each["reports"] for name, each in EXPECTED.items()}
    for name, expected in EXPECTED.items():
        edits = asdict(store.edits(Dataset(name, "kept", None)))
        assert {kind: edits[kind] for kind in expected["edits"]} == expected["edits"]


def test_format_1_opens_whole_and_leaves_no_plain_copy_once_locked(monkeypatch):
    copy_of_format_1()
    session = Session(Shelf())
    before = {name: session.store.open(name).reports for name in EXPECTED}
    assert session.protection == Protection.UNDECIDED
    assert_format_1_is_whole(session.store)
    assert all(each in readable() for each in OF_FORMAT_1)

    session.store.lock.create(PASSPHRASE)
    on_disk = readable()
    assert not [each for each in OF_FORMAT_1 if each in on_disk]
    session = Session(Shelf(), unlocked())
    assert_format_1_is_whole(session.store)
    for name, reports in before.items():
        session.open(DatasetId("kept", name))
        pd.testing.assert_frame_equal(session.dataset.reports, reports)
        edited = session.get(data.edited)
        assert (edited["corrected_robbery"].sum(), edited["in_public"].count()) == (1, 2)
    with pytest.raises(SafeCityError, match="SAFECITY_PASSPHRASE"):
        safecity.load_model("quick")
    monkeypatch.setenv("SAFECITY_PASSPHRASE", PASSPHRASE)
    stories = before["With ids"]["text"].tolist()
    assert (safecity.load_model("quick").probabilities(stories) == load_model(QUICK).probabilities(stories)).all()


def test_a_dataset_of_format_1_takes_an_update_under_its_old_ids():
    copy_of_format_1()
    session = Session(Shelf())
    for name, file in (("With ids", "month-2"), ("Without ids", "no-ids-new")):
        session.load_file(RELEASED.parent / "updating" / f"{file}.csv", file)
        session.aim_upload(name)
        plan = keeping.preview(session, name, {})
        assert [len(each) for each in (plan.new, plan.changed, plan.withdrawn, plan.absent)] == [5, 1, 1, 0]
        keeping.update(session, name, plan)
        assert session.edits.tag_meanings == {"chain_snatching": "robbery"}


@pytest.fixture
def killed(private_home, tmp_path, monkeypatch):
    """Do some work, and turn in turn to each data folder that a kill would have left.

    That is the folder as it is before each SQL statement and each file's renaming or removal. `test_store` kills a real
    process halfway through one transaction.
    """

    def states(work):
        copies, numbers = {}, count()

        def copy(*_):
            files = tuple((path, path.read_bytes()) for path in private_home.rglob("*") if path.is_file())
            # A journal differs with every statement, and matters only once its database has changed.
            copies.setdefault(tuple(file for file in files if not file[0].name.endswith("-journal")), files)

        def watched(function):
            return lambda *arguments, **options: (copy(), function(*arguments, **options))[1]

        def traced(*arguments, connect=dbapi2.connect, **options):
            connection = connect(*arguments, **options)
            connection.set_trace_callback(copy)
            return connection

        with monkeypatch.context() as patch:
            patch.setattr(dbapi2, "connect", traced)
            patch.setattr(Path, "replace", watched(Path.replace))
            patch.setattr(os, "unlink", watched(os.unlink))
            work()
        copy()
        for files in copies.values():
            folder = tmp_path / f"killed-{next(numbers)}"
            for path, content in files:
                (target := folder / path.relative_to(private_home)).parent.mkdir(parents=True, exist_ok=True)
                target.write_bytes(content)
            monkeypatch.setenv("SAFECITY_HOME", str(folder))
            yield
            shutil.rmtree(folder)

    return states


def test_a_kill_at_any_point_of_the_migration_loses_nothing(killed, monkeypatch):
    copy_of_format_1()
    monkeypatch.setenv("SAFECITY_PASSPHRASE", PASSPHRASE)
    locks, digest = [], read_checkpoint(QUICK).digest
    for _ in killed(lambda: Workspace().lock.create(PASSPHRASE)):
        locks.append(Workspace().lock.exists)
        if locks[-1]:
            visitor = Session(Shelf())
            assert (visitor.datasets, "quick" in visitor.checkpoints) == ([SAMPLE], False)
        store = unlocked() if locks[-1] else Workspace()
        assert_format_1_is_whole(store)
        assert (find_model("quick").digest, list(store.locked_models())) == (digest, ["quick"] * locks[-1])
        on_disk = readable() if locks[-1] else ""
        assert not [each for each in OF_FORMAT_1 if each in on_disk]
    assert locks.count(False) >= 2
    assert locks.count(True) >= 6


def test_a_kill_at_any_point_of_an_update_leaves_it_done_or_not_begun(killed):
    session = Session(Shelf())
    session.store.lock.create(PASSPHRASE)
    kept("month-1", session=session).edit("in_public", {"1001": True, "1005": True})
    plan, outcomes = previewed(session, "month-2"), set()
    for _ in killed(lambda: keeping.update(session, "Ours", plan)):
        holdings = (store := unlocked()).holdings("Ours")
        outcomes.add((len(holdings.reports), len(holdings.updates), *store.edits(store.open("Ours")).in_public))
    assert outcomes == {(39, 0, "1001", "1005"), (43, 1, "1001")}
