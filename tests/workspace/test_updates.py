"""Updating a kept dataset with a newer export."""

import numpy as np
import pandas as pd
import pytest

from kept_work import UPDATING, kept, loaded, previewed, readable, standing, undo, updated
from safecity.errors import SafeCityError
from safecity.models.scoring import story_hashes
from safecity.reports.reading import Reading, ReadOptions
from safecity.workspace import keeping
from safecity.workspace.results import data
from safecity.workspace.session import Session
from safecity.workspace.shelf import Shelf
from safecity.workspace.store import StoredResults
from safecity.workspace.updates import wording
from safecity.workspace.updates.age import looks_older
from safecity.workspace.updates.plan import ANOTHER
from safecity.workspace.updates.withdrawn_copies import CopyAnswer
from uploads import OTHER_STORY, STORY, csv_bytes

THIRD_STORY = "Two boys on a scooter shouted at us outside the library."
HEADERS = ["story", "date", "time", "place"]
ROWS = [
    [STORY, "2024-03-04", "18:40", "Depot"],
    [OTHER_STORY, "2024-03-09", "21:10", "Market"],
    [THIRD_STORY, "2024-04-01", "08:05", "Library"],
]


@pytest.mark.parametrize(
    ("files", "headline", "size"),
    [
        ("no-ids", "5 new, 1 changed, 1 withdrawn, 37 unchanged.", 43),
        ("place-edited", "0 new, 20 changed, 0 withdrawn, 0 unchanged.", 20),
        ("renumbered", "Nothing changed in 299 reports.", 300),
        ("narrow", "Nothing changed in 20 reports.", 20),
        ("redacted", "0 new, 3 changed, 0 withdrawn, 17 unchanged.", 20),
        ("small", "1 new, 1 changed, 0 withdrawn, 5 unchanged.", 7),
    ],
)
def test_every_report_keeps_its_id_its_facts_and_its_edits(files, headline, size):
    session = kept(f"{files}-old")
    before = standing(session)
    session.edit("marks", {report: {"ogling": str(day)} for report, day in before["date"].items()})
    plan = updated(session, f"{files}-new")
    assert (wording.headline(plan), plan.questions, looks_older(plan)) == (headline, {}, False)
    after = standing(session)
    stayed = before.index.intersection(after.index)
    assert (len(after), len(stayed)) == (size, size - len(plan.new))
    facts = ["date", "time", "latitude", "longitude", "tags", "tag_ogling"]
    pd.testing.assert_frame_equal(after.loc[stayed, facts], before.loc[stayed, facts])
    assert session.edits.marks == {report: {"ogling": str(day)} for report, day in after["date"][stayed].items()}


def sent_twice(*withdrawn, ids=True, rows=(*ROWS, ROWS[0])):
    """A file whose fourth report is a copy of its first."""
    lines = [[101 + at, *row, "withdrawn" if at in withdrawn else "approved"] for at, row in enumerate(rows)]
    return csv_bytes([line[not ids :] for line in [["id", *HEADERS, "status"], *lines]])


def depot_counted_and_kept(session):
    view = session.get(data.view_from_tags)
    return tuple(int(rows["text"].eq(STORY).sum()) for rows in (view.counted, view.table))


@pytest.mark.parametrize("ids", [True, False])
@pytest.mark.parametrize(
    ("withdrawn", "after", "told"),
    [([0], (0, 1), "left out of every count: 1."), ([3], (1, 1), "a copy: 1."), ([0, 3], (0, 0), "")],
)
def test_unasked_a_withdrawal_makes_no_copy_start_or_cease_to_count(withdrawn, after, told, ids):
    session = kept(sent_twice(ids=ids))
    plan = updated(session, sent_twice(*withdrawn, ids=ids))
    assert (depot_counted_and_kept(session), len(plan.copies)) == (after, bool(told))
    assert told in " ".join(wording.details(plan))
    updated(session, sent_twice(*withdrawn, ids=ids))
    assert depot_counted_and_kept(session) == after
    undo(session)
    assert (depot_counted_and_kept(session), session.edits.left_out) == ((1, 2), {})


