"""Changing a report, leaving it out, finding it, and exporting it."""

import pandas as pd
import pytest

from kept_work import kept, loaded, standing, updated
from safecity.analysis.language import search
from safecity.errors import SafeCityError
from safecity.exports import spreadsheet
from safecity.exports.reports import private_export
from safecity.reports.dataset import Edits
from safecity.reports.mending import as_typed, read_changes, with_answers
from safecity.workspace.results import data, language
from toys import table, view_of
from uploads import OTHER_STORY, STORY, csv_bytes

TYPED = {
    "text": "In her own words.",
    "date": "29/02/2024",
    "time": "6:05 pm",
    "place": "Net Shed",
    "point": "16.5, 73.4",
}


def view(session):
    return session.get(data.view_from_tags)


def test_her_values_are_counted_beside_the_sources_and_outlast_an_update():
    session = kept("month-1")
    session.edit_reports("mended", ["1001"], read_changes(as_typed(view(session).table.iloc[1]), TYPED))
    session.edit_reports("mended", ["1002"], read_changes({"time": "06:45", "date": "x"}, {"time": "", "date": ""}))
    session.edit("left_out", {"1003": True})
    updated(session, "month-2")
    seen = view(session)
    assert as_typed(seen.table.iloc[1]) == TYPED | {"time": "18:05", "point": "16.50000, 73.40000"}
    assert seen.as_read(seen.table.index[[1]])["text"].item().endswith("and it happened again.")
    assert seen.table.iloc[2][["date", "time"]].isna().all()
    assert set(seen.table["id"]) - set(seen.counted["id"]) == {"1003"}


@pytest.mark.parametrize(
    ("place", "point", "city"),
    [
        ("Exampur Bus Terminus", "16.70623, 73.74799", "Exampur"),
        ("Somewhere New", "", "Port Sample"),
        ("Banyan Tempel Steps", "16.52168, 73.42007", "Port Sample"),
        ("Banyan Temple Steps north side", "16.52168, 73.42007", "Port Sample"),
    ],
)
def test_a_report_given_another_place_is_counted_there_and_a_respelt_one_stays(place, point, city):
    session = kept("blank-1")
    session.edit_reports("mended", ["sample-001"], {"place": place})
    report = view(session).table.iloc[0]
    assert (as_typed(report)["point"], report["city"]) == (point, city)


@pytest.mark.parametrize(
    ("given", "parted"),
    [({"commenting": True, "robbery": True}, [True, False]), ({"commenting": False}, [False, False])],
)
def test_an_answer_saved_while_categories_are_merged_stays_true_when_they_part(given, parted):
    session = kept("blank-1")
    session.edit("category_joins", {"catcalling": "commenting"})
    answers = with_answers(view(session).tagging, {}, given, {"commenting": True})
    session.edit("corrections", {"sample-004": answers})
    session.edit("category_joins", {"catcalling": None})
    assert standing(session).loc["sample-004", ["tag_catcalling", "tag_commenting"]].tolist() == parted


def test_her_word_beats_the_checks_that_set_the_same_values_aside_elsewhere():
    doubtful = {"date": "1970-01-01", "time": 0, "latitude": 80.0, "longitude": 16.5}
    reports = table([STORY, OTHER_STORY], **{name: [value] * 2 for name, value in doubtful.items()})
    edits = Edits(mended={"r0": doubtful}, overruled={"swapped-coordinates:all": False})
    hers, sources = (as_typed(report) for _, report in view_of(reports, edits=edits).table.iterrows())
    assert [hers[name] for name in ("date", "time", "point")] == ["01/01/1970", "00:00", "80.00000, 16.50000"]
    assert [sources[name] for name in ("date", "time", "point")] == ["", "", "16.50000, 80.00000"]


@pytest.mark.parametrize(
    ("field", "typed"), [("date", "31/02/2024"), ("date", "01/01/2999"), ("time", "25:00"), ("point", "the pier")]
)
def test_a_value_that_cannot_be_right_is_refused(field, typed):
    with pytest.raises(SafeCityError, match=field):
        read_changes({field: ""}, {field: typed})


def test_a_date_and_a_time_are_typed_as_a_file_may_write_them():
    blank = {"date": "", "time": ""}
    assert read_changes(blank, {"date": "4 de marzo de 2024", "time": "18h40"}) == {"date": "2024-03-04", "time": 1120}
    assert read_changes(blank, {"date": "4.3.2024", "time": "0.25"}) == {"date": "2024-03-04", "time": 25}
    with pytest.raises(SafeCityError, match="day/month/year"):
        read_changes(blank, {"date": "24-03-15"})


def test_a_report_is_mended_together_with_its_uncounted_copies():
    row = [STORY, "2024-03-04", "18:40", "Depot"]
    rows = [["id", "story", "date", "time", "place"], [1, *row], [2, *row], [3, OTHER_STORY, *row[1:]]]
    seen = view(kept(csv_bytes(rows)))
    assert [seen.with_copies(position) for position in seen.counted.index] == [["1", "2"], ["3"]]


def test_a_reports_copies_are_those_that_the_checks_set_aside_for_it():
    long = "A man in a red shirt followed me from the depot all the way to my college gate."
    told = [(long, "04", "Depot"), (long, "04", "Market"), *[(STORY, day, "Depot") for day in ("05", "06", "06")]]
    rows = [[number, story, f"2024-03-{day}", "18:40", place] for number, (story, day, place) in enumerate(told, 1)]
    others = [[10 + n, f"Somebody shouted at me {n} times.", "2024-04-20", "09:00", f"Stop {n}"] for n in range(20)]
    session = kept(csv_bytes([["id", "story", "date", "time", "place"], *rows, *others]))
    # To leave a report out must not hide its copies from a later erasure.
    session.edit("left_out", {"4": True, "5": True})
    assert [view(session).with_copies(position) for position in (0, 2, 3)] == [["1", "2"], ["3"], ["4", "5"]]


def test_search_finds_places_and_ids():
    session = kept("month-1")

    def found(query):
        return search.by_words(view(session).counted, session.get(language.vocabulary), query)["id"].tolist()

    assert found("pelican jetty") == ["1001", "1003", "1010"]
    assert found("pelican whistl") == found("#1001") == ["1001"]
    assert found("elican") == []


@pytest.mark.parametrize("write", [spreadsheet.to_csv, spreadsheet.to_excel])
def test_an_export_loads_back_with_her_corrections(write):
    session = kept("month-1")
    corrections = {"1001": {"catcalling": False, "robbery": True}, "1002": {"stalking": False}}
    session.edit("corrections", corrections)
    session.edit("mended", {"1001": {"place": "Net Shed"}})
    before, seen = standing(session), view(session)
    exported = private_export(seen, seen.counted)
    assert exported[["categories", "tags_in_source"]].iloc[1].tolist() == ["robbery", "catcalling"]
    loaded(session, write(exported, private=True))
    assert session.edits.corrections == corrections
    columns = ["text", "place", "tag_catcalling", "tag_robbery", "tag_stalking"]
    pd.testing.assert_frame_equal(standing(session)[columns], before[columns])
