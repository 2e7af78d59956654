"""The one rule for updates: what one replaces or removes can be put back for 30 days, and then leaves the disk."""

import json
from dataclasses import replace

import pandas as pd
import pytest

from kept_work import (
    PASSPHRASE,
    UPDATING,
    days_pass,
    in_project,
    kept,
    loaded,
    own_export,
    previewed,
    readable,
    standing,
    undo,
    updated,
)
from safecity.analysis.follow_up.promises import Promise
from safecity.analysis.follow_up.sides import sides_of
from safecity.errors import SafeCityError
from safecity.exports.spreadsheet import standard_columns, to_csv
from safecity.reports.editing import as_they_stand
from safecity.workspace import keeping
from safecity.workspace.project_file import read_project, write_project
from safecity.workspace.results import data, places
from safecity.workspace.session import Session
from safecity.workspace.shelf import Shelf
from safecity.workspace.updates import wording
from safecity.workspace.updates.age import looks_older
from uploads import csv_bytes

pytestmark = pytest.mark.usefixtures("cheap_keys")


def state(session):
    return session.dataset.reports.to_csv(), session.store.entries(session.dataset)


def with_statuses(**statuses):
    """`status-1`, with other statuses for some reports, by the last digits of their ids."""
    table = pd.read_csv(UPDATING / "status-1.csv", dtype="str")
    given = table.iloc[:, 0].str[-3:].map({number[1:]: status for number, status in statuses.items()})
    table.iloc[:, -1] = given.fillna(table.iloc[:, -1])
    return table.to_csv(index=False).encode()


@pytest.mark.parametrize("mend", [undo, lambda session: updated(session, "blank-1")], ids=["undo", "good file"])
def test_stories_that_were_cleared_come_back_with_her_work_on_them(mend):
    session = kept("blank-1")
    session.edit("corrections", {"sample-004": {"ogling": True}})
    session.edit("mended", {"sample-005": {"text": "Juice sellers whistle at every lady.", "time": 600}})
    before = standing(session)
    plan = updated(session, "blank-2")
    assert (len(plan.blanked), plan.loses_much, standing(session)["text"].eq("").sum()) == (10, True, 10)
    assert "Cleared: Story (10)." in wording.details(plan)
    facts = wording.preview(plan, {}).facts
    assert facts[-1] == "What the file takes out is also taken out of your own version of 1 report."
    assert not looks_older(previewed(session, "blank-1"))
    session.close_upload(session.current.name)
    mend(session)
    pd.testing.assert_frame_equal(standing(session), before)


@pytest.mark.parametrize("how", ["time", "made final", "final at once"])
def test_no_way_of_removing_a_name_or_a_place_outlasts_the_time_for_undoing(monkeypatch, how):
    session = kept("moderated-1")
    session.edit("mended", {"sample-003": {"text": "Zorawarc followed me."}})
    session.edit("approved_names", {"Flat 4B Xanthe Apartments": False, "Lighthouse Beach": True})
    assert len(updated(session, "moderated-2", final=how == "final at once").changed) == 12
    on_pages = standing(session).to_csv() + repr(session.edits)
    for text in (on_pages, in_project(session)):
        assert ("zorawar" in text.lower(), "xanthe" in text.lower(), "Lighthouse" in text) == (False, False, True)
    if how == "time":
        days_pass(monkeypatch, 30)
        session.refresh()
        assert session.holdings("Ours").undoable
        days_pass(monkeypatch, 1)
        session.refresh()
    elif how == "made final":
        keeping.make_final(session, "Ours", session.holdings("Ours"))
    assert not [word for word in ("zorawar", "xanthe") if word in readable().lower()]
    with pytest.raises(SafeCityError, match="final"):
        undo(session)
    older = previewed(session, "moderated-1")
    assert (looks_older(older), len(older.changed), len(older.turning_back)) == (True, 0, 12)
    assert len(previewed(session, "moderated-1", takes_older=True).changed) == 12


def test_each_update_has_its_own_thirty_days(monkeypatch):
    session = kept("month-1")
    updated(session, "month-2")
    days_pass(monkeypatch, 20)
    between = state(session)
    updated(session, "month-3")
    days_pass(monkeypatch, 20)
    session.refresh()
    undo(session)
    assert state(session) == between
    with pytest.raises(SafeCityError, match="final"):
        undo(session)