def test_unasked_a_withdrawal_leaves_out_what_she_left_out():
    thrice = (*ROWS, ROWS[0], ROWS[0])
    session = kept(sent_twice(rows=thrice))
    session.edit("left_out", {"105": True})
    updated(session, sent_twice(3, rows=thrice))
    assert (depot_counted_and_kept(session), session.edits.left_out) == ((1, 2), {"105": True})


def test_a_copy_that_arrives_with_the_withdrawal_does_not_count():
    session = kept(sent_twice(rows=ROWS))
    updated(session, sent_twice(0))
    assert depot_counted_and_kept(session) == (0, 1)


@pytest.mark.parametrize(
    ("answer", "after", "headline"),
    [
        (CopyAnswer.WITHDRAW, (0, 0), "2 withdrawn, 2 unchanged."),
        (CopyAnswer.COUNT, (1, 1), "1 withdrawn, 3 unchanged."),
    ],
)
def test_she_decides_what_becomes_of_a_withdrawn_reports_copy(answer, after, headline):
    session = kept(sent_twice())
    previewed(session, sent_twice(0))
    plan = keeping.preview(session, "Ours", {}, copy_answers={"101": answer})
    keeping.update(session, "Ours", plan)
    assert (depot_counted_and_kept(session), wording.headline(plan).endswith(headline)) == (after, True)
    assert not looks_older(updated(session, sent_twice(0)))
    assert depot_counted_and_kept(session) == after
    undo(session)
    assert depot_counted_and_kept(session) == (1, 2)


def test_three_months_remember_their_columns_and_forget_what_was_withdrawn():
    session = loaded(Session(Shelf()), "month-1")
    session.read_again(session.upload.source, ReadOptions(keep=("Ward",)))
    keeping.keep(session, "Ours")
    kept("small-old", "Another", session)
    assert loaded(session, "month-2").upload.source.meant_for == "Ours"
    for month in ("month-2", "month-3"):
        assert len(updated(session, month).withdrawn) == 1
    keeping.make_final(session, "Ours", session.holdings("Ours"))
    reports = standing(session)
    assert (len(reports), set(reports["extra:Ward"])) == (42, {"North", "South"})
    assert not {"1005", "1009"} & set(reports.index)
    assert "Deckhands" in readable()
    assert "curfew" not in readable()
    assert looks_older(previewed(session, "month-1"))
    assert looks_older(previewed(session, "month-2"))


@pytest.mark.parametrize(
    ("newer", "older"), [("month-2", "month-1"), ("month-3", "month-2"), ("redacted-new", "redacted-old")]
)
def test_an_older_file_is_called_so_though_it_was_never_seen(newer, older):
    assert looks_older(previewed(kept(newer), older))


def test_undo_gives_back_all_and_a_second_try_finds_her_edits():
    session = kept("month-1")
    before = session.dataset.reports
    updated(session, "month-2")
    session.edit("in_public", {"1044": False, "1001": True})
    updated(session, "month-3")
    undo(session)
    undo(session)
    pd.testing.assert_frame_equal(session.dataset.reports, before)
    with pytest.raises(SafeCityError, match="no update to undo"):
        undo(session)
    assert wording.headline(updated(session, "month-3")).startswith("5 new, 1 changed, 2 withdrawn")
    assert standing(session)["in_public"].dropna().to_dict() == {"1001": True, "1044": False}


