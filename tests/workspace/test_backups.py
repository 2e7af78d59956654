"""Making backups, what leaves them, and going back to one."""

import errno
import json
import shutil
import zipfile
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from backed_up import SECRET, STORIES, erase_secret, in_backups, rename_theme, reopened, work_in, working
from kept_work import PASSPHRASE, RELEASED, UPDATING, days_pass, kept, readable, updated
from safecity.errors import SafeCityError
from safecity.messages import Language
from safecity.models.folders import MemoryFolder
from safecity.reports.dataset import Dataset, Edits
from safecity.workspace import keeping
from safecity.workspace.own_models import delete_models, models_trained_on, store_model
from safecity.workspace.project_file import read_project, write_project
from safecity.workspace.session import Session
from safecity.workspace.shelf import Shelf
from safecity.workspace.storage import keys, restoring, wording
from safecity.workspace.storage.backups import archives, folders, tending
from safecity.workspace.storage.backups.archives import Backup
from safecity.workspace.storage.database import Database
from safecity.workspace.store import StoredResults, Workspace
from toys import table
from uploads import csv_bytes

pytestmark = pytest.mark.usefixtures("cheap_keys")
BOTH = pytest.mark.parametrize("locked", [True, False], ids=["locked", "no passphrase"])
CORPUS = Dataset("Corpus", "corpus", None)


class Stick:
    def __init__(self, path):
        self.path, self.folder, self._away = path, path / folders.SUBFOLDER, path.with_name("in her pocket")
        path.mkdir()

    def pull(self):
        """As on Linux, the place where it was mounted stays."""
        self.path.rename(self._away)
        self.path.mkdir()

    def plug(self):
        self.path.rmdir()
        self._away.rename(self.path)


@pytest.fixture
def stick(tmp_path):
    return Stick(tmp_path / "stick")


@pytest.fixture
def later(monkeypatch):
    moment = [datetime.now(UTC)]
    monkeypatch.setattr(tending, "now", lambda: moment[0])
    return lambda **time: moment.__setitem__(0, moment[0] + timedelta(**time))


@pytest.fixture
def new_laptop(tmp_path, monkeypatch):
    return lambda name="new laptop": monkeypatch.setenv("SAFECITY_HOME", str(tmp_path / name))


def spoil(path, at=0.5):
    content = bytearray(path.read_bytes())
    content[int(len(content) * at)] ^= 4
    path.write_bytes(content)


def test_backups_are_encrypted_and_made_only_when_the_work_has_changed(private_home):
    assert tending.back_up(Workspace().lock) is None
    assert not private_home.exists()
    store = working()
    first = tending.back_up(store.lock)
    StoredResults(store, store.open("Ours")).save("scores", {"x": [1]})
    assert tending.back_up(store.lock) == first
    rename_theme(store, "Buses")
    assert [tending.back_up(store.lock), first] == archives.local(private_home)
    assert not [each for each in ("Ours", "zebra", "Buses", "PAR1") if each in readable()]


def test_a_few_are_kept_over_a_month_and_none_for_longer(later, private_home):
    store = working()
    for step in range(24):
        rename_theme(store, str(step))
        tending.back_up(store.lock)
        later(days=2) if step < 18 else later(minutes=20)
    ages = [tending.now() - each.made for each in archives.local(private_home)]
    assert 5 <= len(ages) <= 9
    assert timedelta(days=13) < max(ages) < timedelta(days=30)
    later(days=400)
    assert [tending.back_up(store.lock)] == archives.local(private_home)


@BOTH
def test_a_restore_keeps_the_present_and_can_be_taken_back(locked):
    store = working(locked=locked)
    rename_theme(store, "Monday")
    store.edit(CORPUS, "theme_names", {"park": "Monday"})
    monday = tending.back_up(store.lock)
    rename_theme(store, "Tuesday")
    store.edit(CORPUS, "theme_names", {"park": "Tuesday"})
    store.keep("Newer", table(["kept since"]), Edits())
    tuesday = work_in(store)
    restored = restoring.restore(store.lock, monday)
    assert work_in(store) == tuesday | {"Ours": (STORIES, "Monday")}
    assert store.edits(CORPUS).theme_names == {"park": "Monday"}
    for step in range(3):
        rename_theme(store, str(step))
        tending.back_up(store.lock)
    restoring.restore(store.lock, restored.before)
    assert (work_in(store), store.edits(CORPUS).theme_names) == (tuesday, {"park": "Tuesday"})