def test_a_pending_report_is_held_with_all_her_work_and_a_withdrawn_one_goes(monkeypatch):
    session = kept("status-1")
    session.edit("corrections", {"sample-001": {"ogling": True}, "sample-004": {"ogling": True}})
    before = state(session)
    newer = with_statuses(n001="Withdrawn", n002="Consent withdrawn", n004="Pending", n006="Pending")
    assert wording.headline(updated(session, newer)) == "0 new, 0 changed, 2 withdrawn, 2 held, 8 unchanged."
    assert (len(standing(session)), session.kept) == (8, {"Ours": 8})
    undo(session)
    assert state(session) == before

    updated(session, newer)
    days_pass(monkeypatch, 90)
    session.refresh()
    assert "Deckhands" in in_project(session)
    keeping.erase(session, ["sample-006"])
    plan = updated(session, with_statuses(n001="Withdrawn", n002="Withdrawn"))
    assert wording.headline(plan) == "0 new, 0 changed, 0 withdrawn, 1 shown again, 8 unchanged."
    assert standing(session).index[1] == "sample-004"
    assert session.edits.corrections == {"sample-004": {"ogling": True}}


def test_a_report_withdrawn_by_a_slip_returns_with_her_edits():
    session = kept("status-1")
    session.edit("corrections", {"sample-001": {"ogling": True}})
    updated(session, with_statuses(n001="Rejected"))
    assert session.edits.corrections == {}
    updated(session, "status-1", {0: "sample-001"})
    assert session.edits.corrections == {"sample-001": {"ogling": True}}


def test_an_erased_reports_address_and_point_leave_every_kind_of_edit():
    session, address = kept("home-address"), "Flat 4B Xanthe Apartments"
    session.edit("placed", {address: [16.61234, 73.45678], "Elm Park": [16.5, 73.4]})
    table = session.get(places.atlas).spots.table
    home, jetty = (table["anchor"][table["latitude"].sub(north).abs().idxmin()] for north in (16.61234, 16.54332))
    where = {"kind": "spots", "name": address, "mark": home}
    session.edit("place_names", {home: "By Xanthe", jetty: "The jetty"})
    session.edit("place_joins", {jetty: home})
    session.edit("approved_names", {address: True})
    session.edit("brief_names", {f"name:Port Sample:{address}": "A block", "wide:8860a25d61fffff": "Far away"})
    session.edit("overruled", {"centre:16.612340,73.456780": True, "copies": True})
    session.edit("theme_names", {"zorawar|bus": "Neighbours", "whistle|men": "Whistling"})
    session.edit("promises", {"a": {"by": "Police", "what": "Patrol", "where": where, "since": "2025-01-01"}})
    updated(session, (UPDATING / "home-address.csv").read_bytes().replace(b"my arm", b"my wrist"))

    keeping.erase(session, ["sample-001"])
    undo(session)
    for text in (readable(), in_project(session)):
        assert not [each for each in ("xanthe", "zorawar", "16.61234", "73.45678") if each in text.lower()]
    edits = session.edits
    assert (edits.placed, edits.overruled) == ({"Elm Park": [16.5, 73.4]}, {"copies": True})
    assert [*edits.place_names.values(), *edits.brief_names.values(), *edits.theme_names.values()] == [
        *("The jetty", "Far away", "Whistling")
    ]
    promise = Promise.read(edits.promises["a"])
    assert promise.what == "Patrol"
    assert sides_of(promise.where, session.get(places.atlas), []).where == promise.where


def test_her_name_for_a_shared_spot_stays_and_lets_go_of_the_erased_point():
    session = kept("blank-1")
    anchor = json.dumps([16.54332, 73.3743, "Port Sample", "pelicanferryjetty"])
    session.edit("place_names", {anchor: "The jetty"})
    keeping.erase(session, ["sample-004"])
    assert "16.54332" not in readable()
    assert "The jetty" in session.get(places.atlas).spots.table["place"].tolist()


def converted(session):
    """What `convert --dataset` gives."""
    return to_csv(standard_columns(as_they_stand(session.get(data.edited))))


@pytest.mark.parametrize("export", [own_export, converted])
def test_her_own_export_changes_nothing_however_old_it_is(export):
    session = kept("moderated-1")
    session.edit("corrections", {"sample-001": {"groping": True}, "sample-002": {"stalking": True}})
    rewritten = {"text": "In her words.", "date": "2023-05-06", "time": None, "place": "Somewhere Else"}
    session.edit("mended", {"sample-003": rewritten, "sample-004": {"latitude": 16.1, "longitude": 73.1}})
    session.edit("mended", {"sample-009": rewritten | {"text": "Her words for a report that is to be erased."}})
    session.edit("category_joins", {"catcalling": "commenting"})
    session.edit("hidden_categories", {"poor_lighting": True})
    files = [export(session)]
    session.edit("corrections", {"sample-001": {"groping": False}, "sample-002": None})
    session.edit("mended", {"sample-003": None, "sample-004": {"latitude": 16.2, "longitude": 73.2}})
    session.edit("category_joins", {"catcalling": None})
    files.append(export(session))
    updated(session, "moderated-2")
    keeping.erase(session, ["sample-009"])
    files.append(export(session))
    before = state(session)
    for file in files:
        assert wording.headline(updated(session, file)) == "Nothing changed in 11 reports."
        assert (state(session), len(session.holdings("Ours").updates)) == (before, 1)