@pytest.mark.parametrize("redacted", ["[removed]", "A man called [name] stared at me all the way to the depot."])
def test_a_redacted_story_leaves_the_history_the_caches_and_her_rewording(redacted):
    def export(story):
        return csv_bytes([["id", *HEADERS], [1, story, *ROWS[0][1:]], [2, *ROWS[1]]])

    first = "A man called Zorvik stared at me all the way to the depot."
    session = kept(export(first))
    updated(session, export(first + " Twice."))
    session.edit("mended", {"1": {"text": "Zorvik, in her words", "time": 600}})
    hashes = story_hashes(pd.Series(["Zorvik, in her words", OTHER_STORY]))
    StoredResults(session.store, session.dataset).save("scores", {"story": hashes, "p": np.array([0.25, 0.5])})
    StoredResults(session.store, session.dataset).save("words", {"words": np.array(["Zorvik"])})
    updated(session, export(redacted))
    assert "Zorvik" not in standing(session).to_csv()
    keeping.make_final(session, "Ours", session.holdings("Ours"))
    assert "Zorvik" not in readable()
    assert StoredResults(session.store, session.dataset).load("scores")["p"].tolist() == [0.5]
    assert len(updated(session, export(first)).turning_back) == 1
    assert session.dataset.reports["text"][0] == redacted
    assert standing(session).loc["1", ["text", "time"]].tolist() == ["[…], in her words", 600]


def test_an_erased_report_returns_with_no_export():
    session = kept(csv_bytes([["id", *HEADERS], *([number, *row] for number, row in enumerate(ROWS))]))
    session.edit("corrections", {"0": {"ogling": True}})
    keeping.erase(session, ["0"])
    reworded = ["He kept on looking at me.", *ROWS[0][1:]]
    for rows in (
        [["id", *HEADERS], [0, *reworded], [1, *ROWS[1]], [2, *ROWS[2]]],
        [["id", *HEADERS], *([number, *row] for number, row in enumerate(reversed(ROWS)))],
        [HEADERS, *ROWS, ROWS[0]],
        [HEADERS, ["Staring, on a bus.", *ROWS[0][1:]], *ROWS[1:]],
    ):
        updated(session, csv_bytes(rows))
        assert standing(session)["text"].to_dict() == {"1": OTHER_STORY, "2": THIRD_STORY}
    with pytest.raises(SafeCityError, match="no longer in the dataset"):
        session.edit_reports("mended", ["0"], {"text": STORY})
    assert session.edits.corrections == {}
    assert "depot" not in readable().lower()


@pytest.mark.parametrize(("is_same", "stories"), [(None, 3), (True, 3), (False, 4)])
def test_an_unclear_row_is_asked_about_and_overwrites_nothing_unanswered(is_same, stories):
    session = kept(csv_bytes([HEADERS, *ROWS]))
    report = standing(session).index[0]
    newer = csv_bytes([HEADERS, ["Someone would not stop looking.", *ROWS[0][1:]], *ROWS[1:]])
    assert previewed(session, newer).questions == {0: {report: "kept"}}
    updated(session, newer, {} if is_same is None else {0: report if is_same else ANOTHER})
    reports = standing(session)
    assert (len(reports), reports["text"][report] == STORY) == (stories, not is_same)
    assert bool(previewed(session, newer).questions) == (is_same is None)


def test_a_withdrawn_report_comes_back_only_on_her_word_and_a_pending_one_on_approval():
    def export(*statuses):
        return csv_bytes([[*HEADERS, "status"], *([*row, status] for row, status in zip(ROWS, statuses, strict=True))])

    session = kept(export("approved", "approved", "pending"))
    updated(session, export("rejected", "approved", "pending"))
    assert previewed(session, csv_bytes([HEADERS, *ROWS])).waiting == [0, 2]
    plan = updated(session, export("approved", "approved", "approved"))
    assert standing(session)["text"].tolist() == [OTHER_STORY, THIRD_STORY]
    updated(session, export("approved", "approved", "approved"), {0: next(iter(plan.questions[0]))})
    assert standing(session)["text"].tolist() == [OTHER_STORY, THIRD_STORY, STORY]