@BOTH
@pytest.mark.parametrize("fault", ["missing", "empty", "damaged"])
def test_a_lost_store_is_told_as_such_and_mended(locked, fault):
    store = working(locked=locked)
    rename_theme(store, "Buses")
    tending.back_up(store.lock)
    path = store.path
    path.unlink() if fault == "missing" else path.write_bytes(b"junk" * 2048 * (fault == "damaged"))
    left = path.exists() and path.read_bytes()
    for attempt in (lambda: reopened().datasets(), lambda: rename_theme(store, "lost")):
        with pytest.raises(SafeCityError, match=f"{path.name}, is {fault}"):
            attempt()
    assert (path.exists() and path.read_bytes()) == left
    assert f"is {fault}" in Session(Shelf(), store).problem
    restoring.restore(Workspace().lock, None, PASSPHRASE)
    assert work_in(reopened()) == {"Ours": (STORIES, "Buses")}
    aside = [each.read_bytes() for each in path.parent.glob("backups/damaged-*")]
    assert aside == [left] * (fault == "damaged")


@pytest.mark.parametrize("fault", ["missing", "empty", "damaged"])
def test_a_lost_key_file_is_not_a_wrong_passphrase_and_mending_it_loses_no_work(fault, private_home):
    store = working()
    tending.back_up(store.lock)
    rename_theme(store, "after the backup")
    path = private_home / "passphrase.key"
    {"missing": path.unlink, "empty": lambda: path.write_bytes(b""), "damaged": lambda: spoil(path, 0.1)}[fault]()
    with pytest.raises(SafeCityError, match=f"passphrase.key, is {fault}"):
        reopened()
    with pytest.raises(keys.WrongPassphrase):
        restoring.restore(Workspace().lock, None, "four other words")
    assert "nothing was lost" in wording.outcome(restoring.restore(Workspace().lock, None, PASSPHRASE))
    assert work_in(reopened()) == {"Ours": (STORIES, "after the backup")}


def test_with_both_files_gone_it_is_no_empty_workspace_until_she_starts_afresh(private_home):
    store = working()
    tending.back_up(store.lock)
    for name in ("locked.sqlite", "passphrase.key"):
        (private_home / name).unlink()
    assert "locked.sqlite, is missing" in Session(Shelf()).problem
    aside = restoring.start_afresh(Workspace().lock)
    assert (Session(Shelf()).problem, Workspace().awaits_passphrase) == ("", True)
    restoring.restore(Workspace().lock, restoring.in_named_folder(aside)[0], store.lock.key.secret)
    assert work_in(reopened()) == {"Ours": (STORIES, None)}


@BOTH
def test_a_bit_flipped_in_any_page_is_harmless_or_found_and_restored(locked, private_home, tmp_path):
    store = working(locked=locked)
    rename_theme(store, "Buses")
    StoredResults(store, store.open("Ours")).save("scores", {"x": range(900)})
    tending.back_up(store.lock)
    shutil.copytree(private_home, whole := tmp_path / "whole")
    content, found = store.path.read_bytes(), 0
    # SQLite fills a page from its end.
    places = [(store.path, start - 90) for start in range(4096, len(content) + 1, 4096)]
    places += [(store.path, 3), (store.path, content.find(b"Buses") % len(content))]
    places += [(private_home / "passphrase.key", at) for at in (3, 5000, 8200) if locked]
    for path, at in places:
        shutil.rmtree(private_home)
        shutil.copytree(whole, private_home, copy_function=shutil.copy)
        spoil(path, (at + 0.5) / path.stat().st_size)
        try:
            is_found = reopened().lock.check()
        except keys.WrongPassphrase:
            raise
        except SafeCityError:
            is_found = True
        if is_found:
            found += 1
            restoring.restore(Workspace().lock, None, PASSPHRASE)
        assert (work_in(again := reopened()), again.lock.check()) == ({"Ours": (STORIES, "Buses")}, None)
    assert found >= (len(places) - 1 if locked else 5)


def test_mending_keeps_the_work_that_is_newer_than_the_backup_and_still_whole():
    store = working()
    store.keep("Large", table([f"{number * 7919**9}" for number in range(4000)]), Edits())
    tending.back_up(store.lock)
    spoilt_page = store.path.stat().st_size * 0.6
    rename_theme(store, "after the backup")
    store.edit(store.open("Large"), "theme_names", {"bus": "this too"})
    store.keep("Newer", table(["kept since"]), Edits())
    before = work_in(store)
    spoil(store.path, spoilt_page / store.path.stat().st_size)
    with pytest.raises(SafeCityError, match="damaged"):
        store.open("Large")
    assert "nothing was lost" in wording.outcome(restoring.restore(store.lock))
    assert work_in(store) == before