def test_plain_columns_are_her_export_only_if_they_hold_her_edits():
    session = kept("moderated-1")
    source = converted(session)
    session.edit("category_joins", {"catcalling": "commenting"})
    session.edit("corrections", {"sample-001": {"robbery": True}})
    hers = converted(session)
    assert not updated(session, source).is_own
    assert wording.headline(updated(session, hers)) == "Nothing changed in 12 reports."


def test_what_she_typed_into_her_export_is_taken_and_so_are_corrections_that_the_dataset_lacks():
    unkept = loaded(Session(Shelf()), "blank-1")
    unkept.edit("corrections", {"sample-001": {"groping": True}, "sample-002": {"groping": True}})
    file = own_export(unkept).replace(b"moored launch", b"ferry")
    session = kept("blank-1")
    session.edit("corrections", {"sample-002": {"groping": False}})
    assert wording.headline(updated(session, file)) == "0 new, 1 changed, 0 withdrawn, 11 unchanged."
    assert standing(session)["text"]["sample-004"] == "Deckhands whistling from the ferry."
    assert session.edits.corrections == {"sample-001": {"groping": True}, "sample-002": {"groping": False}}
    undo(session)
    assert session.edits.corrections == {"sample-002": {"groping": False}}


def test_a_merge_brings_redactions_and_withdrawals_and_can_be_undone(another_computer):
    def project_of(session):
        return read_project(write_project(session.store, "Ours", PASSPHRASE), PASSPHRASE)

    def merged(session, project):
        keeping.merge(session, "Ours", merge := keeping.preview_merge(session, "Ours", project), [])
        return merge

    table = pd.read_csv(UPDATING / "moderated-2.csv", dtype="str").assign(status="approved")
    table.loc[5, "status"] = "rejected"
    theirs = kept("moderated-1")
    updated(theirs, table.to_csv(index=False).encode())
    theirs.edit("cover", {"title": "Their title"})
    redacted = project_of(theirs)

    mine = kept("moderated-1", session=another_computer())
    mine.edit("mended", {"sample-002": {"text": "Zorawarb followed me."}})
    mine.edit("corrections", {"sample-006": {"ogling": True}})
    mine.edit("placed", {"Flat 4B Xanthe Apartments": [16.6, 73.5]})
    before, unredacted = state(mine), project_of(mine)
    assert keeping.own_copy(mine, replace(redacted, name="Another name")) == "Ours"
    merge = merged(mine, redacted)
    assert (len(merge.newer), merge.to_withdraw, merge.conflicts) == (11, ["sample-006"], [])
    undo(mine)
    assert state(mine) == before
    merged(mine, redacted)
    # Neither does the older copy bring them back to her.
    assert merged(theirs, unredacted).conflicts == []
    for session in (mine, theirs):
        assert len(standing(session)) == 11
        assert not [word for word in ("zorawar", "xanthe") if word in in_project(session).lower()]


def test_two_versions_of_which_neither_is_known_to_be_later_are_asked_about(another_computer):
    rows = [["id", "story", "date", "place"], [1, "A man called Zorvik stared at me all day.", "2024-03-04", "Depot"]]
    theirs = kept(csv_bytes(rows).replace(b"Zorvik", b"X"))
    project = read_project(write_project(theirs.store, "Ours", PASSPHRASE), PASSPHRASE)
    mine = kept(csv_bytes(rows), session=another_computer())
    merge = keeping.preview_merge(mine, "Ours", project)
    keeping.merge(mine, "Ours", merge, [conflict[:2] for conflict in merge.conflicts])
    assert standing(mine)["text"].tolist() == ["A man called X stared at me all day."]


def test_nothing_is_kept_until_a_passphrase_is_set_or_declined(passphrase_rule):
    session = loaded(Session(Shelf()), "blank-1")
    with pytest.raises(SafeCityError, match="choose a passphrase"):
        keeping.keep(session, "Ours")
    assert "Deckhands" not in readable()
    session.store.lock.decline()
    keeping.keep(session, "Ours")
    assert session.kept == {"Ours": 12}
