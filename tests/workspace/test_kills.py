"""A process is really killed at each step of a backup, an erasure, a restore and a change of key."""

import multiprocessing
import os
import shutil
import signal
from itertools import count
from pathlib import Path

import pytest

import killing
from backed_up import STORIES, in_backups, rename_theme, reopened, work_in, working
from kept_work import PASSPHRASE, readable
from killing import NEW
from safecity.errors import SafeCityError
from safecity.models.folders import MemoryFolder
from safecity.workspace.storage import keys
from safecity.workspace.storage.backups import archives, folders, tending
from safecity.workspace.store import StoredResults


@pytest.fixture
def root(tmp_path, monkeypatch, cheap_keys):
    """A data folder and a stick with Monday's backup, and work of Tuesday that is in none."""
    (root := tmp_path / "disks" / "stick").mkdir(parents=True)
    monkeypatch.setenv("SAFECITY_HOME", str(root.with_name("home")))
    monkeypatch.setenv("PYTHONPATH", str(Path(killing.__file__).parent), prepend=os.pathsep)
    store = working()
    rename_theme(store, "Monday")
    tending.add_folder(store.lock, root)
    rename_theme(store, "Tuesday")
    return root.parent


def kills(name, root):
    """Put in place, in turn, the disks as each kill left them, and last as the finished work did."""
    processes = multiprocessing.get_context("forkserver")
    processes.set_forkserver_preload(["pytest", "pyarrow.dataset", "pyarrow.parquet", "killing"])
    shutil.copytree(root, start := root.with_name("start"))
    for step in count():
        (process := processes.Process(target=killing.work_until_killed, args=(name, root, step))).start()
        process.join()
        assert process.exitcode in (0, -signal.SIGKILL, -signal.SIGXFSZ)
        stick = root / "stick" / folders.SUBFOLDER
        assert {backup.is_whole() for backup in archives.in_folder(stick)} == {True}
        yield stick
        if not process.exitcode:
            break
        shutil.rmtree(root)
        shutil.copytree(start, root)
    assert step >= 3


def theme(store):
    assert store.lock.check() is None
    stories, name = work_in(store)["Ours"]
    assert stories == STORIES
    return name


def test_a_backup(root):
    for stick in kills("back_up", root):
        assert theme(store := reopened()) == "Tuesday"
        assert tending.back_up(store.lock).made == archives.in_folder(stick)[0].made
        assert not list(root.rglob(".*")), "what the kill left is cleared up"


def test_an_erasure_on_its_way_to_the_backups(root):
    outcomes = set()
    for stick in kills("erase", root):
        tending.back_up((store := reopened()).lock)
        stories, name = work_in(store)["Ours"]
        outcomes.add((len(stories), name, "zebra" in in_backups(store, stick)))
    assert outcomes == {(3, "Tuesday", True), (2, "Tuesday", False)}


def test_going_back(root):
    outcomes = set()
    for _ in kills("go_back", root):
        outcomes.add(name := theme(store := reopened()))
        assert name == "Tuesday" or "Tuesday" in in_backups(store)
    assert outcomes == {"Monday", "Tuesday"}


@pytest.mark.parametrize("name", ["mend", "move_in"])
def test_mending_and_moving_to_a_new_laptop(name, root):
    store = reopened()
    if name == "mend":
        StoredResults(store, store.open("Ours")).save("scores", {"x": range(30_000)})
        content = store.path.read_bytes()
        store.path.write_bytes(content[:-9000] + bytes(9000))
    else:
        shutil.rmtree(root / "home")
    for stick in kills(name, root):
        try:
            is_done = not (store := reopened()).lock.check() and store.datasets()
        except SafeCityError:
            is_done = False
        if not is_done:
            getattr(killing, name)(stick)()
        assert theme(reopened()) == ("Tuesday" if name == "mend" else "Monday")


@pytest.mark.parametrize("name", ["change_key", "inside the change of key"])
def test_a_change_of_key(name, root):
    """With a model of 4 MB, SQLCipher has overwritten a part of the store before its transaction ends."""
    model, working_ones = MemoryFolder("hers", {"weights": bytes(4_000_000 if "inside" in name else 1)}), []
    reopened().save_model(model)
    for stick in kills(name, root):
        try:
            store, which = reopened(), "old"
        except keys.WrongPassphrase:
            store, which = reopened(NEW), "new"
        working_ones.append(which)
        assert (theme(store), store.read_model("hers").files) == ("Tuesday", model.files)
        tending.back_up(store.lock)
        for backup in [*archives.local(root / "home"), *archives.in_folder(stick)]:
            assert keys.open_key_file(backup.key_file(), NEW if which == "new" else PASSPHRASE) == store.lock.key
        assert "Ours" not in readable()
    assert (working_ones[0], working_ones[-1]) == ("old", "new")
