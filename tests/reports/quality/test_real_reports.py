"""The real reports, as the corpus and as a user's own file. The known traps are named here and never in the library."""

import pandas as pd
import pytest

from safecity.analysis.places.grouping import find_spots
from safecity.analysis.places.hotspots import rank_hotspots
from safecity.analysis.view import build_view
from safecity.reports.categories import Categories
from safecity.reports.dataset import Dataset
from safecity.reports.quality import assess
from safecity.reports.reading import read_reports
from safecity.reports.table import new_table

FALLBACKS = [(20.429047, 80.149403), (3.8667, 11.5167)]
CENTRES = {
    (28.635308, 77.22496): "Delhi",
    (28.613939, 77.209021): "Delhi",
    (28.59214, 77.046048): "Delhi",
    (19.075984, 72.877656): "Mumbai",
    (19.064169, 72.854482): "Mumbai",
    (19.105699, 72.898427): "Mumbai",
    (-1.313305, 36.784644): "Nairobi",
    (-1.292066, 36.821946): "Nairobi",
    (27.717245, 85.32396): "Kathmandu",
    (27.7, 85.333333): "Kathmandu",
}
STATIONS = [(18.939821, 72.835468), (19.018043, 72.84362), (28.619365, 77.033148), (28.632903, 77.219678)]


@pytest.fixture(scope="module", params=["corpus", "located.csv", "located.csv without cities"])
def source(request, corpus, corpus_folder):
    if request.param == "corpus":
        return corpus.reports
    reports = read_reports(corpus_folder / "located.csv")
    return reports if request.param == "located.csv" else reports.assign(city="", country="")


@pytest.fixture(scope="module")
def table(source):
    rows = assess(source).table
    # With no city column to go by, the city takes the name that its addresses use.
    return rows.replace({"city": {"New Delhi": "Delhi"}}) if (source["city"] == "").all() else rows


def at(table, point):
    return (table["latitude"] == point[0]) & (table["longitude"] == point[1])


def test_fallbacks_are_nowhere_on_the_map(source, table):
    for point in FALLBACKS:
        assert at(source, point).sum() > 250
        assert not at(table, point).any()
    assert "Dongar Tamasi" not in set(table["city"]) | set(table.dropna(subset="latitude")["place_name"])
    assert (table["city"] == "Yaounde").sum() < 10


def test_centres_count_for_their_city_and_never_for_a_street_corner(source, table):
    for point, city in CENTRES.items():
        assert not at(table, point).any()
        assert (table.loc[at(source, point), "city"] == city).mean() > 0.85


def test_busy_stations_survive(source, table):
    for point in STATIONS:
        assert set(table.loc[at(source, point), "precision"]) == {"exact"}


def test_each_city_has_one_name(table):
    cities = table["city"].value_counts().drop("")
    assert set(cities.index[:4]) == {"Delhi", "Mumbai", "Nairobi", "Kathmandu"}
    assert cities.reindex(["New Delhi", "काठमाडौँ", "Metro"], fill_value=0).sum() == 0


def test_bulk_days_make_no_peak(table):
    days = table["date"].value_counts()
    assert days.reindex(pd.to_datetime(["2015-09-25", "2015-04-05"]), fill_value=0).max() < 10
    assert days.max() < 50


def test_delhi_has_no_typists_peak(source, table):
    delhi = table["counted"] & (table["city"] == "Delhi")
    before, after = ((rows.loc[delhi, "time"] // 60).value_counts() for rows in (source, table))
    assert before.idxmax() == 13
    assert after.idxmax() >= 17
    assert after[13] < min(before[13] / 10, after.loc[[10, 11, 12, 14, 15, 16]].max())


def test_mumbai_keeps_its_clock(table):
    assert table.loc[table["city"] == "Mumbai", "time"].notna().mean() > 0.9


def test_the_pasted_survey_counts_a_few_times_at_most(source, table):
    assert table.loc[source["date"] == "2017-01-22", "counted"].sum() <= 3


def test_the_busy_stations_lead_and_delhi_gets_no_hours(source):
    rows = build_view(Dataset("real", "upload", new_table(source)), None).counted
    places = rank_hotspots(rows, find_spots(rows), Categories()).table
    delhi, mumbai = (places[places["city"].str.endswith(city)] for city in ("Delhi", "Mumbai"))
    assert delhi["place"].iloc[0] == "Rajiv Chowk"
    assert mumbai["place"].head(2).tolist() == ["Chhatrapati Shivaji Terminus", "Dadar Railway Station"]
    assert not any(peak.stretches for peak in delhi["peak"])
