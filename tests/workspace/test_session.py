import gc
import shutil
import sqlite3
import weakref
from contextlib import closing
from pathlib import Path

import pytest

from safecity.analysis.filters import Filters
from safecity.drafting.draft import StoryReading
from safecity.errors import SafeCityError
from safecity.models import registry
from safecity.reports.dataset import Edits
from safecity.reports.reading import ReadOptions
from safecity.workspace import keeping
from safecity.workspace.cache import Pending
from safecity.workspace.results import data, language
from safecity.workspace.selection import SAMPLE, DatasetId, Selection
from safecity.workspace.session import Session
from safecity.workspace.shelf import Shelf
from safecity.workspace.store import Workspace
from toys import Additive, table
from uploads import OTHER_STORY, STORY, csv_bytes

REPORTS = table([STORY, OTHER_STORY], city=["Alpha", "Beta"], tag_ogling=[True, False])
FILE = csv_bytes([["id", "story"], [1, STORY], [2, OTHER_STORY]])
OURS = DatasetId("kept", "Ours")
RELEASED = Path(__file__).parent / "format-1"
NOTHING_READ = StoryReading({}, [], [], {}, {})


@pytest.fixture
def model(monkeypatch):
    toy = Additive(**{label: {"stared": 0.6} for label in registry.find_checkpoint().settings.labels})
    monkeypatch.setattr(data, "load_checkpoint", lambda checkpoint: toy)
    return toy


@pytest.fixture
def session(model):
    Workspace().keep("Ours", REPORTS, Edits())
    return Session(Shelf())


def view(session):
    try:
        session.get(data.scores)
    except Pending as pending:
        pending.job.done(None)
        session.refresh()
    return session.get(data.view)


@pytest.mark.parametrize(
    ("kind", "change"),
    [
        ("cover", {"title": "Our streets"}),
        ("theme_names", {"bus": "Buses"}),
        ("brief_names", {"cell": "Old Town"}),
        ("marks", {"r0": {"ogling": "unclear"}}),
    ],
)
def test_an_edit_that_changes_no_report_does_not_rebuild_the_view(session, kind, change):
    before = view(session)
    session.edit(kind, change)
    assert getattr(session.edits, kind) == change
    assert view(session) is before


def test_a_correction_rebuilds_the_view_and_spares_the_checks_and_the_model(session):
    view(session)
    spared = [session.get(each) for each in (data.assessment, data.scores, language.vocabulary)]
    session.edit("corrections", {"r1": {"ogling": True}})
    assert view(session).table["has_ogling"].tolist() == [True, True]
    assert [session.get(each) for each in (data.assessment, data.scores, language.vocabulary)] == spared


def test_scores_are_stored_and_read_again_only_if_that_copy_is_damaged(session, model):
    for each in (session, Session(Shelf())):
        assert view(each).table["p_ogling"][0] == pytest.approx(0.8)
    assert model.read.count(STORY) == 1
    with closing(sqlite3.connect(Workspace().path)) as database, database:
        database.execute("UPDATE results SET arrays = substr(arrays, 1, 300)")
    assert view(Session(Shelf())).table["p_ogling"][0] == pytest.approx(0.8)
    assert model.read.count(STORY) == 2


def test_each_dataset_keeps_its_own_selection_and_a_restart_opens_hers(session):
    Workspace().keep("Another", REPORTS, Edits())
    session.open(OURS)
    chosen = Selection("Beta", Filters(categories=("ogling",)))
    session.select(chosen)
    session.open(SAMPLE)
    assert session.selection == Selection()
    assert Session(Shelf()).current == SAMPLE
    session.open(OURS)
    assert session.selection == chosen
    restarted = Session(Shelf())
    assert (restarted.current, restarted.selection) == (OURS, Selection("Beta"))


def test_a_page_is_not_narrowed_to_its_own_finding():
    selection = Selection().focused("theme", frozenset("abc"), "themes").focused("place", frozenset("a"), "map")
    assert [selection.filters_on(page).ids for page in ("stories", "map")] == [frozenset("a"), frozenset("abc")]


