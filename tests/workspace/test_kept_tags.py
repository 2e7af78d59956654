"""Her work on categories lasts through an upgrade, and through a file that links its tags otherwise."""

import shutil
from pathlib import Path

from kept_work import kept, undo, updated
from safecity.analysis.overview import category_counts
from safecity.paths import home
from safecity.workspace.results import data
from safecity.workspace.selection import DatasetId
from safecity.workspace.session import Session
from safecity.workspace.shelf import Shelf
from uploads import csv_bytes

HERE = Path(__file__).parent


def counts(session):
    view = session.get(data.view_from_tags)
    return category_counts(view.counted, view.categories)["reports"].rename(view.categories.label).to_dict()


def test_format_2_gives_each_tag_back_and_keeps_what_she_renamed_merged_and_corrected():
    """Kept from `own-tags.csv`. She renamed taking pictures, merged "Assault" into sexual assault, and on one report
    of Facial Expressions said no to ogling and yes to groping."""
    shutil.copytree(HERE / "format-2-tags", home())
    session = Session(Shelf())
    session.open(DatasetId("kept", "Ours"))
    hers = {"Touching": 31, "Ogling": 20, "Facial Expressions": 11, "Photos of any kind": 9, "Told him to stop": 8}
    assert counts(session) == hers | {"Rape": 7, "Other": 12}
    updated(session, (HERE.parent / "reports" / "counting" / "own-tags.csv").read_bytes())
    assert counts(session) == hers | {"Rape/Assault": 7, "Other": 12}


def test_an_update_that_brings_a_rival_synonym_leaves_her_corrections_with_their_tag():
    rows = [[f"r{n}", f"A story, the {n}th of them.", tag] for n, tag in enumerate(["Staring"] * 3 + ["Ogling"])]
    session = kept(csv_bytes([["id", "story", "category"], *rows[:3]]))
    session.edit("corrections", {"r0": {"ogling": False}})
    updated(session, csv_bytes([["id", "story", "category"], *rows]))
    assert counts(session) == {"Staring": 2, "Ogling": 1}
    undo(session)
    assert (counts(session), session.edits.tag_meanings) == ({"Staring": 2}, {})
