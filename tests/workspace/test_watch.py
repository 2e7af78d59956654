"""The lock that closes by itself, and backups in the background."""

import pytest

from backed_up import erase_secret, in_backups, rename_theme, reopened, working
from kept_work import PASSPHRASE, loaded
from safecity.workspace.selection import SAMPLE, DatasetId
from safecity.workspace.session import Session
from safecity.workspace.shelf import Shelf
from safecity.workspace.storage.backups import archives, tending
from safecity.workspace.watch import Watch

pytestmark = pytest.mark.usefixtures("cheap_keys")


class Clocks:
    def __init__(self):
        self.wall = self.running = 0

    def __call__(self):
        return self.wall, self.running

    def go(self, minutes, *, asleep=False):
        self.wall += minutes * 60
        self.running += 0 if asleep else minutes * 60


def watched():
    store, clocks = working(), Clocks()
    return store, Watch(store.lock, lambda: None, clocks), clocks


@pytest.mark.parametrize("how", ["left open", "asleep", "clock put back"])
def test_the_lock_closes_after_fifteen_idle_minutes(how):
    store, watch, clocks = watched()
    for _ in range(3):
        clocks.go(14)
        watch.look()
        watch.note_use()
    rename_theme(store, "her last edit")
    assert not store.lock.is_shut
    clocks.go(15, asleep=how == "asleep")
    clocks.wall -= 3600 * (how == "clock put back")
    # Moving the mouse on waking must not keep it open.
    watch.note_use() if how == "asleep" else watch.look()
    assert store.lock.is_shut
    watch.look()
    assert "her last edit" in in_backups(reopened())


def test_backups_wait_for_a_pause_but_an_erasure_and_a_stick_do_not(private_home, tmp_path):
    store, watch, clocks = watched()
    store.lock.ask_for_backup = watch.ask_for_backup
    watch.look()
    rename_theme(store, "Buses")
    watch.look()
    assert "Buses" not in in_backups(store)
    clocks.go(14)
    watch.look()
    assert "Buses" in in_backups(store)

    (stick := tmp_path / "stick").mkdir()
    tending.add_folder(store.lock, stick)
    stick.rename(tmp_path / "away")
    erase_secret(store)
    assert "zebra" in in_backups(store), "she does not wait for the backups"
    watch.look()
    assert "zebra" not in in_backups(store)
    (tmp_path / "away").rename(stick)
    watch.look()
    assert archives.in_folder(stick / "SafeCity backups")
    assert "zebra" not in in_backups(store, stick / "SafeCity backups")


def test_all_that_a_tab_had_in_hand_is_hidden_while_it_is_locked_and_then_comes_back():
    session = Session(Shelf(), store := working())
    loaded(session, "small-old").edit("theme_names", {"bus": "not kept"})
    upload = session.current
    session.open(ours := DatasetId("kept", "Ours"))
    session.desk.choices["story"] = "r1"
    session.notebook.tell("He followed me home.")
    store.lock.shut()
    session.refresh()
    assert (session.datasets, session.notebook.story, session.desk.choices) == ([SAMPLE], "", {})
    store.lock.unlock(PASSPHRASE)
    session.refresh()
    assert (session.current, session.desk.choices) == (ours, {"story": "r1"})
    assert session.notebook.story == "He followed me home."
    session.open(upload)
    assert session.edits.theme_names == {"bus": "not kept"}