@BOTH
def test_damage_never_pushes_out_a_good_backup(locked, private_home):
    store = working(locked=locked)
    for step in ("good", "spoilt"):
        rename_theme(store, step)
        newest = tending.back_up(store.lock)
    spoil(newest.path)
    rename_theme(store, "in a damaged store")
    content = store.path.read_bytes()
    spoil(store.path, 3 / len(content) if locked else (content.find(b"in a damaged") + 0.5) / len(content))
    listed = archives.local(private_home)
    with pytest.raises(SafeCityError, match="damaged"):
        tending.back_up(store.lock)
    assert archives.local(private_home) == listed
    restoring.restore(store.lock)
    assert work_in(store) == {"Ours": (STORIES, "good")}
    assert all(each.is_whole() for each in archives.local(private_home))


@BOTH
def test_a_new_laptop_needs_only_the_stick(locked, stick, new_laptop):
    store = working(locked=locked)
    model = MemoryFolder.copy_of(RELEASED / "home" / "models" / "quick")
    store_model(store, model)
    store.edit(CORPUS, "theme_names", {"park": "Parks"})
    if not locked:
        with pytest.raises(SafeCityError, match="anyone who finds"):
            tending.add_folder(store.lock, stick.path)
    tending.add_folder(store.lock, f' "{stick.path}" ', unencrypted=True)
    new_laptop()
    (backup,) = restoring.in_named_folder(stick.path)
    if locked:
        with pytest.raises(keys.WrongPassphrase):
            restoring.restore(Workspace().lock, backup, "four other words")
        assert Workspace().awaits_passphrase
    restoring.restore(Workspace().lock, backup, PASSPHRASE)
    store = reopened()
    assert (work_in(store), store.edits(CORPUS).theme_names) == ({"Ours": (STORIES, None)}, {"park": "Parks"})
    assert MemoryFolder.copy_of(Session(Shelf(), store).checkpoints["quick"].folder).files == model.files
    erase_secret(store)
    assert "zebra" not in in_backups(store, stick.folder)


def test_going_back_says_which_withdrawn_reports_it_brings_back():
    session = kept("status-1")
    earlier = tending.back_up(session.store.lock)
    updated(session, (UPDATING / "status-2.csv").read_bytes().replace(b"Parked", b"Pending"))
    restored = restoring.restore(session.store.lock, earlier)
    assert "brought back 2 reports that a later file withdrew" in wording.outcome(restored)
    assert restoring.restore(session.store.lock, restored.before).withdrawn == 0


def test_she_is_promised_the_backup_that_mending_takes(private_home):
    store = working()
    good = tending.back_up(store.lock)
    rename_theme(store, "Buses")
    spoil(tending.back_up(store.lock).path)
    (private_home / "locked.sqlite").unlink()
    assert restoring.newest_beside(store.lock) == good == restoring.restore(store.lock).backup


@pytest.mark.parametrize("rekeyed", [False, True])
def test_two_laptops_from_one_stick_each_get_their_own_work_back(rekeyed, stick, new_laptop, private_home, monkeypatch):
    first = working()
    tending.add_folder(first.lock, stick.path)
    new_laptop()
    restoring.restore(Workspace().lock, restoring.in_named_folder(stick.path)[0], PASSPHRASE)
    second = reopened()
    for name in ("Monday", "Tuesday"):
        rename_theme(first, name)
        hers = tending.back_up(first.lock)
    for step in range(3):
        rename_theme(second, f"Trial {step}")
        theirs = tending.back_up(second.lock)
    if rekeyed:
        second.lock.change_passphrase(PASSPHRASE, "another passphrase")
    assert (stick.folder / hers.path.name).exists()
    assert "another computer" in wording.line(private_home, Backup.at(stick.folder / theirs.path.name))
    monkeypatch.setenv("SAFECITY_HOME", str(private_home))
    (private_home / "locked.sqlite").unlink()
    restoring.restore(Workspace().lock, None, PASSPHRASE)
    assert work_in(reopened()) == {"Ours": (STORIES, "Tuesday")}


