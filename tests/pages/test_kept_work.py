"""The pages that keep, update, mend and lock."""

import pytest

from driving import labelled, listed, run_page, said, settled
from kept_work import PASSPHRASE, readable
from safecity.reports.dataset import Edits
from safecity.workspace import keeping
from safecity.workspace.project_file import write_project
from safecity.workspace.store import Workspace
from safecity.workspace.updates.withdrawn_copies import CopyAnswer
from toys import table
from uploads import csv_bytes

pytestmark = pytest.mark.usefixtures("cheap_keys")
# The model does not read these, which keeps the tests quick.
REPORTS = table(["उसने मुझे घूरा", "वह पीछे आया"], place=["Elm Park", "Oak Lane"])


def press(app, label):
    return settled(labelled(app.button, label).click())


def test_she_can_decline_a_passphrase_only_knowingly():
    app = press(run_page("your_data", reports=REPORTS), "Keep on this computer")
    assert "first tick" in said(press(app, "Leave it unencrypted"))
    assert Workspace().datasets() == {}
    labelled(app.checkbox, "I understand").check()
    assert "Kept as “ours”" in said(press(app, "Leave it unencrypted"))
    assert (Workspace().datasets(), "not encrypted. Lock them" in said(app)) == ({"ours": 2}, False)


def test_unencrypted_work_is_offered_the_lock_which_a_wrong_passphrase_does_not_open():
    Workspace().keep("Night Walkers", REPORTS, Edits())
    app = run_page("your_data")
    for label in ("Passphrase, such as", "Type it again"):
        labelled(app.text_input, label).input(PASSPHRASE)
    assert "Print your recovery key" in said(press(app, "Lock with this passphrase"))
    assert "Night Walkers" not in readable()
    other = run_page("your_data", choices={"data tab": "kept"})
    labelled(other.text_input, "Passphrase").input("four other words")
    assert "That passphrase is wrong" in said(press(other, "Unlock"))
    assert labelled(other.selectbox, "Dataset").options == ["Invented sample"]


def test_an_older_file_waits_for_a_tick():
    Workspace().lock.decline()
    Workspace().keep("Ours", table(["[removed]", "वह पीछे आया"], place=["Elm Park", "Oak Lane"]), Edits())
    app = run_page("your_data")
    session = app.session_state["session"]
    session.load_file(csv_bytes([["id", "story", "place"], *REPORTS[["id", "text", "place"]].to_numpy()]), "old.csv")
    session.aim_upload("Ours")
    assert "looks older" in said(settled(app))
    assert "Update the dataset" not in [button.label for button in app.button]
    settled(labelled(app.checkbox, "Use this older file").check())
    primary = [button.label for button in app.button if button.proto.type == "primary"]
    assert primary == ["Update the dataset"]
    assert "0 new, 1 changed" in said(press(app, "Update the dataset"))
    press(press(app, "Undo this update"), "Yes, undo it")
    assert Workspace().open("Ours").reports["text"][0] == "[removed]"


def test_she_can_withdraw_a_copy_with_its_report():
    Workspace().lock.decline()
    story = "एक आदमी डिपो से मेरे कॉलेज के गेट तक मेरा पीछा करता रहा और पूरे रास्ते मुझे घूरता रहा"

    def export(status):
        rows = [[1, story, status], [2, story, "approved"], [3, "वह पीछे आया", "approved"]]
        return csv_bytes([["id", "story", "status", "date", "place"], *([*row, "2024-03-14", "Depot"] for row in rows)])

    app = run_page("your_data")
    session = app.session_state["session"]
    session.load_file(export("approved"), "old.csv")
    keeping.keep(session, "Ours")
    session.load_file(export("withdrawn"), "new.csv")
    session.aim_upload("Ours")
    assert "1 withdrawn, 2 unchanged" in said(settled(app))
    settled(labelled(app.radio, "This report is withdrawn").set_value(CopyAnswer.WITHDRAW))
    assert "2 withdrawn, 1 unchanged" in said(app)
    press(app, "Update the dataset")
    assert Workspace().open("Ours").reports["id"].tolist() == ["3"]


def test_a_colleagues_project_file_is_previewed_and_merged_with_her_side_of_a_conflict():
    store = Workspace()
    kept = store.keep("Ours", REPORTS, Edits(theme_names={"bus": "Hers", "park": "Parks"}))
    content = write_project(store, "Ours", PASSPHRASE)
    store.edit(kept, "theme_names", {"bus": "Mine", "park": None})
    app = run_page("your_data", choices={"data tab": "kept"})
    app.session_state["visit"]["opening"].start(content)
    labelled(settled(app).text_input, "Passphrase of the project").input(PASSPHRASE)
    preview = said(press(app, "Open it"))
    assert [each for each in ("adds 1 edit", "1 conflict", "undo it for 30 days") if each not in preview] == []
    press(settled(labelled(app.radio, "Name of a theme").set_value(True)), "Merge it")
    assert store.edits(kept).theme_names == {"bus": "Hers", "park": "Parks"}


def test_a_report_is_changed_left_out_brought_back_and_erased():
    kept = Workspace().keep("Ours", REPORTS, Edits())
    app = run_page("stories", choices={"mending": True})
    labelled(app.text_input, "Place").input("Net Shed")
    assert all(words in said(press(app, "Save my changes")) for words in ("Net Shed", "Elm Park"))
    assert listed(press(app, "Leave it out"))["value"].tolist() == ["r1"]
    assert Workspace().edits(kept) == Edits(mended={"r0": {"place": "Net Shed"}}, left_out={"r0": True})
    press(run_page("stories", app, choices={"mending": True, "show": "left out"}), "Count it again")
    press(press(run_page("stories", app, choices={"mending": True, "show": "mended"}), "Erase it"), "Erase for good")
    assert (Workspace().edits(kept), listed(app)["value"].tolist()) == (Edits(), ["r1"])
