"""Backing a dataset up, restoring it on another computer, and merging a colleague's work."""

import shutil

import pandas as pd
import pytest

from kept_work import PASSPHRASE, RELEASED, kept, loaded, readable, standing, updated
from safecity.errors import SafeCityError
from safecity.workspace import keeping
from safecity.workspace.project_file import read_project, write_project
from safecity.workspace.results import data
from safecity.workspace.session import Session
from safecity.workspace.shelf import Shelf
from safecity.workspace.storage.keys import WrongPassphrase
from safecity.workspace.updates import merge_wording
from safecity.workspace.updates.colleagues import VERSIONS, Conflict
from uploads import csv_bytes

pytestmark = pytest.mark.usefixtures("cheap_keys")


@pytest.mark.parametrize("locked", [False, True])
def test_a_project_file_restores_reports_edits_and_models(private_home, another_computer, locked):
    shutil.copytree(RELEASED / "home" / "models", private_home / "models")
    hers = kept("month-1")
    updated(hers, "month-2")
    hers.edit("corrections", {"1001": {"groping": True}})
    hers.store.edit(hers.dataset, "from_a_later_version", {"key": 1})
    # The model was trained on a dataset of this name.
    hers.store.keep("sample.csv", hers.holdings("Ours"), hers.store.entries(hers.dataset))
    content, model = write_project(hers.store, "sample.csv", PASSPHRASE), hers.checkpoints["quick"].digest
    assert not [each for each in (b"SQLite", b"sample.csv", b"PAR1", b"groping") if each in content]

    session = another_computer()
    if locked:
        session.store.lock.create("another passphrase")
    keeping.keep_project(session, read_project(content, PASSPHRASE))
    session.refresh()
    pd.testing.assert_frame_equal(standing(session), standing(hers))
    assert session.store.entries(session.dataset) == hers.store.entries(hers.dataset)
    assert (session.checkpoints["quick"].digest, "quick" in session.store.locked_models()) == (model, locked)
    assert session.holdings("sample.csv").updates == hers.holdings("Ours").updates


def test_edits_to_categories_last_through_keeping_an_update_and_a_merge(another_computer):
    tags = ["Phone Calls", "Blank calls", "Upskirting", "Photos", "Spam", "Other: my uncle Ramesh followed me"]
    rows = [[f"r{n}", f"On day {n} of that month a man came near the gate.", tags[n % 6]] for n in range(9)]
    older, newer = (csv_bytes([["id", "story", "category"], *rows[:size]]) for size in (6, 9))
    theirs = loaded(Session(Shelf()), older)
    theirs.edit("tag_meanings", {"upskirting": "upskirting", "other_my_uncle_ramesh_followed_me": "phone_calls"})
    theirs.edit("corrections", {"r3": {"blank_calls": True}})
    theirs.edit("category_joins", {"blank_calls": "phone_calls"})
    keeping.keep(theirs, "Ours")
    theirs.edit("hidden_categories", {"spam": True})
    theirs.edit("category_names", {"phone_calls": "Calls"})
    updated(theirs, newer)
    project = read_project(write_project(theirs.store, "Ours", PASSPHRASE), PASSPHRASE)

    mine = kept(older, session=another_computer())
    mine.edit("category_names", {"phone_calls": "Ringing"})
    merge = keeping.preview_merge(mine, "Ours", project)
    assert merge_wording.conflict(merge, *merge.conflicts) == ("Name of a category: Phone calls", "Ringing", "Calls")
    keeping.merge(mine, "Ours", merge, [])
    mine.edit_answer("corrections", "r3", "phone_calls", False)
    view = mine.get(data.view_from_tags)
    counts = {each.label: view.table[f"has_{name}"].sum() for name, each in view.categories.items()}
    assert counts == {"Ringing": 5, "Upskirting": 2, "Photos": 1}
    keeping.erase(mine, ["r5"])
    assert "ramesh" not in readable().lower()


def test_a_wrong_passphrase_another_file_and_damage_are_told_apart():
    content = write_project(kept("small-old").store, "Ours", PASSPHRASE)
    for wrong in ("", "four other words"):
        with pytest.raises(WrongPassphrase):
            read_project(content, wrong)
    for other in (b"", b"id,text\n", content[:-1]):
        with pytest.raises(SafeCityError, match="not a project file"):
            read_project(other, PASSPHRASE)
    with pytest.raises(SafeCityError, match="damaged"):
        read_project(content[:-2000] + bytes(2000), PASSPHRASE)


def test_a_merge_follows_stories_whose_ids_differ_and_shows_conflicts(another_computer):
    theirs = kept("month-2", "Theirs")
    theirs.edit("corrections", {"1001": {"ogling": True, "robbery": True}, "1044": {"stalking": True}})
    theirs.edit("mended", {"1002": {"time": 600}, "1004": {"text": "Her rewording of a story that I erased."}})
    theirs.edit("cover", {"title": "Their title"})
    keeping.erase(theirs, ["1003", "1043"])
    project = read_project(write_project(theirs.store, "Theirs", PASSPHRASE), PASSPHRASE)

    mine = kept("no-ids-old", session=another_computer())
    ids = {story.split()[0]: report for report, story in standing(mine)["text"].items()}
    runner = standing(mine).query("text.str.startswith('A runner')").index[0]
    mine.edit("corrections", {ids["Deckhands"]: {"ogling": False, "groping": True}})
    mine.edit("mended", {runner: {"time": 480}})
    keeping.erase(mine, [ids["Cattle"]])
    assert keeping.own_copy(mine, project) == "Ours"
    merge = keeping.preview_merge(mine, "Ours", project)
    assert merge.conflicts[0][:2] == (VERSIONS, ids["Deckhands"])
    assert merge.conflicts[1:] == [
        Conflict("corrections", ids["Deckhands"], {"ogling": False}, {"ogling": True}),
        Conflict("mended", runner, {"time": 480}, {"time": 600}),
    ]
    assert merge_wording.conflict(merge, merge.conflicts[2])[1:] == ("Time: 08:00", "Time: 10:00")
    assert merge.to_erase == [ids["Got"]]
    keeping.merge(mine, "Ours", merge, [("mended", runner)])
    assert mine.edits.corrections == {
        ids["Deckhands"]: {"ogling": False, "groping": True, "robbery": True},
        "1044": {"stalking": True},
    }
    assert (mine.edits.mended, mine.edits.cover) == ({runner: {"time": 600}}, {"title": "Their title"})
    assert len(standing(mine)) == 39 - 2 - len(merge.to_withdraw) + 4 == 40
    assert (len((plan := updated(mine, "no-ids-new")).barred), len(plan.new)) == (3, 0)
