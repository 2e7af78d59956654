"""`safecity backup`, `restore` and `lock`."""

import re

import pytest
from typer.testing import CliRunner

from backed_up import STORIES, rename_theme, reopened, work_in, working
from kept_work import PASSPHRASE, UPDATING
from safecity.cli import app, workspace
from safecity.errors import SafeCityError
from safecity.workspace.store import Workspace

pytestmark = pytest.mark.usefixtures("cheap_keys")


@pytest.fixture
def passphrase(monkeypatch):
    monkeypatch.setenv("SAFECITY_PASSPHRASE", PASSPHRASE)


def run(*arguments, typed=None):
    result = CliRunner().invoke(app, list(map(str, arguments)), typed, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def test_a_command_backs_up_by_itself_and_restore_mends_an_emptied_store(passphrase, private_home):
    run("keep", UPDATING / "small-old.csv", "--name", "Ours")
    assert re.search(r"^ 1 .*on this computer \('Ours', 6 reports\)", run("restore"), re.MULTILINE)
    (private_home / "locked.sqlite").write_bytes(b"")
    with pytest.raises(SafeCityError, match=r"(?s)is empty.*safecity restore"):
        run("convert", "--dataset", "Ours")
    assert "is empty" in run("restore")
    assert (private_home / "locked.sqlite").read_bytes() == b""
    assert "restored from the backup of" in run("restore", "--yes")
    assert reopened().datasets() == {"Ours": 6}
    with pytest.raises(SafeCityError, match="Nothing is missing or damaged"):
        run("restore", "--yes")


def test_she_goes_back_by_number_and_takes_that_back(passphrase):
    store = working()
    for day in ("Monday", "Tuesday"):
        rename_theme(store, day)
        run("backup")
    run("restore", 2)
    assert work_in(store)["Ours"][1] == "Monday"
    run("restore", re.search(r"(\d+) .*just before a restore", run("restore"))[1])
    assert work_in(store)["Ours"][1] == "Tuesday"
    with pytest.raises(SafeCityError, match="neither a number"):
        run("restore", 99)


def test_on_a_new_laptop_she_is_asked_which_backup_and_for_its_recovery_key(tmp_path, monkeypatch):
    working()
    monkeypatch.setattr(workspace, "can_ask", lambda: True)
    (stick := tmp_path / "stick").mkdir()
    assert "same disk" in run("backup", "--to", stick, typed=f"{PASSPHRASE}\n")
    key = re.search(r"key is (\S+)", run("lock", typed=f"{PASSPHRASE}\n" + "a new passphrase\n" * 2))[1]
    monkeypatch.setenv("SAFECITY_HOME", str(tmp_path / "new laptop"))
    with pytest.raises(SafeCityError, match="--from"):
        run("restore")
    with pytest.raises(SafeCityError, match="passphrase is wrong"):
        run("restore", "--from", stick, typed=f"1\n{PASSPHRASE}\n")
    run("restore", "--from", stick, typed=f"1\n{key}\n")
    assert work_in(reopened("a new passphrase")) == {"Ours": (STORIES, None)}


def test_with_both_secrets_forgotten_she_starts_afresh_and_nothing_is_deleted(private_home):
    content = working().path.read_bytes()
    with pytest.raises(SafeCityError, match="Nothing was moved"):
        run("restore", "--start-afresh")
    run("restore", "--start-afresh", "--yes")
    assert Workspace().awaits_passphrase
    assert [path.read_bytes() for path in private_home.glob("set-aside-*/locked.sqlite")] == [content]