def test_another_source_with_the_same_ids_overwrites_and_withdraws_nothing():
    session = kept(csv_bytes([["id", *HEADERS], ["007", *ROWS[0]], ["08", *ROWS[1]]]))
    assert not len(updated(session, csv_bytes([["id", *HEADERS], [7, *ROWS[0]], [8, *ROWS[1]]])).new)
    foreign = [
        ["id", *HEADERS, "status"],
        ["007", *ROWS[2], "approved"],
        ["08", "Spam", "2020-01-01", "", "X", "rejected"],
    ]
    assert "Check that it comes from the same source" in wording.details(updated(session, csv_bytes(foreign)))[0]
    assert standing(session)["text"].to_dict() == {"007": STORY, "08": OTHER_STORY, "007-2": THIRD_STORY}


def test_the_answer_to_a_question_is_remembered_and_another_answer_keeps_her_edits():
    rows = [["story", "date", "place"], [STORY, "04/03/2024", "Depot"], [OTHER_STORY, "05/03/2024", "Market"]]
    session = loaded(Session(Shelf()), csv_bytes(rows))
    session.read_again(session.unread, ReadOptions(date_order="month-first"))
    session.edit("in_public", {session.dataset.reports["id"][1]: False})
    keeping.keep(session, "Ours")
    source = loaded(session, csv_bytes([*rows, [THIRD_STORY, "06/03/2024", "Library"]])).upload.source
    assert isinstance(source.outcome, Reading)
    assert (source.meant_for, source.outcome.reports["date"].dt.month.tolist()) == ("Ours", [4, 5, 6])
    session.read_again(source, ReadOptions(date_order="day-first"))
    keeping.update(session, "Ours", keeping.preview(session, "Ours", {}))
    reports = standing(session)
    assert reports["date"].dt.day.tolist() == [4, 5, 6]
    assert reports.loc[reports["in_public"].notna(), "text"].tolist() == [OTHER_STORY]


def test_a_remembered_column_outlasts_a_file_that_lacks_it():
    wide = [[*HEADERS, "Ward", "Kind"], [*ROWS[0], "North", "real"], [*ROWS[1], "South", "test"]]
    session = loaded(Session(Shelf()), csv_bytes(wide))
    session.read_again(session.unread, ReadOptions(keep=["Ward"], leave_out={"Kind": ["test"]}))
    keeping.keep(session, "Ours")
    updated(session, csv_bytes([HEADERS, ROWS[0]]))
    updated(session, csv_bytes([*wide, [*ROWS[2], "East", "real"]]))
    assert standing(session)["extra:Ward"].tolist() == ["North", "East"]


def test_a_preview_writes_nothing_and_is_refused_once_another_tab_has_changed_the_dataset():
    session = kept("small-old")
    on_disk = session.store.path.read_bytes()
    plan = previewed(session, (UPDATING / "small-new.csv").read_bytes())
    assert session.store.path.read_bytes() == on_disk
    keeping.erase(Session(session.shelf), ["1"])
    with pytest.raises(SafeCityError, match="changed meanwhile"):
        keeping.update(session, "Ours", plan)
    assert session.store.datasets() == {"Ours": 5}


def test_a_file_or_a_dataset_with_no_report_breaks_nothing():
    session = kept(csv_bytes([[*HEADERS, "status"], [*ROWS[0], "approved"]]))
    assert len(updated(session, csv_bytes([[*HEADERS, "status"], [*ROWS[0], "rejected"]])).withdrawn) == 1
    plan = updated(session, f"{OTHER_STORY}\n{THIRD_STORY}\n".encode())
    assert (wording.details(plan), looks_older(plan)) == ([], False)
    assert standing(session)["text"].tolist() == [OTHER_STORY, THIRD_STORY]


def test_her_work_on_a_withdrawn_report_passes_to_the_copy_that_counts_in_its_place():
    session = kept(sent_twice())
    session.edit("corrections", {"101": {"ogling": True}})
    session.edit("in_public", {"101": False})
    updated(session, sent_twice(0), copy_answers={"101": CopyAnswer.COUNT})
    assert (session.edits.corrections, session.edits.in_public) == ({"104": {"ogling": True}}, {"104": False})
    undo(session)
    assert (session.edits.corrections, session.edits.in_public) == ({"101": {"ogling": True}}, {"101": False})