@BOTH
def test_an_erasure_reaches_every_backup_and_the_stick_when_it_returns(locked, stick, private_home):
    store = working(locked=locked)
    rename_theme(store, "Monday")
    tending.add_folder(store.lock, stick.path, unencrypted=True)
    (monday,) = archives.in_folder(stick.folder)
    stick.pull()
    rename_theme(store, "Tuesday")
    assert "Xylo" in in_backups(store)
    erase_secret(store)
    assert not [each for each in ("zebra", "Xylo") if each in in_backups(store) + readable()]
    assert ("still hold" in wording.reminder(private_home), list(stick.path.iterdir())) == (True, [])
    stick.plug()
    tending.back_up(store.lock)
    assert ("zebra" in in_backups(store, stick.folder), wording.reminder(private_home)) == (False, "")
    restoring.restore(store.lock, archives.in_folder(stick.folder)[-1])
    assert (work_in(store), monday.path.exists()) == ({"Ours": (STORIES[1:], "Monday")}, True)


@pytest.mark.parametrize("record_in", ["the store", "another backup", "a stick that returns", "the damaged store"])
def test_an_old_backup_brings_no_erased_report_back_while_a_record_survives(record_in, stick, private_home, tmp_path):
    store = working()
    tending.add_folder(store.lock, stick.path)
    shutil.copytree(private_home / "backups", drawer := tmp_path / "drawer")
    StoredResults(store, store.open("Ours")).save("scores", {"x": range(9000)})
    if record_in == "the damaged store":
        store.lock.ask_for_backup = lambda: None
    erase_secret(store)
    stick.pull()
    if record_in == "the damaged store":
        StoredResults(store, store.open("Ours")).save("scores", {"x": range(90_000)})
        spoil(store.path)
    elif record_in != "the store":
        store.path.unlink()
    if record_in == "a stick that returns":
        for each in archives.local(private_home):
            each.path.unlink()
    restoring.restore(Workspace().lock, archives.in_folder(drawer)[0], PASSPHRASE)
    if record_in == "a stick that returns":
        assert work_in(reopened())["Ours"][0] == STORIES
        stick.plug()
        tending.back_up(reopened().lock)
    assert work_in(reopened())["Ours"][0] == STORIES[1:]
    assert "zebra" not in in_backups(reopened())


@pytest.mark.parametrize("how", ["made final", "after 30 days"])
def test_what_can_no_longer_be_undone_leaves_the_backups(how, later, monkeypatch):
    rows = [["id", "story", "date"], ["1", f"Ramesh, {SECRET}", "2024-03-14"], ["2", STORIES[1], "2024-03-15"]]
    Workspace().lock.create(PASSPHRASE)
    session = kept(csv_bytes(rows), session=Session(Shelf(), reopened()))
    tending.back_up(session.store.lock)
    updated(session, csv_bytes([rows[0], ["1", SECRET, "2024-03-14"], rows[2]]))
    later(days=20)
    tending.back_up(session.store.lock)
    assert in_backups(session.store).count("Ramesh") >= 2
    if how == "made final":
        keeping.make_final(session, "Ours", session.holdings("Ours"))
    else:
        later(days=11)
        days_pass(monkeypatch, 31)
        session.refresh()
    assert len(archives.local(session.store.lock.folder)) >= 2
    assert ("Ramesh" in in_backups(session.store), "zebra" in in_backups(session.store)) == (False, True)


@BOTH
def test_a_deleted_dataset_leaves_every_backup_but_its_own(locked, stick, later, private_home):
    store = working(locked=locked)
    model = MemoryFolder.copy_of(RELEASED / "home" / "models" / "quick")
    settings = json.loads(model.files["settings.json"]) | {"trained_on": "Ours"}
    store_model(store, MemoryFolder("hers", model.files | {"settings.json": json.dumps(settings).encode()}))
    tending.add_folder(store.lock, stick.path, unencrypted=True)
    session = Session(Shelf(), store)
    keeping.delete(session, "Ours", with_models=True, for_good=False)
    assert in_backups(store, stick.folder).count("zebra") == 1
    (own,) = [each for each in archives.local(private_home) if not each.is_of_everything]
    keeping.restore_backup(session, own)
    assert (work_in(store), session.current.name, own.path.exists()) == ({"Ours": (STORIES, None)}, "Ours", False)
    assert [each.name for each in models_trained_on(store, "Ours")] == ["hers"]
    delete_models(store, models_trained_on(store, "Ours"))
    assert "hers" not in in_backups(store, stick.folder).split()

    keeping.delete(session, "Ours", with_models=True, for_good=False)
    store.keep("Again", table(STORIES, place=["Xylo Lane", "Elm Park", "Oak Lane"]), Edits())
    erase_secret(store, "Again")
    assert "zebra" not in in_backups(store, stick.folder)
    stick.pull()
    keeping.delete(session, "Again", with_models=True)
    store.keep("Again", table(["quite another dataset"]), Edits())
    stick.plug()
    later(days=31)
    tending.back_up(store.lock)
    assert "night bus" not in in_backups(store, stick.folder) + readable()


