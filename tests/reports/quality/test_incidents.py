"""Several reports of one incident count once on her word, and until then lift no place."""

from pathlib import Path

import pandas as pd
import pytest

from invented_reports import only, ordinary, spot, table_of
from safecity.analysis.view import build_view
from safecity.reports.dataset import Dataset, Edits
from safecity.reports.people import people_of
from safecity.reports.quality import CheckName, assess
from safecity.reports.reading import read_reports
from safecity.research.brief_attack import SaysNothing
from safecity.sharing.contents import Contents
from safecity.sharing.disclosure import disclose
from safecity.sharing.private.held_back import Clearance
from toys import view_of

CASE = read_reports(Path(__file__).parents[1] / "counting" / "quiet-place-and-one-incident.csv")
LANE = spot(0) | {"place": "Baker Lane", "latitude": 16.45, "date": pd.Timestamp("2021-05-14")}
SCOOTER = ["A man on a grey scooter slapped me near the bakery.", "Slapped from behind, grey scooter, by the bakery."]


def seen(**overruled):
    return view_of(CASE, SaysNothing(), Edits(overruled=overruled))


def at_baker_lane(view):
    """Its reports, its people, and whether a brief has it."""
    rows = view.counted.query("place == 'Baker Lane'")
    found = disclose(view, contents=Contents(public_sources=frozenset([Clearance().key])))
    listed = set(found.on_the_map.table.loc[[site.label for site in found.sites], "place"])
    return len(rows), people_of(view.table)[rows.index].nunique(), "Baker Lane" in listed


def test_she_confirms_denies_or_leaves_the_question():
    (question,) = (waiting := seen()).questions()
    assert (question.check, len(question.rows), question.likely_ruling) == (CheckName.INCIDENT, 4, False)
    assert at_baker_lane(waiting) == (5, 2, False)
    assert at_baker_lane(confirmed := seen(**{question.key: False})) == (2, 2, False)
    assert confirmed.counted.query("place == 'Baker Lane'")["time"].tolist() == [20 * 60 + 2, 17 * 60 + 30]
    assert at_baker_lane(seen(**{question.key: True})) == (5, 5, True)


def test_her_answer_outlasts_other_rows_and_does_not_cover_a_report_that_she_has_not_seen():
    key = only(assess(CASE), CheckName.INCIDENT).key
    assert only(assess(CASE[::-1][:40]), CheckName.INCIDENT).key == key
    fifth = CASE.query("place == 'Baker Lane'")[:1].assign(
        id="new", text="Grey scooter, slapped at the bakery", time=1230
    )
    grown = only(assess(pd.concat([CASE, fifth], ignore_index=True), Edits(overruled={key: False})), CheckName.INCIDENT)
    assert (len(grown.rows), grown.is_open) == (5, True)


def test_a_report_that_she_left_out_never_stands_for_an_incident():
    first = CASE.query("place == 'Baker Lane'")["id"].iloc[0]
    edits = Edits(left_out={first: True}, overruled={"one-incident": False})
    counted = build_view(Dataset("Ours", "upload", CASE), None, edits).counted
    assert counted.query("place == 'Baker Lane'")["time"].tolist() == [20 * 60 + 6, 17 * 60 + 30]


def incidents(*changes, others=120):
    rows = [LANE | {"text": text, "time": 1200} | change for text, change in zip(SCOOTER, changes, strict=True)]
    return [each for each in assess(table_of(rows, ordinary(others))).doubts if each.check == CheckName.INCIDENT]


@pytest.mark.parametrize(
    "changes",
    [
        ({}, {"time": 1260, "latitude": 16.451}),
        ({"time": 1435}, {"time": 10, "date": pd.Timestamp("2021-05-15")}),
        ({}, {"time": None}),
        ({"latitude": None, "longitude": None},) * 2,
        ({"text": "Un hombre en moto gris me golpeó junto a la panadería"}, {"text": "Moto gris, en la panadería"}),
    ],
    ids=["an hour and 100 m apart", "over midnight", "one has no time", "a name alone", "Spanish"],
)
def test_one_incident_is_found(changes):
    assert [list(each.rows) for each in incidents(*changes)] == [[0, 1]]


@pytest.mark.parametrize(
    "change",
    [{"time": 1300}, {"latitude": 16.455}, {"date": pd.Timestamp("2021-05-15")}, {"text": "A man stared at me."}],
    ids=["later", "elsewhere", "next day", "another story"],
)
def test_two_incidents_stay_two(change):
    assert not incidents({}, change)


def test_a_pair_among_thousands_is_listed_and_held_to_one_person_but_not_pressed_on_her():
    (pair,) = incidents({}, {}, others=1000)
    assert (pair.minor, pair.is_open) == (True, True)
    assert not incidents({}, {})[0].minor
