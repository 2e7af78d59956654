"""`safecity keep`, `safecity lock` and `--dataset`."""

import io
import json
import re

import pandas as pd
import pytest
from typer.testing import CliRunner

from kept_work import PASSPHRASE, UPDATING, copy_of_format_1, readable
from keyword_reports import keyword_reports
from safecity.cli import app, keep, workspace
from safecity.errors import SafeCityError
from safecity.exports.spreadsheet import selection_table, to_csv
from safecity.workspace.store import Workspace
from safecity.workspace.unlocking import unlocked_workspace
from uploads import OTHER_STORY, STORY, csv_bytes

pytestmark = pytest.mark.usefixtures("cheap_keys")


@pytest.fixture
def passphrase(monkeypatch):
    monkeypatch.setenv("SAFECITY_PASSPHRASE", PASSPHRASE)


def run(*arguments, typed=None):
    result = CliRunner().invoke(app, list(map(str, arguments)), typed, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result


def keep_file(file, *options, **more):
    return run("keep", UPDATING / f"{file}.csv" if isinstance(file, str) else file, "--name", "Ours", *options, **more)


def converted(name="Ours"):
    text = run("convert", "--dataset", name).stdout
    return pd.read_csv(io.StringIO(text), dtype=str, keep_default_na=False, index_col="id")


def test_a_weekly_script_keeps_updates_and_counts_with_her_edits(passphrase, monkeypatch):
    key = re.search(r"key is (\S+)", keep_file("month-1", "--keep", "Ward").stderr)[1]
    store = unlocked_workspace()
    dataset = store.open("Ours")
    store.edit(dataset, "corrections", {"1001": {"robbery": True, "catcalling": False}})
    store.edit(dataset, "mended", {"1001": {"time": 600}})
    store.edit(dataset, "left_out", {"1003": True})
    with pytest.raises(SafeCityError, match="Add --yes"):
        keep_file("month-2")
    assert "5 new, 1 changed, 1 withdrawn, 37 unchanged." in keep_file("month-2", "--yes").stdout
    with pytest.raises(SafeCityError, match="looks older"):
        keep_file("month-1", "--yes")

    monkeypatch.setenv("SAFECITY_PASSPHRASE", key)
    reports = converted()
    assert (len(reports), reports["extra:Ward"]["1044"]) == (42, "North")
    assert reports.loc["1001", ["time", "tags"]].tolist() == ["10:00", "robbery"]
    places = json.loads(run("hotspots", "--dataset", "Ours", "--tags-only", "--json", "--top", 0).stdout)
    pier = next(place for place in places if "Pelican" in place["place"])
    assert pier["reports"] == reports["place"].str.contains("Pelican").sum() == 3
    assert "Ours" not in readable()


def test_yes_stops_at_a_large_loss_and_an_update_can_be_undone_until_it_is_final(passphrase):
    keep_file("blank-1")
    before = converted()
    with pytest.raises(SafeCityError, match="--even-if-much-is-lost"):
        keep_file("blank-2", "--yes")
    assert converted().equals(before)
    assert "blank or withdraw 10 of" in keep_file("blank-2", "--yes", "--even-if-much-is-lost").stdout
    assert "blank-2.csv: 0 new, 10 changed." in run("keep", "--undo", "--name", "Ours").stdout
    assert converted().equals(before)
    keep_file("blank-2", "--yes", "--even-if-much-is-lost")
    run("keep", "--final", "--name", "Ours")
    for arguments, sentence in (
        (["--undo", "--name", "Ours"], "is final"),
        (["--undo", "--name", "Theirs"], "the kept ones are 'Ours'"),
        (["--undo", "--name", "Ours", UPDATING / "blank-1.csv"], "--undo alone"),
        (["--name", "Ours"], "Give a FILE"),
    ):
        with pytest.raises(SafeCityError, match=sentence):
            run("keep", *arguments)
    keep_file("blank-1", "--yes", "--even-if-older")
    assert converted().equals(before)


def test_each_mistake_is_a_sentence_and_keeps_nothing(private_home, monkeypatch, passphrase_rule):
    with pytest.raises(SafeCityError, match="--no-passphrase"):
        keep_file("small-old", "--yes")
    assert not private_home.exists()
    monkeypatch.setenv("SAFECITY_PASSPHRASE", PASSPHRASE)
    keep_file("small-old")
    for arguments, sentence in (
        (["--dataset", "Theirs"], "the kept ones are 'Ours'"),
        (["--dataset", "Ours", "--sheet", "One"], "takes the place of FILE"),
        ([], "Give a FILE"),
    ):
        with pytest.raises(SafeCityError, match=sentence):
            run("convert", *arguments)
    for given, sentence in (("four other words", "passphrase is wrong"), ("", "is locked")):
        monkeypatch.setenv("SAFECITY_PASSPHRASE", given)
        with pytest.raises(SafeCityError, match=sentence):
            converted()


def test_a_declined_passphrase_stays_declined_until_she_locks(passphrase):
    keep_file("small-old", "--no-passphrase")
    assert (len(converted()), Workspace().datasets()) == (6, {"Ours": 6})
    run("lock")
    assert (len(converted()), Workspace().datasets()) == (6, {})


def test_in_a_terminal_she_is_asked_for_a_passphrase_and_about_an_unclear_row(monkeypatch, tmp_path):
    for module in (keep, workspace):
        monkeypatch.setattr(module, "can_ask", lambda: True)
    file = tmp_path / "reports.csv"
    for story, typed in ((STORY, f"{PASSPHRASE}\n" * 2), ("Someone kept looking.", f"{PASSPHRASE}\n1\ny\n")):
        rows = [["story", "date", "place"], [story, "2024-03-04", "Depot"], [OTHER_STORY, "2024-03-09", "Market"]]
        file.write_bytes(csv_bytes(rows))
        printed = keep_file(file, typed=typed)
    assert "0 new, 1 changed" in printed.stdout
    run("lock", typed=f"{PASSPHRASE}\n" + "a new passphrase\n" * 2)
    assert unlocked_workspace(lambda: "a new passphrase").open("Ours").reports["text"][0] == "Someone kept looking."


def test_format_1_is_read_with_its_own_model_and_locked_once_there_is_a_passphrase(monkeypatch):
    copy_of_format_1()
    plain = run("hotspots", "--dataset", "With ids", "--model", "quick")
    assert "not encrypted" in plain.stderr
    monkeypatch.setenv("SAFECITY_PASSPHRASE", PASSPHRASE)
    assert run("hotspots", "--dataset", "With ids", "--model", "quick").stdout == plain.stdout
    assert "Deckhands" not in readable()


def test_a_model_trained_on_a_kept_dataset_is_locked_with_it(passphrase, tmp_path, private_home):
    (file := tmp_path / "tagged.csv").write_bytes(to_csv(selection_table(keyword_reports())))
    keep_file(file)
    run("train", "--dataset", "Ours", "--kind", "logistic", "--name", "mine")
    assert not (private_home / "models").exists()
    scored = pd.read_csv(io.StringIO(run("classify", file, "--model", "mine").stdout))
    assert (scored["pred_ogling"] == scored["text"].str.contains("stared")).all()
