"""Reporters are told apart by a number alone, and one person's reports count as one person's."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from kept_work import readable
from place_reports import at, rows_of
from safecity.analysis.view import build_view
from safecity.exports.reports import private_export
from safecity.exports.spreadsheet import to_csv
from safecity.reports.dataset import Dataset
from safecity.reports.people import linked, people_of
from safecity.reports.reading import ReadOptions
from safecity.workspace.store import Workspace
from safecity.workspace.updates import changes, history
from safecity.workspace.updates.colleagues import Merge
from safecity.workspace.updates.plan import Plan
from safecity.workspace.updates.reporter_hashes import no_hashes
from safecity.workspace.uploads import as_incoming
from uploads import STORY, read, read_column


def numbers(holder):
    return holder.reports["reporter_number"].fillna(0).tolist()


def test_spellings_of_one_contact_are_one_reporter_and_remarks_are_nobody():
    cells = {
        "Asha@Example.org": 1,
        "+91 98200 12345": 2,
        " asha @ example.org": 1,
        "098200-12345": 2,
        "9820012345.0": 2,
        "९८२००१२३४५": 2,
        "8820012345": 3,
        "call 88200 12345 after six": 3,
        **dict.fromkeys(["", "n/a", "Anonymous", "do not call", "0000000000", "anon@example.org", "9.82E+09"], 0),
    }
    reading = read_column("Contact", cells)
    assert numbers(reading) == list(cells.values())
    assert "Reporters are told apart (3 in all)" in " ".join(reading.account.notes)
    assert not [each for each in ("asha", "12345") if each in f"{reading.reports.to_csv()}{reading.columns}".lower()]


def test_an_address_and_a_number_given_together_are_one_person():
    rows = [["a@example.org", ""], ["", "9820012345"], ["b@example.org", ""], ["a@example.org", "9820012345"]]
    assert numbers(read([["story", "Email", "Q7"], *([STORY, *row] for row in rows)])) == [1, 1, 2, 1]


def test_spellings_of_one_name_are_one_reporter():
    names = ["Asha Rao", "ASHA  RAO ", "Rao, Asha", "Ms. Ashá Rao", "AshaRao", "Asha Roy", "Meera Rao", "Anonymous", ""]
    assert numbers(read_column("Your name", names)) == [1, 1, 1, 1, 1, 2, 3, 0, 0]


def test_a_name_in_two_columns_is_one_name():
    rows = [["Asha", "Rao"], ["Meera", "Rao"], ["Asha", "Roy"], ["asha", "rao"], ["Asha Rao", ""]]
    assert numbers(read([["story", "First name", "Last name"], *([STORY, *row] for row in rows)])) == [1, 2, 3, 1, 1]


def test_a_first_name_does_not_join_two_addresses_and_a_full_name_does():
    rows = [["Priya", "a"], ["Priya", "b"], ["Asha Rao", "c"], ["Asha Rao", "d"], ["Meera", "e"], ["Meera", ""]]
    rows = [[STORY, name, box and f"{box}@example.org"] for name, box in rows]
    assert numbers(read([["story", "Your name", "Email"], *rows])) == [1, 2, 3, 3, 4, 4]


@pytest.mark.parametrize("header", ["phonenumber", "_submitted_by", "Volunteer's email", "Harasser's phone number"])
def test_an_account_a_device_or_somebody_else_is_no_reporter(header):
    rows = [["story", "_id", "_uuid", header], *([STORY, n, f"u{n}", "+91 98200 12345"] for n in range(3))]
    assert numbers(read(rows)) == [0, 0, 0]
    assert numbers(read(rows, columns={"reporter": header})) == [1, 1, 1]


def test_she_can_name_any_column_or_none():
    named = read_column(
        "Member", ["Meera K", "M-7", "meera  k.", "Anonymous"], columns={"reporter": "Member"}, keep=None
    )
    assert (numbers(named), named.layout.personal, [each.header for each in named.columns if each.values]) == (
        [1, 2, 1, 0],
        ("Member",),
        ["story"],
    )
    assert numbers(read_column("Email", ["a@example.org"], columns={"reporter": None})) == [0]


def test_a_reporter_and_a_repeated_submission_link_reports_in_a_chain():
    again = {"text": "He stared.", "time": 600}
    rows = rows_of(
        at("Depot", 0, [1], **again),
        at("Depot", 30, [1], **again | {"text": "he stared"}, reporter_number=4),
        at("Market", 900, [5], reporter_number=4),
        at("Market", 900, [1], **again),
        at("Depot", 0, [2], **again),
        at("Depot", 0, [1], **again | {"time": 700}),
        at("Depot", 0, [1], **again | {"text": "He sang."}),
        at("Market", 900, [1, 1, 1]),
        at("Depot", 0, [None, None], text=""),
    )
    assert people_of(rows).tolist() == [0, 0, 0, *range(1, 10)]
    assert people_of(rows[2:4]).to_dict() == {2: 0, 3: 1}
    assert people_of(rows[:0]).empty


def export(people, **options):
    """A file from report id -> the letter of its reporter."""
    rows = [[n, " ".join(f"word{n}{k}" for k in "abcdefgh"), who and f"{who}@example.org"] for n, who in people.items()]
    return as_incoming(read([["id", "story", "Email"], *rows], **options), "export.csv", ReadOptions(**options))


def after(holdings, newer):
    return changes.updated(Plan.of(holdings, newer), {}, {}).holdings


def test_numbers_hold_through_updates_and_their_undoing():
    first = changes.first_holdings(export({1: "a", 2: "b", 3: "c"}))
    second = after(first, export({5: "d", 4: "b", 3: "", 2: "b"}))
    assert numbers(second) == [1, 2, 3, 4, 2]
    # With no hashes, nothing links these to the first report until a file has one of them beside it.
    third = after(replace(second, reporter_hashes=no_hashes()), export({6: "a", 7: "a"}))
    assert numbers(third) == [1, 2, 3, 4, 2, 5, 5]
    fourth = after(third, export({1: "a", 6: "a"}))
    assert numbers(fourth) == [5, 2, 3, 4, 2, 5, 5]
    assert numbers(history.undone(fourth, {}).holdings) == numbers(third)

    store = Workspace()
    store.lock.decline()
    store.keep("Ours", fourth, {})
    assert numbers(store.holdings("Ours")) == numbers(fourth)
    assert "example.org" not in readable()


def test_an_update_can_part_reporters_or_forget_them():
    held = changes.first_holdings(export({1: "v", 2: "v", 3: "v"}))
    assert numbers(after(held, export({1: "a", 2: "b", 3: "b"}))) == [2, 1, 1]
    assert numbers(after(held, export({1: "v", 2: "v", 3: "v"}, columns={"reporter": None}))) == [0, 0, 0]


def test_numbers_hold_through_a_merge_and_our_own_export():
    mine = changes.first_holdings(export({1: "a", 2: "b"}))
    theirs = changes.first_holdings(export({3: "c", 4: "b", 5: "", 2: "b"}))
    merged = Merge(mine, {}, theirs, {}).change().holdings
    assert numbers(merged) == [1, 2, 3, 2, 0]
    view = build_view(Dataset("Ours", "upload", merged.reports), None)
    back = read(to_csv(private_export(view, view.table), private=True))
    pd.testing.assert_series_equal(back.reports["reporter_number"], merged.reports["reporter_number"])


@pytest.mark.parametrize("seed", range(5))
def test_chains_of_marks_link_the_rows_that_scipy_links(seed):
    draw = np.random.default_rng(seed)
    ends = draw.integers(300, size=(2, 60 * (seed + 1)))
    marks = pd.Series(np.tile(np.arange(ends.shape[1]), 2), ends.ravel())
    _, expected = connected_components(coo_array((np.ones(ends.shape[1]), tuple(ends)), (300, 300)), directed=False)
    assert linked(300, [marks]).tolist() == pd.factorize(expected)[0].tolist()