def test_a_deleted_dataset_leaves_memory_and_its_name_leaves_the_disk(session):
    other_tab = Session(session.shelf)
    session.select(Selection("Alpha"))
    held = weakref.ref(view(other_tab))
    keeping.delete(session, "Ours", with_models=True)
    other_tab.refresh()
    gc.collect()
    assert (held(), other_tab.current) == (None, SAMPLE)
    assert b"Ours" not in Workspace().path.read_bytes()


def test_editing_or_keeping_an_upload_reads_no_story_twice(model):
    session = Session(Shelf())
    session.load_file(FILE, "ours.csv")
    view(session)
    session.edit_reports("mended", ["2"], {"text": "He stared at me in the lift."})
    assert view(session).table["p_ogling"].tolist() == pytest.approx([0.8, 0.8])
    keeping.keep(session, "Ours")
    assert view(session).table["p_ogling"].tolist() == pytest.approx([0.8, 0.8])
    assert sorted(model.read) == sorted([STORY, OTHER_STORY, "He stared at me in the lift."])


def test_an_upload_is_its_own_sessions_and_takes_her_work_along_when_kept(model, private_home):
    session = Session(Shelf())
    session.load_file(FILE, "ours.csv")
    session.edit("corrections", {"1": {"groping": True}})
    session.select(Selection(filters=Filters(categories=("groping",))))
    view(session)
    assert Session(session.shelf).datasets == [SAMPLE]
    assert not private_home.exists()
    keeping.keep(session, "Ours")
    assert session.datasets == [OURS, SAMPLE]
    assert session.get(data.selected)["id"].tolist() == ["1"]


def test_a_second_file_of_one_name_gets_none_of_the_firsts_edits(session):
    session.load_file(FILE, "ours.csv")
    session.edit("corrections", {"1": {"groping": True}})
    session.load_file(FILE, "ours.csv")
    assert (session.current.name, session.edits) == ("ours.csv (2)", Edits())


def test_a_draft_replaces_its_own_earlier_version_and_outlasts_a_second_reading(session):
    session.load_file(FILE, "ours.csv")
    notebook = session.notebook
    notebook.tell("A man pushed me on the stairs.")
    for place in ("Elm Park", "Oak Lane"):
        notebook.answers["place"] = place
        notebook.confirm(notebook.story, NOTHING_READ)
        assert not notebook.is_added
        keeping.add_draft(session)
    session.read_again(session.upload.source, ReadOptions(columns={"id": None}))
    assert session.dataset.reports["place"].tolist() == ["", "", "Oak Lane"]


def test_a_draft_goes_to_neither_the_sample_nor_another_dataset_and_turns_no_page(session):
    session.open(SAMPLE)
    session.notebook.tell("A man pushed me on the stairs.")
    session.notebook.confirm(session.notebook.story, NOTHING_READ)
    keeping.add_draft(session)
    assert (session.current, session.datasets[0]) == (SAMPLE, keeping.DRAFTS)


def test_shared_mode_keeps_nothing(session):
    shared = Session(session.shelf, shared=True)
    shared.load_file(FILE, "ours.csv")
    with pytest.raises(SafeCityError, match="shared mode"):
        keeping.keep(shared, "Theirs")
    assert OURS not in shared.datasets


def test_only_the_last_few_models_stay_in_memory(tmp_path):
    source = RELEASED / "home" / "models" / "quick"
    folders = [shutil.copytree(source, tmp_path / str(number)) for number in range(registry.MODELS_IN_MEMORY + 1)]
    held = [weakref.ref(registry.load_model(folder)) for folder in folders]
    gc.collect()
    assert [each() is not None for each in held] == [False] + [True] * registry.MODELS_IN_MEMORY


def test_edits_stay_with_their_lines_however_the_file_is_read_again(session):
    rows = [["id", "story", "status"], [1, STORY, "rejected"], [2, OTHER_STORY, "approved"]]
    session.load_file(csv_bytes(rows), "theirs.csv")
    session.read_again(session.upload.source, ReadOptions(all_statuses=True))
    session.edit("corrections", {"1": {"groping": True}, "2": {"groping": False}})
    for options in (ReadOptions(), ReadOptions(columns={"id": None}, all_statuses=True)):
        session.read_again(session.upload.source, options)
    reports = session.get(data.edited)
    assert not reports["id"].isin(["1", "2"]).any()
    assert dict(zip(reports["text"], reports["corrected_groping"], strict=True)) == {STORY: True, OTHER_STORY: False}