def test_after_a_new_passphrase_nothing_old_opens_anything_in_reach(stick, private_home, tmp_path):
    store = working()
    store.save_model(MemoryFolder("hers", {"weights": b"words of stories"}))
    tending.add_folder(store.lock, stick.path)
    spoil(store.path)
    restoring.restore(store.lock)
    old_key, old_file = store.lock.key, (private_home / "passphrase.key").read_bytes()
    stick.pull()
    store.lock.change_passphrase(PASSPHRASE, "a second passphrase")
    store.lock.change_passphrase("a second passphrase", "a third passphrase")
    assert "new passphrase" in wording.reminder(private_home)
    stick.plug()
    tending.back_up(store.lock)

    def opened_by(key, passphrase):
        contents = [path.read_bytes() for path in private_home.rglob("*") if path.is_file()]
        for backup in [*archives.local(private_home), *archives.in_folder(stick.folder)]:
            with zipfile.ZipFile(backup.path) as archive:
                contents += map(archive.read, archive.namelist())
        for content in contents:
            (copy := tmp_path / "copy").write_bytes(content[: len(content) // 4096 * 4096])
            yield bool(Database(copy, key).pages_that_fit() or keys.open_key_file(content, passphrase))

    assert not any(opened_by(old_key, PASSPHRASE))
    assert sum(opened_by(store.lock.key, "a third passphrase")) >= 8
    assert store.read_model("hers").files == {"weights": b"words of stories"}
    (private_home / "passphrase.key").write_bytes(old_file)
    for old in (PASSPHRASE, old_key.secret):
        with pytest.raises(SafeCityError):
            restoring.restore(lock := Workspace().lock, None, old)
        assert lock.is_shut
    restoring.restore(Workspace().lock, None, "a third passphrase")
    assert work_in(reopened("a third passphrase")) == {"Ours": (STORIES, None)}


def test_a_first_passphrase_encrypts_the_backups_that_were_made_without_one(stick):
    store = working(locked=False)
    tending.add_folder(store.lock, stick.path, unencrypted=True)
    rename_theme(store, "Buses")
    store.lock.create(PASSPHRASE)
    assert "Ours" not in readable()
    assert [each.is_encrypted for each in archives.in_folder(stick.folder)] == [True, True]
    restoring.restore(store.lock, archives.in_folder(stick.folder)[-1])
    assert work_in(store) == {"Ours": (STORIES, None)}


def test_a_full_stick_keeps_its_last_good_backup_and_home_says_so(stick, private_home, monkeypatch, later):
    store, room = working(), [2]

    def copy(source, target, copyfile=shutil.copyfile):
        if Path(target).parent == stick.folder and len(archives.in_folder(stick.folder)) >= room[0]:
            Path(target).write_bytes(b"half of it")
            raise OSError(errno.ENOSPC, "No space left on device")
        return copyfile(source, target)

    monkeypatch.setattr(shutil, "copyfile", copy)
    assert wording.reminder(private_home) == wording.NOWHERE_ELSE
    tending.add_folder(store.lock, stick.path)
    for step in range(3):
        later(days=1)
        rename_theme(store, str(step))
        newest = tending.back_up(store.lock)
    assert (archives.in_folder(stick.folder)[0].made, wording.reminder(private_home)) == (newest.made, "")
    room[0] = 1
    rename_theme(store, "no room")
    tending.back_up(store.lock)
    assert [path.name for path in stick.folder.iterdir()] == [newest.path.name]
    assert "is full" in wording.reminder(private_home)
    french = Language("fr", {("", "The disk of {folder} is full."): ("Le disque de {folder} est plein.",)})
    assert french(wording.reminder(private_home)).endswith(f"Le disque de {stick.folder} est plein.")
    erase_secret(store)
    assert ("zebra" in in_backups(store, stick.folder), len(archives.in_folder(stick.folder))) == (False, 1)
    room[0] = 9
    tending.back_up(store.lock)
    stick.pull()
    rename_theme(store, "while it is away")
    tending.back_up(store.lock)
    assert wording.reminder(private_home) == ""
    later(days=8)
    assert "was last copied" in wording.reminder(private_home)


def test_a_copy_that_does_not_read_back_is_not_left_on_the_stick_and_home_says_so(stick, private_home, monkeypatch):
    store = working()
    tending.add_folder(store.lock, stick.path)
    good = list(stick.folder.iterdir())
    rename_theme(store, "Buses")
    monkeypatch.setattr(shutil, "copyfile", lambda *paths, copy=shutil.copyfile: spoil(copy(*paths)))
    tending.back_up(store.lock)
    assert list(stick.folder.iterdir()) == good
    assert "came out damaged" in wording.reminder(private_home)


def test_a_colleagues_backups_on_the_same_stick_are_left_alone(stick, new_laptop):
    tending.add_folder(working().lock, stick.path)
    (hers,) = archives.in_folder(stick.folder)
    content = hers.path.read_bytes()
    new_laptop()
    store = working()
    store.lock.change_passphrase(PASSPHRASE, "another passphrase")
    tending.add_folder(store.lock, stick.path)
    erase_secret(store)
    restoring.restore(store.lock, hers, PASSPHRASE)
    assert work_in(store) == dict.fromkeys(["Ours", "Ours (2)"], (STORIES[1:], None))
    assert tending.drop_folder(store.lock, stick.path)
    assert [path.read_bytes() for path in stick.folder.iterdir()] == [content]


@pytest.mark.parametrize("secret", ["passphrase", "recovery_key"])
def test_format_2_opens_with_either_secret_and_its_first_backup_with_both(secret, private_home, monkeypatch):
    monkeypatch.setattr(keys, "PASSPHRASE_ROUNDS", 256_000)
    released = RELEASED.with_name("format-2")
    expected = json.loads((released / "expected.json").read_text("utf-8"))
    shutil.copytree(released / "home", private_home)
    store = reopened(expected[secret])
    work = (work_in(store), store.entries(store.open("Our city")), store.locked_models())
    assert (store.lock.check(), len(work[2])) == (None, 1)
    tending.back_up(store.lock)
    for name in ("locked.sqlite", "passphrase.key"):
        (private_home / name).unlink()
    restoring.restore(
        lock := Workspace().lock, None, expected["recovery_key" if secret == "passphrase" else "passphrase"]
    )
    store = Workspace(lock)
    assert (work_in(store), store.entries(store.open("Our city")), store.locked_models()) == work


def test_a_backup_of_a_later_version_is_never_removed(private_home):
    store = working()
    backup = tending.back_up(store.lock)
    with backup.opened(private_home, store.lock.keys) as database:
        with database.writing() as connection:
            connection.execute("PRAGMA user_version = 99")
        backup.write(Database(database.path, database.key), backup.about, backup.key_file())
    erase_secret(store)
    assert (backup.path.exists(), "newer SafeCity" in wording.reminder(private_home)) == (True, True)


def test_a_key_file_of_format_2_that_was_damaged_before_any_backup_is_told_as_such(private_home, monkeypatch):
    monkeypatch.setattr(keys, "PASSPHRASE_ROUNDS", 256_000)
    released = RELEASED.with_name("format-2")
    expected = json.loads((released / "expected.json").read_text("utf-8"))
    shutil.copytree(released / "home", private_home, copy_function=shutil.copyfile)
    spoil(private_home / "passphrase.key", 0.1)
    with pytest.raises(SafeCityError, match="key, is damaged"):
        reopened(expected["passphrase"])
    Workspace().lock.change_passphrase(expected["recovery_key"], "a new passphrase")
    assert list(reopened("a new passphrase").datasets()) == ["Our city"]


def test_a_project_file_that_is_cut_short_or_damaged_is_not_a_wrong_passphrase():
    content = write_project(working(), "Ours", PASSPHRASE)
    for spoilt, told in (
        (content[:-100], "incomplete"),
        (content[:-4096], "incomplete"),
        (content[:4096], "incomplete"),
        (content[:100] + bytes(9) + content[109:], "damaged"),
    ):
        with pytest.raises(SafeCityError, match=told):
            read_project(spoilt, PASSPHRASE)
    with pytest.raises(keys.WrongPassphrase):
        read_project(content, "four other words")
