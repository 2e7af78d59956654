from dataclasses import astuple, replace

import pandas as pd
import pytest

from safecity.corpus.join import load_corpus
from safecity.corpus.joined_copy import load_through_copy
from safecity.reports.quality import assess
from safecity.reports.quality.packing import packed, unpacked
from safecity.workspace.preloading import preload
from safecity.workspace.results import data
from safecity.workspace.session import Session
from safecity.workspace.shelf import Shelf
from safecity.workspace.uploads import Upload


def test_the_real_corpus_comes_back_as_it_was_checked(corpus):
    fresh = assess(corpus.reports)
    stored = unpacked(packed(fresh, corpus.reports), corpus.reports)
    pd.testing.assert_frame_equal(stored.table, fresh.table, check_exact=True)
    assert len(fresh.doubts) > 100
    for ours, theirs in zip(stored.doubts, fresh.doubts, strict=True):
        pd.testing.assert_index_equal(ours.rows, theirs.rows, exact="equiv")
        assert astuple(replace(ours, rows=None)) == astuple(replace(theirs, rows=None))


@pytest.fixture
def runs(tiny_corpus, monkeypatch):
    seen = []
    monkeypatch.setenv("SAFECITY_CORPUS", str(tiny_corpus))
    monkeypatch.setattr(data, "assess", lambda *given: seen.append(given) or assess(*given))
    return seen


def started():
    (session := Session(Shelf())).get(data.assessment)
    return session


def test_the_corpus_is_checked_again_only_when_it_or_her_edits_or_the_program_change(runs, tiny_corpus, monkeypatch):
    started()
    started().edit("placed", {"Baker Lane": [19.0, 72.8]})
    assert len(runs) == 1
    started()
    assert len(runs) == 2
    located = tiny_corpus / "located.csv"
    located.write_text(located.read_text().replace("Elm Lane", "Ivy Lane"))
    started()
    assert len(runs) == 3
    monkeypatch.setattr(data, "program_stamp", list)
    started()
    started()
    assert len(runs) == 4


def test_the_checks_of_an_upload_or_a_shared_app_are_not_stored(runs, private_home):
    (session := Session(Shelf(), shared=True)).get(data.assessment)
    (own := Session(Shelf())).open_upload(Upload.of("ours", session.dataset.reports))
    own.get(data.assessment)
    assert len(runs) == 2
    assert not list(private_home.glob("*.sqlite"))


def test_a_shared_app_keeps_no_copy_of_the_corpus(runs, private_home):
    Session(Shelf(), shared=True).get(data.assessment)
    assert not list(private_home.rglob("*.parquet"))


def test_the_copy_of_the_corpus_is_the_corpus_and_is_made_again_when_damaged(runs, private_home, monkeypatch):
    joined = load_corpus().reports
    load_through_copy()
    (copy,) = private_home.rglob("*.parquet")
    whole = copy.read_bytes()
    for damaged in (b"", whole[:100], whole[:30] + bytes(20) + whole[50:]):
        copy.write_bytes(damaged)
        pd.testing.assert_frame_equal(load_through_copy().reports, joined)
    monkeypatch.setattr("safecity.corpus.joined_copy.load_corpus", None)
    pd.testing.assert_frame_equal(load_through_copy().reports, joined)


def test_the_first_tab_finds_the_preloaded_dataset_checked(runs, monkeypatch):
    monkeypatch.setattr("safecity.workspace.shelf.SHELF", shelf := Shelf())
    preload.__wrapped__(shared=True).result()
    assert len(runs) == 1
    Session(shelf, shared=True).get(data.assessment)
    assert len(runs) == 1
