"""A person stays the same from file to file, by a keyed hash that is kept behind the lock and nowhere else."""

from pathlib import Path

import pandas as pd
import pytest
from typer.testing import CliRunner

from kept_work import PASSPHRASE, kept, own_export, previewed, readable, undo, updated
from safecity.cli import app
from safecity.reports.reading import ReadOptions, read_file
from safecity.workspace import keeping
from safecity.workspace.project_file import read_project, write_project
from safecity.workspace.session import Session
from safecity.workspace.shelf import Shelf
from safecity.workspace.store import Workspace
from safecity.workspace.updates import changes, wording
from safecity.workspace.updates.colleagues import Merge
from safecity.workspace.updates.plan import Plan
from safecity.workspace.uploads import as_incoming

CASES = Path(__file__).parents[1] / "reports" / "counting"


def file(people, header="Email"):
    """A file from report id -> what its reporter wrote under the header."""
    stories = [" ".join(f"word{number}{letter}" for letter in "abcdefgh") for number in people]
    return pd.DataFrame({"id": people.keys(), "story": stories, header: people.values()}).to_csv(index=False).encode()


def mails(**people):
    return file({number: f"{who}@example.org" for number, who in people.items()})


def export(content):
    return as_incoming(read_file(content, "export.csv"), "export.csv", ReadOptions())


def first(content):
    return changes.first_holdings(export(content))


def after(holdings, content):
    return changes.updated(Plan.of(holdings, export(content)), {}, {}).holdings


def numbers(holdings):
    return holdings.reports["reporter_number"].fillna(0).tolist()


def stored_hashes(session):
    """The reports that have a hash anywhere in the store."""
    held = session.store.holdings("Ours")
    return {report for each in (held, *held.past) for report in each.reporter_hashes["id"]}


@pytest.fixture
def locked():
    session = Session(Shelf())
    session.store.lock.create(PASSPHRASE)
    return session


def test_one_woman_in_seven_monthly_files_is_one_person(monkeypatch):
    monkeypatch.setenv("SAFECITY_PASSPHRASE", PASSPHRASE)
    months = sorted(CASES.glob("monthly-email-*.csv"))
    for month in months:
        CliRunner().invoke(app, ["keep", str(month), "--name", "Ours", "--yes"], catch_exceptions=False)
    (store := Workspace()).lock.unlock(PASSPHRASE)
    emails = pd.concat(map(pd.read_csv, months))["Email"].str.lower()
    assert emails.value_counts().max() == len(months) == 7
    assert numbers(store.holdings("Ours")) == (emails.factorize()[0] + 1).tolist()


@pytest.mark.parametrize(
    ("header", "before", "now", "is_same"),
    [
        ("Email", "Asha@Example.org", " asha@example.org", True),
        ("Email", "asha@example.org", "asha@example.com", False),
        ("Phone", "+91 98200 12345", "098200-12345", True),
        ("Phone", "9820012345", "0091 9820012345", True),
        ("Phone", "+254 712 345678", "0712 345 678", True),
        ("Phone", "+91 98200 12345", "+91 99200 12345", False),
        ("Phone", "9820012345", "8820012345", False),
        ("Your name", "Asha Rao", "RAO,  asha", True),
        ("Your name", "Asha Rao", "Asha Roy", False),
    ],
)
def test_a_reporter_is_known_again_in_any_spelling(header, before, now, is_same):
    assert numbers(after(first(file({"r1": before}, header)), file({"r2": now}, header))) == [1, 1 if is_same else 2]


def test_a_row_with_both_her_contacts_joins_them_for_earlier_and_later_files():
    both = file({"r3": "a@example.org or 9820012345"})
    held = first(file({"r1": "a@example.org", "r2": "9820012345"}))
    assert numbers(after(held, both)) == [1, 1, 1]
    assert numbers(after(first(both), file({"r4": "a@example.org", "r5": "9820012345"}))) == [1, 1, 1]


def test_a_corrected_address_is_forgotten_and_undoing_brings_it_back(locked):
    session = kept(mails(r1="a", r2="b"), session=locked)
    updated(session, mails(r1="c", r2="b"))
    assert previewed(session, mails(r3="a", r4="c")).new["reporter_number"].tolist() == [3, 1]
    undo(session)
    assert previewed(session, mails(r3="a", r4="c")).new["reporter_number"].tolist() == [1, 3]


def test_an_erased_reports_hash_goes_at_once_and_an_undone_ones_too(locked):
    session = kept(mails(r1="a", r2="b"), session=locked)
    updated(session, mails(r3="a"))
    keeping.erase(session, ["r2"])
    assert stored_hashes(session) == {"r1", "r3"}
    undo(session)
    assert stored_hashes(session) == {"r1"}


def test_two_datasets_share_no_hash_and_neither_holds_a_bare_digest():
    one, other = (first(mails(r1="a")).reporter_hashes for _ in range(2))
    (digest,) = export(mails(r1="a")).reporter_marks["mark"]
    assert one["hash"].item() != other["hash"].item()
    assert digest[:12] not in one.to_csv()


def test_no_hash_is_in_an_export_or_outside_the_lock(locked):
    session = kept(mails(r1="a", r2="b"), session=locked)
    secrets = session.holdings("Ours").reporter_hashes[["key", "hash"]].to_numpy().ravel()
    assert len(secrets) == 4
    assert not [each for each in secrets if each in f"{own_export(session)}{readable()}{session.holdings('Ours')}"]


def test_without_a_passphrase_no_hash_is_kept_and_an_update_says_what_mends_that():
    session = Session(Shelf())
    session.store.lock.decline()
    kept(mails(r1="a"), session=session)
    assert "1 earlier report cannot be recognised" in " ".join(wording.details(updated(session, mails(r2="a"))))
    assert (numbers(session.holdings("Ours")), stored_hashes(session)) == ([1, 2], set())
    assert "partial" not in readable()

    session.store.lock.create(PASSPHRASE)
    for earlier in (mails(r1="a"), mails(r2="a")):
        updated(session, earlier)
    assert "recognised" not in " ".join(wording.details(updated(session, mails(r3="a"))))
    assert numbers(session.holdings("Ours")) == [1, 1, 1]


def test_a_project_file_carries_the_hashes_and_a_merge_finds_her_in_both_copies(locked):
    session = kept(mails(r1="a"), session=locked)
    theirs = read_project(write_project(session.store, "Ours", PASSPHRASE), PASSPHRASE).holdings
    mine, theirs = after(session.holdings("Ours"), mails(r2="b")), after(theirs, mails(r3="c", r4="b"))
    merged = Merge(mine, {}, theirs, {}).change().holdings
    assert numbers(merged) == [1, 2, 3, 2]
    assert numbers(after(merged, mails(r5="c")))[-1] == 3


def test_datasets_that_were_kept_separately_know_her_as_one_from_her_next_report():
    merged = Merge(first(mails(r1="a")), {}, first(mails(r2="a", r3="b")), {}).change().holdings
    assert numbers(merged) == [1, 2, 3]
    assert numbers(after(merged, mails(r4="a", r5="b"))) == [1, 1, 3, 1, 3]
